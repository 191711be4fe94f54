import type { Ir, Tool } from '@x-cli/ir'
import type { Format, SkillOptions } from '../options.js'
import { markdownPage } from './markdown.js'
import { mcpToolJson } from './mcp.js'
import { openaiToolJson } from './openai.js'
import { sectionOf, sectionsText } from './page/section.js'
import { WORDING } from './wording.js'

/** What each format says of one tool. */
export function toolTexts(ir: Ir, tool: Tool, options: SkillOptions): Record<Format, string> {
  return {
    markdown: markdownPage(ir, tool),
    anthropic: sectionsText([sectionOf(ir, tool)], WORDING[ir.lang]),
    openai: openaiToolJson(ir, tool, options.openai),
    mcp: mcpToolJson(ir, tool),
  }
}

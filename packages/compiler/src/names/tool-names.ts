import { createHash } from 'node:crypto'
import { deriveToolNames, type Tool } from '@x-cli/ir'
import type { SkillOptions } from '../options.js'

/** Node's own SHA-256 is far quicker than the portable one in a process that has just started. */
export const digest = (text: string): string => createHash('sha256').update(text).digest('hex')

/** Maps each tool to a copy that has a tool name, which none of the `earlier` tools has. */
export function nameTools(
  tools: readonly Tool[],
  earlier: readonly Tool[],
  options: SkillOptions['toolNames'],
): Map<Tool, Tool> {
  const names = deriveToolNames([...earlier, ...tools], options, digest)
  return new Map(tools.map((tool) => [tool, { ...tool, tool_name: names.get(tool) ?? tool.tool_name }]))
}

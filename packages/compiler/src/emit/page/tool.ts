import { describeAccess, type Ir, labelOf, perPart, type Tool, toolSummary, toolTitle } from '@x-cli/ir'
import { exampleArguments } from '../example/value.js'
import { WORDING } from '../wording.js'
import { argumentList } from './fields.js'
import { type KindParts, renderKindParts } from './kinds.js'
import { code, inline } from './text.js'

/** What the Markdown and the Anthropic format both say of a tool. */
interface ToolParts extends Omit<KindParts, 'origins'> {
  /** The route, the command, or the workflow's name, as plain text. */
  signature: string
  /** A few words for an index. */
  brief: string
  heading: string
  /** As its author wrote it, or empty where the heading says it all. */
  description: string
  arguments: string
  /** Arguments that pass. */
  example: Record<string, unknown>
}

export const partsOf = perPart((ir, tool): ToolParts => {
  const words = WORDING[ir.lang]
  const signature = toolTitle(tool)
  const summary = tool.summary ? toolSummary(tool) : ''
  const deprecation = tool.deprecated ? ` (${words.deprecated})` : ''
  const description = tool.description?.trim() ?? ''
  const access = describeAccess(tool)
  const { folder, origins, replies, command, steps } = renderKindParts(ir, tool)
  return {
    folder,
    replies,
    command,
    steps,
    signature,
    brief: inline(labelOf(tool).desc.replace(/ ?\(deprecated\)$/, '')) + deprecation,
    heading: `${code(signature)}${summary && ` — ${inline(summary)}`}${deprecation}${access && ` (${inline(access)})`}`,
    description: description === summary ? '' : description,
    arguments: argumentList(ir, tool, origins),
    example: exampleArguments(ir, tool),
  }
})

/** A tool's line in an index. */
export function indexLine(ir: Ir, tool: Tool, label: (signature: string) => string = code): string {
  const { signature, brief } = partsOf(ir, tool)
  return brief ? `${label(signature)} ${brief}` : label(signature)
}

import type { Ir, Step, Tool } from '@x-cli/ir'
import { labelOf, perPart, routeText, toolSummary } from '@x-cli/ir'
import { exampleArguments } from '../example/value.js'
import { WORDING, type Wording } from '../wording.js'
import { argumentList } from './fields.js'
import { type ReplyGroup, replyGroups } from './replies.js'
import { code, inline } from './text.js'

/** What the Markdown and the Anthropic format both say of a tool. */
interface ToolParts {
  /** The route, the command, or the workflow's name, as plain text. */
  signature: string
  /** A few words for an index. */
  brief: string
  heading: string
  /** As its author wrote it, or empty where the heading says it all. */
  description: string
  arguments: string
  replies: ReplyGroup[]
  steps: string
  /** Arguments that pass. */
  example: Record<string, unknown>
}

export const partsOf = perPart((ir, tool): ToolParts => {
  const words = WORDING[ir.lang]
  const signature = tool.kind === 'endpoint' ? routeText(tool) : tool.id
  const summary = tool.kind === 'endpoint' && tool.summary ? toolSummary(tool) : ''
  const deprecation = tool.kind === 'endpoint' && tool.deprecated ? ` (${words.deprecated})` : ''
  const description = tool.description?.trim() ?? ''
  return {
    signature,
    brief: inline(labelOf(tool).desc.replace(/ ?\(deprecated\)$/, '')) + deprecation,
    heading: `${code(signature)}${summary && ` — ${inline(summary)}`}${deprecation}`,
    description: description === summary ? '' : description,
    arguments: argumentList(ir, tool),
    replies: tool.kind === 'endpoint' ? replyGroups(ir, tool) : [],
    steps:
      tool.kind === 'workflow' ? tool.steps.map((step, at) => `${at + 1}. ${stepLine(step, words)}`).join('\n') : '',
    example: exampleArguments(ir, tool),
  }
})

function stepLine({ name, target, depends_on, description }: Step, words: Wording): string {
  const order = depends_on.length > 0 ? `, ${words.after(depends_on.map(code).join(', '))}` : ''
  return `${code(name)} (${code(target)}${order})${description ? words.colon + inline(description) : ''}`
}

/** A tool's line in an index. */
export function indexLine(ir: Ir, tool: Tool, label: (signature: string) => string = code): string {
  const { signature, brief } = partsOf(ir, tool)
  return brief ? `${label(signature)} ${brief}` : label(signature)
}

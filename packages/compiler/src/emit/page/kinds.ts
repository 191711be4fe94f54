// What a page says of one kind of tool and not of the others.

import {
  BODY_ARG,
  type Endpoint,
  type Ir,
  type Param,
  type Step,
  summarizeCommand,
  type Tool,
  workflowMermaid,
} from '@x-cli/ir'
import { memoizePair } from '@x-cli/util'
import { WORDING, type Wording } from '../wording.js'
import { describeCommandOutput, describeOutput, type ReplyGroup, replyGroups } from './replies.js'
import { lastWordOf, resourceOf } from './resources.js'
import { code, inline } from './text.js'

export interface KindParts {
  /** The folder of its page in the Markdown format. */
  folder: string
  /** Where each argument goes in the request. */
  origins?: Map<string, string[]>
  replies?: ReplyGroup[]
  command?: string
  steps?: { list: string; mermaid: string }
}

export function renderKindParts(ir: Ir, tool: Tool): KindParts {
  const words = WORDING[ir.lang]
  switch (tool.kind) {
    case 'endpoint':
      return { folder: 'endpoints', origins: describeOrigins(tool, words), replies: replyGroups(ir, tool) }
    case 'cli':
      return { folder: 'cli', command: summarizeCommand(tool), replies: describeCommandOutput(ir, tool) }
    case 'mcp':
      return { folder: 'mcp', replies: describeOutput(ir, tool) }
    case 'workflow': {
      if (tool.script) return { folder: 'workflows' }
      const list = tool.steps.map((step, at) => `${at + 1}. ${stepLine(step, words)}`).join('\n')
      return { folder: 'workflows', steps: { list, mermaid: workflowMermaid(tool) } }
    }
  }
}

/** The resource that a tool is filed under, and the last word of its path. */
export const findTopic = (ir: Ir, tool: Tool): { resource: string; lastWord: string } =>
  tool.kind === 'endpoint'
    ? { resource: resourceOf(ir, tool), lastWord: lastWordOf(tool) }
    : { resource: tool.id, lastWord: '' }

function describeOrigins({ params, request_body }: Endpoint, words: Wording): Map<string, string[]> {
  const origins = new Map<string, string[]>()
  for (const param of params) origins.set(param.arg, describeOrigin(words, param))
  if (request_body) origins.set(BODY_ARG, [inline(request_body.content_type)])
  return origins
}

const describeOrigin = memoizePair((words: Wording, { arg, name, location, deprecated, content_type }: Param) => {
  const marks = [location, content_type && inline(content_type), arg !== name && words.sentAs(code(name))]
  return [...marks, deprecated && words.deprecated].filter((mark) => typeof mark === 'string')
})

function stepLine({ name, target, depends_on, description }: Step, words: Wording): string {
  const order = depends_on.length > 0 ? `, ${words.after(depends_on.map(code).join(', '))}` : ''
  return `${code(name)} (${code(target)}${order})${description ? words.colon + inline(description) : ''}`
}

// All that the two generations of MCP share: what the server says of itself, its tools, and the shape of a result.

import type { ToolMode } from '@x-cli/ir'
import { CallError, ERROR_CODES, mcpTool } from '@x-cli/ir'
import type { CallContext, Catalogue, ServedSkill } from '@x-cli/runtime'
import { failureResult } from '@x-cli/runtime'
import { own } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { FIXED_TOOLS } from './search-mode.js'

export interface Service {
  skill: ServedSkill
  /** `auto`, the default, is the mode that the build recorded. */
  tools?: 'auto' | ToolMode
}

type ToolDefinition = { name: string; inputSchema: { type: 'object' } }
type Content = { type: 'text'; text: string } | { type: 'image'; data: string; mimeType: string }
export type CallParams = { name: string; arguments?: unknown; _meta?: { progressToken?: string | number } }
type Progress = { progressToken: string | number; progress: number; total: number; message: string }
type Notify = (notification: { method: 'notifications/progress'; params: Progress }) => Promise<void>

const LONGEST_TITLE = 100

export const CAPABILITIES = { tools: { listChanged: true } }

const modeOf = ({ skill, tools = 'auto' }: Service): ToolMode =>
  tools === 'auto' ? skill.catalogue.ir.tool_mode : tools

export function serverInfo({ skill }: Service): { name: string; title: string; version: string } {
  const { name, title, version } = skill.catalogue.ir
  return { name, title, version }
}

export function instructions(service: Service): string {
  const title = service.skill.catalogue.ir.title.replace(/\s+/g, ' ').slice(0, LONGEST_TITLE)
  const finding = modeOf(service) === 'search' ? ' Use search, then describe, then read or call.' : ''
  const results =
    'A result is {data, error, meta, relates}; relates are likely next calls, with the args already known.'
  return `Tools for ${title}.${finding} ${results}`
}

/** Both SDKs answer with the `code` of what a handler throws. */
const invalidParams = (message: string): Error =>
  Object.assign(new Error(message), { code: ERROR_CODES.INVALID_ARGUMENTS.rpc })

/** The list is one page, since some hosts never ask for a second. */
export function listTools(service: Service, cursor: unknown, context?: CallContext): { tools: ToolDefinition[] } {
  if (cursor) throw invalidParams('Unknown cursor: the list of tools has one page.')
  const { catalogue } = service.skill
  const isSearch = modeOf(service) === 'search'
  const fixed = isSearch ? Object.entries(FIXED_TOOLS).map(([name, { run: _, ...tool }]) => ({ name, ...tool })) : []
  const listed = catalogue.tools(context).filter((tool) => !isSearch || tool.kind === 'workflow')
  return { tools: [...fixed, ...listed.map((tool) => mcpTool(catalogue.ir, tool))] }
}

/** Throws only for an unknown tool. Any other failure is a result, which the model sees and can mend. */
export async function callTool(
  service: Service,
  params: CallParams,
  caller: CallContext,
  notify: Notify,
): Promise<{ content: Content[]; isError: boolean }> {
  const { catalogue } = service.skill
  const context = { ...caller, onProgress: progressReporter(params._meta?.progressToken, notify) }
  const fixed = modeOf(service) === 'search' ? own(FIXED_TOOLS, params.name) : undefined
  if (!fixed) refuseUnknown(catalogue, params.name, context)
  const args = params.arguments ?? {}
  const running = fixed ? fixed.run(catalogue, args, context) : catalogue.call(params.name, args, context)
  const { envelope, image } = await running.catch(failureResult)
  const content: Content[] = [{ type: 'text', text: stringifyJson(envelope) }]
  if (image) content.push({ type: 'image', data: image.base64, mimeType: image.mimeType })
  return { content, isError: envelope.error !== null }
}

function refuseUnknown(catalogue: Catalogue, name: string, context: CallContext): void {
  try {
    catalogue.find(name, context)
  } catch (error) {
    if (error instanceof CallError && error.code === 'TOOL_NOT_FOUND') throw invalidParams(error.message)
  }
}

function progressReporter(progressToken: string | number | undefined, notify: Notify): CallContext['onProgress'] {
  if (progressToken === undefined) return undefined
  let reported = -1
  return ({ done, total, message }) => {
    // The protocol demands that progress rises with each notification.
    if (done <= reported) return
    reported = done
    const params = { progressToken, progress: done, total, message }
    notify({ method: 'notifications/progress', params }).catch(() => {})
  }
}

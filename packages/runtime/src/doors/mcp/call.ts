import type { CallToolRequestParams, CallToolResult, InputRequiredResult } from '@modelcontextprotocol/server'
import { ERROR_CODES } from '@x-cli/ir'
import { extend } from '@x-cli/util'
import { traceOf } from '../../core/trace.js'
import type { CallContext } from '../../core/types.js'
import { runTool, type Toolset } from '../tools/toolset.js'
import type { Asker, McpRequest } from './elicit.js'

/** `tools/call`, for every revision and transport. Only an unknown tool is a protocol error. */
export async function callTool(
  toolset: Toolset,
  { name, arguments: args = {} }: CallToolRequestParams,
  request: McpRequest,
  caller: CallContext,
  asker: Asker | undefined,
): Promise<CallToolResult | InputRequiredResult> {
  const context: CallContext = extend(caller, {
    door: 'mcp' as const,
    trace: traceOf(request._meta?.traceparent, request._meta?.tracestate) ?? caller.trace,
    signal: asker?.signal ?? request.signal,
    onProgress: progressReporter(request),
    elicit: asker?.elicit,
    asksByRepeating: asker?.isRepeating,
  })
  const { text, image, isError } = await runTool(toolset, name, args, context).catch(({ message }) => {
    throw Object.assign(new Error(message), { code: ERROR_CODES.INVALID_ARGUMENTS.rpc })
  })
  const content: CallToolResult['content'] = [{ type: 'text', text }]
  if (image) content.push({ type: 'image', data: image.base64, mimeType: image.mimeType })
  return asker?.inputRequired ?? { content, isError }
}

function progressReporter({ _meta, notify }: McpRequest): CallContext['onProgress'] {
  const progressToken = _meta?.progressToken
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

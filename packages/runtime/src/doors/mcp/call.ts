import {
  type CallToolRequestParams,
  type CallToolResult,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server'
import { traceOf } from '../../core/trace.js'
import type { CallContext } from '../../core/types.js'
import { runTool, type Toolset } from '../tools/toolset.js'
import type { Asker, McpRequest } from './elicit.js'

/** `tools/call`. Only an unknown tool is a protocol error. */
export async function callTool(
  toolset: Toolset,
  { name, arguments: args = {} }: CallToolRequestParams,
  request: McpRequest,
  caller: CallContext,
  asker: Asker | undefined,
): Promise<CallToolResult | InputRequiredResult> {
  const context: CallContext = {
    ...caller,
    door: 'mcp',
    trace: traceOf(request._meta?.traceparent, request._meta?.tracestate) ?? caller.trace,
    signal: asker?.signal ?? request.signal,
    onProgress: progressReporter(request),
    elicit: asker?.elicit,
  }
  const { text, image, isError } = await runTool(toolset, name, args, context).catch(({ message }) => {
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message)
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

import { assertOptions, fields, word } from '@x-cli/util'
import { incomingOf, responseOf } from '../http/exchange.js'
import { callerOf, foreignFault, MOUNT_SCHEMAS } from '../http/mount.js'
import type { FetchHandler, McpHandlerOptions } from '../http/mount-options.js'
import { Refusal } from '../http/refusal.js'
import { servedSkillOf } from '../library/runtime.js'
import type { Runtime } from '../library/types.js'
import { createMcpEndpoint, mcpRefusal } from './http.js'

/** A runtime's MCP endpoint, for any server of `(Request) => Response`. It checks no token: put yours before it. */
export function createMcpHandler<Context = unknown>(
  runtime: Runtime<Context>,
  options: McpHandlerOptions<Context> = {},
): FetchHandler {
  assertOptions(fields({ ...MOUNT_SCHEMAS, tools: word('auto', 'all', 'search') }), options, 'x-cli-serve')
  const service = { skill: servedSkillOf(runtime), tools: options.tools, scripts: options.scripts, isStatic: true }
  const endpoint = createMcpEndpoint(service, options.maxBodyBytes)

  async function handle(request: Request): Promise<Response> {
    const incoming = incomingOf(request)
    const fault = foreignFault(incoming, options)
    if (fault) return responseOf(mcpRefusal(new Refusal(403, fault)))
    return responseOf(await endpoint.answer(incoming, await callerOf(request, options)))
  }

  return Object.assign(handle, { close: async () => endpoint.close() })
}

// Revision 2026-07-28, on @modelcontextprotocol/server.
import { isJSONRPCRequest, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { CallContext } from '@x-cli/runtime'
import { type Connect, SdkTransport } from './generation.js'
import { CAPABILITIES, callTool, instructions, listTools, type Service, serverInfo } from './service.js'
import { skillsExtension } from './skills-extension.js'

export function createServer(service: Service, caller: CallContext | undefined): McpServer {
  const extensions = [skillsExtension(service.skill, caller)]
  const mcp = new McpServer(serverInfo(service), { instructions: instructions(service), extensions })
  // McpServer's own tools want a validator for each; the catalogue has those.
  mcp.server.registerCapabilities(CAPABILITIES)
  mcp.server.setRequestHandler('tools/list', ({ params }) => listTools(service, params?.cursor, caller))
  mcp.server.setRequestHandler('tools/call', ({ params }, { mcpReq: { signal, notify } }) =>
    callTool(service, params, { ...caller, signal }, notify),
  )
  return mcp
}

/** `serveStdio` also serves a client that probes, and then falls back to a handshake. */
export const connect: Connect = async (service, send, caller) => {
  const transport = new SdkTransport(send, isJSONRPCRequest)
  let mcp: McpServer | undefined
  const factory = (): McpServer => {
    mcp = createServer(service, caller)
    return mcp
  }
  const served = serveStdio(factory, { transport: transport as never })
  return {
    receive: (message) => transport.receive(message),
    announceNewTools() {
      mcp?.sendToolListChanged()
      mcp?.sendResourceListChanged()
    },
    close: () => served.close(),
  }
}

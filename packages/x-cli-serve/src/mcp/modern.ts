// Revision 2026-07-28, on @modelcontextprotocol/server.
import { isJSONRPCRequest, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { type Connect, type Link, SdkTransport } from './generation.js'
import { CAPABILITIES, callTool, instructions, listTools, type Service, serverInfo } from './service.js'
import { skillsExtension } from './skills-extension.js'

export function createServer(service: Service, callerOf: Link['callerOf']): McpServer {
  const extensions = [skillsExtension(service.skill, callerOf)]
  const mcp = new McpServer(serverInfo(service), { instructions: instructions(service), extensions })
  // McpServer's own tools want a validator for each; the catalogue has those.
  mcp.server.registerCapabilities(CAPABILITIES)
  mcp.server.setRequestHandler('tools/list', ({ params }, { mcpReq }) =>
    listTools(service, params?.cursor, callerOf?.(mcpReq.id)),
  )
  mcp.server.setRequestHandler('tools/call', ({ params }, { mcpReq: { id, signal, notify } }) =>
    callTool(service, params, { ...callerOf?.(id), signal }, notify),
  )
  return mcp
}

/** `serveStdio` takes any transport. It also serves a client that probes, and then falls back to a handshake. */
export const connect: Connect = async (service, link) => {
  const transport = new SdkTransport(link, isJSONRPCRequest)
  let mcp: McpServer | undefined
  const factory = (): McpServer => {
    mcp = createServer(service, link.callerOf)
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

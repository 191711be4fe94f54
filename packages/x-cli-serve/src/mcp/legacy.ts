// Revisions up to 2025-11-25, on @modelcontextprotocol/sdk.
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { CallToolRequestSchema, isJSONRPCRequest, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { type Connect, SdkTransport } from './generation.js'
import { CAPABILITIES, callTool, instructions, listTools, serverInfo } from './service.js'

export const connect: Connect = async (service, link) => {
  const server = new Server(serverInfo(service), { capabilities: CAPABILITIES, instructions: instructions(service) })
  server.setRequestHandler(ListToolsRequestSchema, ({ params }, { requestId }) =>
    listTools(service, params?.cursor, link.callerOf?.(requestId)),
  )
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { requestId, signal, sendNotification }) =>
    callTool(service, params, { ...link.callerOf?.(requestId), signal }, sendNotification),
  )
  const transport = new SdkTransport(link, isJSONRPCRequest)
  await server.connect(transport as never)
  return {
    receive: (message) => transport.receive(message),
    announceNewTools: () => void server.sendToolListChanged(),
    close: () => server.close(),
  }
}

// Revisions up to 2025-11-25, on @modelcontextprotocol/sdk.
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import {
  CallToolRequestSchema,
  isJSONRPCRequest,
  ListToolsRequestSchema,
  RequestSchema,
} from '@modelcontextprotocol/sdk/types.js'
import { type Connect, SdkTransport } from './generation.js'
import { CAPABILITIES, type CallParams, callTool, instructions, listTools, serverInfo } from './service.js'

/** The SDK checks a call's parameters again, and only that second check answers with the right code, -32602. */
const AnyToolCall = RequestSchema.extend({ method: CallToolRequestSchema.shape.method })

/** The SDK's own is a whole ajv, which only elicitation needs. */
const jsonSchemaValidator = {
  getValidator(): never {
    throw new Error('This server asks its clients for no input.')
  },
}

export const connect: Connect = async (service, send, caller) => {
  const options = { capabilities: CAPABILITIES, instructions: instructions(service), jsonSchemaValidator }
  const server = new Server(serverInfo(service), options)
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => listTools(service, params?.cursor, caller))
  server.setRequestHandler(AnyToolCall, ({ params }, { signal, sendNotification }) =>
    callTool(service, params as CallParams, { ...caller, signal }, sendNotification),
  )
  const transport = new SdkTransport(send, isJSONRPCRequest)
  await server.connect(transport as never)
  return {
    receive: (message) => transport.receive(message),
    announceNewTools: () => void server.sendToolListChanged(),
    close: () => server.close(),
  }
}

import type { McpServer, Server } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Message } from '../rpc/message.js'
import { askAndWait } from './elicit.js'
import { createServer, createServerWithSkills } from './server.js'
import type { McpService } from './service.js'
import { ParsedTransport, type Send } from './transport.js'

/** The SDK's side of a lasting connection. The client's first message decides its revision. */
export interface Connection {
  transport: ParsedTransport
  announceNewTools(): void
  close(): Promise<void>
}

/** `handshake` is one that has been answered already. */
export async function connect(service: McpService, send: Send, handshake?: Message): Promise<Connection> {
  const transport = new ParsedTransport(send)
  let announce: (() => void) | undefined

  async function serverFor({ era }: { era: string }): Promise<Server | McpServer> {
    if (era === 'legacy') {
      const server = createServer(service, {}, askAndWait)
      announce = () => void server.sendToolListChanged().catch(() => {})
      return server
    }
    const mcp = await createServerWithSkills(service, {})
    announce = () => {
      mcp.sendToolListChanged()
      mcp.sendResourceListChanged()
    }
    return mcp
  }

  const connection = { transport, announceNewTools: (): void => announce?.() }
  if (!handshake) return { ...connection, close: serveStdio(serverFor, { transport }).close }
  // The revision is settled, so no message need be classified again.
  await (await serverFor({ era: 'legacy' })).connect(transport)
  await transport.deliver(handshake)
  return { ...connection, close: () => transport.close() }
}

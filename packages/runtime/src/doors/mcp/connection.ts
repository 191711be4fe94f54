import type { McpServer, Server } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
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

export function connect(service: McpService, send: Send): Connection {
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

  const { close } = serveStdio(serverFor, { transport })
  return { transport, announceNewTools: () => announce?.(), close }
}

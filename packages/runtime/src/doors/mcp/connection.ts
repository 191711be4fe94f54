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

export async function connect(service: McpService, send: Send, hasHandshake: boolean): Promise<Connection> {
  const transport = new ParsedTransport(send)
  // `serveStdio` checks each message twice more, to tell apart revisions that a handshake has settled already.
  if (!hasHandshake) return connectAnyRevision(service, transport)
  const server = createServer(service, {}, askAndWait)
  await server.connect(transport)
  return {
    transport,
    announceNewTools: () => void server.sendToolListChanged().catch(() => {}),
    close: () => server.close(),
  }
}

function connectAnyRevision(service: McpService, transport: ParsedTransport): Connection {
  let legacy: Server | undefined
  let modern: McpServer | undefined

  async function serverFor({ era }: { era: string }): Promise<Server | McpServer> {
    // A client may probe for 2026-07-28, and then shake hands after all.
    legacy = era === 'legacy' ? createServer(service, {}, askAndWait) : undefined
    modern = legacy ? undefined : await createServerWithSkills(service, {})
    return legacy ?? (modern as McpServer)
  }

  const { close } = serveStdio(serverFor, { transport })
  return {
    transport,
    announceNewTools() {
      legacy?.sendToolListChanged().catch(() => {})
      modern?.sendToolListChanged()
      modern?.sendResourceListChanged()
    },
    close,
  }
}

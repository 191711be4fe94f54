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

import type { McpServer, Server } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Elicit, Elicitation } from '../../core/elicitation.js'
import type { Message } from '../rpc/message.js'
import { askAndWait, askNow } from './elicit.js'
import { createServer, createServerWithSkills } from './server.js'
import type { McpService } from './service.js'
import { ParsedTransport, type Send } from './transport.js'

/** The SDK's side of a lasting connection. The client's first message decides its revision. */
export interface Connection {
  transport: ParsedTransport
  /** Asks the user of a client that shook hands. */
  ask(question: Elicitation, signal: AbortSignal): ReturnType<Elicit>
  announceNewTools(): void
  close(): Promise<void>
}

/** `handshake` is one that has been answered already. */
export async function connect(service: McpService, send: Send, handshake?: Message): Promise<Connection> {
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
  if (handshake) await transport.deliver(handshake)
  return {
    transport,
    ask: async (question, signal) => legacy && askNow(legacy, question, signal),
    announceNewTools() {
      legacy?.sendToolListChanged().catch(() => {})
      modern?.sendToolListChanged()
      modern?.sendResourceListChanged()
    },
    close,
  }
}

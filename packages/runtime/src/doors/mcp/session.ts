import type { JSONRPCResponse, McpServer, Server } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { asMessage, errorResponse, idOf } from '../rpc/message.js'
import { answerBatch, checkBatch } from './batch.js'
import { askAndWait } from './elicit.js'
import { createServer, createServerWithSkills } from './server.js'
import { claimedRevision, FIRST_MODERN_REVISION, isResponse, type McpService, negotiatedBy } from './service.js'
import { ParsedTransport, type Send } from './transport.js'

type Connection = Pick<Server, 'close'>

/** One client on a lasting connection, such as stdio. */
export interface McpSession {
  /** Resolves to the answer to a message or a batch, if it gets one. */
  receive(value: unknown): Promise<object | undefined>
  /** The client will send no more, so a question to its user can get no answer. */
  endInput(): void
  /** Cancels the calls in flight. */
  close(): Promise<void>
}

/** `send` takes the server's own notifications and requests. The client's first message decides the revision. */
export function createMcpSession(service: McpService, send: Send): McpSession {
  const transport = new ParsedTransport(send)
  let revision: string | undefined
  let legacy: Server | undefined
  let modern: McpServer | undefined
  let connection: Promise<Connection> | undefined

  const unsubscribe = service.skill.onChange(() => {
    legacy?.sendToolListChanged().catch(() => {})
    modern?.sendToolListChanged()
    modern?.sendResourceListChanged()
  })

  async function chooseServer({ era }: { era: string }): Promise<Server | McpServer> {
    // A client may probe for 2026-07-28, and then shake hands after all.
    legacy = era === 'legacy' ? createServer(service, {}, askAndWait) : undefined
    modern = legacy ? undefined : await createServerWithSkills(service, {})
    return legacy ?? (modern as McpServer)
  }

  async function connect(hasHandshake: boolean): Promise<Connection> {
    // `serveStdio` checks each message twice more, to tell apart revisions that a handshake has settled already.
    if (!hasHandshake) return serveStdio(chooseServer, { transport })
    const server = await chooseServer({ era: 'legacy' })
    await server.connect(transport)
    return server
  }

  async function receiveOne(value: unknown): Promise<object | undefined> {
    if (isResponse(value)) return void transport.takeResponse(value as JSONRPCResponse)
    const message = asMessage(value)
    const negotiated = negotiatedBy(message)
    revision = claimedRevision(message) ? FIRST_MODERN_REVISION : (negotiated ?? revision)
    connection ??= connect(negotiated !== undefined)
    await connection
    return transport.deliver(message)
  }

  return {
    async receive(value) {
      try {
        if (!Array.isArray(value)) return await receiveOne(value)
        checkBatch(value, revision)
        return await answerBatch(value, receiveOne)
      } catch (error) {
        return errorResponse(idOf(value), error)
      }
    },
    endInput: () => transport.endInput(),
    async close() {
      unsubscribe()
      await (await connection)?.close()
    },
  }
}

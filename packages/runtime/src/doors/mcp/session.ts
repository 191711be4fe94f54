import type { JSONRPCResponse } from '@modelcontextprotocol/server'
import { asMessage, errorResponse, idOf } from '../rpc/message.js'
import { checkBatch, gather } from './batch.js'
import type { Connection } from './connection.js'
import {
  claimedRevision,
  FIRST_MODERN_REVISION,
  isResponse,
  LEGACY_REVISIONS,
  type McpService,
  negotiatedBy,
} from './service.js'
import type { Send } from './transport.js'

/** One client on a lasting connection, such as stdio. */
export class McpSession {
  readonly #service: McpService
  readonly #send: Send
  readonly #unsubscribe: () => void
  #revision: string | undefined
  #connection: Promise<Connection> | undefined

  /** `send` takes the server's own notifications and requests. */
  constructor(service: McpService, send: Send) {
    this.#service = service
    this.#send = send
    this.#unsubscribe = service.skill.onChange(async () => (await this.#connect()).announceNewTools())
  }

  /** Resolves to the answer to a message or a batch, if it gets one. */
  async receive(value: unknown): Promise<object | undefined> {
    try {
      if (!Array.isArray(value)) return await this.#receiveOne(value)
      checkBatch(value, this.#revision)
      return await gather(
        value.map((each) => this.#receiveOne(each).catch((error) => errorResponse(idOf(each), error))),
      )
    } catch (error) {
      return errorResponse(idOf(value), error)
    }
  }

  /** The client will send no more, so a question to its user can get no answer. */
  async endInput(): Promise<void> {
    const connection = await this.#connection
    connection?.transport.endInput()
  }

  /** Cancels the calls in flight. */
  async close(): Promise<void> {
    this.#unsubscribe()
    await (await this.#connection)?.close()
  }

  async #receiveOne(value: unknown): Promise<object | undefined> {
    if (isResponse(value)) return void (await this.#connection)?.transport.takeResponse(value as JSONRPCResponse)
    const message = asMessage(value)
    this.#revision = claimedRevision(message) ? FIRST_MODERN_REVISION : (negotiatedBy(message) ?? this.#revision)
    return (await this.#connect()).transport.deliver(message)
  }

  #connect(): Promise<Connection> {
    const hasHandshake = LEGACY_REVISIONS.includes(this.#revision ?? '')
    this.#connection ??= import('./connection.js').then(({ connect }) =>
      connect(this.#service, this.#send, hasHandshake),
    )
    return this.#connection
  }
}

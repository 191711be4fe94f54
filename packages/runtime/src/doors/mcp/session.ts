import type { JSONRPCResponse } from '@modelcontextprotocol/server'
import { asMessage, errorResponse, idOf, type Message } from '../rpc/message.js'
import { listTools } from '../tools/toolset.js'
import { checkBatch, gather } from './batch.js'
import type { Connection } from './connection.js'
import { greeting, isPlainHandshake, isPlainListing, negotiatedBy } from './opening.js'
import { claimedRevision, FIRST_MODERN_REVISION, isResponse, type McpService } from './service.js'
import type { Send } from './transport.js'

/** One client on a lasting connection, such as stdio. */
export class McpSession {
  readonly #service: McpService
  readonly #send: Send
  readonly #unsubscribe: () => void
  #revision: string | undefined
  /** The handshake that was answered without the SDK, which must still hear it. */
  #handshake: Message | undefined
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
    if (!this.#connection) {
      if (this.#handshake && message.id === undefined) return undefined
      const result = this.#answerOpening(message)
      if (result) return { jsonrpc: '2.0', id: message.id, result }
    }
    return (await this.#connect()).transport.deliver(message)
  }

  #answerOpening(message: Message): object | undefined {
    if (!this.#handshake) {
      if (!isPlainHandshake(message)) return undefined
      this.#handshake = { jsonrpc: '2.0', id: message.id, method: message.method, params: message.params }
      return greeting(this.#service, this.#revision)
    }
    if (!isPlainListing(message)) return undefined
    // The SDK loads while the host and its model read the list.
    setTimeout(() => this.#connect())
    return { tools: listTools(this.#service) }
  }

  #connect(): Promise<Connection> {
    const handshake = this.#handshake
    this.#connection ??= import('./connection.js').then(({ connect }) => connect(this.#service, this.#send, handshake))
    return this.#connection
  }
}

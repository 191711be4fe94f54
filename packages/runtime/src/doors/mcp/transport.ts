import {
  INTERNAL_ERROR,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCResponse,
  type RequestId,
  type Transport,
} from '@modelcontextprotocol/server'
import { CallError } from '@x-cli/ir'
import type { Message } from '../rpc/message.js'
import { cancelledId } from './service.js'

export type Send = (message: object) => Promise<void> | void
type Settle = (response?: object) => void

/** Hands parsed messages to the SDK, whose own transports would round long integers. */
export class ParsedTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void
  onclose?: () => void
  readonly #send: Send
  /** By request id. A piped script may give several requests one id. */
  readonly #waiting = new Map<unknown, Settle[]>()
  /** The server's own requests that await the client's response. */
  readonly #asked = new Set<RequestId | undefined>()
  #hasInputEnded = false

  /** `send` takes all that the server writes, but for the responses that `deliver` gives. */
  constructor(send: Send) {
    this.#send = send
  }

  /**
   * Resolves to a request's response, or to undefined if it is cancelled. Throws INVALID_REQUEST for one that the SDK
   * would drop without an answer.
   */
  deliver(message: Message): Promise<object | undefined> | undefined {
    const { id, method } = message
    if (id !== undefined && !isJSONRPCRequest(message)) {
      const rule = 'it has only "jsonrpc", a string or integer "id", "method", and an object as "params"'
      throw new CallError('INVALID_REQUEST', `Not an MCP request: ${rule}.`)
    }
    this.#settle(cancelledId(message))
    // A subscription lasts as long as the connection.
    const response = id === undefined || method === 'subscriptions/listen' ? undefined : this.#responseTo(id)
    this.onmessage?.(message as JSONRPCMessage)
    return response
  }

  takeResponse(response: JSONRPCResponse): void {
    if (this.#asked.delete(response.id)) this.onmessage?.(response)
  }

  /** Fails the server's own requests, present and future. */
  endInput(): void {
    this.#hasInputEnded = true
    const error = { code: INTERNAL_ERROR, message: 'The client has closed its input.' }
    for (const id of this.#asked) this.takeResponse({ jsonrpc: '2.0', id, error })
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message && 'id' in message) {
      this.#asked.add(message.id)
      if (this.#hasInputEnded) return this.endInput()
    }
    if ('method' in message || !this.#settle(message.id, message)) await this.#send(message)
  }

  /** Cancels the calls in flight. */
  async close(): Promise<void> {
    this.onclose?.()
    for (const waiting of this.#waiting.values()) for (const settle of waiting) settle()
    this.#waiting.clear()
  }

  #responseTo(id: unknown): Promise<object | undefined> {
    return new Promise((settle) => {
      if (!this.#waiting.get(id)?.push(settle)) this.#waiting.set(id, [settle])
    })
  }

  #settle(id: unknown, response?: object): boolean {
    const waiting = this.#waiting.get(id)
    if (waiting?.length === 1) this.#waiting.delete(id)
    waiting?.shift()?.(response)
    return waiting !== undefined
  }
}

import type { IncomingMessage, ServerResponse } from 'node:http'
import { CallError } from '@x-cli/ir'
import type { CallContext } from '@x-cli/runtime'
import { isRecord } from '@x-cli/util'
import type { Id, Message } from '../rpc/message.js'
import type { Service } from './service.js'

export const FIRST_MODERN_REVISION = '2026-07-28'

export interface Outgoing {
  id?: Id
  method?: string
}

export type Send = (message: Outgoing) => Promise<void> | void

/** An SDK's server, as a transport sees it. */
export interface Connection {
  /** Throws INVALID_REQUEST for a request that the SDK would drop without an answer. */
  receive(message: Message): void
  announceNewTools(): void
  /** Cancels the calls in flight. */
  close(): Promise<void>
}

export type Connect = (service: Service, send: Send, caller?: CallContext) => Promise<Connection>

/** The transport interface that both SDKs take. */
export class SdkTransport {
  onmessage?: (message: never) => void
  onclose?: () => void
  readonly #send: Send
  readonly #isRequest: (message: unknown) => boolean

  constructor(send: Send, isRequest: (message: unknown) => boolean) {
    this.#send = send
    this.#isRequest = isRequest
  }

  async start(): Promise<void> {}

  async send(message: Outgoing): Promise<void> {
    await this.#send(message)
  }

  async close(): Promise<void> {
    this.onclose?.()
  }

  receive(message: Message): void {
    if (message.id !== undefined && !this.#isRequest(message)) {
      const rule = 'it has only "jsonrpc", a string or integer "id", "method", and an object as "params"'
      throw new CallError('INVALID_REQUEST', `Not an MCP request: ${rule}.`)
    }
    this.onmessage?.(message as never)
  }
}

/** From revision 2026-07-28 on, each message names its revision. Earlier clients shake hands instead. */
export function claimedRevision({ params }: Message): unknown {
  return isRecord(params) && isRecord(params._meta)
    ? params._meta['io.modelcontextprotocol/protocolVersion']
    : undefined
}

export const isResponse = (value: unknown): boolean =>
  isRecord(value) && value.method === undefined && ('result' in value || 'error' in value)

/** One message that came over HTTP. */
export interface Post {
  req: IncomingMessage
  res: ServerResponse
  message: Message
  caller: CallContext
}

/** A generation's side of the HTTP endpoint. */
export interface Endpoint {
  answer(post: Post): Promise<void>
  announceNewTools?(): void
  close?(): void
}

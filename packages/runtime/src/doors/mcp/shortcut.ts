// On stdio, loading the SDK would be a quarter of the wait for a server. So an older client's plain handshake, listing
// and calls are answered without it, and it is loaded when anything else comes.
import { isRecord } from '@x-cli/util'
import type { Elicitation, ElicitationAnswer } from '../../core/elicitation.js'
import type { Message } from '../rpc/message.js'
import { instructions, listTools } from '../tools/toolset.js'
import { answerPlainCall, isPlainCall, isToken, type PlainCall } from './plain-call.js'
import { cancelledId, capabilities, type McpService, negotiatedBy, serverInfo } from './service.js'
import type { Send } from './transport.js'

type Ask = (question: Elicitation, signal: AbortSignal) => Promise<ElicitationAnswer | undefined>

export class Shortcut {
  /** The handshake that was answered here, which the SDK must still hear. */
  readonly handshake: Message
  readonly #service: McpService
  readonly #send: Send
  readonly #ask: Ask | undefined
  readonly #running = new Map<AbortController, unknown>()

  constructor(service: McpService, { id, method, params }: Message, send: Send, ask: Ask) {
    this.handshake = { jsonrpc: '2.0', id, method, params }
    this.#service = service
    this.#send = send
    this.#ask = (params as { capabilities: { elicitation?: object } }).capabilities.elicitation && ask
  }

  greeting(): object {
    const service = this.#service
    const result = {
      protocolVersion: negotiatedBy(this.handshake),
      capabilities: capabilities(service),
      serverInfo: serverInfo(service),
      instructions: instructions(service),
    }
    return { jsonrpc: '2.0', id: this.handshake.id, result }
  }

  /** Resolves to the response, or to undefined for a cancelled call. Gives no promise for what is left to the SDK. */
  answer(message: Message): Promise<object | undefined> | undefined {
    const { id, method, params = {} } = message
    const cancelled = cancelledId(message)
    if (cancelled !== undefined) for (const [call, callId] of this.#running) if (callId === cancelled) call.abort()
    if (isPlainCall(message)) return this.#call(message)
    if (method !== 'tools/list' || !isToken(id) || !isRecord(params) || params.cursor !== undefined) return undefined
    return Promise.resolve({ jsonrpc: '2.0', id, result: { tools: listTools(this.#service) } })
  }

  /** Cancels the calls in flight. */
  close(): void {
    for (const call of this.#running.keys()) call.abort()
  }

  async #call(message: PlainCall): Promise<object | undefined> {
    const call = new AbortController()
    const { signal } = call
    const ask = this.#ask
    const asker = ask && { elicit: (question: Elicitation) => ask(question, signal) }
    this.#running.set(call, message.id)
    const response = await answerPlainCall(this.#service, message, {}, { signal, send: this.#send, asker })
    this.#running.delete(call)
    return response
  }
}

export function isPlainHandshake(message: Message): boolean {
  if (!isToken(message.id) || negotiatedBy(message) === undefined) return false
  const { protocolVersion, capabilities: declared, clientInfo } = message.params as Record<string, unknown>
  const texts = isRecord(clientInfo) ? [protocolVersion, clientInfo.name, clientInfo.version] : [undefined]
  return isRecord(declared) && texts.every((text) => typeof text === 'string')
}

// On stdio, loading the SDK would be a quarter of the wait for a server, and passing through it a tenth of each call. So
// the plain forms of an older client's three common requests go straight to the handlers that the SDK would call.
import { isRecord } from '@x-cli/util'
import type { Elicitation, ElicitationAnswer } from '../../core/elicitation.js'
import type { Message } from '../rpc/message.js'
import { instructions, listTools } from '../tools/toolset.js'
import { type CallParams, callTool } from './call.js'
import { cancelledId, capabilities, type McpService, negotiatedBy, serverInfo } from './service.js'
import type { Send } from './transport.js'

type Ask = (question: Elicitation, signal: AbortSignal) => Promise<ElicitationAnswer | undefined>

const CALL_PARAMS = new Set(['name', 'arguments', '_meta'])

const isToken = (value: unknown): boolean => typeof value === 'string' || Number.isSafeInteger(value)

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
    if (!isToken(id) || !isRecord(params)) return undefined
    if (method === 'tools/call' && isPlainCall(params)) return this.#call(id, params)
    if (method !== 'tools/list' || params.cursor !== undefined) return undefined
    return Promise.resolve({ jsonrpc: '2.0', id, result: { tools: listTools(this.#service) } })
  }

  /** Cancels the calls in flight. */
  close(): void {
    for (const call of this.#running.keys()) call.abort()
  }

  async #call(id: unknown, params: CallParams): Promise<object | undefined> {
    const call = new AbortController()
    const { signal } = call
    const notify = async (notification: object): Promise<void> => this.#send({ jsonrpc: '2.0', ...notification })
    const ask = this.#ask
    const asker = ask && { elicit: (question: Elicitation) => ask(question, signal) }
    this.#running.set(call, id)
    const outcome = await callTool(this.#service, params, { _meta: params._meta, signal, notify }, {}, asker).then(
      (result) => ({ result }),
      ({ code, message }) => ({ error: { code, message } }),
    )
    this.#running.delete(call)
    return signal.aborted ? undefined : { jsonrpc: '2.0', id, ...outcome }
  }
}

export function isPlainHandshake(message: Message): boolean {
  if (!isToken(message.id) || negotiatedBy(message) === undefined) return false
  const { protocolVersion, capabilities: declared, clientInfo } = message.params as Record<string, unknown>
  const texts = isRecord(clientInfo) ? [protocolVersion, clientInfo.name, clientInfo.version] : [undefined]
  return isRecord(declared) && texts.every((text) => typeof text === 'string')
}

function isPlainCall(params: Record<string, unknown>): params is CallParams {
  const { name, arguments: args = {}, _meta: meta = {} } = params
  const hasSoundMeta = isRecord(meta) && (meta.progressToken === undefined || isToken(meta.progressToken))
  const isPlain = Object.keys(params).every((key) => CALL_PARAMS.has(key))
  return typeof name === 'string' && isRecord(args) && hasSoundMeta && isPlain
}

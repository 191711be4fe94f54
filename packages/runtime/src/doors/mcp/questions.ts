// Questions to clients up to 2025-11-25 over HTTP. The answer is a POST of its own, which may reach another replica.
import { CallError } from '@x-cli/ir'
import { pause, sha256Hex } from '@x-cli/util'
import type { Store } from '../../core/store.js'
import type { CallContext } from '../../core/types.js'
import { Refusal } from '../http/refusal.js'
import { encodeMessage } from '../rpc/message.js'
import { PATIENCE_MS } from './elicit.js'
import type { McpService } from './service.js'

/** Who is asked. Only the same caller in the same session can answer. */
export interface Addressee {
  session: string
  caller: CallContext
}

export interface QuestionRoute {
  send(message: object): void
  /** Settles when the question can no longer be answered. */
  withdrawn: Promise<void>
}

/** An open question holds a connection, and does not count as a running call. */
const MAX_OPEN_QUESTIONS = 1000
const MAX_ANSWER_LENGTH = 10_000
const POLL_MS = 250
const UNKNOWN_QUESTION =
  'This caller has no such open question, so the answer does not count. Replicas must share a store (--store), or be chosen by the header Mcp-Session-Id.'

export class Questions {
  readonly #service: McpService
  /** Those that this process waits on, by key. */
  readonly #open = new Map<string, (response?: unknown) => void>()

  constructor(service: McpService) {
    this.#service = service
  }

  /** Resolves to the client's response, or to undefined where none came. */
  async ask(request: object, addressee: Addressee, { send, withdrawn }: QuestionRoute): Promise<unknown> {
    const { store } = this.#service.skill.catalogue
    const id = crypto.randomUUID()
    const key = await this.#formatKey(id, addressee)
    if (this.#open.size >= MAX_OPEN_QUESTIONS)
      throw new CallError('NOT_ALLOWED', 'Too many questions await an answer. Nothing was sent. Try again later.')
    const answered = new Promise((resolve) => this.#open.set(key, resolve))
    const withdraw = (): void => this.#open.get(key)?.()
    const timer = setTimeout(withdraw, PATIENCE_MS)
    withdrawn.then(withdraw)
    // While the store is down, an answer that reaches this replica still counts.
    const isShared = await store.create(key, 'asked', PATIENCE_MS).catch(() => false)
    send({ jsonrpc: '2.0', id, ...request })
    if (isShared) void this.#watch(store, key)
    const response = await answered
    clearTimeout(timer)
    this.#open.delete(key)
    if (isShared) await store.remove(key).catch(() => {})
    if (!response) send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } })
    return response
  }

  /** Hands a response to the call that waits for it, on whichever replica. Throws a Refusal where none does. */
  async answer(response: { id?: unknown }, addressee: Addressee): Promise<void> {
    const { store } = this.#service.skill.catalogue
    const key = await this.#formatKey(response.id, addressee)
    const settle = this.#open.get(key)
    if (settle) return settle(response)
    const line = encodeMessage(response)
    if (line.length > MAX_ANSWER_LENGTH || (await store.read(key)).length !== 1)
      throw new Refusal(400, UNKNOWN_QUESTION)
    await store.append(key, line)
  }

  async #watch(store: Store, key: string): Promise<void> {
    while (this.#open.has(key)) {
      const [, line] = await store.read(key).catch(() => [])
      if (line) return this.#open.get(key)?.(JSON.parse(line))
      await pause(POLL_MS)
    }
  }

  async #formatKey(id: unknown, { session, caller }: Addressee): Promise<string> {
    const who = await this.#service.skill.catalogue.identify(caller)
    return `questions/${await sha256Hex(JSON.stringify([who, session, String(id)]))}`
  }
}

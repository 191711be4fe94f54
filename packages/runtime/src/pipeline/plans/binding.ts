// Holds the real run to its plan: each write must be one that the plan shows, and that has not been made yet.

import { type Endpoint, kindTraits, type Tool } from '@x-cli/ir'
import type { Outcome } from '../../core/types.js'
import { isIdempotencyKey } from '../../net/retry.js'
import { judgeError, judgeOutcome } from '../../reply/verdict.js'
import type { Handler, Invocation } from '../stage.js'
import type { DraftedWrite } from './draft.js'
import { formatWrite, listPlaceholders, readRealId } from './stand-in.js'

interface Entry extends DraftedWrite {
  index: number
}

export class Binding {
  readonly #untried: Set<Entry>
  /** A write that failed may be tried again. */
  readonly #failed = new Set<Entry>()
  readonly #isComplete: boolean
  /** Makes each write's Idempotency-Key the same in every process. */
  readonly #key: string
  readonly #realIds = new Map<string, string>()

  constructor(writes: DraftedWrite[], isComplete: boolean, key: string) {
    this.#untried = new Set(writes.map((write, index) => ({ index, ...write })))
    this.#isComplete = isComplete
    this.#key = key
  }

  get untried(): number {
    return this.#untried.size
  }

  get isPastEnd(): boolean {
    return !this.#isComplete && this.untried === 0
  }

  /** Makes the write if the plan shows it. */
  send(call: Invocation<Tool>, next: Handler<Tool>): Promise<Outcome> | undefined {
    const text = formatWrite(call)
    for (const entries of [this.#untried, this.#failed])
      for (const entry of entries) if (this.#fillIds(entry.text) === text) return this.#sendAs(entry, call, next)
    return undefined
  }

  async #sendAs(entry: Entry, call: Invocation<Tool>, next: Handler<Tool>): Promise<Outcome> {
    const { tool } = call
    // A backend would answer a retry under the same key with the first failure.
    const keyed = this.#failed.delete(entry)
      ? call
      : addIdempotencyKey(call, kindTraits(tool).request, this.#formatKey(entry))
    this.#untried.delete(entry)
    try {
      const outcome = await next({
        ...keyed,
        context: { ...call.context, ifMatch: call.context.ifMatch ?? entry.etag },
      })
      if (judgeOutcome(tool, outcome) === 'failed') this.#failed.add(entry)
      for (const placeholder of entry.placeholders) {
        const id = readRealId(placeholder, outcome.body)
        if (id !== undefined) this.#realIds.set(placeholder.text, id)
      }
      return outcome
    } catch (error) {
      if (judgeError(tool, error) === 'failed') this.#failed.add(entry)
      throw error
    }
  }

  #fillIds(text: string): string {
    let filled = text
    for (const placeholder of listPlaceholders(text))
      filled = filled.replaceAll(placeholder, () => this.#realIds.get(placeholder) ?? placeholder)
    return filled
  }

  /** In the form of a UUID, which many APIs ask for. */
  #formatKey({ index }: Entry): string {
    const digits = this.#key.slice(0, 24) + index.toString(16).padStart(6, '0')
    return digits.replace(/^(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-')
  }
}

function addIdempotencyKey(call: Invocation<Tool>, endpoint: Endpoint | undefined, key: string): Invocation<Tool> {
  const param = endpoint?.params.find(({ name, location }) => location === 'header' && isIdempotencyKey(name))
  if (!param || call.arguments[param.arg] !== undefined) return call
  return { ...call, arguments: { ...call.arguments, [param.arg]: key } }
}

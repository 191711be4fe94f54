// The gate of a run whose reads are real and whose writes are held.

import { CallError, findRole, type Ir, isReadOnly, kindTraits, shortNameOf, type Tool } from '@x-cli/ir'
import { mapChildren } from '@x-cli/util'
import { findAddress, formatAddress } from '../../changes/address.js'
import type { Gate, RehearsalEvents } from '../../core/gate.js'
import { readOwnArguments } from '../../core/own-arguments.js'
import type { Entropy } from '../../core/sandbox.js'
import type { Outcome } from '../../core/types.js'
import { findConfirmed } from '../rules/confirm.js'
import type { Handler, Invocation } from '../stage.js'
import { formatInput, isPlainRead, Recording } from './recording.js'
import { createStandIn, formatWrite, listPlaceholders, type Placeholder } from './stand-in.js'

export interface HeldWrite {
  call: Invocation<Tool>
  text: string
  placeholders: Placeholder[]
}

export interface RehearsalSetting {
  entropy: Entropy
  /** What the real run has read so far. It waits at its first write. */
  recording?: Recording
  /** Whether a POST that seems only to read is sent. The real run would send it a second time. */
  sendsPresumedReads: boolean
  /** Whether the write at this place fails, to see what the script does then. */
  fails?(at: number): boolean
}

/** More equal reads than this, with no write between them, are polling. */
const MAX_EQUAL_READS = 3

export class Rehearsal implements Gate, RehearsalEvents {
  readonly writes: HeldWrite[] = []
  /** The tools that it reached and that need consent. */
  readonly confirmed = new Set<Tool>()
  /** The workflows and saved scripts that it ran, each once. */
  readonly nested = new Map<string, Invocation>()
  readonly sentAsReads: Map<string, number>
  /** How many writes were held before the run saw anything that the real run may see otherwise. */
  certainWrites = 0
  isInDoubt = false
  hasUsedId = false
  hasUsedMessage = false
  /** Why the plan ends before the run does. */
  reason: string | undefined
  /** All that it has read, in case it must be run again. */
  readonly reads = new Recording()
  readonly failure = new CallError('CONNECTION_FAILED', 'This write failed only in a rehearsal.', {
    may_have_happened: false,
  })
  readonly rehearsal = this
  readonly entropy: Entropy
  readonly isNested: boolean
  readonly #ir: Ir
  readonly #setting: RehearsalSetting
  readonly #recall: ReturnType<Recording['replay']> | undefined
  readonly #stop = new AbortController()
  readonly stopped = this.#stop.signal
  readonly #placeholders = new Set<string>()
  /** The records that held writes change, by resource. Undefined once a write may change anything. */
  #changed: { resource: object; addresses: Set<string> } | undefined
  /** For each write, how many doubtful reads had been made before it. */
  readonly #readsBefore = new Map<string, number>()
  readonly #equalReads = new Map<string, number>()
  #doubtfulReads = 0

  constructor(ir: Ir, setting: RehearsalSetting) {
    this.#ir = ir
    this.#setting = setting
    this.#recall = setting.recording?.replay()
    this.entropy = setting.entropy
    this.isNested = setting.recording !== undefined
    this.sentAsReads = new Map(setting.recording?.sentAsReads)
  }

  end(reason: string): CallError {
    this.reason ??= reason
    this.#stop.abort(new CallError('CANCELLED', 'The plan ends here.'))
    return this.stopped.reason
  }

  wait(ms: number): number {
    if (this.writes.length > 0) this.end('It waits for a write to take effect.')
    return this.isNested || this.stopped.aborted ? 0 : ms
  }

  useStandIn(use: 'id' | 'field' | 'message' | 'missing'): void {
    if (use === 'missing') this.end("It needs a write's real reply.")
    else if (use === 'id') this.hasUsedId = true
    else if (use === 'message') this.hasUsedMessage = true
    else this.isInDoubt = true
  }

  holdsPlaceholder = (text: string): boolean => listPlaceholders(text).some((found) => this.#placeholders.has(found))

  async enter(call: Invocation, next: Handler): Promise<Outcome> {
    this.stopped.throwIfAborted()
    const outcome = this.#recall?.(call) ?? this.#send(call, next)
    this.reads.add(this.#ir, call, outcome)
    return outcome
  }

  async #send(call: Invocation, next: Handler): Promise<Outcome> {
    try {
      return await next(call)
    } catch (error) {
      throw this.holdsPlaceholder(formatInput(call)) ? this.end("It needs a new record's real id.") : error
    }
  }

  async pass(call: Invocation<Tool>, next: Handler<Tool>): Promise<Outcome> {
    this.stopped.throwIfAborted()
    const { tool } = call
    for (const needed of findConfirmed(this.#ir, tool)) this.confirmed.add(needed)
    if (kindTraits(tool).calls) {
      this.nested.set(tool.id, call)
      const before = this.writes.length
      const outcome = await next({ ...call, context: { ...call.context, beforeWrite: undefined } })
      if (this.writes.length === before) return outcome
      // An output that rests on a stand-in's missing field is null, like one that the real reply lacks.
      const body = outcome.body && removeNulls(outcome.body)
      return { ...outcome, body, isHeld: true }
    }
    if (!isPlainRead(tool)) return this.#hold(call)
    if (this.writes.length > 0) this.#checkRead(call)
    if (!isReadOnly(tool)) {
      const name = shortNameOf(this.#ir, tool)
      if (!this.#setting.sendsPresumedReads) throw this.end(`It calls ${name}, which is not known only to read.`)
      this.sentAsReads.set(name, (this.sentAsReads.get(name) ?? 0) + 1)
    }
    return next(call)
  }

  #hold(call: Invocation<Tool>): Outcome {
    const [text, args] = [formatWrite(call), readOwnArguments(call)]
    // A loop such as "delete the first until none is left" would never see its writes take effect.
    if ((this.#readsBefore.get(text) ?? this.#doubtfulReads) < this.#doubtfulReads)
      throw this.end('It repeats a write until a read shows it.')
    this.#readsBefore.set(text, this.#doubtfulReads)
    this.#equalReads.clear()
    const record = this.#findRecord(call)
    if (this.writes.length === 0 && record) this.#changed = { resource: record.resource, addresses: new Set() }
    if (record && record.resource === this.#changed?.resource) this.#changed.addresses.add(record.address)
    else this.#changed = undefined
    const { body, placeholders } = createStandIn(this.#ir, call.tool, args, this.#placeholders.size)
    for (const placeholder of placeholders) this.#placeholders.add(placeholder.text)
    this.writes.push({ call, text, placeholders })
    if (this.#setting.fails?.(this.writes.length - 1)) throw this.failure
    if (!this.isInDoubt) this.certainWrites++
    return { status: 200, headers: {}, body, arguments: args, isHeld: true }
  }

  #checkRead(call: Invocation<Tool>): void {
    const text = formatWrite(call)
    if (this.holdsPlaceholder(text)) throw this.end('It reads a record that it has yet to create.')
    const times = (this.#equalReads.get(text) ?? 0) + 1
    if (times > MAX_EQUAL_READS) throw this.end('It waits for a write to take effect.')
    this.#equalReads.set(text, times)
    const record = this.#findRecord(call)
    if (record && record.resource === this.#changed?.resource && !this.#changed.addresses.has(record.address)) return
    this.isInDoubt = true
    this.#doubtfulReads++
  }

  /** The one record that a call reads, changes or deletes. */
  #findRecord(call: Invocation<Tool>): { resource: object; address: string } | undefined {
    const role = findRole(this.#ir, call.tool)
    const address = role && role.action !== 'run' ? findAddress(role, readOwnArguments(call)) : undefined
    if (address?.id === undefined || address.role.action === 'create') return undefined
    return { resource: address.role.resource, address: formatAddress(address) }
  }
}

const removeNulls = (value: unknown): unknown => mapChildren(value, (inner) => (inner === null ? undefined : inner))

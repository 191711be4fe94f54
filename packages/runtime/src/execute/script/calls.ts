// A script's calls: counted, a few at a time, and each through the pipeline.

import { CallError, findRole, type Ir, isReading, isReadOnly, shortNameOf, type Tool } from '@x-cli/ir'
import pLimit from 'p-limit'
import type { Arguments, CallContext, Invoke, Outcome } from '../../core/types.js'
import { envelopeOf } from '../../reply/envelope.js'

const MOST_IN_FLIGHT = 8
/** After these, the backend may have done the work. */
const UNANSWERED = [
  'TIMEOUT',
  'CANCELLED',
  'CONNECTION_FAILED',
  'REPLY_TOO_LARGE',
  'STEP_FAILED',
  'SCRIPT_FAILED',
  'SCRIPT_LIMIT',
]

export interface CallsSetting {
  ir: Ir
  invoke: Invoke
  /** Its signal ends everything, writes under way too. */
  context: CallContext
  /** Aborts when the script has ended. Reads are dropped then, and writes finish, so that they can be reported. */
  ended: AbortSignal
  /** Called for each call that the script asks for. Throws past the limit. */
  admit(): void
}

export class ScriptCalls {
  count = 0
  /** How many calls may have changed a listing. */
  changes = 0
  readonly writes = new Map<string, number>()
  /** The writes that got no answer, or failed part-way. */
  readonly unsure = new Map<string, number>()
  readonly #setting: CallsSetting
  readonly #readContext: CallContext
  readonly #inTurn = pLimit(MOST_IN_FLIGHT)
  /** Each saved script takes a thread. */
  readonly #oneByOne = pLimit(1)
  readonly #running = new Set<Promise<unknown>>()

  constructor(setting: CallsSetting) {
    this.#setting = setting
    this.#readContext = { ...setting.context, signal: setting.ended }
  }

  async make(tool: Tool, args: Arguments): Promise<Outcome> {
    this.#setting.admit()
    const inTurn = (): Promise<Outcome> => this.#inTurn(() => this.#send(tool, args))
    const running = tool.kind === 'workflow' && tool.script ? this.#oneByOne(inTurn) : inTurn()
    this.#running.add(running)
    try {
      return await running
    } finally {
      this.#running.delete(running)
    }
  }

  /** Resolves when no call is under way. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#running)
  }

  async #send(tool: Tool, args: Arguments): Promise<Outcome> {
    const { ir, invoke, context, ended } = this.#setting
    if (ended.aborted) throw new CallError('CANCELLED', 'The script has ended.')
    const name = shortNameOf(ir, tool)
    const tally = (counts: Map<string, number>): unknown => counts.set(name, (counts.get(name) ?? 0) + 1)
    this.count++
    if (isReadOnly(tool)) return invoke(tool, { arguments: args }, this.#readContext)
    if (!isReading(findRole(ir, tool))) this.changes++
    try {
      const outcome = await invoke(tool, { arguments: args }, context)
      if (!envelopeOf(tool, outcome).error) tally(this.writes)
      return outcome
    } catch (error) {
      if (error instanceof CallError && UNANSWERED.includes(error.code)) tally(this.unsure)
      throw error
    }
  }
}

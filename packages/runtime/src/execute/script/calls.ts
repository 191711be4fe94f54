// A script's calls: counted, a few at a time, and each through the pipeline.

import { CallError, findRole, type Ir, isReading, isReadOnly, kindTraits, type Tool } from '@x-cli/ir'
import pLimit from 'p-limit'
import type { Arguments, CallContext, Invoker, Outcome, ParsedCall } from '../../core/types.js'
import { judgeError, judgeOutcome } from '../../reply/verdict.js'
import { WriteLog } from './writes.js'

const MAX_IN_FLIGHT = 8

export interface CallsSetting extends Invoker {
  ir: Ir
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
  readonly writes: WriteLog
  /** The writes whose outcome is unknown. */
  readonly unsure: WriteLog
  readonly #setting: CallsSetting
  readonly #readContext: CallContext
  readonly #inTurn = pLimit(MAX_IN_FLIGHT)
  readonly #oneByOne = pLimit(1)
  readonly #running = new Set<Promise<unknown>>()

  constructor(setting: CallsSetting) {
    this.#setting = setting
    this.writes = new WriteLog(setting.ir)
    this.unsure = new WriteLog(setting.ir)
    this.#readContext = { ...setting.context, signal: setting.ended }
  }

  parse(tool: Tool, args: Arguments): ParsedCall<Tool> {
    const { parse, context } = this.#setting
    return parse(tool, { arguments: args }, isReadOnly(tool) ? this.#readContext : context)
  }

  async make(call: ParsedCall<Tool>): Promise<Outcome> {
    this.#setting.admit()
    const inTurn = (): Promise<Outcome> => this.#inTurn(() => this.#send(call))
    const running = kindTraits(call.tool).takesThread ? this.#oneByOne(inTurn) : inTurn()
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

  async #send(call: ParsedCall<Tool>): Promise<Outcome> {
    const { ir, invoke, ended } = this.#setting
    const { tool } = call
    if (ended.aborted) throw new CallError('CANCELLED', 'The script has ended.')
    this.count++
    if (isReadOnly(tool)) return invoke(call)
    if (!isReading(findRole(ir, tool))) this.changes++
    try {
      const outcome = await invoke(call)
      const verdict = judgeOutcome(tool, outcome)
      if (verdict === 'done' && call.mode === 'send') this.writes.add(call, outcome.body)
      if (verdict === 'unknown') this.unsure.add(call)
      return outcome
    } catch (error) {
      if (call.mode !== 'plan' && judgeError(tool, error) === 'unknown') this.unsure.add(call)
      throw error
    }
  }
}

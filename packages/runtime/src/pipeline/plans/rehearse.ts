// Runs a call with its writes held, and says what that proves.

import { CallError, type Ir, kindTraits, mayCatchWrite, mayTestMessage, type Tool, targetOf, toolsOf } from '@x-cli/ir'
import type { Gate } from '../../core/gate.js'
import type { Entropy } from '../../core/sandbox.js'
import type { CallMode, Outcome } from '../../core/types.js'
import { execute } from '../executors.js'
import { findConfirmed } from '../rules/confirm.js'
import type { Handler, Invocation, Pipeline } from '../stage.js'
import { Rehearsal, type RehearsalSetting } from './rehearsal.js'

export interface Rehearsed {
  rehearsal: Rehearsal
  /** Absent where the plan is not complete. */
  outcome?: Outcome
  /** The real run makes these writes and no others, if they succeed. */
  isCertain: boolean
}

/** What x-cli itself refuses, whatever the backend would answer. */
const REFUSALS = ['INVALID_ARGUMENTS', 'INVALID_WORKFLOW_INPUT', 'TOOL_NOT_FOUND', 'NOT_ALLOWED']
/** Of a long run, only this many writes at each end are made to fail alone. */
const MAX_TRIED_AT_END = 12
const LANGUAGE_FAULT = /^(Line \d+: )?(In a promise that was not awaited: )?(TypeError|ReferenceError)\b/

export const createEntropy = (): Entropy => ({ seed: Math.floor(Math.random() * 2 ** 32), now: Date.now() })

function readCode({ tool, arguments: args }: Invocation): string {
  if (kindTraits(tool).takesCode) return String(args.code)
  return (tool.kind === 'workflow' && tool.script?.code) || ''
}

/** A single call passes the gate itself. A script or a workflow hands it to its calls. */
export function runBehind(gate: Gate, mode: CallMode, call: Invocation, next: Handler): Promise<Outcome> {
  const gated = { ...call, mode, context: { ...call.context, mode, gate } }
  return kindTraits(call.tool).calls ? next(gated) : gate.pass(gated, next)
}

/** The real run has passed the middleware of its script or workflow, so its rehearsal does not. */
export const runUnseen =
  (pipeline: Pipeline): Handler =>
  (call) =>
    execute(call.tool, call, pipeline)

/** Throws the fault that the rehearsal proves, if there is one. */
export async function rehearse(
  pipeline: Pipeline,
  call: Invocation,
  next: Handler,
  setting: RehearsalSetting & { maxMs?: number },
): Promise<Rehearsed> {
  const { ir } = pipeline
  const rehearsal = new Rehearsal(ir, setting)
  for (const needed of findConfirmed(ir, call.tool as Tool)) rehearsal.confirmed.add(needed)
  const timer = setting.maxMs && setTimeout(() => rehearsal.end('It takes too long.'), setting.maxMs)
  const handlesFailure = (): boolean =>
    [call, ...rehearsal.nested.values()].some((each) => mayGoOnAfterFailure(ir, each))
  try {
    const outcome = await runBehind(rehearsal, 'plan', setting.recording ? silence(call) : call, next)
    if (!rehearsal.reason) return { rehearsal, outcome, isCertain: !rehearsal.isInDoubt && !handlesFailure() }
  } catch (error) {
    if (!(error instanceof CallError) || call.context.signal?.aborted) throw error
    if (!rehearsal.reason) {
      // The real run got as far as a write, so a rehearsal that does not has taken another course.
      if (rehearsal.writes.length === 0 && !setting.recording) throw error
      // A held write never fails, so the fault may lie on a path that a script with a handler does not really take.
      const isFault = rehearsal.writes.length > 0 && isProven(error, rehearsal)
      if (isFault && (!handlesFailure() || (await recursAfterFailures(pipeline, call, rehearsal, error))))
        throw markUnwritten(error)
      // A loop that runs until a write fails makes far more writes here than it really will.
      if (error.code === 'SCRIPT_LIMIT' && handlesFailure()) rehearsal.certainWrites = 0
      rehearsal.end(`Without real replies it fails. ${error.message.slice(0, 200)}`)
    }
  } finally {
    clearTimeout(timer)
  }
  return { rehearsal, isCertain: false }
}

/** The real run reports its own calls and progress. */
const silence = (call: Invocation): Invocation => ({
  ...call,
  context: { ...call.context, onCall: undefined, onProgress: undefined, elicit: undefined },
})

/**
 * Runs a script again with each write failing in turn, and then with all that it catches. True where it always ends
 * in the same fault or in that failure, without a look at what the failure is.
 */
async function recursAfterFailures(
  pipeline: Pipeline,
  call: Invocation,
  first: Rehearsal,
  fault: CallError,
): Promise<boolean> {
  const code = readCode(call)
  // A workflow tells failures apart where no stand-in can watch it, and a script past its limit is slow to repeat.
  if (!code || first.nested.size > 0 || fault.code === 'SCRIPT_LIMIT') return false
  async function tryFailing(fails: (at: number) => boolean): Promise<'same' | 'uncaught' | undefined> {
    const setting = { entropy: first.entropy, recording: first.reads, sendsPresumedReads: false, fails }
    const trial = new Rehearsal(pipeline.ir, setting)
    const error = await runBehind(trial, 'plan', silence(call), runUnseen(pipeline)).catch((thrown) => thrown)
    if (!(error instanceof CallError) || first.reason || trial.reason || trial.isInDoubt) return undefined
    if (trial.hasUsedMessage && mayTestMessage(code)) return undefined
    if (error.message.includes(trial.failure.message)) return 'uncaught'
    return error.message === fault.message && isProven(error, trial) ? 'same' : undefined
  }
  const uncaught = new Set<number>()
  const { length } = first.writes
  for (let at = 0; at < length; at++) {
    if (at >= MAX_TRIED_AT_END && at < length - MAX_TRIED_AT_END) continue
    const ending = await tryFailing((each) => each === at)
    if (!ending) return false
    if (ending === 'uncaught') uncaught.add(at)
  }
  return (await tryFailing((at) => !uncaught.has(at))) !== undefined
}

function mayGoOnAfterFailure(ir: Ir, call: Invocation): boolean {
  const code = readCode(call)
  if (code) return mayCatchWrite(code, toolsOf(ir), Object.keys(ir.apis ?? {}))
  const steps = call.tool.kind === 'workflow' ? call.tool.steps : []
  return steps.some(
    (step) => targetOf(step, ir)?.effect !== 'read' && step.on_failure?.some(({ type }) => type !== 'retry'),
  )
}

function isProven({ code, message, data, isMistake }: CallError, rehearsal: Rehearsal): boolean {
  if (rehearsal.isInDoubt) return false
  if (code === 'SCRIPT_LIMIT') return message.includes('--script-calls')
  if (REFUSALS.includes(String(data?.code ?? data?.cause))) return true
  const isOwnFault = isMistake ?? LANGUAGE_FAULT.test(message)
  return code === 'SCRIPT_FAILED' && isOwnFault && !rehearsal.hasUsedId
}

/** A workflow's completed steps were only held, so they are left out. */
function markUnwritten({ code, message, data, meta }: CallError): CallError {
  const ended = /[.?!]$/.test(message) ? message : `${message}.`
  const details = data && { ...data, ...(data.steps !== undefined && { steps: [], completed: undefined }) }
  return Object.assign(new CallError(code, `${ended} A rehearsal found this, so nothing was written.`, details), {
    meta,
  })
}

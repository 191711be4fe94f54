// Runs a call with its writes held, and says what that proves.

import { CallError, type Ir, kindTraits, mayCatchWrite, type Tool, targetOf, toolsOf } from '@x-cli/ir'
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
const LANGUAGE_FAULT = /^(Line \d+: )?(In a promise that was not awaited: )?(TypeError|ReferenceError)\b/

export const createEntropy = (): Entropy => ({ seed: Math.floor(Math.random() * 2 ** 32), now: Date.now() })

export function readCode({ tool, arguments: args }: Invocation): string {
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
  { ir }: Pipeline,
  call: Invocation,
  next: Handler,
  setting: RehearsalSetting & { maxMs?: number },
): Promise<Rehearsed> {
  const rehearsal = new Rehearsal(ir, setting)
  for (const needed of findConfirmed(ir, call.tool as Tool)) rehearsal.confirmed.add(needed)
  const timer = setting.maxMs && setTimeout(() => rehearsal.end('It takes too long.'), setting.maxMs)
  const handlesFailure = (): boolean =>
    [call, ...rehearsal.nested.values()].some((each) => mayGoOnAfterFailure(ir, each))
  // The real run reports its own calls and progress.
  const quiet = setting.recording && { onCall: undefined, onProgress: undefined, elicit: undefined }
  try {
    const outcome = await runBehind(rehearsal, 'plan', { ...call, context: { ...call.context, ...quiet } }, next)
    if (!rehearsal.reason) return { rehearsal, outcome, isCertain: !rehearsal.isInDoubt && !handlesFailure() }
  } catch (error) {
    if (!(error instanceof CallError) || call.context.signal?.aborted) throw error
    if (!rehearsal.reason) {
      // The real run got as far as a write, so a rehearsal that does not has taken another course.
      if (rehearsal.writes.length === 0 && !setting.recording) throw error
      // A held write never fails, so the fault may lie on a path that a script with a handler does not really take.
      if (rehearsal.writes.length > 0 && isProven(error, rehearsal) && !handlesFailure()) throw markUnwritten(error)
      // A loop that runs until a write fails makes far more writes here than it really will.
      if (error.code === 'SCRIPT_LIMIT' && handlesFailure()) rehearsal.certainWrites = 0
      rehearsal.end(`Without real replies it fails. ${error.message.slice(0, 200)}`)
    }
  } finally {
    clearTimeout(timer)
  }
  return { rehearsal, isCertain: false }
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

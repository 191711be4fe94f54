// Where a call meets its run: reads are remembered, and writes are verified and recorded in the journal.

import { CallError, findRole, isReading, isReadOnly, kindTraits, type Meta, type Tool } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import { findAddress } from '../changes/address.js'
import { describeAftermath } from '../changes/aftermath.js'
import { findIfMatch, inspectWrite } from '../changes/describe.js'
import { openJournal, recordFacts } from '../changes/journal.js'
import { forgetRecords, listBeforeCreate, rememberReply } from '../changes/records.js'
import { createRun } from '../changes/run.js'
import { checkNulls, findNotApplied } from '../changes/verify.js'
import { readOwnArguments } from '../core/own-arguments.js'
import type { JournalWrite, Run } from '../core/run.js'
import type { Outcome } from '../core/types.js'
import { judgeError, judgeOutcome } from '../reply/verdict.js'
import { identifyCaller } from '../store/caller.js'
import type { Handler, Invocation, Pipeline, Stage } from './stage.js'

/** Gives a script or a workflow that may write its run, and reports on that however it ends. */
export const runStage: Stage = (pipeline, next) => async (call) => {
  const { tool, context } = call
  const isRun = kindTraits(tool).calls || pipeline.options.undoesAll
  if (!isRun || isReadOnly(tool) || call.mode === 'preview' || (context.run && context.within)) return next(call)
  const run = context.run ?? createRun(pipeline, tool)
  context.note?.({ run: run.id })
  try {
    const outcome = await next({ ...call, context: { ...context, run } })
    return { ...outcome, changes: { ...outcome.changes, ...reportRun(run) } }
  } catch (error) {
    if (error instanceof CallError) error.meta = { ...reportRun(run), ...error.meta }
    throw error
  }
}

export const reportRun = ({ id, written, notApplied }: Run): Meta => ({
  ...(written > 0 && { run: id }),
  ...(notApplied.length > 0 && { not_applied: notApplied }),
})

/** It lies outside the masks, so that it sees replies only as the caller does. */
export const changeStage: Stage<Tool> = (pipeline, next) => {
  const { ir, options } = pipeline

  async function read(call: Invocation<Tool>, run: Run): Promise<Outcome> {
    const { revision } = run
    const outcome = await next(call)
    const role = findRole(ir, call.tool)
    // A reply with only the selected fields may not stand for its records.
    const isPartial = call.tool.selected_by && call.view.select != null
    if (isReading(role) && !isPartial && run.revision === revision && judgeOutcome(call.tool, outcome) === 'done')
      rememberReply(run, role, readOwnArguments(call), outcome)
    return outcome
  }

  const write: Handler<Tool> = async (call) => {
    const { run } = call.context
    const role = findRole(ir, call.tool)
    const address = role && findAddress(role, readOwnArguments(call))
    if (run) forgetRecords(run, address)
    const outcome = await next(withIfMatch(pipeline, call)).finally(() => run && forgetRecords(run, address))
    const isDone = address && judgeOutcome(call.tool, outcome) === 'done'
    const found = isDone ? findNotApplied(ir, address, outcome) : []
    const notApplied = address && found.length > 0 ? await checkNulls(pipeline, address, found, call.context) : found
    run?.notApplied.push(...notApplied)
    return notApplied.length > 0 ? { ...outcome, changes: { not_applied: notApplied } } : outcome
  }

  return async (call) => {
    const { tool, context } = call
    const { run } = context
    if (call.mode === 'preview') return next(call)
    if (tool.effect === 'read') return run ? read(call, run) : next(call)
    await context.beforeWrite?.()
    // A workflow's writes are those of its steps.
    if (kindTraits(tool).calls) return next(call)
    return run && options.journal !== false ? writeWithJournal(pipeline, call, run, write) : write(call)
  }
}

function withIfMatch({ ir }: Pipeline, call: Invocation<Tool>): Invocation<Tool> {
  const { ifMatch } = call.context
  const role = ifMatch === undefined ? undefined : findRole(ir, call.tool)
  if (!role) return call
  const arg = findIfMatch(role)
  if (arg) return { ...call, arguments: { ...call.arguments, [arg]: call.arguments[arg] ?? ifMatch } }
  return { ...call, undeclared: { ...call.undeclared, headers: { 'if-match': ifMatch, ...call.undeclared?.headers } } }
}

/** The write is recorded before it is sent, so that a crash leaves it in doubt, and never unknown to the journal. */
async function writeWithJournal(
  pipeline: Pipeline,
  call: Invocation<Tool>,
  run: Run,
  write: Handler<Tool>,
): Promise<Outcome> {
  const { store, options } = pipeline
  const { tool, context } = call
  run.journal ??= identifyCaller(pipeline, context).then((caller) => openJournal(store, caller, run))
  const key = await run.journal
  if (options.undoesAll) await listBeforeCreate(run, tool, readOwnArguments(call), context)
  const inspection = await inspectWrite(call, run)
  const number = run.recorded++
  await recordFacts(store, key, { number, tool_id: tool.id, ...inspection.change, etag: undefined })
  run.written++
  async function recordEnd(facts: Partial<JournalWrite>): Promise<void> {
    if (facts.verdict === 'failed') run.written--
    // The write has been made, so a failing store must not lose its reply.
    await recordFacts(store, key, { number, ...facts }).catch((error) =>
      (options.warn ?? console.error)(`x-cli: the journal of ${run.id} lacks the end of a write: ${messageOf(error)}`),
    )
  }
  const outcome = await write(call).catch(async (error) => {
    await recordEnd({ verdict: judgeError(tool, error) })
    throw error
  })
  const verdict = judgeOutcome(tool, outcome)
  await recordEnd({ verdict, ...(verdict === 'done' && (await describeAftermath(run, inspection, outcome, call))) })
  return outcome
}

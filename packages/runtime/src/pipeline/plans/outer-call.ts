// An outermost call is planned here, or rehearsed and then run.

import { CallError, kindTraits } from '@x-cli/ir'
import { sha256Hex } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Entropy } from '../../core/sandbox.js'
import type { Outcome } from '../../core/types.js'
import { hasRule } from '../../core/used-rules.js'
import { identifyCaller } from '../../store/caller.js'
import type { Handler, Invocation, Pipeline } from '../stage.js'
import { applyOnceAgreed } from './apply.js'
import { findNeed, hasPerson, isAnsweredByRepeat, type Need, needsAny, obtainPlanConsent } from './consent.js'
import { createDraft, type Draft } from './draft.js'
import { checkLimits, countWrites, hasLimits } from './limits.js'
import { type Permit, RealRun } from './real-run.js'
import type { Recording } from './recording.js'
import { createEntropy, rehearse, runUnseen } from './rehearse.js'
import { savePlan } from './storage.js'

/** A rehearsal that only looks for faults is not worth a longer wait. */
const MAX_REHEARSAL_MS = 5000
const QUESTION_LIFETIME_MS = 600_000

export async function makePlan(pipeline: Pipeline, call: Invocation, next: Handler): Promise<Outcome> {
  const setting = { entropy: createEntropy(), sendsPresumedReads: true }
  const { rehearsal, outcome } = await rehearse(pipeline, call, next, setting)
  const { writes, certainWrites } = rehearsal
  await checkLimits(pipeline, call.context, countWrites(writes.slice(0, certainWrites).map((write) => write.call.tool)))
  const plan = await savePlan(pipeline, await createDraft(call, rehearsal, setting), call.context)
  if (outcome && writes.length === 0) return { ...outcome, changes: { plan } }
  // A result that was made from stand-ins would read as if the work were done.
  const held = kindTraits(call.tool).takesCode
    ? { script: outcome?.script ?? { writes: {} } }
    : { isHeld: true as const }
  return { status: 200, headers: {}, body: null, arguments: call.arguments, ...held, changes: { plan } }
}

export async function runRehearsed(pipeline: Pipeline, call: Invocation, next: Handler): Promise<Outcome> {
  const { ir } = pipeline
  const mayNeedConsent = hasRule(ir, 'confirm') || hasLimits(ir)
  let question: { draft: Draft; need: Need; onAnswer(): Promise<void> } | undefined
  async function admit(recording: Recording): Promise<Permit> {
    const { entropy, onAnswer } = await chooseEntropy(pipeline, call, mayNeedConsent)
    const setting = {
      entropy,
      recording,
      sendsPresumedReads: false,
      maxMs: mayNeedConsent ? undefined : MAX_REHEARSAL_MS,
    }
    try {
      const { rehearsal, isCertain } = await rehearse(pipeline, call, runUnseen(pipeline), setting)
      const tools = rehearsal.writes.map((write) => write.call.tool)
      await checkLimits(pipeline, call.context, countWrites(tools.slice(0, rehearsal.certainWrites)))
      const reached = [...new Map([...tools, ...rehearsal.confirmed].map((tool) => [tool.id, tool])).values()]
      const need = findNeed(pipeline, call, { reached, count: countWrites(tools), isCertain })
      const loadDraft = (): Promise<Draft> => createDraft(call, rehearsal, setting)
      if (!needsAny(need) || !hasPerson(pipeline, call)) return await obtainPlanConsent(pipeline, call, need, loadDraft)
      question = { draft: await loadDraft(), need, onAnswer }
    } finally {
      if (!question) await onAnswer()
    }
    // A person may take minutes, so this run ends, and the plan is applied afresh once they agree.
    throw new CallError('CONFIRMATION_REQUIRED', 'The user is being asked.')
  }
  try {
    return await new RealRun(pipeline, call, admit).run(next)
  } catch (error) {
    if (!question) throw error
    return applyOnceAgreed(pipeline, call, next, question)
  }
}

/**
 * A client of MCP 2026-07-28 answers by making the whole call again, and its answer counts only for the same plan. So
 * the clock and the random numbers are kept until the question has its answer.
 */
async function chooseEntropy(
  pipeline: Pipeline,
  call: Invocation,
  mayNeedConsent: boolean,
): Promise<{ entropy: Entropy; onAnswer(): Promise<void> }> {
  const { store } = pipeline
  const { tool, context } = call
  const entropy = createEntropy()
  if (!mayNeedConsent || !isAnsweredByRepeat(pipeline, call)) return { entropy, onAnswer: async () => {} }
  const key = `asked/${await identifyCaller(pipeline, context)}/${await sha256Hex(stringifyJson([tool.id, call.arguments]))}`
  await store.create(key, JSON.stringify(entropy), QUESTION_LIFETIME_MS)
  const [kept] = await store.read(key)
  // The signal aborts when the question goes out.
  const onAnswer = async (): Promise<void> => (context.signal?.aborted ? undefined : store.remove(key))
  return { entropy: kept ? JSON.parse(kept) : entropy, onAnswer }
}

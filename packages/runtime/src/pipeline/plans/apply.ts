// Runs a plan's call again, and lets it write just what the plan shows.

import { CallError } from '@x-cli/ir'
import { sha256Hex } from '@x-cli/util'
import type { Run } from '../../core/run.js'
import type { Outcome } from '../../core/types.js'
import type { Handler, Invocation, Pipeline } from '../stage.js'
import { Binding } from './binding.js'
import { findNeed, findReached, type Need, obtainPlanConsent } from './consent.js'
import { createDraft, type Draft, stillHolds } from './draft.js'
import { checkLimits, countWrites } from './limits.js'
import { type Claim, claimPlan, readFirstOutcome } from './once.js'
import { type Permit, RealRun } from './real-run.js'
import type { Recording } from './recording.js'
import { Rehearsal } from './rehearsal.js'
import { rehearse, runUnseen } from './rehearse.js'
import { type StoredPlan, savePlan } from './storage.js'

/** However often it is asked, and from however many processes, the writes are made once. */
export async function applyStored(
  pipeline: Pipeline,
  call: Invocation,
  next: Handler,
  { id, draft, shelf }: StoredPlan,
): Promise<Outcome> {
  const { signal } = call.context
  const first = await readFirstOutcome(shelf, signal)
  if (first) return first
  const count = countWrites(draft.shown.changes)
  const need = findNeed(pipeline, call, { reached: findReached(pipeline.ir, draft), count, isCertain: true })
  let claim: Claim | undefined
  async function beforeWrites(): Promise<void> {
    claim = await claimPlan(shelf, call.context.run as Run)
    if (!claim) throw new CallError('CANCELLED', 'Another apply has this plan.')
  }
  const running = (async () => {
    await checkLimits(pipeline, call.context, count)
    const permit = await obtainPlanConsent(pipeline, call, need, async () => draft, true)
    return runBound(pipeline, call, next, { draft, permit, id, beforeWrites })
  })()
  await running.catch(() => {})
  if (claim) return claim.finish(running)
  // Another apply may have begun meanwhile, and its writes would then be why this one failed.
  return (await readFirstOutcome(shelf, signal)) ?? running
}

/** Asks the person about a plan that was just made, and applies it. */
export async function applyOnceAgreed(
  pipeline: Pipeline,
  call: Invocation,
  next: Handler,
  { draft, need, onAnswer }: { draft: Draft; need: Need; onAnswer(): Promise<void> },
): Promise<Outcome> {
  const permit = await obtainPlanConsent(pipeline, call, need, async () => draft).finally(onAnswer)
  return runBound(pipeline, call, next, { draft, permit, id: crypto.randomUUID() })
}

interface Bounds {
  draft: Draft
  permit: Permit
  id: string
  /** The last step before the first write. */
  beforeWrites?(): Promise<void>
}

async function runBound(pipeline: Pipeline, call: Invocation, next: Handler, bounds: Bounds): Promise<Outcome> {
  const { draft, permit, id } = bounds
  const { entropy, sendsPresumedReads, writes, shown } = draft
  // What was read before a person was asked may be out of date.
  call.context.run?.seen.clear()
  async function refuse(fresh: Draft): Promise<never> {
    const message =
      'The data has changed since the plan was made, so nothing was written. This is the plan as it is now.'
    const plan = await savePlan(pipeline, fresh, call.context)
    throw Object.assign(new CallError('PLAN_CHANGED', message), { meta: { plan } })
  }
  let binding: Binding | undefined
  async function admit(recording: Recording): Promise<Permit> {
    const setting = { entropy, recording, sendsPresumedReads }
    const { rehearsal } = await rehearse(pipeline, call, runUnseen(pipeline), setting)
    const fresh = await createDraft(call, rehearsal, { sendsPresumedReads, wantsEtag: true })
    if (!stillHolds(draft, fresh)) await refuse(fresh)
    await bounds.beforeWrites?.()
    binding = new Binding(fresh.writes.slice(0, writes.length), shown.complete, await sha256Hex(`write ${id}`))
    return { ...permit, binding }
  }
  const real = new RealRun(pipeline, call, admit, entropy)
  const outcome = await real.run(next)
  if (!real.hasReachedWrite && writes.length > 0) {
    const empty = new Rehearsal(pipeline.ir, { entropy, sendsPresumedReads })
    await refuse(await createDraft(call, empty, { sendsPresumedReads }))
  }
  if (!binding?.untried) return outcome
  const note = `After the backend's real replies, it left out ${binding.untried} of the plan's ${writes.length} writes.`
  return { ...outcome, note: [outcome.note, note].filter(Boolean).join(' ') }
}

// A plan is applied at most once, by whichever process claims it first. The others report that one's outcome.

import { CallError } from '@x-cli/ir'
import { pause } from '@x-cli/util'
import { failureResult } from '../../core/failure.js'
import type { Run } from '../../core/run.js'
import type { Outcome } from '../../core/types.js'
import { reportRun } from '../changes.js'
import { PLAN_LIFETIME_MS, type Shelf } from './storage.js'

type Ending = { outcome: Outcome } | { failure: Pick<CallError, 'code' | 'message' | 'data' | 'meta'> }

/** The process that applies adds this line now and then, so that the others can tell a slow apply from a dead one. */
const ALIVE = '.'
const ALIVE_EVERY_MS = 1000
const PATIENCE_MS = 4 * ALIVE_EVERY_MS
const POLL_MS = 100
const REPEAT_NOTE = 'This plan was applied before, and this is that outcome. Nothing was written again.'

export interface Claim {
  /** Keeps the outcome for those who ask again. */
  finish(running: Promise<Outcome>): Promise<Outcome>
}

/** Undefined where another apply has the plan. */
export async function claimPlan({ store, name, seal }: Shelf, run: Run): Promise<Claim | undefined> {
  const key = `applied/${name}`
  // The claim must outlast the plan.
  if (!(await store.create(key, await seal({ run: run.id }), 2 * PLAN_LIFETIME_MS))) return undefined
  // The writes have been made by then, so a failing store must not lose their outcome.
  const append = (line: string): Promise<void> => store.append(key, line).catch(() => {})
  const timer = setInterval(() => append(ALIVE), ALIVE_EVERY_MS)
  return {
    async finish(running) {
      const ending = await running.then(
        (outcome): Ending => ({ outcome: { ...outcome, changes: reportRun(run) } }),
        (thrown): Ending => {
          const { error, data, meta } = failureResult(thrown).envelope
          return { failure: { ...error, data: data ?? undefined, meta: { ...reportRun(run), ...meta } } as CallError }
        },
      )
      clearInterval(timer)
      await seal(ending).then(append)
      return 'outcome' in ending ? ending.outcome : running
    },
  }
}

/** Undefined where the plan has not been claimed. Waits for an apply that is under way, and throws its failure. */
export async function readFirstOutcome(
  { store, name, open }: Shelf,
  signal?: AbortSignal,
): Promise<Outcome | undefined> {
  let [count, since] = [0, 0]
  for (;;) {
    const [first, ...rest] = await store.read(`applied/${name}`)
    if (first === undefined) return undefined
    const last = rest.find((line) => line !== ALIVE)
    if (rest.length >= count) [count, since] = [rest.length + 1, performance.now()]
    if (last !== undefined || signal?.aborted || performance.now() - since > PATIENCE_MS) {
      const { run } = (await open(first)) as { run: string }
      if (last !== undefined) return repeat((await open(last)) as Ending)
      const message = `An apply of this plan began and has not ended, so some of its writes may have been made. Nothing was written again. The journal of ${run} lists them.`
      throw Object.assign(new CallError('PLAN_INTERRUPTED', message), { meta: { run, outcome: 'unknown' } })
    }
    await pause(POLL_MS)
  }
}

function repeat(ending: Ending): Outcome {
  if ('outcome' in ending) {
    const { outcome } = ending
    return { ...outcome, note: [outcome.note, REPEAT_NOTE].filter(Boolean).join(' ') }
  }
  const { code, message, data, meta } = ending.failure
  throw Object.assign(new CallError(code, message, data), { meta: { ...meta, note: REPEAT_NOTE } })
}

import { type Action, CallError, type ErrorCode, type Scope, type Step, targetOf } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import type { CallContext } from '../../core/types.js'
import { retryAfterMs } from '../../net/retry.js'
import { answerOf, isFailure } from '../../reply/envelope.js'
import { bodyOf, callTarget, isSafeToRepeat } from './call.js'
import { firstUnmet } from './criteria.js'
import { interruptionOf } from './deadline.js'
import { failureOf, StepFailure } from './failure.js'
import type { Run, StepValues } from './types.js'

/** The errors that another attempt may not meet. */
const PASSING_ERRORS: readonly ErrorCode[] = ['CONNECTION_FAILED', 'TIMEOUT', 'COMMAND_FAILED', 'STEP_FAILED']
const MAX_RETRY_AFTER_MS = 60_000

/** Calls a step's tool until it succeeds or its retries are spent. Throws where it does not succeed. */
export async function attemptStep(
  step: Step,
  inputs: unknown,
  scope: Scope,
  run: Run,
  context: CallContext,
): Promise<StepValues> {
  const retries = new Map<Action, number>()
  for (let attempt = 1; ; attempt++) {
    const { values, failure } = await attemptOnce(step, inputs, scope, run, context)
    if (!failure) return values
    const open = (step.on_failure ?? []).filter(
      (action) => action.type === 'end' || (retries.get(action) ?? 0) < action.limit,
    )
    const action = await firstAction(open, { ...scope, ...values }, run)
    if (action?.type === 'retry') await pause(delayAfter(values, action.delay_ms), run, context)
    if (action?.type !== 'retry' || run.halt.aborted || context.signal?.aborted) {
      throw attempt === 1 ? failure : new StepFailure(`After ${attempt} attempts: ${failure.message}`, failure.details)
    }
    retries.set(action, (retries.get(action) ?? 0) + 1)
  }
}

async function attemptOnce(
  step: Step,
  inputs: unknown,
  scope: Scope,
  run: Run,
  context: CallContext,
): Promise<{ values: StepValues; failure?: StepFailure }> {
  let values: StepValues
  try {
    values = await callTarget(step, inputs, run, context)
  } catch (error) {
    if (!(error instanceof CallError) || !PASSING_ERRORS.includes(error.code) || interruptionOf(context)) throw error
    if (error.data?.may_have_happened && !isSafeToRepeat(step, inputs, run)) throw error
    const status = error.data?.status
    return { values: typeof status === 'number' ? { response: { status } } : {}, failure: failureOf(error) }
  }
  setOwn(run.scope.steps, step.name, values)
  const fault = await judge(step, { ...scope, ...values }, run)
  if (!fault) return { values }
  const message = values.note ? `${fault} ${values.note}` : fault
  return {
    values,
    failure: new StepFailure(message, { status: values.response?.status ?? null, body: bodyOf(values) }),
  }
}

/** Why a reply is not what the step wants, if it is not. */
async function judge(step: Step, scope: Scope, { runner }: Run): Promise<string | undefined> {
  const { target, success } = step
  const unmet = success && (await firstUnmet(success, scope, runner.timeLimit))
  // Only a request has a status to be judged by. Other tools throw when they fail.
  if (scope.method === undefined) return unmet && `The condition ${unmet.text} does not hold.`
  const { status = 0, body } = scope.response ?? {}
  if (success ? !unmet : !isFailure(status, targetOf(step, runner.ir))) return undefined
  const answered = isFailure(status) ? answerOf(status, body) : `answered ${status}.`
  return `${target} ${answered}${unmet ? ` The condition ${unmet.text} does not hold.` : ''}`
}

export async function firstAction(
  actions: readonly Action[],
  scope: Scope,
  { runner }: Run,
): Promise<Action | undefined> {
  for (const action of actions) if (!(await firstUnmet(action.criteria, scope, runner.timeLimit))) return action
  return undefined
}

function delayAfter({ response }: StepValues, usualMs: number): number {
  const askedMs = retryAfterMs(response?.headers)
  return askedMs === undefined ? usualMs : Math.min(askedMs, MAX_RETRY_AFTER_MS)
}

/** Ends early when the call is stopped, or another step fails. */
async function pause(delayMs: number, run: Run, context: CallContext): Promise<void> {
  const signal = AbortSignal.any([run.halt, context.signal ?? []].flat())
  if (signal.aborted) return
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, delayMs)
    signal.addEventListener('abort', () => resolve(clearTimeout(timer)))
  })
}

import {
  type Action,
  CallError,
  conditionReferences,
  type ErrorCode,
  type Scope,
  type Step,
  shortNameOf,
  targetOf,
} from '@x-cli/ir'
import { pause, setOwn } from '@x-cli/util'
import { findFieldRole } from '@x-cli/wire'
import type { CallContext } from '../../core/types.js'
import { EARLIER_ATTEMPT } from '../../net/expectation.js'
import { retryAfterMs } from '../../net/retry.js'
import { answerOf, cutToBeginning, describeFault, isFailure } from '../../reply/envelope.js'
import { bodyOf, callTarget, hasWritten, isSafeToRepeat } from './call.js'
import { firstUnmet } from './criteria.js'
import { interruptionOf } from './deadline.js'
import { failureOf, StepFailure } from './failure.js'
import type { Run, StepValues } from './types.js'

/** The errors that another attempt may not meet. */
const PASSING_ERRORS: readonly ErrorCode[] = [
  'CONNECTION_FAILED',
  'TIMEOUT',
  'UNEXPECTED_REPLY',
  'COMMAND_FAILED',
  'STEP_FAILED',
]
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
  let wasInDoubt = false
  for (let attempt = 1; ; attempt++) {
    const { values, failure } = await attemptOnce(step, inputs, scope, run, context)
    if (!failure) return values
    const mayRepeat = failure.isInDoubt
      ? isSafeToRepeat(step, inputs, run)
      : !hasWritten(failure.details.body, run.runner.ir, targetOf(step, run.runner.ir))
    const open = (step.on_failure ?? []).filter(
      (action) => action.type === 'end' || (mayRepeat && (retries.get(action) ?? 0) < action.limit),
    )
    const action = await firstAction(open, { ...scope, ...values }, run)
    if (action?.type === 'retry')
      await pause(delayAfter(values, action.delay_ms), AbortSignal.any([run.halt, context.signal ?? []].flat()))
    if (action?.type !== 'retry' || run.halt.aborted || context.signal?.aborted) {
      if (attempt === 1) throw failure
      const doubt = wasInDoubt && !failure.isInDoubt ? ` ${EARLIER_ATTEMPT}` : ''
      const details = { ...failure.details, ...(wasInDoubt && { may_have_happened: true }) }
      throw new StepFailure(`After ${attempt} attempts: ${failure.message}${doubt}`, details)
    }
    wasInDoubt ||= failure.isInDoubt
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
  const fault = (await judge(step, { ...scope, ...values }, run)) ?? judgeFault(step, values, run)
  if (!fault) return { values }
  const message = values.note ? `${fault} ${values.note}` : fault
  const details = {
    status: values.response?.status ?? null,
    body: values.fault === 'UNEXPECTED_REPLY' ? cutToBeginning(bodyOf(values)) : bodyOf(values),
    ...(values.fault && { cause: values.fault }),
    ...(values.isInDoubt && { may_have_happened: true }),
  }
  return { values, failure: new StepFailure(message, details) }
}

/** A 2xx that is no success fails the step, unless the step's own condition reads the field that reports the failure. */
function judgeFault(step: Step, { fault, response }: StepValues, run: Run): string | undefined {
  if (!fault) return undefined
  const readsReport = (step.success ?? [])
    .flatMap((criterion) =>
      criterion.type === 'simple' ? conditionReferences(criterion.condition) : criterion.context,
    )
    .some(
      ({ path: [root, part, field = ''] }) =>
        root === 'response' && part === 'body' && (findFieldRole(field) ?? 'data') !== 'data',
    )
  if (fault === 'OPERATION_FAILED' && readsReport) return undefined
  return `${nameTarget(step, run)} ${describeFault(fault, response?.status ?? 0, response?.body)}`
}

/** Why a reply is not what the step wants, if it is not. */
async function judge(step: Step, scope: Scope, run: Run): Promise<string | undefined> {
  const [{ success }, { runner }] = [step, run]
  const unmet = success && (await firstUnmet(success, scope, runner.timeLimit))
  // Only a request has a status to be judged by. Other tools throw when they fail.
  if (scope.method === undefined) return unmet && `The condition ${unmet.text} does not hold.`
  const { status = 0, body } = scope.response ?? {}
  if (success ? !unmet : !isFailure(status, targetOf(step, runner.ir))) return undefined
  const answered = isFailure(status) ? answerOf(status, body) : `answered ${status}.`
  return `${nameTarget(step, run)} ${answered}${unmet ? ` The condition ${unmet.text} does not hold.` : ''}`
}

function nameTarget(step: Step, { runner: { ir } }: Run): string {
  const tool = targetOf(step, ir)
  return tool ? shortNameOf(ir, tool) : step.target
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

import type { Reference, Scope, Step, Workflow } from '@x-cli/ir'
import { CallError, conditionReferences, evaluateCondition, evaluateTemplate, type Template } from '@x-cli/ir'
import { own, setOwn } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { CallContext, StepReport } from '../../core/types.js'
import { MAY_HAVE_HAPPENED } from '../../net/faults.js'
import { NOT_RUN_BY_MOCK } from '../command.js'
import { attemptStep, firstAction } from './attempts.js'
import { bodyOf, gather } from './call.js'
import { interruptionOf, withDeadline } from './deadline.js'
import { failureOf, StepFailure } from './failure.js'
import { findConditionUses, findInputUses, findLaterUses, findStepOutputUses } from './list-uses.js'
import { gatheredReplies, notePage, withAllPages } from './pages.js'
import type { Run, StepValues } from './types.js'

interface StepOutcome {
  report: StepReport
  /** An `end` action applies: the workflow has succeeded. */
  ends: boolean
}

/** Runs a step, and leaves its values in the run's scope. Throws where it fails. */
export async function runStep(step: Step, workflow: Workflow, run: Run): Promise<StepOutcome> {
  const named = { name: step.name, [step.kind]: step.target }
  const values = await withDeadline(run.context, step.timeout_ms, 'The step', async (context) => {
    const isAskedOnce =
      !step.for_each ||
      !step.when ||
      !conditionReferences(step.when).some(({ path }) => path[0] === 'item' || path[0] === 'index')
    if (isAskedOnce && step.when && !evaluateCondition(step.when, run.scope)) return undefined
    const paged = await withAllPages(findInputUses(step), run.scope, run, context)
    const result = await (step.for_each
      ? runEach(step, step.for_each, paged, run, context)
      : runOnce(step, paged, run, context))
    return addOutputs(step, workflow, result, run, context)
  })
  if (!values) return { report: { ...named, skipped: true }, ends: false }
  const scope = { ...run.scope, ...values }
  setOwn(run.scope.steps, step.name, values)
  const { response, exit_code, truncated } = values
  const ending = response?.status === undefined ? exit_code !== undefined && { exit_code } : { status: response.status }
  const ends = step.on_success !== undefined && (await firstAction(step.on_success, scope, run)) !== undefined
  return { report: { ...named, ...ending, body: bodyOf(values), ...(truncated && { truncated }) }, ends }
}

/** The result of a workflow without `outputs`: the body of its last step that ran, with every page if it is a list. */
export async function readWholeBody({ name }: Step, run: Run): Promise<unknown> {
  const scope = await withAllPages([{ path: ['steps', name, 'response', 'body'] }], run.scope, run, run.context)
  return bodyOf(own(scope.steps, name) as StepValues)
}

/** The step's values with its outputs, and with every page of each list that is used whole. */
async function addOutputs(
  step: Step,
  workflow: Workflow,
  values: StepValues,
  run: Run,
  context: CallContext,
): Promise<StepValues> {
  const scope = await withAllPages(findStepOutputUses(step), { ...run.scope, ...values }, run, context)
  const outputs = step.outputs
    ? evaluateTemplate({ fields: step.outputs }, scope, { stringify: stringifyJson })
    : values.outputs
  const steps = { [step.name]: { ...values, response: scope.response, outputs } }
  const whole = await withAllPages(findLaterUses(step, workflow), { ...run.scope, steps }, run, context)
  return own(whole.steps, step.name) as StepValues
}

async function runOnce(step: Step, scope: Scope, run: Run, context: CallContext): Promise<StepValues> {
  try {
    const values = await attemptStep(step, fill(step.inputs, scope), scope, run, context)
    notePage(step, values, run)
    return values
  } catch (error) {
    const interruption = interruptionOf(context)
    if (!interruption) throw error
    const { details, isInDoubt } = failureOf(error)
    const message = isInDoubt ? `${interruption.message} ${MAY_HAVE_HAPPENED}` : interruption.message
    throw new StepFailure(message, { ...details, cause: interruption.code })
  }
}

async function runEach(
  step: Step,
  loop: NonNullable<Step['for_each']>,
  scope: Scope,
  run: Run,
  context: CallContext,
): Promise<StepValues> {
  const completed: StepValues[] = []
  const [conditionUses, inputUses] = [findConditionUses(step), findInputUses(step)]
  for (const [index, item] of itemsOf(loop, scope).entries()) {
    try {
      const halted = run.halt.aborted ? new CallError('CANCELLED', 'Another step failed.') : interruptionOf(context)
      if (halted) throw halted
      const current = await withAllPages(conditionUses, { item, index }, run, context)
      if (step.when && !evaluateCondition(step.when, { ...run.scope, ...current })) continue
      const paged = await withAllPages(inputUses, current, run, context)
      completed.push(await runOnce(step, { ...scope, ...paged }, run, context))
    } catch (error) {
      const { message, details } = failureOf(error)
      throw new StepFailure(`At item ${index}: ${message}`, { ...details, index, completed: completed.map(bodyOf) })
    }
  }
  const gathered = gather(step, completed)
  gatheredReplies.add(bodyOf(gathered) as unknown[])
  return { ...gathered, truncated: completed.find(({ truncated }) => truncated)?.truncated }
}

function itemsOf({ items, max_items }: NonNullable<Step['for_each']>, scope: Scope): unknown[] {
  const list = fill(items, scope) ?? []
  if (!Array.isArray(list)) throw new StepFailure('Its "for_each" is not a list.')
  if (list.length <= max_items) return list
  throw new StepFailure(`Its "for_each" has ${list.length} items, and "max_items" is ${max_items}. None was run.`)
}

/** A field that a reply lacks fails the step: sent without it, a request could mean something else. */
function fill(template: Template, scope: Scope): unknown {
  const onMissing = ({ text, path: [root, name = ''], optional }: Reference): void => {
    const wasSkipped = root === 'steps' && !own(scope.steps, name)
    if (optional || root === 'input' || wasSkipped) return
    if (root === 'steps' && (own(scope.steps, name) as StepValues).note === NOT_RUN_BY_MOCK)
      throw new StepFailure(`${NOT_RUN_BY_MOCK} ${text} therefore has no value. Run this on the real backend.`)
    throw new StepFailure(`${text} has no value. Where that is expected, end the reference with "?".`)
  }
  return evaluateTemplate(template, scope, { onMissing, stringify: stringifyJson })
}

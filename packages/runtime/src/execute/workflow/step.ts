import type { Reference, Scope, Step } from '@x-cli/ir'
import {
  CallError,
  conditionReferences,
  EVERY_ITEM,
  evaluateCondition,
  evaluateTemplate,
  type Template,
  templateReferences,
} from '@x-cli/ir'
import { own, setOwn } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { CallContext, StepReport } from '../../core/types.js'
import { MAY_HAVE_HAPPENED } from '../../net/faults.js'
import { attemptStep, firstAction } from './attempts.js'
import { bodyOf, gather } from './call.js'
import { interruptionOf, withDeadline } from './deadline.js'
import { failureOf, StepFailure } from './failure.js'
import { findPageKeys, readAllPages } from './pages.js'
import type { Run, StepValues } from './types.js'

interface StepOutcome {
  report: StepReport
  /** An `end` action applies: the workflow has succeeded. */
  ends: boolean
}

/** The step that gave these values. */
const sources = new WeakMap<StepValues, Step>()

/** Runs a step, and leaves its values in the run's scope. Throws where it fails. */
export async function runStep(step: Step, run: Run): Promise<StepOutcome> {
  const named = { name: step.name, [step.kind]: step.target }
  const values = await withDeadline(run.context, step.timeout_ms, 'The step', (context) =>
    step.for_each ? runEach(step, step.for_each, run, context) : runOnce(step, run.scope, run, context),
  )
  if (!values) return { report: { ...named, skipped: true }, ends: false }
  const scope = { ...run.scope, ...values }
  const stored = addOutputs(step, values, run)
  setOwn(run.scope.steps, step.name, stored)
  sources.set(stored, step)
  const { response, exit_code, truncated } = values
  const ending = response?.status === undefined ? exit_code !== undefined && { exit_code } : { status: response.status }
  const ends = step.on_success !== undefined && (await firstAction(step.on_success, scope, run)) !== undefined
  return { report: { ...named, ...ending, body: bodyOf(values), ...(truncated && { truncated }) }, ends }
}

function addOutputs({ outputs: fields }: Step, values: StepValues, { scope }: Run): StepValues {
  if (!fields) return values
  return { ...values, outputs: evaluateTemplate({ fields }, { ...scope, ...values }, { stringify: stringifyJson }) }
}

async function runOnce(step: Step, scope: Scope, run: Run, context: CallContext): Promise<StepValues | undefined> {
  if (step.when && !evaluateCondition(step.when, scope)) return undefined
  try {
    return await attemptStep(step, fill(step.inputs, scope), scope, run, context)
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
  run: Run,
  context: CallContext,
): Promise<StepValues | undefined> {
  const isAskedOnce =
    step.when && !conditionReferences(step.when).some(({ path }) => path[0] === 'item' || path[0] === 'index')
  if (isAskedOnce && step.when && !evaluateCondition(step.when, run.scope)) return undefined
  const completed: StepValues[] = []
  for (const [index, item] of itemsOf(loop, await withAllPages(loop, run, context)).entries()) {
    try {
      const halted = run.halt.aborted ? new CallError('CANCELLED', 'Another step failed.') : interruptionOf(context)
      if (halted) throw halted
      const values = await runOnce(step, { ...run.scope, item, index }, run, context)
      if (values) completed.push(values)
    } catch (error) {
      const { message, details } = failureOf(error)
      throw new StepFailure(`At item ${index}: ${message}`, { ...details, index, completed: completed.map(bodyOf) })
    }
  }
  return { ...gather(step, completed), truncated: completed.find(({ truncated }) => truncated)?.truncated }
}

/** The scope in which each listing that the loop goes over holds the items of all its pages. */
async function withAllPages(loop: NonNullable<Step['for_each']>, run: Run, context: CallContext): Promise<Scope> {
  const steps = { ...run.scope.steps }
  for (const { path } of templateReferences(loop.items)) {
    const [root, name = '', ...inStep] = path
    const values = root === 'steps' ? own(steps, name) : undefined
    const source = values && sources.get(values)
    const keys = source && findPageKeys(source, values, run)
    if (!keys || !takesList(source, inStep, ['response', 'body', ...keys])) continue
    const whole = await readAllPages(source, values, keys, loop.max_items, run, context)
    setOwn(steps, name, addOutputs(source, whole, run))
  }
  return { ...run.scope, steps }
}

/** Whether a path in a step's values leads to the whole list, and not to one item or to something beside it. */
function takesList(step: Step, path: string[], list: string[]): boolean {
  const [part, name = '', ...rest] = path
  const output = part === 'outputs' && own(step.outputs, name)
  const paths = output ? templateReferences(output).map((reference) => [...reference.path, ...rest]) : [path]
  return paths.some(
    (each) => list.every((key, at) => each[at] === key) && (each[list.length] ?? EVERY_ITEM) === EVERY_ITEM,
  )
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
    throw new StepFailure(`${text} has no value. Where that is expected, end the reference with "?".`)
  }
  return evaluateTemplate(template, scope, { onMissing, stringify: stringifyJson })
}

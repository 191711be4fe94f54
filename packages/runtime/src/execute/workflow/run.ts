import { setMaxListeners } from 'node:events'
import type { Step, Workflow } from '@x-cli/ir'
import { byArgumentName, byDeclaredName, CallError, evaluateTemplate, withDefaults } from '@x-cli/ir'
import { isRecord, mapValues } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { CallContext } from '../../core/types.js'
import { MAY_HAVE_HAPPENED } from '../../net/faults.js'
import { MAX_CALLS } from './call.js'
import { interruptionOf, withDeadline } from './deadline.js'
import { forDryRun } from './dry-run.js'
import { failureOf, type StepFailure } from './failure.js'
import { schedule } from './schedule.js'
import { runStep } from './step.js'
import type { Run, StepReport, StepRunner, WorkflowResult } from './types.js'

/** Throws a CallError. Once a step has started, its data lists the steps that completed. */
export function runWorkflow(
  workflow: Workflow,
  inputs: unknown,
  runner: StepRunner,
  context: CallContext = {},
): Promise<WorkflowResult> {
  return runWithin(workflow, inputs, { runner, budget: { calls: MAX_CALLS } }, context)
}

type Outer = Pick<Run, 'runner' | 'budget'> & Partial<Pick<Run, 'halt'>>

async function runWithin(
  workflow: Workflow,
  inputs: unknown,
  outer: Outer,
  caller: CallContext,
): Promise<WorkflowResult> {
  const input = await checkInputs(workflow, inputs, outer.runner)
  const failed = new AbortController()
  return withDeadline(caller, workflow.timeout_ms, `Workflow "${workflow.id}"`, (context) => {
    // Every call under way listens to it, which Node would otherwise report as a leak.
    if (context.signal) setMaxListeners(0, context.signal)
    const run: Run = {
      runner: outer.runner,
      budget: outer.budget,
      context: { ...context, onProgress: undefined },
      scope: { input, steps: {} },
      halt: outer.halt ? AbortSignal.any([outer.halt, failed.signal]) : failed.signal,
      runNested: (nested, args, inner) => runWithin(nested, args, run, inner),
    }
    return runSteps(run.runner.dryRun ? forDryRun(workflow) : workflow, run, failed, context.onProgress)
  })
}

async function checkInputs(workflow: Workflow, inputs: unknown, runner: StepRunner): Promise<Record<string, unknown>> {
  const given = inputs ?? {}
  if (!isRecord(given)) throw new CallError('INVALID_WORKFLOW_INPUT', "A workflow's inputs must be an object.")
  const complete = withDefaults(workflow.input_schema, byArgumentName(workflow, given))
  return byDeclaredName(workflow, await runner.checkInputs(workflow, complete))
}

async function runSteps(
  workflow: Workflow,
  run: Run,
  failed: AbortController,
  onProgress: CallContext['onProgress'],
): Promise<WorkflowResult> {
  const reports = new Map<Step, StepReport>()
  const failures = new Map<Step, StepFailure>()
  let hasEnded = false
  const runOne = async (step: Step): Promise<void> => {
    try {
      const { report, ends } = await runStep(step, run)
      reports.set(step, report)
      hasEnded ||= ends
      onProgress?.({ done: reports.size, total: workflow.steps.length, message: step.name })
    } catch (error) {
      failures.set(step, failureOf(error))
      failed.abort()
    }
  }
  await schedule(workflow.steps, runOne, () => hasEnded || run.halt.aborted || run.context.signal?.aborted === true)
  const steps = workflow.steps.flatMap((step) => reports.get(step) ?? [])
  if (failures.size > 0 || !(hasEnded || steps.length === workflow.steps.length)) throw errorOf(failures, steps, run)
  const cut = steps.find(({ truncated }) => truncated)
  return {
    status: 'ok',
    steps,
    outputs: outputsOf(workflow, steps, run),
    ...(cut && { truncated: `In step "${cut.name}": ${cut.truncated}` }),
  }
}

/** The first failure is the error. Steps that failed beside it may have written too, so they are named as well. */
function errorOf(failures: Map<Step, StepFailure>, reports: StepReport[], { context }: Run): CallError {
  const [first, ...others] = [...failures].map(([{ name }, { details }]) => ({ step: name, ...details }))
  const steps = reports.filter(({ skipped }) => !skipped)
  const data = { ...first, steps, ...(others.length > 0 && { also_failed: others }) }
  const interruption = interruptionOf(context)
  if (interruption) return new CallError(interruption.code, interruption.message + doubtsAbout(failures), data)
  if (!first) return new CallError('CANCELLED', 'Another step failed.', data)
  return new CallError('STEP_FAILED', `Step "${first.step}" failed. ${[...failures.values()][0]?.message}`, data)
}

function doubtsAbout(failures: Map<Step, StepFailure>): string {
  const names = [...failures].filter(([, failure]) => failure.isInDoubt).map(([{ name }]) => `"${name}"`)
  return names.length > 0 ? ` It stopped step ${names.join(' and ')}. ${MAY_HAVE_HAPPENED}` : ''
}

/** The work is done by now, so an output that has no value is `null` and no failure. */
function outputsOf({ outputs }: Workflow, steps: StepReport[], { scope, runner }: Run): unknown {
  if (runner.dryRun) return { dry_run: true, steps }
  if (!outputs) return steps.findLast(({ skipped }) => !skipped)?.body ?? null
  const evaluate = (template: typeof outputs): unknown =>
    evaluateTemplate(template, scope, { stringify: stringifyJson }) ?? null
  return 'fields' in outputs ? mapValues(outputs.fields, evaluate) : evaluate(outputs)
}

import { byDeclaredName, CallError, evaluateTemplate, type Step, shortNameOf, type Workflow } from '@x-cli/ir'
import { mapValues } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Arguments, CallContext, StepReport } from '../../core/types.js'
import { MAY_HAVE_HAPPENED } from '../../net/faults.js'
import { MAX_CALLS } from './call.js'
import { interruptionOf, withDeadline } from './deadline.js'
import { failureOf, type StepFailure } from './failure.js'
import { checkReferences, forPlan, mayEndByReply } from './planned.js'
import { forPreview } from './preview.js'
import { schedule } from './schedule.js'
import { readWholeBody, runStep } from './step.js'
import type { Run, StepRunner, WorkflowResult } from './types.js'

/** `args` are valid. Throws a CallError. Once a step has started, its data lists the steps that completed. */
export function runWorkflow(
  workflow: Workflow,
  args: Arguments,
  runner: StepRunner,
  caller: CallContext = {},
): Promise<WorkflowResult> {
  const failed = new AbortController()
  const outer = caller.workflow
  const shared = {
    budget: outer?.budget ?? { calls: MAX_CALLS },
    halt: outer ? AbortSignal.any([outer.halt, failed.signal]) : failed.signal,
  }
  return withDeadline(caller, workflow.timeout_ms, `Workflow "${shortNameOf(runner.ir, workflow)}"`, (context) => {
    const run: Run = {
      ...shared,
      runner,
      context: { ...context, onProgress: undefined, workflow: shared },
      scope: { input: byDeclaredName(workflow, args), steps: {} },
    }
    const adapt = { preview: forPreview, plan: forPlan, send: () => workflow }[caller.mode ?? 'send']
    return runSteps(adapt(workflow, runner.ir), run, failed, context.onProgress)
  })
}

async function runSteps(
  workflow: Workflow,
  run: Run,
  failed: AbortController,
  onProgress: CallContext['onProgress'],
): Promise<WorkflowResult> {
  const reports = new Map<Step, StepReport>()
  const failures = new Map<Step, StepFailure>()
  const [{ ir }, rehearsal] = [run.runner, run.context.gate?.rehearsal]
  let hasEnded = false
  const runOne = async (step: Step): Promise<void> => {
    try {
      if (rehearsal) checkReferences(step, workflow, ir, rehearsal)
      const { report, ends } = await runStep(step, workflow, run)
      if (mayEndByReply(step, ir) && !report.skipped) rehearsal?.useStandIn('missing')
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
  const last = workflow.steps.findLast((step) => reports.has(step) && !reports.get(step)?.skipped)
  if (last && !workflow.outputs) {
    const report = reports.get(last) as StepReport
    report.body = await readWholeBody(last, run).catch((error) => {
      const others = steps.filter((other) => other !== report)
      throw errorOf(new Map([[last, failureOf(error)]]), others, run)
    })
  }
  const cut = steps.find(({ truncated }) => truncated)
  return {
    steps,
    outputs: outputsOf(workflow, steps, run),
    ...(cut && { truncated: `In step "${cut.name}": ${cut.truncated}` }),
  }
}

/** The first failure is the error. Steps that failed beside it may have written too, so they are named as well. */
function errorOf(failures: Map<Step, StepFailure>, reports: StepReport[], { context }: Run): CallError {
  const [first, ...others] = [...failures].map(([{ name }, { details }]) => ({ step: name, ...details }))
  const steps = reports.filter(({ skipped }) => !skipped)
  const isInDoubt = [...failures.values()].some((failure) => failure.isInDoubt)
  const data = {
    ...first,
    ...(isInDoubt && { may_have_happened: true }),
    steps,
    ...(others.length > 0 && { also_failed: others }),
  }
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
function outputsOf({ outputs }: Workflow, steps: StepReport[], { scope, context }: Run): unknown {
  if (context.mode === 'preview') return { dry_run: true, steps }
  if (!outputs) return steps.findLast(({ skipped }) => !skipped)?.body ?? null
  const evaluate = (template: typeof outputs): unknown =>
    evaluateTemplate(template, scope, { stringify: stringifyJson }) ?? null
  return 'fields' in outputs ? mapValues(outputs.fields, evaluate) : evaluate(outputs)
}

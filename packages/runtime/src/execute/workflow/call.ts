import {
  CallError,
  type Endpoint,
  type Ir,
  isIdempotent,
  isReadOnly,
  type RequestParts,
  type Step,
  type Tool,
  targetOf,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { CallContext, StepReport } from '../../core/types.js'
import { isRepeatable } from '../../net/retry.js'
import type { Run, StepValues } from './types.js'

export const MAX_CALLS = 50_000

/** Makes one attempt at a step. Throws a CallError where there is no reply. */
export async function callTarget(step: Step, inputs: unknown, run: Run, context: CallContext): Promise<StepValues> {
  const tool = targetOf(step, run.runner.ir)
  if (!tool) throw new CallError('TOOL_NOT_FOUND', `This skill has no tool "${step.target}".`)
  if (--run.budget.calls < 0) {
    throw new CallError('NOT_ALLOWED', `One run of a workflow may make at most ${MAX_CALLS} calls.`)
  }
  if (tool.kind === 'endpoint')
    return request(tool, partsOf(inputs), run, { ...withLimits(step, context), checks: step.checks })
  const args = mappingOf(inputs, 'args')
  const { invoke, parse } = run.runner
  if (tool.kind !== 'workflow') {
    const { body, command, truncated, note } = await invoke(parse(tool, { arguments: args }, withLimits(step, context)))
    return { ...command, output: body, truncated, note }
  }
  const { steps = [], body: outputs, truncated } = await invoke(parse(tool, { arguments: args }, context))
  const status = steps.findLast((report) => report.status !== undefined)?.status
  return { outputs, output: outputs, response: { status, body: outputs }, truncated }
}

/** A step that retries every failure counts each request itself. One that never retries has all its time for a call. */
function withLimits({ on_failure = [], timeout_ms }: Step, context: CallContext): CallContext {
  const retries = on_failure.filter(({ type }) => type === 'retry')
  if (retries.length === 0) return { ...context, timeoutMs: timeout_ms }
  return retries.some(({ criteria }) => criteria.length === 0) ? { ...context, retries: 0 } : context
}

async function request(endpoint: Endpoint, parts: RequestParts, run: Run, context: CallContext): Promise<StepValues> {
  const { invoke, parse } = run.runner
  const { status, headers, body, truncated, note, fault, isInDoubt } = await invoke(parse(endpoint, { parts }, context))
  const sent = Object.entries(parts.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])
  return {
    method: endpoint.method,
    request: { ...parts, headers: Object.fromEntries(sent) },
    response: { status, headers, body },
    truncated,
    note,
    fault,
    isInDoubt,
  }
}

export const bodyOf = (values: StepValues): unknown => (values.response ? values.response.body : values.output) ?? null

export function isSafeToRepeat(step: Step, inputs: unknown, { runner }: Run): boolean {
  const tool = targetOf(step, runner.ir)
  return tool?.kind === 'endpoint' ? isRepeatable(tool, partsOf(inputs).headers) : !tool || isReadOnly(tool)
}

/** Whether a workflow that failed had finished a write, which another run would send again. */
export function hasWritten(failure: unknown, ir: Ir, workflow: Tool | undefined): boolean {
  if (!isRecord(failure) || workflow?.kind !== 'workflow') return false
  const { steps = [], also_failed = [] } = failure as { steps?: StepReport[]; also_failed?: Record<string, unknown>[] }
  return workflow.steps.some((step) => {
    const tool = targetOf(step, ir)
    if (!tool || isIdempotent(tool)) return false
    const failed = [failure, ...also_failed].find((one) => one.step === step.name)
    if (!failed) return steps.some(({ name }) => name === step.name)
    // A saved script's failure does not say how far it got.
    return (
      Boolean(failed.index) || (tool.kind === 'workflow' && Boolean(tool.script)) || hasWritten(failed.body, ir, tool)
    )
  })
}

/** Bodies and outputs become lists. The status and the headers are the last item's. */
export function gather({ kind }: Step, all: StepValues[]): StepValues {
  const last = all.at(-1)
  const bodies = all.map(bodyOf)
  if (kind === 'tool') return { output: bodies }
  if (kind === 'cli') {
    const [stdout, stderr] = [all.map((one) => one.stdout), all.map((one) => one.stderr)]
    return { output: bodies, stdout, stderr, exit_code: last?.exit_code, note: last?.note }
  }
  return {
    response: { ...last?.response, body: bodies },
    ...(kind === 'workflow' && { output: bodies, outputs: bodies }),
  }
}

function partsOf(inputs: unknown): RequestParts {
  const parts = Object.entries(mappingOf(inputs, 'inputs'))
  return Object.fromEntries(parts.map(([part, value]) => [part, part === 'body' ? value : mappingOf(value, part)]))
}

function mappingOf(value: unknown, name: string): Record<string, unknown> {
  if (isRecord(value) || value === undefined || value === null) return value ?? {}
  throw new CallError('INVALID_ARGUMENTS', `Its "${name}" must be an object.`)
}

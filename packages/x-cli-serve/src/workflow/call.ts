import { CallError } from '@x-cli/ir/errors'
import type { RequestParts } from '@x-cli/ir/http'
import { byArgumentName } from '@x-cli/ir/inputs'
import type { Ir, Tool } from '@x-cli/ir/model'
import { isRecord, memoize, own } from '@x-cli/ir/records'
import type { Step } from '@x-cli/ir/workflow'
import type { CallContext } from '../catalogue/types.js'
import type { Run, StepValues } from './types.js'

const MAX_CALLS = 50_000

const commandsOf = memoize((ir: Ir) => new Map(ir.cli_tools.map((tool) => [tool.id, tool])))
const workflowsOf = memoize((ir: Ir) => new Map(ir.workflows.map((tool) => [tool.id, tool])))

function targetOf({ kind, target }: Step, ir: Ir): Tool {
  const tool =
    kind === 'endpoint' ? own(ir.endpoints, target) : (kind === 'cli' ? commandsOf : workflowsOf)(ir).get(target)
  if (!tool) throw new CallError('TOOL_NOT_FOUND', `This skill has no tool "${target}".`)
  return tool
}

/** Makes one attempt at a step. Throws a CallError where there is no reply. */
export async function callTarget(step: Step, inputs: unknown, run: Run, context: CallContext): Promise<StepValues> {
  const tool = targetOf(step, run.runner.ir)
  if (--run.budget.calls < 0)
    throw new CallError('NOT_ALLOWED', `One run of a workflow may make at most ${MAX_CALLS} calls.`)
  if (tool.kind === 'endpoint') {
    const parts = partsOf(inputs)
    const { status, headers, body, truncated } = await run.runner.request(tool, parts, context)
    const sent = Object.entries(parts.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])
    return {
      method: tool.method,
      request: { ...parts, headers: Object.fromEntries(sent) },
      response: { status, headers, body },
      truncated,
    }
  }
  if (tool.kind === 'cli') {
    const { output, stdout, exit_code, truncated } = await run.runner.command(
      tool,
      byArgumentName(tool, mappingOf(inputs, 'args')),
      context,
    )
    return { output, stdout, exit_code, truncated }
  }
  const { steps, outputs, truncated } = await run.runNested(tool, mappingOf(inputs, 'args'), context)
  const status = steps.findLast((report) => report.status !== undefined)?.status
  return { outputs, output: outputs, response: { status, body: outputs }, truncated }
}

export const newBudget = (): Run['budget'] => ({ calls: MAX_CALLS })

function partsOf(inputs: unknown): RequestParts {
  const parts = Object.entries(mappingOf(inputs, 'inputs'))
  return Object.fromEntries(parts.map(([part, value]) => [part, part === 'body' ? value : mappingOf(value, part)]))
}

function mappingOf(value: unknown, name: string): Record<string, unknown> {
  if (isRecord(value) || value === undefined || value === null) return value ?? {}
  throw new CallError('INVALID_ARGUMENTS', `Its "${name}" must be an object.`)
}

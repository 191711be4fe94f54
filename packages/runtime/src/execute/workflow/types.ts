import type { CliTool, Endpoint, Ir, RequestParts, Scope, Workflow } from '@x-cli/ir'
import type { CommandResult } from '@x-cli/serve/process/run'
import type { CallContext, Reply, StepContext } from '../../core/types.js'

/** Makes a workflow's calls, with validation inside. */
export interface StepRunner {
  ir: Ir
  /** Calls answer with what they would send. */
  dryRun?: boolean
  /** Throws INVALID_WORKFLOW_INPUT. */
  checkInputs(workflow: Workflow, inputs: Record<string, unknown>): Promise<Record<string, unknown>>
  request(endpoint: Endpoint, parts: RequestParts, context: StepContext): Promise<Reply>
  command(tool: CliTool, args: Record<string, unknown>, context: StepContext): Promise<CommandResult>
}

/** A step as the caller sees it. One of `endpoint`, `cli` and `workflow` holds the id of what it ran. */
export interface StepReport {
  name: string
  endpoint?: string
  cli?: string
  workflow?: string
  status?: number
  exit_code?: number
  /** A reply's body, a command's output or a workflow's outputs; with `for_each`, a list of them. */
  body?: unknown
  truncated?: string
  skipped?: true
}

export interface WorkflowResult {
  status: 'ok'
  steps: StepReport[]
  outputs: unknown
  /** Says which step's reply was cut. */
  truncated?: string
}

/** What references reach of a step, or of one attempt at it. */
export type StepValues = Pick<
  Scope,
  'method' | 'request' | 'response' | 'output' | 'outputs' | 'stdout' | 'stderr' | 'exit_code'
> &
  Pick<Reply, 'truncated' | 'note'>

/** What the steps of one workflow share while it runs. */
export interface Run {
  runner: StepRunner
  context: CallContext
  scope: Scope & { steps: Record<string, StepValues> }
  /** Aborts once any step has failed. Calls under way finish, and no new one starts. */
  halt: AbortSignal
  /** Shared with the workflows that it calls. */
  budget: { calls: number }
  runNested(workflow: Workflow, inputs: unknown, context: CallContext): Promise<WorkflowResult>
}

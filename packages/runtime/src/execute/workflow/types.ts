import type { Ir, Scope } from '@x-cli/ir'
import type { TimeLimit } from '../../core/platform.js'
import type { CallContext, Invoker, OuterWorkflow, Reply, StepReport } from '../../core/types.js'

/** What a workflow needs to run. */
export interface StepRunner extends Invoker {
  ir: Ir
  timeLimit?: TimeLimit
}

export interface WorkflowResult {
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
  Pick<Reply, 'truncated' | 'note' | 'fault' | 'isInDoubt'>

/** What the steps of one workflow share while it runs. */
export interface Run extends OuterWorkflow {
  runner: StepRunner
  context: CallContext
  scope: Scope & { steps: Record<string, StepValues> }
}

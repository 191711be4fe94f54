import { type CallContext, type Catalogue, type ObservedCall, Secrets, type ToolResult } from '@x-cli/runtime'

/** A workflow may make far more than a page can list. */
const MOST_INNER_CALLS = 1000

export type Task = { tool: string; args: unknown } | { code: string; readOnly: boolean }

export interface Observation {
  task: Task
  result: ToolResult
  /** Absent where the call was refused before it began, as for an unknown tool. */
  call?: ObservedCall
  /** What it called in turn, in the order that they began. */
  inner: ObservedCall[]
  innerLeftOut: number
  secrets: Secrets
}

/** Runs a tool or a script, or applies its plan, and notes all that it does. */
export async function observe(
  catalogue: Catalogue,
  task: Task,
  caller: CallContext,
  planId?: string,
): Promise<Observation> {
  let call: ObservedCall | undefined
  const inner: ObservedCall[] = []
  let innerLeftOut = 0
  const secrets: Secrets[] = []
  function onCall(observed: ObservedCall): void {
    secrets.push(observed.secrets)
    if (!observed.within) call = observed
    else if (inner.length < MOST_INNER_CALLS) inner.push(observed)
    else innerLeftOut++
  }
  const context = { ...caller, onCall }
  const result = await (planId
    ? catalogue.apply(planId, context)
    : 'code' in task
      ? catalogue.run(task.code, task.readOnly, context)
      : catalogue.call(task.tool, task.args, context))
  inner.sort((a, b) => a.startedAt - b.startedAt)
  return { task, result, call, inner, innerLeftOut, secrets: Secrets.union(secrets) }
}

import {
  type CallContext,
  type Catalogue,
  type JournalWrite,
  type ObservedCall,
  Secrets,
  type ToolResult,
} from '@x-cli/runtime'

/** A workflow may make far more than a page can list. */
const MAX_INNER_CALLS = 1000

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
  /** The writes in the journal of its run. */
  writes?: JournalWrite[]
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
    else if (inner.length < MAX_INNER_CALLS) inner.push(observed)
    else innerLeftOut++
  }
  const context = { ...caller, onCall }
  const result = await (planId
    ? catalogue.apply(planId, context)
    : 'code' in task
      ? catalogue.run(task.code, task.readOnly, context)
      : catalogue.call(task.tool, task.args, context))
  inner.sort((a, b) => a.startedAt - b.startedAt)
  const { run } = result.envelope.meta
  // The call has been made, so a failing store must not lose its reply.
  const [journal] = typeof run === 'string' ? await catalogue.runs(run, caller).catch(() => []) : []
  return { task, writes: journal?.writes, result, call, inner, innerLeftOut, secrets: Secrets.union(secrets) }
}

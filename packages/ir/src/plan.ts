import type { Effect } from './model.js'

/** What a script, a workflow or a call would write. */
export interface Plan {
  /** Applies it, within an hour. */
  id: string
  /** False where the run goes on past these changes, in a way that only real replies can settle. */
  complete: boolean
  /** Why it is not complete. */
  reason?: string
  changes: PlannedChange[]
  /** The POSTs that were sent because they seem only to read, by short name. */
  sent_as_reads?: Record<string, number>
}

/** Splits a plan off. A backend that answers with an envelope may have a `meta.plan` of its own, such as a tariff. */
export function takePlan<Meta extends { plan?: Plan }>(meta: Meta): [Plan | undefined, Meta] {
  const { plan, ...rest } = meta
  return /^plan-[0-9a-f]{20}$/.test(String(plan?.id)) && Array.isArray(plan?.changes)
    ? [plan, rest as Meta]
    : [undefined, meta]
}

export interface PlannedChange {
  /** The tool's short name. */
  tool: string
  effect: Effect
  arguments: Record<string, unknown>
  /** The fields that change, as they are now. For a delete, the record. */
  before?: Record<string, unknown>
  after?: Record<string, unknown>
  /** The fields that a PUT leaves out, and so may erase. */
  lost?: string[]
  /** What a person calls the record, such as its title. */
  label?: string
  undoable: boolean
  /** Why it cannot be undone. */
  reason?: string
}

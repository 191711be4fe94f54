import type { Plan } from './plan.js'

/** Marks a reply of the mock. */
export const MOCK_HEADER = 'x-cli-mock'
/** Lists the arguments that had no effect on the mock's reply, each percent-encoded. */
export const MOCK_IGNORED_HEADER = 'x-cli-mock-ignored'

/** The form in which MCP results, `tool.call` and the gateway answer. */
export interface Envelope {
  data: unknown
  error: { code: string; message: string } | null
  meta: Meta
  relates: Relate[]
}

export interface Meta {
  status?: number
  /** The few reply headers that matter to a caller. */
  headers?: Record<string, string>
  /** What was cut from `data`, and how to get it. */
  truncated?: string
  /** Something else that the caller should know, such as a selected field that the reply lacks. */
  note?: string
  /** Beside an error: the write may have happened all the same. */
  outcome?: 'unknown'
  /** The mock answered, and no backend was called. */
  mock?: true
  /** Filters and other arguments that had no effect on what the mock answered, as `listTasks: search`. */
  mock_ignored?: string[]
  /** Of a script: how many calls it made. */
  calls?: number
  /** Its successful writes, by short name. */
  writes?: Record<string, number>
  /** What it printed. */
  logs?: string[]
  /** What the call would write. None of it has been written. */
  plan?: Plan
  /** Of a script or workflow that wrote: the id of its journal, which `undo` takes. */
  run?: string
  not_applied?: NotApplied[]
}

/** A field that a write's reply shows with another value than was sent. */
export interface NotApplied {
  /** The tool's short name. */
  tool: string
  field: string
  sent: unknown
  got: unknown
}

/** A call that the caller can make next. */
export interface Relate {
  method: string
  path: string
  desc: string
  /** The arguments, as TypeScript. */
  schema: string
  id: string
  /** The arguments that this call and its reply already give. */
  args?: Record<string, unknown>
}

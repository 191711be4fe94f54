// What the inspector's server and its page tell each other.
import type { Problem } from '@x-cli/compiler'
import type { Envelope, Lang, Tool, WorkflowGraph } from '@x-cli/ir'

export const INSPECTOR_PATH = '/__x-cli/'

/** Each changes whenever what it names does. Pages ask for them, since a browser has only six connections to hold. */
export interface Revisions {
  build: string
  history: string
}

export interface Overview {
  /** False while the latest save has errors; `skills` are then those of the last good one. */
  ok: boolean
  problems: Problem[]
  skills: SkillSummary[]
}

export interface SkillSummary {
  name: string
  title: string
  lang: Lang
  /** A skill with one API has it under the empty name. Each address is where calls go unless another is typed. */
  apis: { name: string; baseUrl: string }[]
  tools: ToolRow[]
  /** Each with the ids of the tools that its callers lack. The empty name is a caller with no role. */
  roles: { name: string; hidden: string[] }[]
}

export interface ToolRow {
  id: string
  shortName: string
  kind: Tool['kind']
  /** An endpoint's method and path; for other tools, their kind and name. */
  verb: string
  label: string
  summary: string
  group: string
}

/** A text that an agent reads, and what that costs. */
export interface View {
  label: string
  text: string
  tokens: number
  /** Set where the text is too long to show and count whole; `tokens` is then scaled up from what is shown. */
  cutFrom?: number
}

/** What stands in a field. JSON stays text, so that long integers keep their digits. */
export interface Value {
  text: string
  isJson: boolean
}

/** By argument. One with no text is not sent. */
export type Values = Record<string, Value>

export interface Field {
  name: string
  type: string
  required: boolean
  description: string
  isJson: boolean
  nullable?: boolean
  /** Each as JSON. */
  choices?: string[]
  example?: string
}

export interface RuleRow {
  rule: string
  /** JSON, as it was written. */
  value: string
  key: string
  /** `file:line`. */
  location?: string
}

export interface Graph extends WorkflowGraph {
  /** By a step's target. */
  tools: Record<string, ToolRow>
}

export interface ToolDetail extends ToolRow {
  readOnly: boolean
  workflowOnly: boolean
  /** An endpoint's API. */
  api?: string
  /** An operation's own server, where no option replaces it. */
  server?: string
  fields: Field[]
  /** What a new form holds. */
  start: Values
  /** `describe` has a lean and a full view, and a format has one. */
  formats: { label: string; views: View[] }[]
  rules: RuleRow[]
  graph?: Graph
}

export interface FileRow {
  format: string
  path: string
  bytes: number
}

/** One API, as the page shows it. */
export interface ApiConnection {
  name: string
  baseUrl: string
  isTyped: boolean
  credential: string
}

export type Action = { tool: string; arguments: string } | { code: string; readOnly: boolean }

export interface CallRequest {
  action: Action
  mock: boolean
  apis: ApiConnection[]
  /** Where it goes, in words. */
  target?: string
  /** The caller's one role, or the empty text for none. Default: every role. */
  role?: string
  /** Only shows what it would write. */
  isPlan?: boolean
  /** The id of a call. Its plan is applied, or its run undone, with its own action, backend and role. */
  follows?: string
  /** The tools that the user has agreed to. */
  confirm?: string[]
  /** The plan that the user saw. It is applied in the action's place. */
  planId?: string
  /** The question of a run that waits. The answer is yes with `confirm`, and no without. */
  questionId?: string
}

export interface Question {
  /** The tools that need the user's consent. */
  confirm: string[]
  /** What the call would write. For a run that waits it is the next call, as text where that cannot be planned. */
  plan?: ChangeTable | string
  planId?: string
  /** Set where the run has begun and waits. Otherwise nothing was written. */
  questionId?: string
  /** How many writes the run has made, where a yes also allows the rest. */
  written?: number
}

export type CallAnswer = Question | { call: CallRecord }

export interface CallRow extends Pick<ToolRow, 'verb' | 'label'> {
  id: string
  caller: 'inspector' | 'agent'
  /** The ids of the record that it is about, and of its parents. */
  record: string
  /** The names of its tool and of those that it called in turn, for the filter. */
  tools: string[]
  mock: boolean
  /** When it ended, in milliseconds since 1970. */
  time: number
  ms: number
  /** The backend's status, or an error's code, or `OK`. */
  outcome: string
  failed: boolean
}

export interface Exchange {
  text: string
  cause?: 'retry' | 'redirect' | 'renewal'
  outcome: string
  failed: boolean
}

/** A call that a script or a workflow made. */
export interface InnerCall extends Pick<CallRecord, 'ms' | 'outcome' | 'failed' | 'reopen' | 'copies'> {
  name: string
  arguments: string
  requests: Exchange[]
  reply: string
}

/** Opens a tool's form, or with no tool the script pane. */
export interface FormLink {
  tool?: string
  values: Values
}

export interface CallRecord extends CallRow {
  error: Envelope['error']
  /** What the developer can do about the error. */
  remedy?: string
  /** The argument that the error is about. */
  blamed?: string
  requests: Exchange[]
  calls: InnerCall[]
  /** Of the calls made, how many are not in `calls`. */
  callsLeftOut: number
  changes: Changes
  role?: string
  logs: string[]
  /** Lean, then full. */
  reply: View[]
  relates: (FormLink & { label: string; desc: string; isRetry: boolean })[]
  reopen?: FormLink
  copies: { label: 'Shell' | 'Script' | 'Client'; text: string }[]
}

/** One write. Its values are JSON. */
export interface ChangeRow {
  /** Its place in the order of sending, from 1. */
  number: number
  tool: string
  record: string
  fields: { name: string; before?: string; after?: string; removal?: 'deleted' | 'lost' }[]
  marks: ('changed' | 'unknown' | 'unusual' | 'final')[]
  /** Why it cannot be undone. */
  reason?: string
}

export interface ChangeTable {
  rows: ChangeRow[]
  /** It is a run's journal, and no plan. */
  isWritten?: boolean
  /** Why the run may write more than this. */
  incomplete?: string
  sentAsReads?: string
}

export interface Changes {
  table?: ChangeTable
  /** The cells of each row: the tool, the field, the value that was sent and the one that came back. */
  notApplied?: string[][]
  /** The cells of each skipped write: its tool, its arguments and the reason. */
  undone?: { restored: number; skipped: string[][] }
  next?: { kind: 'apply' | 'undo'; target: string }
}

export interface JobList {
  jobs: JobRow[]
  /** What keeps every job from running. */
  problems: Problem[]
}

export interface JobRow {
  id: string
  name: string
  file: string
  ask?: string
  outcome?: JobOutcome
}

export interface JobOutcome {
  passed: boolean
  ms: number
  /** The addresses, unless it ran on the mock. */
  backend?: string
  writes: Record<string, number>
  /** On a real backend, how many writes were undone, and how many are still there. */
  restored?: number
  left?: number
  /** What `x test` prints below the job's name. */
  details: string
}

export interface JobRequest {
  id: string
  /** Without them, the job runs on a fresh mock. */
  apis?: ApiConnection[]
}

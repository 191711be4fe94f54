// A call as the owner's own code sees it. These types are public.
import type { Effect, Envelope, Plan, Verdict } from '@x-cli/ir'

export interface Call<Context = unknown> {
  /** The tool's id. */
  id: string
  /** In a skill with several APIs: the one that the operation belongs to. */
  api?: string
  /** Flat, repaired and valid. */
  arguments: Record<string, unknown>
  /** What the caller of the library gave. A workflow's steps and a script's calls share it. */
  context?: Context
}

/** A call that waits for consent. A script's has the id `run_script`, and its `code` among the arguments. */
export interface ConfirmCall<Context = unknown> extends Call<Context> {
  /** The ids of what needs consent: the tool itself, or what a workflow or script may call any number of times. */
  operations: string[]
  /** Of a script, or of a plan that is applied: what it is about to write. */
  plan?: Omit<Plan, 'id'>
}

/** The whole result of a call, before any field is selected or cut. */
export type CallResult = Pick<Envelope, 'data' | 'error' | 'meta'>

export type Middleware<Context = unknown> = (
  call: Call<Context>,
  next: (call?: Call<Context>) => Promise<CallResult>,
) => CallResult | Promise<CallResult>

/** What an `auth.yaml` holds. */
export type AuthConfig = Record<string, unknown>

/** A credential, sent as the document's security scheme says, or what an `auth.yaml` holds. Nothing sends none. */
export type CallerAuth = string | AuthConfig | undefined

/** Who agreed: a `person` who was asked, also by the `confirm` function, or only the `agent`, by `_confirm` or an apply. */
export type Consent = 'person' | 'agent'

/** One call, refused or not. It holds no credential, and of the arguments and the reply only what names the record. */
export interface AuditEntry<Context = unknown> {
  /** The tool's id. */
  id: string
  effect: Effect
  /** `rpc`, `mcp`, `gateway`, `ai`, `library` or `inspector`. */
  door?: string
  /** The `sub` of the caller's JWT. */
  caller?: string
  /** The id of the workflow or script that made the call. */
  within?: string
  /** The id of the run: a script or workflow that may write, with all its calls. */
  run?: string
  /** The request's path, without its query. */
  path?: string
  /** The id of the record that a write is about, where the resource model knows it. */
  record?: string
  /** Absent where none was needed or given. */
  consent?: Consent
  /** The backend's status, where it answered. */
  status?: number
  /** The code of a failure that the status does not show. */
  error?: string
  /** What came of a write. */
  outcome?: Verdict
  /** What refused the call: a key of `operations`, or `policy` for a flag, a scope or a permission. */
  rule?: string
  trace?: string
  ms: number
  /** What the caller of the library gave. */
  context?: Context
}

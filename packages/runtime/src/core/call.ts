// A call as the owner's own code sees it. These types are public.
import type { Envelope, Plan, Verdict } from '@x-cli/ir'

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

/** One call, refused or not. It holds no argument, reply or credential. */
export interface AuditEntry<Context = unknown> {
  /** The tool's id. */
  id: string
  /** `rpc`, `mcp`, `gateway`, `ai`, `library` or `inspector`. */
  door?: string
  /** The `sub` of the caller's JWT. */
  caller?: string
  /** The id of the workflow or script that made the call. */
  within?: string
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

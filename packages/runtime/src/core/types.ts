import type { Callable, Checks, Envelope, ReplyFault, RequestParts, Tool } from '@x-cli/ir'
import type { AuditEntry, Consent } from './call.js'
import type { Elicit } from './elicitation.js'
import type { Gate } from './gate.js'
import type { CommandResult } from './platform.js'
import type { Run } from './run.js'
import type { Secrets } from './secrets.js'
import type { TraceHeaders } from './trace.js'

export type Arguments = Record<string, unknown>

/** A request as it would be sent, redacted. */
export interface Preview {
  method: string
  url: string
  headers: Record<string, string>
  body: unknown
}

/** A request that was sent, without its credentials and its fixed and masked values. */
export interface SentRequest extends Preview {
  /** Why there was one more. A `renewal` follows a refusal, with new credentials. */
  cause?: 'retry' | 'redirect' | 'renewal'
  status?: number
  /** The code of a failure that has no reply. */
  error?: string
}

/** A call that has ended, as it may be shown. */
export interface ObservedCall {
  tool: Callable
  /** The id of the workflow or script that made it. */
  within?: string
  /** Repaired, unless the call got no reply. A script has its `code` here. */
  arguments: Arguments
  view: { select?: unknown; link?: unknown }
  requests: SentRequest[]
  /** Masked, but with any credential that the backend issued. */
  envelope: Envelope
  status?: number
  error?: string
  /** By `performance.now()`. */
  startedAt: number
  ms: number
  /** The credentials in use and what was taken out of the arguments, since other texts may repeat them. */
  secrets: Secrets
}

/** `preview` sends nothing at all, and answers with what would be sent. `plan` sends reads and holds writes. */
export type CallMode = 'send' | 'preview' | 'plan'

/** What the audit log learns only as a call passes the stages. */
export type CallFacts = Pick<AuditEntry, 'run' | 'path' | 'record' | 'consent'>

/** What belongs to one caller's one call. Its steps inherit it. */
export interface CallContext {
  /** The way that the call came in. */
  door?: 'rpc' | 'mcp' | 'gateway' | 'ai' | 'library' | 'inspector'
  /** Default: `send`. */
  mode?: CallMode
  signal?: AbortSignal
  onProgress?: (progress: { done: number; total: number; message: string }) => void
  onRequest?: (request: SentRequest) => void
  /** Told of the backend's reply once it is judged, before any mask or selection. */
  onReply?: (reply: Reply) => void
  /** Told of this call when it ends, and before that of each call that it makes. */
  onCall?: (call: ObservedCall) => void
  /** Adds to this call's line in the audit log, where one is kept. */
  note?: (facts: CallFacts) => void
  /** Collects what the mock ignored in this call, and in those that it makes. */
  mockIgnored?: Set<string>
  /** This caller's own backend credential. It replaces the configured ones, and shares no token or cookie. */
  credential?: string
  /** The same in a skill with several APIs, by name. An API that is left out has its configured credentials. */
  credentials?: Record<string, string>
  /** The same in the form of an auth file. Callers with equal ones share a login. */
  auth?: Record<string, unknown>
  /** Narrows the server's policy for this caller. */
  permits?: (tool: Tool) => boolean
  /** The roles in the caller's JWT. Default: `roles` of the library's `context`, or else the server's. */
  roles?: string[]
  /** Who calls: a JWT's `sub`. */
  subject?: string
  /** The claims of the caller's verified JWT. */
  claims?: Record<string, unknown>
  /** That JWT itself, to exchange for a token of the backend. It is never logged, and never sent to the backend. */
  subjectToken?: string
  /** A digest of the fixed token with which the caller reached this server. */
  hostToken?: string
  /** Set where the caller's user can be asked. */
  elicit?: Elicit
  /** Asks about these tools while the run waits, where its plan could not show their call. */
  askMidway?(tools: string[], call: { tool: Tool; args: Arguments; written?: number }): Elicit
  /** The client answers a question by making the whole call again. */
  asksByRepeating?: boolean
  /** Set where the door asks a person before a call, as the AI SDK does: whether they approved this one. */
  isApproved?: boolean
  /** The stored plan that this call applies. */
  applying?: object
  /** Set within a script or a workflow that is rehearsed. */
  gate?: Gate
  /** The span that this call belongs to. */
  trace?: TraceHeaders
  /** The id of the workflow or script that makes this call. */
  within?: string
  /** A `_confirm` that came beside the arguments. */
  confirm?: unknown
  /** From an `_unchecked` beside the arguments, or from a step. It holds for one call, and none that this makes. */
  checks?: Checks | undefined
  /** Set within a workflow or a script: the ids of the tools that were confirmed before it started. */
  agreed?: ReadonlySet<string>
  agreedBy?: Consent
  /** The library caller's own value, for middleware. */
  context?: unknown
  /** The answer will be written in the lean form, in which more of it fits. */
  lean?: boolean
  /** A program reads the answer, so it is not cut to size. */
  whole?: boolean
  /** Of the next steps, only those with the same tool are wanted, such as its next page. */
  onlyOwnRelates?: boolean
  /** Set where a workflow makes this call. */
  workflow?: OuterWorkflow
  /** Set where a script makes this call: what it shares with the saved scripts that it calls. */
  script?: { budget: { calls: number }; depth: number }
  /** Set within a script or a workflow that may write. */
  run?: Run
  /** x-cli makes this call for its own ends, such as to learn a record's old values. It is none of a script's calls. */
  isAside?: true
  /** This read shows whether another call is available. */
  isAvailabilityCheck?: true
  /** This read shows whose record a call names. No caller sees it, so it may be one that only workflows call. */
  isTenantCheck?: true
  /** Set on a read whose real values a write must keep. They never leave that write. */
  unseen?: { onUnredacted(body: unknown): void; onUnmasked(body: unknown): void }
  /** The ETag that this write's record must still have. */
  ifMatch?: string
  /** Called when a write has passed every rule, just before it is sent. */
  beforeWrite?: () => Promise<void>
  /** A workflow's step may replace the server's limits for its own call. */
  timeoutMs?: number
  retries?: number
}

/** What a workflow shares with the workflows that it calls. */
export interface OuterWorkflow {
  /** Aborts once any step has failed. Calls under way finish, and no new one starts. */
  halt: AbortSignal
  budget: { calls: number }
}

/** How many characters of an unexpected reply are shown. */
export const MAX_BEGINNING = 500

/** The backend's answer, whatever its status. */
export interface Reply {
  status: number
  /** By lower-case name, without those that carry credentials. */
  headers: Record<string, string>
  /** Parsed JSON, text, the items of a stream, a description of a download, or null. */
  body: unknown
  /** Says where a stream was cut off. */
  truncated?: string
  /** What the caller should know about this status. */
  note?: string
  /** Why a 2xx is no success. */
  fault?: ReplyFault
  /** The reply is a failure, and yet the write may have happened. */
  isInDoubt?: true
  /** An earlier attempt failed, as with a 429. */
  wasRetried?: true
  /** The body describes a download. */
  isFile?: true
  /** A small image, for hosts that can show it to the model. */
  image?: { base64: string; mimeType: string }
}

/** A step as the caller sees it. One of `endpoint`, `tool`, `cli` and `workflow` holds the id of what it ran. */
export interface StepReport {
  name: string
  endpoint?: string
  tool?: string
  cli?: string
  workflow?: string
  status?: number
  exit_code?: number
  /** A reply's body, a command's output or a workflow's outputs; with `for_each`, a list of them. */
  body?: unknown
  truncated?: string
  skipped?: true
}

/** What came of any tool, whole. A command's output and a workflow's outputs are the `body`, under status 200. */
export interface Outcome extends Reply {
  /** The flat arguments, as repaired. */
  arguments: Arguments
  command?: Pick<CommandResult, 'stdout' | 'stderr' | 'exit_code'>
  steps?: StepReport[]
  /** Nothing was sent, and `body` is a stand-in. */
  isHeld?: true
  changes?: Pick<Envelope['meta'], 'run' | 'not_applied' | 'plan' | 'mock_ignored'>
  script?: Pick<Envelope['meta'], 'calls' | 'writes' | 'logs'>
}

/** A call's values: flat, as an object or its JSON, or for an endpoint by location. */
export type CallInput = { arguments: unknown } | { parts: RequestParts; select?: unknown }

/** What the caller wants to see of a result. */
export interface View {
  select?: unknown
  /** How many rows of this page the caller has seen already. */
  shown: number
  /** What the link of a "Next page" holds that the document does not declare. */
  link?: unknown
}

export interface ParsedCall<Called extends Callable = Callable> {
  tool: Called
  /** Without the reserved arguments. Flat ones that are no object are left for validation to refuse. */
  input: CallInput
  view: View
  /** The caller's `_confirm`: its word that the user agreed. */
  consent: unknown
  checks: Checks
  mode: CallMode
  context: CallContext
}

/** The one way to run a tool. */
export interface Invoker {
  /** Throws INVALID_ARGUMENTS. */
  parse<Called extends Callable>(tool: Called, input: CallInput, context: CallContext): ParsedCall<Called>
  /** Resolves whatever the backend's status, and throws a CallError where there is no reply. */
  invoke(call: ParsedCall): Promise<Outcome>
}

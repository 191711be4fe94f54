import type { McpResult, UpstreamTool } from '@x-cli/ir'
// All that the runtime is given. It finds nothing by itself.
import type { AuditEntry, Call, CallerAuth, ConfirmCall, Middleware } from './call.js'
import type { Platform } from './platform.js'
import type { Store } from './store.js'

export type Environment = Readonly<Record<string, string | undefined>>

/** The text of an `auth.yaml`. */
export interface AuthFile {
  /** For messages. */
  name: string
  text: string
}

export interface PolicyOptions {
  readOnly?: boolean
  include?: string[]
  exclude?: string[]
  /** Default: true. */
  cliTools?: boolean
  /** Of a caller that brings none of its own. */
  roles?: string[]
}

export interface LoggedRequest {
  id: string
  method: string
  /** Redacted. */
  url: string
  status?: number
  error?: string
  ms: number
}

export interface BackendOptions {
  platform?: Platform
  /** Where credentials and other variables are read. Default: there are none. */
  env?: Environment
  /** Replaces every server in the document. */
  baseUrl?: string
  /** The same in a skill with several APIs, by name. */
  baseUrls?: Record<string, string>
  /** Set in the options of one such API. */
  api?: { name: string; among: string[] }
  /** An auth file, or the same as data. */
  auth?: { file: AuthFile } | { data: Record<string, unknown> }
  /** Which of a user's logins to use. */
  account?: string
  /** What a person runs to log in. */
  loginCommand?: string
  authBearer?: string[]
  /** Each `KEY=VALUE`. */
  authHeaders?: string[]
  /** Sent with every request, whoever the caller is. */
  extraHeaders?: Record<string, string>
  timeoutMs?: number
  retries?: number
  maxReplyBytes?: number
  /** Put the mock in the backend's place. No credential is read, and no CLI tool runs. */
  mock?: boolean
  /** Answers for CLI tools in the platform's place, also beside the mock. */
  answerCommand?: Platform['runCommand']
  /** The same for the tools of MCP servers. Where it gives nothing, the mock or the server answers. */
  answerUpstream?: (tool: UpstreamTool, args: Record<string, unknown>) => McpResult | undefined
  logRequest?: (request: LoggedRequest) => void
  /** Answers the backend's requests in place of the network. */
  fetch?: (request: Request) => Response | Promise<Response>
}

export interface ScriptOptions {
  /** `false` refuses the scripts that callers send. Saved ones still run. */
  scripts?: boolean
  scriptTimeoutMs?: number
  scriptCalls?: number
  scriptMemoryMb?: number
}

export interface PipelineOptions extends PolicyOptions, BackendOptions, ScriptOptions {
  /** Gives every call the mode `preview`. */
  dryRun?: boolean
  validate?: 'strict' | 'warn' | 'off'
  middleware?: Middleware[]
  /** How consent is obtained. Default: `auto`, which asks the client's user where it can, or else takes `_confirm`. */
  confirm?: 'auto' | 'elicit' | 'argument' | ((call: ConfirmCall) => boolean | Promise<boolean>)
  audit?: (entry: AuditEntry) => void
  /** Gives each call its caller's own credentials. */
  authOf?: (call: Call) => CallerAuth | Promise<CallerAuth>
  /** Names the user behind the library's `context`. */
  caller?: (context: unknown) => string | undefined | Promise<string | undefined>
  /** Default: in memory. */
  store?: Store
  /** `false` keeps no journal of what runs wrote. */
  journal?: boolean
  /** `x test` will undo every write. So a single call is a run too, and a create seeks evidence that its record is new. */
  undoesAll?: boolean
  /** Default: `console.error`. */
  warn?: (message: string) => void
}

export interface CatalogueOptions extends PipelineOptions {
  /** The most bytes of one envelope. */
  maxReplyChars?: number
  /** Default: true. */
  relates?: boolean
  /** Whether MCP and the AI SDK answer for a model alone. Default: what the build recorded. */
  lean?: boolean
}

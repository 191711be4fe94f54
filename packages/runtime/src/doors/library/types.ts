// The public types of `x-cli-serve/runtime`.
import type { Envelope } from '@x-cli/ir'
import type { AuditEntry, AuthConfig, Call, CallerAuth, ConfirmCall, Middleware } from '../../core/call.js'

/** What may be called and how it is answered, for a runtime and for a gateway that opens a folder. */
export interface CommonOptions {
  /** Allow only what reads. Default: false. */
  readOnly?: boolean
  /** Allow only what matches, in the patterns of the plugin's `include`. */
  include?: string | string[]
  /** Hide what matches. */
  exclude?: string | string[]
  /** Let callers run CLI tools on this machine. Default: false. */
  allowCliTools?: boolean
  /** Default: true. */
  relates?: boolean
  /** Default: `strict`. */
  validate?: 'strict' | 'warn' | 'off'
  /** The most bytes of an answer to a model. `call` never cuts. Default: 40,000. */
  maxReplyChars?: number
  /** The store: a folder or `redis://…`, on Node. Default: memory, or the state folder for a folder's gateway. */
  store?: string
  /** `false` keeps no journal of what runs wrote, so that none can be undone. */
  journal?: boolean
}

/** `Context` is whatever your code passes with a call, such as the signed-in user. */
export interface RuntimeOptions<Context = unknown> extends CommonOptions {
  /** The module `#x-cli/<name>/skill`, a parsed `ir.json`, or what `loadSkill` of `x-cli-serve/node` gives. */
  skill: object
  /** Replaces every server in the document. With several APIs, give an address for each by its name. */
  baseUrl?: string | Record<string, string>
  /** The backend's credentials, or a function that gives each caller's own. */
  auth?: AuthConfig | ((call: Call<Context>) => CallerAuth | Promise<CallerAuth>)
  /** Answers the backend's requests in place of the network, as an app's own `fetch` handler does. */
  fetch?: (request: Request) => Response | Promise<Response>
  /** Where credentials and `${NAME}` are read, such as `process.env`. Default: no variables. */
  env?: Readonly<Record<string, string | undefined>>
  /** Put the mock in the backend's place. No request leaves, no credential is read, and no CLI tool runs. */
  mock?: boolean
  /**
   * Decides on a call that has the rule `confirm`. Without a function, MCP and the AI SDK ask their user, and
   * `_confirm` does where they cannot. `elicit` never takes `_confirm`, and `argument` never asks.
   */
  confirm?: ((call: ConfirmCall<Context>) => boolean | Promise<boolean>) | 'auto' | 'elicit' | 'argument'
  /** Runs around every call, a workflow's steps and a script's calls too. The first is the outermost. */
  middleware?: Middleware<Context>[]
  /** Hears of every call when it ends, also of those that are refused before middleware runs. */
  audit?: (entry: AuditEntry<Context>) => void
  /** Names the user that a plan, a run or a count of writes belongs to. Default: `auth`'s result and all of `context`. */
  caller?: (context: Context) => string | undefined | Promise<string | undefined>
  /** Whether MCP and the AI SDK answer in the form that is meant for models alone. Default: as the skill was built. */
  lean?: boolean
  /** The longest that a request may take, with its body. Default: 30,000. */
  timeoutMs?: number
  /** How often to repeat a failed request, where that is safe. Default: 2. */
  retries?: number
  /** The longest that a script may run. Default: 60,000. */
  scriptTimeoutMs?: number
  /** The most calls of one script. Default: 1,000. */
  scriptCalls?: number
  /** The most memory of one script, in MB. Default: 128. */
  scriptMemoryMb?: number
}

export interface CallOptions<Context = unknown> {
  signal?: AbortSignal
  /** Reaches middleware and the `auth` function. Its `roles` are the caller's, for the rule `roles`. */
  context?: Context
}

export interface Runtime<Context = unknown> {
  /** Runs a tool, named by its id, tool name, short name or `METHOD /path`. A failure comes back in `error`. */
  call(name: string, args?: object, options?: CallOptions<Context>): Promise<Envelope>
  /** Runs a script against `api`, in a sandbox. A failure comes back in `error`, with what was written in `meta`. With `plan`, it writes nothing, and gives `meta.plan`. */
  run(code: string, options?: CallOptions<Context> & { readOnly?: boolean; plan?: boolean }): Promise<Envelope>
  /** Writes what a plan shows, at most once. */
  apply(id: string, options?: CallOptions<Context>): Promise<Envelope>
  /** Closes the connections to the backend. */
  close(): Promise<void>
}

// The options of every door that is mounted in someone else's server. These types are public.
type MaybePromise<Value> = Value | Promise<Value>

/** An operation, workflow or CLI tool, as the permission hook sees it. */
export interface AgenticTool {
  id: string
  kind: 'endpoint' | 'mcp' | 'workflow' | 'cli'
  method: string
  path: string
  tags: string[]
  readOnly: boolean
}

/** `Req` is the request as your server has it, so the hooks can read what your own authentication put there. */
export interface MountOptions<Req, Context = unknown> {
  /** Your own value for this caller's calls, such as the signed-in user. It reaches middleware, `auth` and rules. */
  context?: (request: Req) => MaybePromise<Context>
  /** The scopes of this caller. It gets only the operations whose security requirements they meet. */
  scopes?: (request: Req) => MaybePromise<string[]>
  /** With `scopes`: patterns of the operations that name no scope and are open to every caller. Default: none. */
  unscoped?: string[]
  /** Returns the test of what this caller may see and do. */
  permissions?: (request: Req) => MaybePromise<(tool: AgenticTool) => boolean>
  /**
   * This caller's credential for the backend, sent as the document's security scheme says; with several APIs, one for
   * each by its name. Default: none is forwarded.
   */
  credential?: (request: Req) => MaybePromise<string | Record<string, string> | undefined>
  /** Let callers send scripts, which make many calls in one request. Default: false. */
  scripts?: boolean
  /** Host names that are answered besides loopback's. */
  allowedHosts?: string[]
  /** Origins whose pages may call, besides the server's own. */
  allowedOrigins?: string[]
  /** The most bytes of a request's body. Default: 4 MiB. */
  maxBodyBytes?: number
}

export interface AgenticMountOptions<Req, Context = unknown> extends MountOptions<Req, Context> {
  /** Where the gateway is mounted, such as `/agent`, if your server leaves that in the request's path. */
  basePath?: string
}

export interface McpHandlerOptions<Context = unknown> extends MountOptions<Request, Context> {
  /** List every tool, or the few that find and run them. Default: `auto`, the mode that the build recorded. */
  tools?: 'auto' | 'all' | 'search'
}

export interface FetchHandler {
  (request: Request): Promise<Response>
  /** Ends what the handler itself opened: streams, and a skill's folder with its connections. A runtime stays open. */
  close(): Promise<void>
}

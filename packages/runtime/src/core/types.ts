import type { Envelope, Ir, Relate, RequestParts, Tool } from '@x-cli/ir'

/** What belongs to one caller's one call. */
export interface CallContext {
  signal?: AbortSignal
  onProgress?: (progress: { done: number; total: number; message: string }) => void
  /** This caller's own backend credential. It replaces the configured ones, and shares no token or cookie. */
  credential?: string
  /** Narrows the server's policy for this caller. */
  permits?: (tool: Tool) => boolean
}

/** A workflow's step may replace the server's limits for its own call. */
export type StepContext = CallContext & Pick<BackendOptions, 'timeoutMs' | 'retries'>

export interface PolicyOptions {
  readOnly?: boolean
  include?: string[]
  exclude?: string[]
  /** Default: true. */
  cliTools?: boolean
}

export interface BackendOptions {
  /** Replaces every server in the document. */
  baseUrl?: string
  /** The skill's folder, where `auth.yaml` may lie. */
  skillDir?: string
  authFile?: string
  authBearer?: string[]
  /** Each `KEY=VALUE`. */
  authHeaders?: string[]
  /** Sent with every request, whoever the caller is. */
  extraHeaders?: Record<string, string>
  /** The folders in which `$file` may read. */
  files?: string[]
  /** Where downloads go. `false` returns them as base64, for a caller on another machine. */
  downloads?: string | false
  timeoutMs?: number
  retries?: number
  maxReplyBytes?: number
  caFile?: string
  certFile?: string
  keyFile?: string
  /** Answer with the request, redacted, and send nothing. */
  dryRun?: boolean
  /** Appends a redacted JSON line for each request. */
  logFile?: string
  /** Answers requests in this process, in place of the network. */
  fetch?: (request: Request) => Response | Promise<Response>
}

export interface CatalogueOptions extends PolicyOptions, BackendOptions {
  validate?: 'strict' | 'warn' | 'off'
  /** The most characters of one envelope. */
  maxReplyChars?: number
  /** Default: true. */
  relates?: boolean
}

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
  /** A small image, for hosts that can show it to the model. */
  image?: { base64: string; mimeType: string }
}

export interface ToolResult {
  envelope: Envelope
  /** The backend's status, or else the one that stands for the error. */
  status: number
  image?: Reply['image']
}

export interface SearchResult {
  id: string
  method: string
  path: string
  desc: string
}

export interface Description extends SearchResult {
  schema: string
  relates: Omit<SearchResult & Partial<Relate>, 'args'>[]
}

/** Every transport is an adapter over this: a call is validated, authorised and shaped here alone. */
export interface Catalogue {
  readonly ir: Ir
  /** The tools that this caller may use, in a stable order. */
  tools(context?: CallContext): Tool[]
  /** Throws TOOL_NOT_FOUND, or NOT_ALLOWED for what policy hides. */
  find(idOrName: string, context?: CallContext): Tool
  /** Runs any tool with flat arguments. Every failure comes back in the envelope. */
  call(idOrName: string, args: unknown, context?: CallContext): Promise<ToolResult>
  /** Runs an endpoint with values by location. The body is whole; throws a CallError where there is no reply. */
  request(
    idOrName: string,
    parts: RequestParts,
    options?: { select?: unknown },
    context?: CallContext,
  ): Promise<Pick<Reply, 'status' | 'headers' | 'body' | 'truncated'> & { relates: Relate[] }>
  /** Answers as `workflow.run` does, or throws a CallError. */
  runWorkflow(idOrName: string, inputs: unknown, context?: CallContext): Promise<unknown>
  search(query: string, limit?: number, context?: CallContext): Promise<SearchResult[]>
  /** With `type`, opens a type that the tool's description cut. */
  describe(idOrName: string, type?: string, context?: CallContext): Promise<Description>
}

/** A skill being served. Its catalogue is replaced when a build writes a new IR. */
export interface ServedSkill {
  /** Take it anew for each call. */
  readonly catalogue: Catalogue
  readonly dir: string
  /** Returns a function that ends the subscription. */
  onChange(listener: () => void): () => void
  close(): Promise<void>
}

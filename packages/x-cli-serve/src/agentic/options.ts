import type { IncomingMessage, ServerResponse } from 'node:http'

type MaybePromise<Value> = Value | Promise<Value>

/** An operation, workflow or CLI tool, as the permission hook sees it. */
export interface AgenticTool {
  id: string
  kind: 'endpoint' | 'workflow' | 'cli'
  method: string
  path: string
  tags: string[]
  readOnly: boolean
}

/** `Req` is the request as your server has it, so the hooks can read what your own authentication put there. */
export interface AgenticOptions<Req> {
  /** A skill's folder, in any format. It is opened at the first request, and again whenever a build changes it. */
  skill: string
  /** The backend's own fetch handler. With it, calls never leave the process. */
  fetch?: (request: Request) => MaybePromise<Response>
  /** Where the backend is. Default: the middleware calls the server that it is part of; the handler, the document's. */
  baseUrl?: string
  /** The scopes of this caller. It gets only the operations whose security requirements they meet. */
  scopes?: (request: Req) => MaybePromise<string[]>
  /** Returns the test of what this caller may see and do. */
  permissions?: (request: Req) => MaybePromise<(tool: AgenticTool) => boolean>
  /** This caller's credential for the backend, sent as the document's security scheme says. Default: none is forwarded. */
  credential?: (request: Req) => MaybePromise<string | undefined>
  /** An `auth.yaml`, for callers without a credential of their own. */
  auth?: string
  /** Host names that are answered besides loopback's. */
  allowedHosts?: string[]
  /** Origins whose pages may call, besides the server's own. */
  allowedOrigins?: string[]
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
  /** The most characters of one envelope. Default: 40,000. */
  maxReplyChars?: number
  /** The most bytes of a request's body. Default: 4 MiB. */
  maxBodyBytes?: number
}

export interface AgenticHandler {
  (request: Request): Promise<Response>
  /** Stops watching the skill, and closes the connections to the backend. */
  close(): Promise<void>
}

export interface AgenticMiddleware<Req = IncomingMessage> {
  (req: Req, res: ServerResponse, next: (error?: unknown) => void): void
  /** Stops watching the skill, and closes the connections to the backend. */
  close(): Promise<void>
}

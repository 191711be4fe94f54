import type { IncomingMessage, ServerResponse } from 'node:http'
import type { CommonOptions, RuntimeOptions } from '@x-cli/runtime'
import type { AgenticMountOptions } from '@x-cli/runtime/http'

export type AgenticRuntimeOptions<Context = unknown> = AgenticMountOptions<Request, Context>

/** `Req` is the request as your server has it, so the hooks can read what your own authentication put there. */
export interface AgenticOptions<Req> extends AgenticMountOptions<Req>, CommonOptions, Pick<RuntimeOptions, 'caller'> {
  /** A skill's folder, in any format. It is opened at the first request, and again whenever a build changes it. */
  skill: string
  /** The backend's own fetch handler. With it, calls never leave the process. */
  fetch?: (request: Request) => Response | Promise<Response>
  /** Where the backend is. Default: the middleware calls the server that it is part of; the handler, the document's. */
  baseUrl?: string
  /** An `auth.yaml`, for callers without a credential of their own. */
  auth?: string
}

export interface AgenticMiddleware<Req = IncomingMessage> {
  (req: Req, res: ServerResponse, next: (error?: unknown) => void): void
  /** Stops watching the skill, and closes the connections to the backend. */
  close(): Promise<void>
}

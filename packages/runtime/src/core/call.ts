// A call as the owner's own code sees it. These types are public.
import type { Envelope } from '@x-cli/ir'

export interface Call<Context = unknown> {
  /** The tool's id. */
  id: string
  /** Flat, repaired and valid. */
  arguments: Record<string, unknown>
  /** What the caller of the library gave. A workflow's steps and a script's calls share it. */
  context?: Context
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

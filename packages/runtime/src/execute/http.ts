import type { CallError, Endpoint, Ir, RequestParts } from '@x-cli/ir'
import { isReadOnly } from '@x-cli/ir'
import { type LoggedCall, openCallLog } from '@x-cli/serve/files/call-log'
import { type Authenticator, createAuthenticator } from '../auth/authenticator.js'
import type { Secrets } from '../core/secrets.js'
import type { BackendOptions, CallContext, Reply, StepContext } from '../core/types.js'
import { type Connection, openConnection } from '../net/connection.js'
import { Downloads } from '../net/download.js'
import { faultOf, MAY_HAVE_HAPPENED, withOutcome } from '../net/faults.js'
import { outgoingOf } from '../net/outgoing.js'
import { PendingRequest } from '../net/pending-request.js'
import type { Grant } from '../net/placement.js'
import { type Preview, previewOf, redactedUrl } from '../net/preview.js'
import { readReply } from '../net/read.js'
import { sendFollowing } from '../net/redirects.js'
import { isRepeatable, withRetries } from '../net/retry.js'
import { Servers } from '../net/servers.js'
import { holdsFileArgument, Uploads } from '../net/uploads.js'

const DEFAULT_MAX_REPLY_BYTES = 32 * 1024 ** 2

export interface Backend {
  /** Resolves to the backend's reply, whatever its status, or throws a CallError. */
  send(endpoint: Endpoint, parts: RequestParts, context?: StepContext): Promise<Reply>
  /** The request as it would be sent, redacted. Nothing is sent, not even a login. */
  preview(endpoint: Endpoint, parts: RequestParts, context?: CallContext): Promise<Preview>
  /** Takes a rebuilt IR, and keeps the session and the connections. */
  update(ir: Ir): void
  /** The environment variables that hold credentials, which child processes must not inherit. */
  secretEnvNames(): string[]
  /** The configured credentials, to take out of what child processes print. */
  readonly secrets: Secrets
  close(): Promise<void>
}

/** As much of a backend as running a tool needs. */
export type Sender = Pick<Backend, 'send' | 'secretEnvNames' | 'secrets'>

/** A backend with another `send`. Spreading one would lose its methods. */
export const withSend = (backend: Sender, send: Sender['send']): Sender => ({
  send,
  secretEnvNames: () => backend.secretEnvNames(),
  secrets: backend.secrets,
})

/** Throws an InputError for a bad auth file or option. Connects to nothing until the first call. */
export async function createBackend(ir: Ir, options: BackendOptions): Promise<Backend> {
  const connection = await openConnection(new Servers(ir, options), options)
  return new HttpBackend(connection, await createAuthenticator(connection, options), options)
}

class HttpBackend implements Backend {
  readonly #connection: Connection
  readonly #auth: Authenticator
  readonly #dryRun: boolean
  readonly #maxBytes: number
  readonly #uploads: Uploads
  readonly #downloads: Downloads
  readonly #log: ((call: LoggedCall) => void) | undefined

  constructor(connection: Connection, auth: Authenticator, options: BackendOptions) {
    const privateFiles = [auth.file, options.keyFile ?? options.certFile].filter((file) => file !== undefined)
    this.#connection = connection
    this.#auth = auth
    this.#dryRun = options.dryRun ?? false
    this.#maxBytes = options.maxReplyBytes ?? DEFAULT_MAX_REPLY_BYTES
    this.#uploads = new Uploads(options.files ?? [], privateFiles)
    this.#downloads = new Downloads(options.downloads, this.#maxBytes)
    this.#log = options.logFile ? openCallLog(options.logFile) : undefined
  }

  async send(endpoint: Endpoint, parts: RequestParts, context: StepContext = {}): Promise<Reply> {
    if (this.#dryRun) {
      return { status: 200, headers: {}, body: { dry_run: true, ...(await this.preview(endpoint, parts, context)) } }
    }
    const { timeoutMs = this.#connection.timeoutMs, retries = this.#connection.retries } = context
    const resolved = holdsFileArgument(parts.body) ? await this.#withFiles(endpoint, parts) : parts
    const request = outgoingOf(endpoint, resolved, this.#connection.servers)
    const { grant, secrets } = this.#auth.accessTo(endpoint, context.credential)
    const reading = { maxBytes: this.#maxBytes, secrets, downloads: this.#downloads, target: request.target }
    const pending = new PendingRequest(timeoutMs, context.signal)
    const exchange = (granted: Grant): Promise<Reply> =>
      withRetries(pending, {
        retries,
        repeatable: isRepeatable(endpoint, request.headers),
        send: () => sendFollowing(this.#connection.send, request, granted, pending),
        read: (incoming) => readReply(incoming, reading),
      })
    let fault: CallError | undefined
    try {
      const reply = await withRenewal(grant, pending, exchange)
      const note = this.#noteOn(reply, endpoint, context)
      return note ? { ...reply, note } : reply
    } catch (error) {
      fault = faultOf(error, request.origin, secrets)
      throw isReadOnly(endpoint) ? fault : withOutcome(fault, pending)
    } finally {
      pending.end()
      this.#log?.({
        id: endpoint.id,
        method: request.method,
        url: redactedUrl(request, secrets),
        status: pending.status,
        error: fault?.code,
        ms: Math.round(timeoutMs - pending.remainingMs),
      })
    }
  }

  async preview(endpoint: Endpoint, parts: RequestParts, context: CallContext = {}): Promise<Preview> {
    const resolved = await this.#withFiles(endpoint, parts)
    const request = outgoingOf(endpoint, resolved, this.#connection.servers)
    const { placements, secrets } = this.#auth.outline(endpoint, context.credential)
    return previewOf(request, resolved.body, placements, secrets)
  }

  update(ir: Ir): void {
    this.#connection.servers.update(ir)
  }

  get secrets(): Secrets {
    return this.#auth.secrets
  }

  secretEnvNames(): string[] {
    return this.#auth.envNames()
  }

  close(): Promise<void> {
    return this.#connection.close()
  }

  #noteOn({ status }: Reply, endpoint: Endpoint, { credential }: CallContext): string | undefined {
    if (status === 401 && credential === undefined) return this.#auth.remedyFor(endpoint)
    // A proxy answers these when it lost the backend's reply, whatever the backend did.
    return (status === 502 || status === 504) && !isReadOnly(endpoint) ? MAY_HAVE_HAPPENED : undefined
  }

  async #withFiles(endpoint: Endpoint, parts: RequestParts): Promise<RequestParts> {
    return { ...parts, body: await this.#uploads.resolve(parts.body, endpoint, this.#connection.servers.ir.schemas) }
  }
}

/** Sends a request once more where its reply says that the credentials have expired. */
async function withRenewal(
  grant: Grant | Promise<Grant>,
  pending: PendingRequest,
  exchange: (grant: Grant) => Promise<Reply>,
): Promise<Reply> {
  const first = grant instanceof Promise ? await pending.waitFor(grant) : grant
  const reply = await exchange(first)
  const renewal = reply.status >= 400 && first.renewAfter?.(reply)
  if (!renewal) return reply
  // The backend turned the request away, so even a write is safe to send again.
  pending.sent = false
  pending.status = undefined
  return exchange(await pending.waitFor(renewal))
}

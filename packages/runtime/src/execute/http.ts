import { CallError, type Endpoint, type Ir, isReadOnly, type Param, type RequestParts, withholdsFile } from '@x-cli/ir'
import { createRecent, extend, splitOnce } from '@x-cli/util'
import { type Authenticator, createAuthenticator, MAX_CALLER_LOGINS } from '../auth/authenticator.js'
import { isUnauthenticated } from '../auth/expiry.js'
import type { BackendOptions } from '../core/options.js'
import { PendingRequest } from '../core/pending-request.js'
import type { Outgoing } from '../core/transport.js'
import type { CallContext, Preview, Reply } from '../core/types.js'
import { DEFAULT_MAX_REPLY_BYTES } from '../net/body.js'
import { type Connection, openConnection } from '../net/connection.js'
import { expectReply, withDoubt } from '../net/expectation.js'
import { faultOf, withOutcome } from '../net/faults.js'
import { outgoingOf } from '../net/outgoing.js'
import type { Grant } from '../net/placement.js'
import { previewOf, redactedUrl } from '../net/preview.js'
import { readReply, replyForms, visibleHeaders } from '../net/read.js'
import { afterRedirect, type Redirect, unfollowed } from '../net/redirected.js'
import { type GuardRedirect, sendFollowing } from '../net/redirects.js'
import { isRepeatable, withRetries } from '../net/retry.js'
import { type Concealed, reportingTo, withheld } from '../net/sent.js'
import { Servers } from '../net/servers.js'
import { holdsFileArgument, withUploads } from '../net/uploads.js'
import { hasFailed } from '../reply/envelope.js'
import { type StandIn, standInFor } from './mock/in-place.js'
import type { Query } from './protocols.js'

/** A call's parts for `context.onRequest`, with markers in place of `values`. */
export interface ShownParts {
  parts: RequestParts
  values: string[]
}

/** One API's server: its address, its credentials and its login. It connects to nothing until the first call. */
export class Backend {
  readonly #connection: Connection
  readonly #options: BackendOptions
  readonly #standIn: StandIn | undefined
  #configured: Promise<Authenticator> | undefined
  readonly #callers = createRecent<Promise<Authenticator>>(MAX_CALLER_LOGINS)

  /** Throws an InputError for a bad base URL. */
  constructor(ir: Ir, given: BackendOptions) {
    this.#standIn = given.mock ? standInFor(ir, given) : undefined
    const options = this.#standIn?.options ?? given
    this.#connection = openConnection(new Servers(ir, options), options)
    this.#options = options
  }

  get address(): string {
    return this.#connection.servers.address
  }

  /** The configured credentials. Rejects with an InputError for a bad auth file, flag or variable. */
  authenticator(): Promise<Authenticator> {
    this.#configured ??= createAuthenticator(this.#connection, this.#options)
    return this.#configured
  }

  /** Resolves to the backend's reply, whatever its status, or throws a CallError. */
  async send(
    endpoint: Endpoint,
    parts: RequestParts,
    context: CallContext = {},
    shown?: ShownParts,
    guardRedirect?: GuardRedirect,
    query?: Query,
  ): Promise<Reply> {
    if (query && this.#standIn)
      throw new CallError('NO_BASE_URL', `The mock does not answer ${query.language}. Give --base-url in its place.`)
    const { maxReplyBytes: maxBytes = DEFAULT_MAX_REPLY_BYTES, platform, logRequest } = this.#options
    const auth = await this.#authenticatorFor(context)
    const { timeoutMs = this.#connection.timeoutMs, retries = this.#connection.retries } = context
    const resolved = await this.#withFiles(endpoint, parts)
    const request = outgoingOf(endpoint, resolved, this.#connection.servers)
    if (context.trace) request.headers = { ...context.trace, ...request.headers }
    const { grant, secrets } = await accessFor(auth, endpoint, this.#standIn ? { credential: '' } : context)
    const { schemas } = this.#connection.servers.ir
    const formOf = replyForms(endpoint, request, schemas)
    const expected = { ...expectReply(endpoint, request, parts.body, schemas), unwrap: query?.unwrap }
    const reading = {
      maxBytes,
      secrets,
      target: request.target,
      formOf,
      expected,
      onBody: context.unseen?.onUnredacted,
    }
    // A reply that will be withheld must not reach the disk either.
    const findSaver = (type: string | undefined) => (withholdsFile(endpoint, type) ? undefined : platform?.saveFile)
    let redirect: Redirect | undefined
    const onRedirect = ({ status, headers }: Redirect): void => {
      redirect = { status, headers: visibleHeaders(headers, secrets) }
    }
    const { onRequest } = context
    const onSend =
      onRequest &&
      shown &&
      reportingTo(
        onRequest,
        request,
        await this.#concealed(endpoint, shown).catch(() => withheld(request, shown.values)),
        secrets,
      )
    context.note?.({ path: secrets.redact(request.target.replace(/\?.*/s, '')) })
    const guard =
      guardRedirect &&
      ((next: Outgoing) =>
        guardRedirect(next, splitOnce(this.#connection.servers.locate('/', endpoint.server).target, '?')[0]))
    const pending = new PendingRequest(timeoutMs, context.signal)
    const exchange = (granted: Grant): Promise<Reply> =>
      withRetries(pending, {
        retries,
        repeatable: isRepeatable(endpoint, request.headers),
        send: () => sendFollowing(this.#connection.send, request, granted, pending, { onRedirect, onSend, guard }),
        read: (incoming) =>
          readReply(incoming, extend(reading, { saveFile: findSaver(incoming.headers['content-type']) })),
      })
    let fault: CallError | undefined
    try {
      const last = await withRenewal(grant, pending, exchange)
      const reply = afterRedirect(endpoint, last, redirect)
      context.onReply?.(reply)
      const note =
        reply.status === 404
          ? noteOnLostPath(this.#connection.servers.ir, endpoint, request.target)
          : noteOn(reply, endpoint, context.credential === undefined ? auth : undefined)
      const noted = note ? { ...reply, note } : reply
      if (pending.wasRetried) noted.wasRetried = true
      return hasFailed(reply, endpoint) ? withDoubt(endpoint, noted, pending) : noted
    } catch (error) {
      fault = faultOf(error, request.origin, secrets)
      const address =
        redirect && fault.code === 'CONNECTION_FAILED' && unfollowed(endpoint, redirect, 'It did not answer.')
      if (address) return address
      throw isReadOnly(endpoint) ? fault : withOutcome(fault, pending)
    } finally {
      pending.end()
      logRequest?.({
        id: endpoint.id,
        method: request.method,
        url: redactedUrl(request, secrets),
        status: pending.status,
        error: fault?.code,
        ms: Math.round(timeoutMs - pending.remainingMs),
      })
    }
  }

  /** The request as it would be sent, redacted. Nothing is sent, not even a login. */
  async preview(endpoint: Endpoint, parts: RequestParts, context: CallContext = {}): Promise<Preview> {
    const resolved = await this.#withFiles(endpoint, parts)
    const request = outgoingOf(endpoint, resolved, this.#connection.servers)
    const { placements, secrets } = (await this.#authenticatorFor(context)).outline(endpoint, context.credential)
    return previewOf(request, resolved.body, placements, secrets)
  }

  /** Whether the operator's own headers, query values or cookies fill this parameter. */
  async fills(endpoint: Endpoint, { name, location }: Param): Promise<boolean> {
    const { placements } = (await this.authenticator()).outline(endpoint)
    return placements.some(
      (one) => one.in === location && one.name === (location === 'header' ? name.toLowerCase() : name),
    )
  }

  /** Takes a rebuilt IR, and keeps the login and the connections. */
  update(ir: Ir): void {
    this.#connection.servers.update(ir)
    this.#standIn?.update(ir)
  }

  #authenticatorFor({ auth }: CallContext): Promise<Authenticator> {
    if (!auth || this.#standIn) return this.authenticator()
    // A caller's own values are text: none may name a variable of the server.
    const key = JSON.stringify(auth).replace(/\$\{(?=[A-Za-z_]\w*(?::-[^}\n]*)?\})/g, () => '$${')
    const { extraHeaders, api } = this.#options
    // What the owner's function gives for a call is for that call's API, unless it lists them.
    const options = { auth: { data: JSON.parse(key) }, extraHeaders, api: auth.apis ? api : undefined }
    return this.#callers(key, () => createAuthenticator(this.#connection, options))
  }

  async #concealed(endpoint: Endpoint, { parts, values }: ShownParts): Promise<Concealed> {
    const resolved = await this.#withFiles(endpoint, parts)
    return { request: outgoingOf(endpoint, resolved, this.#connection.servers), body: resolved.body, values }
  }

  async #withFiles(endpoint: Endpoint, parts: RequestParts): Promise<RequestParts> {
    if (endpoint.protocol || !holdsFileArgument(parts.body)) return parts
    const { schemas } = this.#connection.servers.ir
    return { ...parts, body: await withUploads(parts.body, endpoint, schemas, this.#options.platform?.openFile) }
  }
}

/**
 * Where a person must log in first and the client can send them there, that happens before the request's time starts.
 * Inside a workflow or a script it does not, since a client may answer by making the whole call again.
 */
async function accessFor(
  auth: Authenticator,
  endpoint: Endpoint,
  context: CallContext,
): Promise<ReturnType<Authenticator['accessTo']>> {
  const access = auth.accessTo(endpoint, context)
  const { elicit, within, signal } = context
  if (!elicit || within || !auth.account?.isPersonal) return access
  const failure = await Promise.resolve(access.grant).then(
    () => undefined,
    (error: CallError) => error,
  )
  const hasLoggedIn = failure?.code === 'LOGIN_REQUIRED' && (await auth.account.logInThrough(elicit, signal))
  return hasLoggedIn ? auth.accessTo(endpoint, context) : access
}

function noteOn(reply: Reply, endpoint: Endpoint, auth: Authenticator | undefined): string | undefined {
  if (isUnauthenticated(reply)) return auth?.remedyFor(endpoint)
  const rule = reply.fault === 'OPERATION_FAILED' && endpoint.rules?.success
  return rule ? `The condition ${rule.text} does not hold.` : undefined
}

/** A base URL replaces the document's whole, and its path is easily left out. */
function noteOnLostPath({ base_url }: Ir, endpoint: Endpoint, target: string): string | undefined {
  const path = base_url?.replace(/^(\w+:)?\/\/[^/]*|\/+$/g, '')
  const [start = ''] = endpoint.path.split('{')
  const isLost = path && !endpoint.server && target.startsWith(start) && !target.startsWith(path)
  return isLost ? `The document's server URL ends in ${path}, and the base URL in use does not.` : undefined
}

/** Sends a request once more where its reply says that the credentials have expired. */
async function withRenewal(
  grant: Grant | Promise<Grant>,
  pending: PendingRequest,
  exchange: (grant: Grant) => Promise<Reply>,
): Promise<Reply> {
  const first = grant instanceof Promise ? await pending.waitFor(grant) : grant
  const reply = await exchange(first)
  const isRefusal = ({ status, fault }: Reply): boolean => status >= 400 || fault === 'OPERATION_FAILED'
  const renewed =
    isRefusal(reply) && !pending.wasAccepted && first.renewAfter && (await pending.waitFor(first.renewAfter(reply)))
  if (!renewed) return reply
  // The backend turned the request away, so even a write is safe to send again.
  const second = await exchange(renewed)
  if (isRefusal(second)) await renewed.renewAfter?.(second)
  return second
}

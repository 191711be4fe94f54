import { CallError } from '@x-cli/ir'
import { isRecord, mapValues, own } from '@x-cli/util'
import { buildRequest, stringifyJson } from '@x-cli/wire'
import { PendingRequest } from '../core/pending-request.js'
import type { Secrets } from '../core/secrets.js'
import { addressOf, type Incoming, isWebUrl, type Outgoing, urlOf } from '../core/transport.js'
import { decodeValue, readBytes } from '../net/body.js'
import { type Connection, USER_AGENT } from '../net/connection.js'
import { faultOf } from '../net/faults.js'
import type { Grant } from '../net/placement.js'
import { sendFollowing } from '../net/redirects.js'
import { retryAfterMs, withRetries } from '../net/retry.js'
import { messageIn } from '../reply/envelope.js'
import { fieldHint } from '../reply/fields.js'
import { shorten } from '../reply/shrink.js'
import { type AuthRequest, REFRESH_TOKEN, type SessionRequest } from './config.js'

const MAX_ANSWER_BYTES = 4 * 1024 ** 2
const MAX_QUOTE_LENGTH = 200

/** The reply to one of the runtime's own requests. Its body and headers hold secrets; its sentences hold none. */
export interface Answer {
  status: number
  headers: Record<string, string>
  body: unknown
  /** `The login at URL answered 200`. */
  summary: string
  /** A sentence that quotes the backend's message, or nothing. */
  said: string
  /** A sentence that names the body's fields, or nothing. */
  fields: string
}

export interface Asker {
  connection: Connection
  secrets: Secrets
  grant: Grant
}

/** Throws unless the backend agrees. */
export async function ask(purpose: string, request: AuthRequest, asker: Asker): Promise<Answer> {
  const answer = await fetchAnswer(purpose, request, asker)
  if (answer.status >= 400) throw toRefusal(answer)
  return answer
}

export function toRefusal({ status, headers, summary, said }: Answer, more?: object): CallError {
  const waitMs = retryAfterMs(headers)
  const data = { status, ...(waitMs !== undefined && { retry_after_ms: Math.ceil(waitMs) }), ...more }
  return new CallError('AUTH_FAILED', `${summary}.${said}`, data)
}

/** Has a deadline of its own, since it serves every call that waits for it. Throws if no answer comes. */
export async function fetchAnswer(
  purpose: string,
  request: AuthRequest,
  { connection, secrets, grant }: Asker,
): Promise<Answer> {
  const outgoing = outgoingOf(request, connection)
  const subject = `${purpose} at ${secrets.redact(urlOf(outgoing).replace(/\?.*/, ''))}`
  const pending = new PendingRequest(connection.timeoutMs)
  const send = (): Promise<Incoming> =>
    sendFollowing(connection.send, outgoing, grantFor(request, grant, connection), pending)
  const noAnswer = (error: unknown): never => {
    const { message } = faultOf(error, outgoing.origin, secrets)
    throw new CallError('AUTH_FAILED', `${subject} got no answer. ${message}`)
  }
  const attempts = { retries: connection.retries, repeatable: request.method === 'GET', send, read }
  const { status, headers, body } = await withRetries(pending, attempts)
    .catch(noAnswer)
    .finally(() => pending.end())
  const summary = `${subject} answered ${status}`
  // A successful reply that is bare text may be the token itself.
  const message = status < 300 && typeof body === 'string' ? undefined : messageIn(body)
  const said = message ? ` It said: ${JSON.stringify(shorten(secrets.redactAll(message), MAX_QUOTE_LENGTH))}.` : ''
  return { status, headers, body, summary, said, fields: secrets.redact(fieldHint(body)) }
}

async function read(incoming: Incoming): Promise<Pick<Answer, 'status' | 'headers' | 'body'>> {
  const bytes = await readBytes(incoming.body, MAX_ANSWER_BYTES)
  // Logins are often mislabelled, so whatever parses as JSON is JSON.
  const charset = /;.*/.exec(incoming.headers['content-type'] ?? '')?.[0] ?? ''
  return { status: incoming.status, headers: incoming.headers, body: decodeValue(bytes, `application/json${charset}`) }
}

function outgoingOf({ url, isLink, method, headers, body }: AuthRequest, connection: Connection): Outgoing {
  const request_body = { required: false, content_type: headers['content-type'] ?? 'application/json' }
  const operation = { method, path: '/', params: [], request_body, accept: 'application/json, */*;q=0.5' }
  const built = buildRequest(operation, { headers: { 'user-agent': USER_AGENT, ...headers }, body })
  return { ...built, ...addressOf(locate(url, isLink, connection)) }
}

export function locate(url: string, isLink: boolean | undefined, { servers }: Connection): URL {
  if (isWebUrl(url)) return new URL(url)
  const { origin, target } = servers.locate(isLink ? '/' : url.replace(/^\/?/, '/'))
  return isLink ? new URL(url, origin + target) : new URL(origin + target)
}

/** An identity provider gets none of the backend's credentials, and the request's own headers stay as written. */
function grantFor({ headers }: AuthRequest, grant: Grant, { servers }: Connection): Grant {
  return {
    ...grant,
    placements: (request) =>
      servers.isBackend(request.origin)
        ? grant.placements(request).filter((placement) => placement.in !== 'header' || !own(headers, placement.name))
        : [],
  }
}

/** The request with the token filled in, or nothing where it needs one that is not there. */
export function withRefreshToken(request: SessionRequest, token: string | undefined): SessionRequest | undefined {
  if (token === undefined) return stringifyJson(request).includes(REFRESH_TOKEN) ? undefined : request
  const fill = (value: unknown): unknown => {
    if (typeof value === 'string') return value.replaceAll(REFRESH_TOKEN, () => token)
    if (Array.isArray(value)) return value.map(fill)
    return isRecord(value) ? mapValues(value, fill) : value
  }
  return { ...(fill(request) as SessionRequest), url: request.url.replaceAll(REFRESH_TOKEN, encodeURIComponent(token)) }
}

/** The text or number at a dotted path. The path `$` is the whole body. */
export function textAt(body: unknown, path: string): string | undefined {
  const steps = path
    .replace(/^\$(?=\.|$)/, '')
    .split(/[.[\]]/)
    .filter(Boolean)
  const value = steps.reduce((holder, step) => own(holder as Record<string, unknown>, step), body)
  return ['string', 'number', 'bigint'].includes(typeof value) ? String(value) : undefined
}

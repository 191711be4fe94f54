import { CallError } from '@x-cli/ir'
import type { PendingRequest } from '../core/pending-request.js'
import { addressOf, type Incoming, isWebUrl, type Outgoing, type Send, urlOf } from '../core/transport.js'
import { type Grant, type Placement, withCredentials, withoutQueryCredentials } from './placement.js'

const MAX_REDIRECTS = 10
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308])
/** Any other header may hold a credential, so only these go to another origin. */
const HARMLESS_HEADER = /^(accept|accept-language|range|user-agent)$/

/** `request` is still without the credentials that `placements` put in it. */
export type OnSend = (request: Outgoing, grant: Grant, placements: Placement[], reply: Promise<Incoming>) => void

/** Gives the request that a redirect leads to, or throws. `base` is the path of the API's server. */
export type GuardRedirect = (next: Outgoing, base: string) => Outgoing

/** Sends a request with its credentials, and follows its redirects. One that it is unsafe to follow is the reply. */
export async function sendFollowing(
  send: Send,
  first: Outgoing,
  grant: Grant,
  pending: PendingRequest,
  {
    onRedirect,
    onSend,
    guard,
  }: { onRedirect?: (first: Incoming) => void; onSend?: OnSend; guard?: (next: Outgoing) => Outgoing } = {},
): Promise<Incoming> {
  let request = first
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const placements = grant.placements(request)
    const sent = request.foreign ? withoutQueryCredentials(request, placements) : withCredentials(request, placements)
    const reply = send(sent, pending)
    onSend?.(request, grant, placements, reply)
    const incoming = await reply
    if (incoming.cookies.length > 0 && !request.foreign) grant.keepCookies?.(request, incoming.cookies)
    const next = REDIRECT_STATUSES.has(incoming.status) ? redirected(request, incoming) : undefined
    if (!next) return incoming
    if (hops === 0) onRedirect?.(incoming)
    pending.wasAccepted ||= next.method !== request.method
    incoming.body.destroy()
    request = guard?.(next) ?? next
  }
  throw new CallError('CONNECTION_FAILED', `The backend redirected more than ${MAX_REDIRECTS} times.`)
}

function redirected(request: Outgoing, { status, headers: { location } }: Incoming): Outgoing | undefined {
  const url = location === undefined ? undefined : locationOf(location, request)
  const method = methodAfter(status, request.method)
  if (!url || !method) return undefined
  const keepsBody = method === request.method && status !== 303
  const foreign = request.foreign || url.origin !== request.origin
  // A body may hold a password, and a write without its credentials would only fail.
  if (foreign && keepsBody && (request.body !== undefined || !isRead(method))) return undefined
  const kept = (name: string): boolean =>
    foreign ? HARMLESS_HEADER.test(name) : keepsBody || !name.startsWith('content-')
  const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => kept(name)))
  return { ...addressOf(url), method, headers, body: keepsBody ? request.body : undefined, foreign }
}

function locationOf(header: string, request: Outgoing): URL | undefined {
  // Servers send raw UTF-8 here, which arrives as one character for each byte.
  const location = header.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`)
  if (!URL.canParse(location, urlOf(request))) return undefined
  const url = new URL(location, urlOf(request))
  const losesTls = request.origin.startsWith('https:') && url.protocol !== 'https:'
  return isWebUrl(url.href) && !losesTls ? url : undefined
}

/** After a 301, other clients turn a write into a GET, whose success hides that nothing was written. */
function methodAfter(status: number, method: string): string | undefined {
  if (status >= 307 || isRead(method)) return method
  return status === 303 || (status === 302 && method === 'POST') ? 'GET' : undefined
}

const isRead = (method: string): boolean => method === 'GET' || method === 'HEAD'

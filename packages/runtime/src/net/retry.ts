import { type Endpoint, isIdempotent } from '@x-cli/ir'
import { isLostReply } from '@x-cli/wire'
import type { PendingRequest } from '../core/pending-request.js'
import type { Incoming } from '../core/transport.js'
import { isTransient } from './faults.js'
import { rateLimitWaitMs } from './rate-limit.js'

const FIRST_BACKOFF_MS = 100
/** A backend that asks for a longer wait gets none: the caller sees its reply and decides. */
const MAX_WAIT_MS = 10_000
export const TRANSIENT_STATUSES = new Set([408, 429, 502, 503, 504])

interface Attempts<Result> {
  retries: number
  /** Whether a request that the backend may have received can be sent again. */
  repeatable: boolean
  send(): Promise<Incoming>
  read(incoming: Incoming): Promise<Result>
}

export async function withRetries<Result>(pending: PendingRequest, attempts: Attempts<Result>): Promise<Result> {
  const { retries, repeatable, send, read } = attempts
  for (let attempt = 0; ; attempt++) {
    const canWait = (ms: number): boolean =>
      attempt < retries && !pending.wasAccepted && ms <= MAX_WAIT_MS && ms < pending.remainingMs
    let waitMs = Math.min(MAX_WAIT_MS, FIRST_BACKOFF_MS * 2 ** attempt * (1 + Math.random() / 2))
    pending.status = undefined
    pending.sent = false
    try {
      const incoming = await send()
      pending.status = incoming.status
      if (!repeatable || !TRANSIENT_STATUSES.has(incoming.status)) return await read(incoming)
      waitMs = Math.max(waitMs, retryAfterMs(incoming.headers) ?? 0)
      if (!canWait(waitMs)) return await read(incoming)
      incoming.body.destroy()
      pending.hasLostReply ||= isLostReply(incoming.status)
    } catch (error) {
      if (!isTransient(error) || (pending.sent && !repeatable) || !canWait(waitMs)) throw error
      pending.hasLostReply ||= pending.sent
    }
    pending.wasRetried = true
    await pending.pause(waitMs)
  }
}

export function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  const header = headers['retry-after'] ?? ''
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()
  return Number.isNaN(ms) ? rateLimitWaitMs(headers) : Math.max(ms, 0)
}

export const isIdempotencyKey = (name: string): boolean => name.toLowerCase() === 'idempotency-key'

/** An idempotency key makes a repeat safe only where the document says that the backend reads it. */
export function isRepeatable(endpoint: Endpoint, headers: object = {}): boolean {
  if (isIdempotent(endpoint)) return true
  return Object.keys(headers).some(isIdempotencyKey) && endpoint.params.some(({ name }) => isIdempotencyKey(name))
}

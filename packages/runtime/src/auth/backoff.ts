// A refused login is not tried again on every call, which would lock a real account.
import { CallError } from '@x-cli/ir'
import type { SessionState } from './state.js'

const FIRST_WAIT_MS = 30_000
const MAX_WAIT_MS = 15 * 60_000

type Refusal = NonNullable<SessionState['refusal']>

const statusOf = (error: unknown): number | undefined =>
  error instanceof CallError && typeof error.data?.status === 'number' ? error.data.status : undefined

/** Whether a failure says nothing of the credentials: no answer came, or the provider is busy or down. */
export function isPassing(error: unknown): boolean {
  const status = statusOf(error)
  return status === undefined || status === 408 || status === 429 || status >= 500
}

/** How long to leave the login alone after this failure, if at all. Each refusal in a row doubles the wait. */
export function refusalAfter(error: unknown, earlier: Refusal | undefined): Refusal | undefined {
  if (!(error instanceof CallError)) return undefined
  const asked = error.data?.retry_after_ms
  if (typeof asked !== 'number' && isPassing(error) && statusOf(error) !== 429) return undefined
  const count = (earlier?.count ?? 0) + 1
  const waitMs = typeof asked === 'number' ? asked : Math.min(FIRST_WAIT_MS * 2 ** (count - 1), MAX_WAIT_MS)
  return { message: error.message, data: { status: statusOf(error) }, until: Date.now() + waitMs, count }
}

export function standingRefusal(refusal: Refusal | undefined): CallError | undefined {
  const seconds = Math.ceil(((refusal?.until ?? 0) - Date.now()) / 1000)
  if (!refusal || seconds <= 0) return undefined
  const advice = `It is not tried again for ${seconds} s, so that the account is not locked, unless the credentials change.`
  return new CallError('AUTH_FAILED', `${refusal.message} ${advice}`, refusal.data)
}

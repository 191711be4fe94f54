import { pause } from '@x-cli/util'
import { countSpareCalls, rateLimitWaitMs } from '../../net/rate-limit.js'
import { retryAfterMs } from '../../net/retry.js'
import { createFailure } from './faults.js'
import type { Walk } from './types.js'

const MAX_WAIT_MS = 60_000
/** After a 429 that does not say how long to wait. */
const DEFAULT_WAIT_MS = 1000

/** The same walk, which waits while the backend's rate limit is spent. All waits together take at most `maxWaitMs`. */
export function keepToRateLimit(walk: Walk, signal: AbortSignal | undefined, maxWaitMs = MAX_WAIT_MS): Walk {
  let spareMs = maxWaitMs
  let resumeAt = 0
  /** The end of the last wait. Pages that wait together spend its time once. */
  let waitedUntil = 0

  const fetchPage: Walk['fetchPage'] = async (args, endpoint, read) => {
    const waitMs = Math.max(resumeAt - Date.now(), 0)
    spareMs -= Math.max(Math.min(waitMs, resumeAt - waitedUntil), 0)
    waitedUntil = resumeAt
    if (spareMs < 0) {
      const cause = `the backend's rate limit is spent for ${Math.ceil(waitMs / 1000)} s. Ask for larger pages`
      throw createFailure(walk, { cause }, read)
    }
    if (waitMs > 0) await pause(waitMs, signal)
    const reply = await walk.fetchPage(args, endpoint, read)
    const { status, headers, wasRetried } = reply
    const restMs = status === 429 ? (retryAfterMs(headers) ?? DEFAULT_WAIT_MS) : rateLimitWaitMs(headers)
    resumeAt = Math.max(resumeAt, Date.now() + (restMs ?? 0))
    return { ...reply, spareCalls: wasRetried ? 0 : countSpareCalls(headers) }
  }
  return { ...walk, fetchPage }
}

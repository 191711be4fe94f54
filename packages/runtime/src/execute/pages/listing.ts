// Joins the walk to the runtime: the resource model, the judge of replies and the backend's rate limit.

import { CallError, type Endpoint, findRole, type Ir, isReading, type Role, shortNameOf, type Tool } from '@x-cli/ir'
import { pause } from '@x-cli/util'
import type { Arguments, Outcome } from '../../core/types.js'
import { countSpareCalls, rateLimitWaitMs } from '../../net/rate-limit.js'
import { retryAfterMs } from '../../net/retry.js'
import { dataOf, ReplyError } from '../reply-error.js'
import { createFailure } from './faults.js'
import type { Fetched, Items, Walk } from './types.js'
import { walkPages } from './walk.js'

export interface Pager extends Pick<Walk, 'maxLength' | 'isEager' | 'writes'> {
  ir: Ir
  /** Calls the listing, or the operation that continues it. It throws once a limit on calls is reached. */
  fetchPage(args: Arguments, endpoint: Endpoint): Promise<Outcome>
  /** The longest that all waits for the backend's rate limit may take together. */
  maxWaitMs?: number
}

const MAX_WAIT_MS = 60_000
/** After a 429 that does not say how long to wait. */
const DEFAULT_WAIT_MS = 1000

export function walkListing(tool: Tool, first: Arguments, pager: Pager, signal?: AbortSignal): AsyncGenerator<Items> {
  const { ir, maxLength, isEager, writes } = pager
  const name = shortNameOf(ir, tool)
  const role = findRole(ir, tool)
  if (!role || !(role.endpoint.method === 'POST' || isReading(role)))
    throw new CallError('PAGING_FAILED', `Cannot give every item of ${name}: it is no listing.`, { read: 0 })
  const listing = { ...role, isRead: isReading(role), sequels: listSequels(ir, role) }
  let { maxWaitMs: spareMs = MAX_WAIT_MS } = pager
  let resumeAt = 0
  /** The end of the last wait. Pages that wait together spend its time once. */
  let waitedUntil = 0

  async function fetchPage(args: Arguments, endpoint: Endpoint, read: number): Promise<Fetched> {
    const waitMs = Math.max(resumeAt - Date.now(), 0)
    spareMs -= Math.max(Math.min(waitMs, resumeAt - waitedUntil), 0)
    waitedUntil = resumeAt
    if (spareMs < 0) {
      const cause = `the backend's rate limit is spent for ${Math.ceil(waitMs / 1000)} s. Ask for larger pages`
      throw createFailure({ name, listing }, { cause }, read)
    }
    if (waitMs > 0) await pause(waitMs, signal)
    const outcome = await pager.fetchPage(args, endpoint)
    const { status, headers, wasRetried } = outcome
    const restMs = status === 429 ? (retryAfterMs(headers) ?? DEFAULT_WAIT_MS) : rateLimitWaitMs(headers)
    resumeAt = Math.max(resumeAt, Date.now() + (restMs ?? 0))
    const spareCalls = wasRetried ? 0 : countSpareCalls(headers)
    return { ...outcome, error: findError(endpoint, outcome, read), spareCalls }
  }

  return walkPages({ listing, name, fetchPage, maxLength, isEager, writes }, first)
}

const listSequels = (ir: Ir, { endpoint: { api, path } }: Role): Endpoint[] =>
  Object.values(ir.endpoints).filter(
    (other) =>
      other.api === api &&
      other.effect === 'read' &&
      other.method === 'GET' &&
      other.path.startsWith(`${path.replace(/\/$/, '')}/`) &&
      other.path !== path,
  )

function findError(endpoint: Endpoint, outcome: Outcome, read: number): Error | undefined {
  try {
    dataOf(endpoint, outcome)
    return undefined
  } catch (error) {
    if (!(error instanceof ReplyError)) throw error
    const failed = error.result.envelope.error
    if (failed && read > 0) failed.message = `A page failed after ${read} items. ${failed.message}`
    return error
  }
}

// Joins the walk to the runtime: the resource model, the judge of replies and the backend's rate limit.

import { CallError, type Endpoint, findRole, type Ir, isReading, type Role, shortNameOf, type Tool } from '@x-cli/ir'
import { pause } from '@x-cli/util'
import type { Arguments, Outcome } from '../../core/types.js'
import { rateLimitWaitMs } from '../../net/rate-limit.js'
import { dataOf, ReplyError } from '../reply-error.js'
import { createFailure } from './faults.js'
import { type Fetched, type Items, type Walk, walkPages } from './walk.js'

export interface Pager extends Pick<Walk, 'maxLength' | 'writes'> {
  ir: Ir
  /** Calls the listing, or the operation that continues it. It throws once a limit on calls is reached. */
  fetchPage(args: Arguments, endpoint: Endpoint): Promise<Outcome>
  /** The longest that all waits for the backend's rate limit may take together. */
  maxWaitMs?: number
}

const MAX_WAIT_MS = 60_000

export function walkListing(tool: Tool, first: Arguments, pager: Pager, signal?: AbortSignal): AsyncGenerator<Items> {
  const { ir, maxLength, writes } = pager
  const name = shortNameOf(ir, tool)
  const role = findRole(ir, tool)
  if (!role || !(role.endpoint.method === 'POST' || isReading(role)))
    throw new CallError('PAGING_FAILED', `Cannot give every item of ${name}: it is no listing.`, { read: 0 })
  const listing = { ...role, isRead: isReading(role), sequels: listSequels(ir, role) }
  let { maxWaitMs: spareMs = MAX_WAIT_MS } = pager
  let resumeAt: number | undefined

  async function fetchPage(args: Arguments, endpoint: Endpoint, read: number): Promise<Fetched> {
    const waitMs = Math.max((resumeAt ?? 0) - Date.now(), 0)
    if (waitMs > spareMs) {
      const cause = `the backend's rate limit is spent for ${Math.ceil(waitMs / 1000)} s. Ask for larger pages`
      throw createFailure({ name, listing }, { cause }, read)
    }
    spareMs -= waitMs
    if (waitMs > 0) await pause(waitMs, signal)
    const outcome = await pager.fetchPage(args, endpoint)
    const error = findError(endpoint, outcome, resumeAt === undefined ? undefined : read)
    resumeAt = Date.now() + (rateLimitWaitMs(outcome.headers) ?? 0)
    return { ...outcome, error }
  }

  return walkPages({ listing, name, fetchPage, maxLength, writes }, first)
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

function findError(endpoint: Endpoint, outcome: Outcome, read: number | undefined): Error | undefined {
  try {
    dataOf(endpoint, outcome)
    return undefined
  } catch (error) {
    if (!(error instanceof ReplyError)) throw error
    const failed = error.result.envelope.error
    if (failed && read !== undefined) failed.message = `A page failed after ${read} items. ${failed.message}`
    return error
  }
}

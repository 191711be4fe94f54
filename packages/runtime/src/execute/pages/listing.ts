// Joins the walk to the runtime: the resource model and the judge of replies.

import { CallError, type Endpoint, findRole, type Ir, isReading, listSequels, shortNameOf, type Tool } from '@x-cli/ir'
import type { Arguments, Outcome } from '../../core/types.js'
import { dataOf, ReplyError } from '../reply-error.js'
import { noteItemsRead } from './faults.js'
import { keepToRateLimit } from './pace.js'
import type { Fetched, Items, Walk } from './types.js'
import { walkPages } from './walk.js'

export interface Pager extends Pick<Walk, 'maxLength' | 'isEager' | 'writes'> {
  ir: Ir
  /** Calls the listing, or the operation that continues it. It throws once a limit on calls is reached. */
  fetchPage(args: Arguments, endpoint: Endpoint): Promise<Outcome>
  /** The longest that all waits for the backend's rate limit may take together. */
  maxWaitMs?: number
}

export function walkListing(tool: Tool, first: Arguments, pager: Pager, signal?: AbortSignal): AsyncGenerator<Items> {
  const { ir, maxLength, isEager, writes, maxWaitMs } = pager
  const name = shortNameOf(ir, tool)
  const role = findRole(ir, tool)
  if (!role || !(role.endpoint.method === 'POST' || isReading(role)))
    throw new CallError('PAGING_FAILED', `Cannot give every item of ${name}: it is no listing.`, { read: 0 })
  const listing = { ...role, isRead: isReading(role), sequels: listSequels(ir, role) }

  async function fetchPage(args: Arguments, endpoint: Endpoint, read: number): Promise<Fetched> {
    const outcome = await pager.fetchPage(args, endpoint)
    return { ...outcome, error: findError(endpoint, outcome, read) }
  }

  return walkPages(keepToRateLimit({ listing, name, fetchPage, maxLength, isEager, writes }, signal, maxWaitMs), first)
}

function findError(endpoint: Endpoint, outcome: Outcome, read: number): Error | undefined {
  try {
    dataOf(endpoint, outcome)
    return undefined
  } catch (error) {
    if (!(error instanceof ReplyError)) throw error
    noteItemsRead(error.result.envelope.error, read)
    return error
  }
}

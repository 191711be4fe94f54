// The first page of a walk that wants every item, as large as the backend is seen to give it.

import { CallError, LINK_ARG, positionFields } from '@x-cli/ir'
import { givenValue, withValue } from '../../discovery/paging/arguments.js'
import { isUsualCap, MAX_SURELY_SHORT } from '../../discovery/paging/page.js'
import type { Args, Listing } from '../../discovery/paging/types.js'
import { countPagesLeft } from './ahead.js'
import { findFault } from './faults.js'
import type { Visit } from './types.js'

/** Larger pages save few calls, and risk the limits on a reply's size and time. */
const MAX_SIZE = 1000
/** GitHub, GitLab and Stripe take this, and their documents say so only in prose. */
const USUAL_MAX_SIZE = 100
/** Where the document names no largest size, finding one takes two calls, which fewer pages would not repay. */
const MIN_PAGES_LEFT = 8
const SIZE_ERRORS = ['INVALID_ARGUMENTS', 'NOT_ALLOWED', 'REPLY_TOO_LARGE', 'TIMEOUT']
/** No other size would help against these statuses. */
const FINAL_STATUSES = [401, 404, 429]

export async function visitLargestPage(
  listing: Listing,
  first: Args,
  visit: (args: Args) => Promise<Visit>,
): Promise<Visit> {
  const { size: field, offset_size } = listing.paging ?? {}
  const positions = positionFields(listing.paging)
  // A page's number means other items under another size.
  const isGiven = first[LINK_ARG] || [field, offset_size, ...positions].some((each) => givenValue(first, each) != null)
  if (!field || positions.length === 0 || isGiven) return visit(first)
  const usual = field.max ? undefined : await visit(first)
  const usualLength = usual?.items.length ?? field.start ?? 0
  let size = Math.min(field.max ?? USUAL_MAX_SIZE, MAX_SIZE)
  if (usual && (usual.reply.error || countPagesLeft(usual.page) < MIN_PAGES_LEFT)) return usual

  // A backend that caps a page may still count its pages by the size that was asked for, so the cap is asked for next.
  for (let tries = 0; tries < 2 && size > usualLength; tries++) {
    const large = await visit(withValue(first, field, size)).catch((error) => {
      if (!(error instanceof CallError && SIZE_ERRORS.includes(error.code))) throw error
    })
    if (large && FINAL_STATUSES.includes(large.reply.status)) return large
    if (!large || large.reply.error || findFault(listing, large.page, large.reply)) break
    const { length } = large.items
    const { next, total = 0, looksFull } = large.page
    if (length >= size || (usual ? length === usual.page.total : isUncapped(large, listing))) return large
    if (!looksFull || !(next?.isSure || total > length)) break
    size = length
  }
  return usual ?? visit(first)
}

/** Whether a page is shorter than was asked because the list is. A total may count only the page, so it is no proof. */
function isUncapped({ items: { length }, page }: Visit, { paging }: Listing): boolean {
  if (page.doubt || page.next?.isSure) return false
  if (length <= MAX_SURELY_SHORT || length < (paging?.size?.start ?? 0)) return true
  return !page.looksFull && !isUsualCap(length) && (page.total === length || !(paging?.page ?? paging?.offset))
}

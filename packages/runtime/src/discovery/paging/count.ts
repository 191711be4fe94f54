// Paging by a page's number or an item's position.

import { type PagingField, parseCount } from '@x-cli/ir'
import { extend } from '@x-cli/util'
import { fieldName, givenValue, withValue } from './arguments.js'
import { findLastLink } from './link.js'
import type { Onward, PageReply, Reading } from './types.js'

type Place = Pick<Reading, 'paging' | 'args' | 'facts'>

export const usesOffset = ({ paging: { page, offset, offset_size }, args }: Omit<Place, 'facts'>): boolean =>
  offset !== undefined && (!page || (givenValue(args, offset) ?? givenValue(args, offset_size)) != null)

/** This page's number, and the first page's. A reply to a call that named no page tells both. */
function pageNumbers({ paging: { page }, args, facts }: Place): { current?: number; first?: number } {
  const given = parseCount(givenValue(args, page))
  const echoed = given === undefined && (facts.pageNumber ?? 2) < 2 ? facts.pageNumber : undefined
  // Where pages count from 1, servers take 0 as 1, so a page 0 does not prove that they count from 0.
  const first = page?.start ?? echoed
  return { current: given === 0 && (first === 1 || facts.pageNumber === 1) ? 1 : (given ?? first), first }
}

export function itemsBefore(place: Place): number | undefined {
  const { paging, args, facts } = place
  if (givenValue(args, paging.cursor)) return undefined
  if (usesOffset(place)) {
    const given = parseCount(givenValue(args, paging.offset))
    // Where the first position is not known, the lower count never ends a listing early.
    const first = paging.offset?.start ?? (fieldName(paging.offset) === 'startindex' && facts.offset !== 0 ? 1 : 0)
    return given === undefined ? 0 : Math.max(0, given - first)
  }
  const { current, first } = pageNumbers(place)
  return !current || current === (first ?? paging.page?.usual_start) ? 0 : undefined
}

/** By the reply's count of pages, or by its link to the last, which is all that GitHub gives. */
export function countPagesAfter(place: Place, { headers }: PageReply): number | undefined {
  const { paging, facts } = place
  if (!paging.page || usesOffset(place)) return undefined
  const { first = paging.page.usual_start ?? 1, current = first } = pageNumbers(place)
  const linked = parseCount(findLastLink(headers.link)?.get(paging.page.keys.at(-1) ?? ''))
  const last = linked ?? (facts.pageCount && facts.pageCount - 1 + first)
  return last && last - current
}

/** Whether the total is reached. Nothing where there is none, or the rows read have disproved it. */
export function reachesTotal(reading: Reading): boolean | undefined {
  const { facts, length, before, earlier } = reading
  const total = facts.total ?? earlier?.total
  if (total === undefined || total < (before ?? 0) + length) return undefined
  return before === undefined ? endsAt(total, reading) : before + length === total
}

/** A server may give shorter pages than were asked for, so a short page is the last only if the sum comes out. */
function endsAt(total: number, reading: Reading): boolean {
  const { length, size, looksFull, paging } = reading
  if (!paging.page) return false
  const { current = 0, first = paging.page.usual_start ?? 1 } = pageNumbers(reading)
  const pagesBefore = current - first
  return (pagesBefore + 1) * length >= total || (!looksFull && pagesBefore * (size ?? 0) + length === total)
}

/** The next page or offset, unless the reply's counts show that this page is the last. */
export function countOn(reading: Reading, saysMore: boolean): Onward | undefined {
  const { facts, length, looksFull, earlier } = reading
  const isReached = reachesTotal(reading)
  const { hasPagesLeft, ...step } = usesOffset(reading) ? nextOffset(reading) : nextNumber(reading)
  // Apify filters a page after cutting it, so an empty page ends nothing while the reply says that there is more.
  if (length === 0 && (isReached || !(facts.more || hasPagesLeft))) return undefined
  const isPastTotal = !saysMore && (isReached ?? hasPagesLeft === false)
  // Counts that end on a full page may be a bound, as Elasticsearch's total is, or be of this page alone.
  if (isPastTotal && !looksFull && length !== earlier?.longest) return undefined
  const isSure = !isPastTotal && (saysMore || (hasPagesLeft ?? isReached === false))
  return extend(step, { by: 'number' as const, isSure, isPastTotal })
}

type Step = Pick<Onward, 'args' | 'offset' | 'mayRepeat'> & { hasPagesLeft?: boolean }

function nextOffset({ paging, args, facts, length, size, earlier }: Reading): Step {
  const offset = paging.offset as PagingField
  const echoed = (facts.offset ?? 2) < 2 ? facts.offset : undefined
  const current = Math.max(parseCount(givenValue(args, offset)) ?? echoed ?? 0, offset.start ?? 0)
  const next = current + (length || (earlier?.longest ?? size ?? 0))
  return { args: withValue(args, offset, next), offset: next }
}

function nextNumber(reading: Reading): Step {
  const { paging, facts, length, earlier } = reading
  const page = paging.page as PagingField
  const known = pageNumbers(reading)
  // A walk can tell a page that comes twice, so it need not trust a custom, which could skip a page.
  const custom = earlier ? undefined : page.usual_start
  const current = known.current ?? custom
  const pagesRead = current === undefined ? 1 : current + 1 - (known.first ?? (current === 0 ? 0 : (custom ?? 1)))
  // With the size in its arguments, the last page can be told from a full one.
  const pinsSize = !earlier && (facts.total ?? 0) > length && pagesRead === 1 && reading.size === undefined
  const args = pinsSize && paging.size ? withValue(reading.args, paging.size, length) : reading.args
  return {
    args: withValue(args, page, (current ?? 0) + 1),
    hasPagesLeft: facts.pageCount === undefined ? undefined : pagesRead < facts.pageCount,
    mayRepeat: current === undefined || (current === 0 && known.first === undefined && earlier !== undefined),
  }
}

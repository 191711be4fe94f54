// Paging by a page's number or an item's position.

import { type PagingField, parseCount } from '@x-cli/ir'
import { fieldName, givenValue, withValue } from './arguments.js'
import type { Onward, Reading } from './types.js'

const usesOffset = ({ paging: { page, offset }, args }: Reading): boolean =>
  offset !== undefined && (!page || givenValue(args, offset) != null)

/** This page's number, and the first page's. A reply to a call that named no page tells both. */
function pageNumbers({ paging: { page }, args, facts }: Reading): { current?: number; first?: number } {
  const given = parseCount(givenValue(args, page))
  const echoed = given === undefined && (facts.pageNumber ?? 2) < 2 ? facts.pageNumber : undefined
  // Where pages count from 1, servers take 0 as 1, so a page 0 does not prove that they count from 0.
  const first = page?.start ?? echoed
  return { current: given === 0 && (first === 1 || facts.pageNumber === 1) ? 1 : (given ?? first), first }
}

export function itemsBefore(reading: Reading): number | undefined {
  const { paging, args, facts } = reading
  if (givenValue(args, paging.cursor) != null) return undefined
  if (usesOffset(reading)) {
    const given = parseCount(givenValue(args, paging.offset))
    // Where the first position is not known, the lower count never ends a listing early.
    const first = paging.offset?.start ?? (fieldName(paging.offset) === 'startindex' && facts.offset !== 0 ? 1 : 0)
    return given === undefined ? 0 : Math.max(0, given - first)
  }
  const { current, first } = pageNumbers(reading)
  return !current || current === (first ?? paging.page?.usual_start) ? 0 : undefined
}

export function byCount(reading: Reading, before: number | undefined, saysMore: boolean): Onward | undefined {
  const { facts, length, looksFull } = reading
  const seen = before === undefined ? undefined : before + length
  // Some servers give the page's own length as the total.
  const total = (facts.total === length && looksFull) || (facts.total ?? 0) < (seen ?? length) ? undefined : facts.total
  if (!saysMore && total !== undefined && (seen === undefined ? endsAt(total, reading) : seen >= total))
    return undefined
  const step = usesOffset(reading) ? nextOffset(reading) : nextNumber(reading, saysMore, total !== undefined)
  return (
    step && {
      isCounted: true,
      isPastTotal: facts.total === length,
      ...step,
      isSure: saysMore || total !== undefined || step.isSure,
    }
  )
}

/** A server may give shorter pages than were asked for, so a short page is the last only if the sum comes out. */
function endsAt(total: number, reading: Reading): boolean {
  const { length, size, looksFull, paging } = reading
  const { current = 0, first = paging.page?.usual_start ?? 1 } = pageNumbers(reading)
  const pagesBefore = current - first
  return (pagesBefore + 1) * length >= total || (!looksFull && pagesBefore * (size ?? 0) + length === total)
}

type Step = Omit<Onward, 'isCounted'>

function nextOffset({ paging, args, facts, length }: Reading): Step {
  const offset = paging.offset as PagingField
  const echoed = (facts.offset ?? 2) < 2 ? facts.offset : undefined
  const current = Math.max(parseCount(givenValue(args, offset)) ?? echoed ?? 0, offset.start ?? 0)
  return { args: withValue(args, offset, current + length), offset: current + length, isSure: false }
}

function nextNumber(reading: Reading, saysMore: boolean, hasTotal: boolean): Step | undefined {
  const { paging, facts, length, earlier } = reading
  const page = paging.page as PagingField
  const known = pageNumbers(reading)
  // A walk can tell a page that comes twice, so it need not trust a custom, which could skip a page.
  const custom = earlier ? undefined : page.usual_start
  const current = known.current ?? custom
  const pagesRead = current === undefined ? 1 : current + 1 - (known.first ?? (current === 0 ? 0 : (custom ?? 1)))
  const isSure = facts.pageCount !== undefined && pagesRead < facts.pageCount
  if (facts.pageCount !== undefined && !isSure && !saysMore) return undefined
  // With the size in its arguments, the last page can be told from a full one.
  const pinsSize = !earlier && hasTotal && pagesRead === 1 && reading.size === undefined
  const args = pinsSize && paging.size ? withValue(reading.args, paging.size, length) : reading.args
  const mayRepeat = current === undefined || (current === 0 && known.first === undefined && earlier !== undefined)
  return { args: withValue(args, page, (current ?? 0) + 1), isSure, mayRepeat }
}

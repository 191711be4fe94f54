// One reply, read as a page: its items, and the way on, the evidence that it is the last, or a doubt.

import {
  type Endpoint,
  findPagingRule,
  findRole,
  type Ir,
  type PagingField,
  type PagingRule,
  parseCount,
} from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import { givenValue, withValue } from './arguments.js'
import { countOn, countPagesAfter, itemsBefore, reachesTotal, usesOffset } from './count.js'
import { readFacts } from './facts.js'
import { followLastId, followNext } from './follow.js'
import { findList, keysOf, listAt } from './items.js'
import type { Args, Earlier, Listing, Onward, Page, PageReply, Reading } from './types.js'

type Verdict = Pick<Page, 'next' | 'doubt'>

const END: Verdict = {}
/** Some servers link to a next number after every page, however far past the end. */
const MAX_EMPTY_PAGES = 2
/** No server cuts a page this short of its own accord. */
export const MAX_SURELY_SHORT = 4
const MAX_SIZE = 100_000

const isRound = (length: number): boolean => length >= 10 && length % 5 === 0
/** The lengths at which servers cut a list of their own accord. */
export const isUsualCap = (length: number): boolean =>
  length > 0 && (length % 50 === 0 || [10, 15, 20, 25, 30, 40, 60, 64, 128, 256, 512, 1024].includes(length))

export const readPage = (ir: Ir, endpoint: Endpoint, args: Args, reply: PageReply): Page =>
  readListingPage(findRole(ir, endpoint), args, reply)

/** Whether a single call should say that there is a next page. */
export const seemsToGoOn = ({ next, looksFull, isShort, list }: Page): boolean =>
  next !== undefined &&
  (next.isSure || (!next.isPastTotal && (looksFull || (!isShort && (list?.items.length ?? 0) > MAX_SURELY_SHORT))))

export function readListingPage(listing: Listing, args: Args, reply: PageReply, earlier?: Earlier): Page {
  const { endpoint, paging = {} } = listing
  const rule = findPagingRule(endpoint) || {}
  const keys = rule.items ? keysOf(rule.items, reply.body) : earlier?.keys
  let list = keys ? listAt(keys, reply.body) : findList(listing, reply.body)
  if (endpoint.rules?.paging === false)
    return { list, total: undefined, before: 0, isShort: true, mayBeCut: false, looksFull: false }
  const facts = readFacts(paging, rule, args, reply, list)
  // Google Analytics leaves out the rows of an empty report, and still lists its columns.
  if (list?.absent && facts.total === 0 && !isRound(list.items.length))
    list = { keys: list.absent.split('.'), items: [], rivals: [] }
  const items = list?.items ?? []
  const { length } = items
  const sizeField = (usesOffset({ paging, args }) && paging.offset_size) || paging.size
  const size = facts.pageSize ?? (parseCount(givenValue(args, sizeField)) || sizeField?.start)
  const looksFull = length === size || (isRound(length) && length < (size ?? Number.POSITIVE_INFINITY))
  const isShort = length < (earlier?.longest ?? (looksFull ? 0 : (size ?? 0)))
  const mayBeCut =
    !isShort && (length === size || (length === earlier?.longest && earlier.before !== 0) || isUsualCap(length))
  const before = earlier?.before ?? itemsBefore({ paging, args, facts })
  const reading = { listing, paging, rule, args, facts, items, length, before, size, looksFull, earlier }
  const { total, gap } = facts
  const pagesLeft = earlier && countPagesAfter(reading, reply)
  return { list, total, before, pagesLeft, isShort, mayBeCut, looksFull, gap, ...judgePage(reading) }
}

/** In order: what the reply says, then a position to probe, and last whether anything is left that could page. */
function judgePage(reading: Reading): Verdict {
  const { paging, args, facts, length, looksFull, earlier } = reading
  const canCount = (paging.page ?? paging.offset) !== undefined && (earlier?.way?.by ?? 'number') === 'number'
  // A flag or a link that was worked out from a total is as wrong as that total.
  const isMiscounted = canCount && looksFull && facts.total !== undefined && facts.total < length
  if (facts.more === false && !isMiscounted) return END

  const led = followNext(reading)
  if (led) {
    const isIdle = led.by === 'number' && !facts.more && (earlier?.empties ?? MAX_EMPTY_PAGES) >= MAX_EMPTY_PAGES
    return length === 0 && (isIdle || (reachesTotal(reading) && !facts.more)) ? END : { next: led }
  }
  const isEcho = facts.next != null && stringifyJson(facts.next) === stringifyJson(givenValue(args, paging.cursor))
  // The same token again ends a listing where it is only an echo, or comes with an empty page.
  const isStuck = isEcho && length > 0 && facts.nextName.startsWith('next')
  const saysMore = facts.more === true || isStuck || (facts.next != null && !isEcho)
  if (!saysMore) {
    const way = earlier?.way
    const hasNoToken = way?.by === 'token' || (way?.isLed && !looksFull && reachesTotal(reading) !== false)
    const isTotalAhead =
      canCount && length > 0 && reachesTotal(reading) === false && facts.next === null && !paging.cursor
    if ((facts.next !== undefined || hasNoToken) && !isMiscounted && !isTotalAhead) return END
  }
  if (canCount && !(paging.next && givenValue(args, paging.cursor))) return { next: countOn(reading, saysMore) }
  if (!saysMore && (length === 0 || (reachesTotal(reading) && !looksFull))) return END
  const byId = (saysMore || !paging.declares_next || earlier?.way?.by === 'id') && followLastId(reading, saysMore)
  if (byId) return { next: byId }
  return judgeWithoutPosition(reading, saysMore || (facts.pageCount ?? 0) > 1)
}

/** No position can be sent. The page is whole only if nothing suggests that it was cut. */
function judgeWithoutPosition(reading: Reading, saysMore: boolean): Verdict {
  const { paging, facts, length, size } = reading
  const isReached = reachesTotal(reading)
  const hasTokenField = paging.declares_next && (paging.cursor || !paging.unexplained)
  if (!saysMore && isReached !== false && hasTokenField) return END
  const isOpen = saysMore || isReached === false || (!isReached && size === undefined) || length === size
  const larger = isOpen ? enlarge(reading, saysMore) : undefined
  if (larger) return { next: larger }

  const cause = saysMore
    ? `the reply says that there is more${facts.next ? ` in ${facts.nextPath ?? 'Link'}` : ''}`
    : findSignOfCut(reading, isReached)
  return cause
    ? { doubt: { cause: `${cause}, and no way to the next page is known`, rule: suggestRule(reading) } }
    : END
}

/** The same page again with the next power of ten as its size. Only a walk does that. */
function enlarge(
  { listing, paging: { size: field }, args, length, size, earlier }: Reading,
  isSure: boolean,
): Onward | undefined {
  if (!field || !earlier || listing.isRead === false || length < (size ?? 0)) return undefined
  const larger = Math.min(field.max ?? MAX_SIZE, 10 ** Math.max(2, `${length}`.length))
  return larger > length ? { args: withValue(args, field, larger), by: 'size', isSure } : undefined
}

function findSignOfCut({ paging, facts, length, size, looksFull }: Reading, isReached?: boolean): string | undefined {
  // The walk compares a larger total with what it has read.
  if (isReached === false) return undefined
  const position = paging.cursor ?? paging.unexplained
  const { unexplained } = facts
  const mayLeadOn = (paging.cursor && unexplained?.value !== true) || (position && length > MAX_SURELY_SHORT)
  if (unexplained && (isUsualCap(length) || length === size || (mayLeadOn && !isReached)))
    return `nothing explains the reply's ${unexplained.path}`
  // A total that is the page's own length proves little, while an argument may yet give more.
  if (isReached && !paging.unexplained) return undefined
  const isCapped = isUsualCap(length) && !(paging.size?.max && length < (size ?? 0))
  const isCut = length === size || (paging.cursor ? looksFull : (position ?? paging.size) && isCapped)
  return isCut ? `a page of ${length} may not be all` : undefined
}

/** The likeliest rule, with a placeholder where nothing suggests a name. */
function suggestRule({ paging, facts }: Reading): PagingRule {
  const position: PagingField | undefined = paging.cursor ?? paging.unexplained
  const argument = position?.keys.join('.') ?? 'ARGUMENT'
  const token = facts.next ? facts.nextPath : facts.unexplained?.value === true ? undefined : facts.unexplained?.path
  if (!token && !paging.cursor && position?.type !== 'string') return { offset: argument }
  return { cursor: argument, next: token ?? 'FIELD' }
}

// What a reply says about its place among the pages.

import {
  foldKey,
  HEADER_PATH,
  PAGING_REPLY_NAMES as NAMES,
  type Paging,
  type PagingRule,
  parseCount,
  positionFields,
  singular,
  wordsOf,
} from '@x-cli/ir'
import { own, valueAt } from '@x-cli/util'
import { fieldName } from './arguments.js'
import { listFields, type ReplyField } from './fields.js'
import { keysOf, type List, lastItem } from './items.js'
import { isAddress, readLinkHeader } from './link.js'
import type { Args, PageReply } from './types.js'

export interface Facts {
  /** An address, a token or a number. `null` where the reply says that there is none. */
  next: unknown
  /** The folded name under which `next` was found, and its path. */
  nextName: string
  nextPath: string | undefined
  more: boolean | undefined
  total: number | undefined
  pageCount: number | undefined
  pageSize: number | undefined
  pageNumber: number | undefined
  offset: number | undefined
  /** The path of a field which says that items are left out. */
  gap: string | undefined
  /** A flag or a text beside the items that nothing explains. */
  unexplained: ReplyField | undefined
}

// These go by a part of a name. They make a walk go on or stop with an error, and never make it end.
const LEADS_ON = /next|cursor|continu|resum|scroll|bookmark|marker|pag.*(token|key|state)|下一?页|游标/
const LEADS_ELSEWHERE = /prev|before|first|^start|self|current|sync|delta|(count|size|ttl|expir.*)$/
const SAYS_MORE =
  /more|next|truncat|exceed|overflow|remain|capped|limited|limit(hit|reached)|clipped|^(is)?cut|更多|还有|截断/
const SAYS_END =
  /^(is|has|at)?(last|done|end(ed)?|eof|finished|final|completed?|exhausted|nomore)(page|of.*)?$|最后一页/
const SAYS_GAP =
  /unreachable|^(is)?(incomplete|partial)|timedout|^(failed|unavailable|missing|skipped)(location|region|zone|shard|source|node|partition)/
const EXPLAINED =
  /succe|^(is)?(ok|first|empty|cached?|live)|^(can|allow)|sort|order|paged|prev|abled?$|exhaustive|^(code|object|kind|type|status|state|result|query|q|name|title|self|href)$|msg|message|(request|trace|log)id|version|etag|url|link|context|schema/

const REMAINING = /^(items|records|results|rows)?remaining(count|items?(count)?|records|results|rows)?$|^剩余/
const COUNTS = /^(total|nb|num|number|count|found|hit|match|matched)$/
const OF_ITEMS = /^(of|all|overall|full|matching|available|result|item|record|row|entry|element|object|doc|document)$/

export function readFacts(
  paging: Paging,
  rule: PagingRule,
  args: Args,
  reply: PageReply,
  list: List | undefined,
): Facts {
  const length = list?.items.length ?? 0
  const fields = listFields(reply, list?.keys ?? [])
  const near = fields.filter(({ isNear }) => isNear)
  const numbers = near.filter(({ value }) => parseCount(value) !== undefined)
  const counts = (pattern: RegExp): number[] =>
    numbers.filter(({ name }) => pattern.test(name)).map(({ value }) => parseCount(value) as number)
  const count = (pattern: RegExp): number | undefined => counts(pattern)[0]
  const link = rule.next ? undefined : readLinkHeader(reply.headers.link, length)
  const token = rule.next ? { name: '', path: rule.next, value: readPath(rule.next, reply) } : findToken(paging, fields)
  const more = rule.more ? (parseFlag(readPath(rule.more, reply)) ?? false) : findMore(paging, fields)
  // Gitea's `total_count` may be of the page, beside a header with the true one.
  const totals = counts(NAMES.total)
  const total =
    rule.total === undefined
      ? (totals.find((each) => each !== length) ?? totals[0] ?? findOtherTotal(paging, numbers, list))
      : parseCount(rule.total && readPath(rule.total, reply))
  // A text is no token if it echoes an argument, as Jupyter's `path` does, or if no argument could take it.
  const mayMatter = ({ value }: ReplyField): boolean =>
    value === true || ((paging.cursor ?? paging.unexplained) !== undefined && !Object.values(args).includes(value))
  return {
    next:
      link !== undefined ? link : token && (token.value === -1 || token.value === '-1' ? null : token.value || null),
    nextName: token?.name ?? '',
    nextPath: token?.path,
    more: link && more === false ? undefined : more,
    total,
    // MyBatis-Plus gives 0 pages beside its rows where it does not count.
    pageCount: count(NAMES.pageCount) || undefined,
    pageSize: count(NAMES.pageSize) || undefined,
    pageNumber: count(NAMES.pageNumber),
    offset: count(NAMES.offset),
    gap: fields.find((field) => isGap(field, paging) && field.path !== rule.more)?.path,
    unexplained: rule.next || rule.more ? undefined : near.find((field) => isUnexplained(field) && mayMatter(field)),
  }
}

const parseFlag = (value: unknown): boolean | undefined =>
  typeof value !== 'object' && /^(true|false)$/i.test(String(value)) ? /^t/i.test(String(value)) : undefined

const readPath = (path: string, { headers, body }: PageReply): unknown =>
  HEADER_PATH.test(path)
    ? own(headers, path.replace(HEADER_PATH, '').toLowerCase())
    : valueAt(body, keysOf(path, body), lastItem)

const isText = (value: unknown): value is string =>
  typeof value === 'string' && value !== '' && parseCount(value) === undefined && parseFlag(value) === undefined

const isTime = (value: unknown): boolean => typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value)

function findToken(paging: Paging, all: ReplyField[]): ReplyField | undefined {
  const { cursor } = paging
  const fields = all.filter(({ name, value }) => parseFlag(value) === undefined && !name.startsWith('has'))
  const positions = positionFields(paging).map(fieldName)
  const sure = [
    ...fields.filter(({ path, name }) => path === paging.next || (cursor && name === `next${fieldName(cursor)}`)),
    ...fields.filter(({ name }) => NAMES.next.test(name)),
    ...fields.filter(({ name }) => NAMES.continuation.test(name) && (cursor || name !== 'after')),
  ]
  const likely = fields.filter(({ name, value, isNear }) => {
    if (cursor && NAMES.token.test(name)) return true
    if (!isNear || !value || Array.isArray(value) || (!cursor && isTime(value))) return false
    if (isAddress(value) && SAYS_MORE.test(name)) return true
    return (positions.includes(name) && isText(value)) || (LEADS_ON.test(name) && !LEADS_ELSEWHERE.test(name))
  })
  // Beside `next: null`, a cursor is only an echo, or the place at which to poll.
  const tokens = sure.length > 0 ? sure : likely
  return tokens.find(({ value }) => value) ?? tokens[0]
}

function findMore(paging: Paging, fields: ReplyField[]): boolean | undefined {
  const flags = fields.flatMap(({ name, path, value, isNear }) => {
    if (REMAINING.test(name) && parseCount(value) && isNear) return [true]
    const isSpelt = /^([01yn]|yes|no)$/i.test(String(value)) && (name.startsWith('is') || /more|^has/.test(name))
    const flag = isSpelt ? /^[1y]/i.test(String(value)) : parseFlag(value)
    if (flag === undefined) return []
    if (NAMES.more.test(name) || name === 'next') return [flag]
    if (NAMES.last.test(name)) return [!flag]
    if (!isNear || /prev/.test(name)) return []
    if (SAYS_END.test(name)) return flag ? [] : [true]
    return flag && (path === paging.more || SAYS_MORE.test(name)) ? [true] : []
  })
  return flags.includes(true) || flags[0]
}

/** A count such as `nbHits` or `order_count`. One that equals the page's length may count only the page. */
function findOtherTotal(paging: Paging, fields: ReplyField[], list: List | undefined): number | undefined {
  const noun = singular(foldKey(list?.keys.at(-1) ?? ''))
  const countsItems = ({ key, path }: ReplyField): boolean => {
    const words = wordsOf(key).map(singular)
    if (path === paging.total || /^总(条|记录|行)?数$/.test(key)) return true
    if (key === 'number' || (path.startsWith('header:') && key === 'count')) return false
    const others = words.filter((word) => !COUNTS.test(word))
    return others.length < words.length && others.every((word) => word === noun || OF_ITEMS.test(word))
  }
  return fields
    .filter(countsItems)
    .map(({ value }) => parseCount(value))
    .find((total) => total !== undefined && total !== list?.items.length)
}

function isGap({ name, path, value }: ReplyField, paging: Paging): boolean {
  if (path === '_shards.failed') return Boolean(value)
  const isSet = Array.isArray(value) ? value.length > 0 : value === true
  return isSet && (path === paging.gaps || SAYS_GAP.test(name))
}

const isUnexplained = ({ name, value }: ReplyField): boolean =>
  (value === true || (isText(value) && !/\s|^https?:[^?]*$/.test(value) && !isTime(value))) &&
  ![EXPLAINED, SAYS_END, LEADS_ELSEWHERE].some((pattern) => pattern.test(name))

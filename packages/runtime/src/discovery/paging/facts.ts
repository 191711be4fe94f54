// What a reply says about its place among the pages.

import { foldKey, HEADER_PATH, type Paging, type PagingRule, parseCount, positionFields, singular } from '@x-cli/ir'
import { own, valueAt } from '@x-cli/util'
import { fieldName } from './arguments.js'
import { listFields, type ReplyField } from './fields.js'
import { keysOf, type List, lastItem } from './items.js'
import { isAddress, readLinkHeader } from './link.js'
import type { Sign } from './signs.js'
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
  const counts = (sign: Sign): number[] =>
    numbers.filter(({ signs }) => signs[sign]).map(({ value }) => parseCount(value) as number)
  const count = (sign: Sign): number | undefined => parseCount(numbers.find(({ signs }) => signs[sign])?.value)
  const link = rule.next ? undefined : readLinkHeader(reply.headers.link, length)
  const token = rule.next ? { name: '', path: rule.next, value: readPath(rule.next, reply) } : findToken(paging, fields)
  const more = rule.more ? (parseFlag(readPath(rule.more, reply)) ?? false) : findMore(paging, fields)
  // Gitea's `total_count` may be of the page, beside a header with the true one.
  const totals = counts('total')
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
    pageCount: count('pageCount') || undefined,
    pageSize: count('pageSize') || undefined,
    pageNumber: count('pageNumber'),
    offset: count('offset'),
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
  const nextName = cursor && `next${fieldName(cursor)}`
  const sure = [
    ...fields.filter(({ path, name }) => path === paging.next || name === nextName),
    ...fields.filter(({ signs }) => signs.next),
    ...fields.filter(({ name, signs }) => signs.continuation && (cursor || name !== 'after')),
  ]
  const likely = fields.filter(({ name, signs, value, isNear }) => {
    if (cursor && signs.token) return true
    if (!isNear || !value || Array.isArray(value) || (!cursor && isTime(value))) return false
    if (isAddress(value) && signs.saysMore) return true
    return (positions.includes(name) && isText(value)) || (signs.leadsOn && !signs.leadsElsewhere)
  })
  // Beside `next: null`, a cursor is only an echo, or the place at which to poll.
  const tokens = sure.length > 0 ? sure : likely
  return tokens.find(({ value }) => value) ?? tokens[0]
}

function findMore(paging: Paging, fields: ReplyField[]): boolean | undefined {
  const flags = fields.map(({ name, signs, path, value, isNear }) => {
    if (signs.remaining && parseCount(value) && isNear) return true
    const isSpelt = /^is|more|^has/.test(name) && /^([01yn]|yes|no)$/i.test(String(value))
    const flag = isSpelt ? /^[1y]/i.test(String(value)) : parseFlag(value)
    if (flag === undefined) return undefined
    if (signs.more || name === 'next') return flag
    if (signs.last) return !flag
    if (!isNear || /prev/.test(name)) return undefined
    if (signs.saysEnd) return flag ? undefined : true
    return flag && (path === paging.more || signs.saysMore) ? true : undefined
  })
  return flags.includes(true) || flags.find((flag) => flag !== undefined)
}

/** A count such as `nbHits` or `order_count`. One that equals the page's length may count only the page. */
function findOtherTotal(paging: Paging, fields: ReplyField[], list: List | undefined): number | undefined {
  const isNoun = (word: string): boolean => word === singular(foldKey(list?.keys.at(-1) ?? ''))
  const countsItems = ({ key, path, counted }: ReplyField): boolean => {
    if (path === paging.total || /^总(条|记录|行)?数$/.test(key)) return true
    if (key === 'number' || (path.startsWith('header:') && key === 'count')) return false
    return counted?.every(isNoun) ?? false
  }
  return fields
    .filter(countsItems)
    .map(({ value }) => parseCount(value))
    .find((total) => total !== undefined && total !== list?.items.length)
}

function isGap({ signs, path, value }: ReplyField, paging: Paging): boolean {
  if (path === '_shards.failed') return Boolean(value)
  const isSet = Array.isArray(value) ? value.length > 0 : value === true
  return isSet && (path === paging.gaps || signs.saysGap)
}

const isUnexplained = ({ signs, value }: ReplyField): boolean =>
  (value === true || (isText(value) && !/\s|^https?:[^?]*$/.test(value) && !isTime(value))) &&
  !(signs.explained || signs.saysEnd || signs.leadsElsewhere)

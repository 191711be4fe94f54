// One reply, read as a page: its items, and the way to those that follow.

import { type Endpoint, findRole, type Ir, type PagingField, parseCount, positionFields } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { fieldName, givenValue, withoutValue, withValue } from './arguments.js'
import { byCount, itemsBefore } from './count.js'
import { factsOf, type PageReply } from './facts.js'
import { findList, keysOf, type List, listAt } from './items.js'
import { argsOfAddress, isAddress, nextInHeader } from './link.js'
import type { Args, Earlier, Onward, Page, Reading } from './types.js'

const isRound = (length: number): boolean => length >= 10 && length % 5 === 0

export function readPage(ir: Ir, endpoint: Endpoint, args: Args, reply: PageReply, earlier?: Earlier): Page {
  const { paging = {} } = findRole(ir, endpoint)
  const rule = endpoint.rules?.paging || {}
  const keys = rule.items ? keysOf(rule.items, reply.body) : earlier?.keys
  const list = keys ? listAt(keys, reply.body) : findList(endpoint, reply.body)
  if (endpoint.rules?.paging === false)
    return { list, total: undefined, before: 0, isFull: false, looksFull: false, next: undefined }
  const length = list?.items.length ?? 0
  const facts = factsOf(paging, rule, reply, length)
  const size = facts.pageSize ?? (parseCount(givenValue(args, paging.size)) || paging.size?.start)
  const looksFull = length === size || (isRound(length) && length < (size ?? Number.POSITIVE_INFINITY))
  const reading = { paging, rule, args, facts, length, size, looksFull, earlier }
  const before = earlier?.before ?? itemsBefore(reading)
  const next =
    facts.more === false && !nextInHeader(reply.headers.link)
      ? undefined
      : onward(endpoint, reading, reply, list, before)
  return { list, total: facts.total, before, isFull: length === size, looksFull, next }
}

function onward(
  endpoint: Endpoint,
  reading: Reading,
  { headers }: PageReply,
  list: List | undefined,
  before: number | undefined,
): Page['next'] {
  const { paging, rule, args, facts, length, earlier } = reading
  const linked = rule.next ? undefined : nextInHeader(headers.link)
  const next = linked === undefined ? facts.next : linked
  const led = isAddress(next)
    ? byAddress(next, endpoint, reading)
    : next
      ? byValue(next, reading)
      : byLastId(reading, list)
  if (led) return led.isCounted && length === 0 ? undefined : { ...led, isLed: true }
  const hasToken = givenValue(args, paging.cursor) != null
  const isEcho = next != null && stringifyJson(next) === stringifyJson(givenValue(args, paging.cursor))
  // The same token again ends a listing where it is only an echo, or comes with an empty page.
  const isStuck = isEcho && length > 0 && facts.nextName.startsWith('next')
  const saysMore = facts.more === true || isStuck || (next != null && !isEcho)
  if (!saysMore && (next !== undefined || earlier?.wasLed || hasToken)) return undefined
  if (!hasToken && (paging.page ?? paging.offset)) return length === 0 ? undefined : byCount(reading, before, saysMore)
  if (saysMore || (facts.pageCount ?? 0) > 1) return 'the reply says that there is more'
  const mayBeCut =
    reading.size === undefined ? reading.looksFull && (paging.size ?? paging.cursor) : length === reading.size
  return mayBeCut && facts.total === undefined && !paging.declares_next
    ? `a page of ${length} may not be all`
    : undefined
}

function byAddress(address: string, endpoint: Endpoint, { paging, args }: Reading): Onward | undefined {
  const next = argsOfAddress(address, endpoint, paging, args)
  if (!next) return undefined
  const moved = (field?: PagingField): boolean =>
    parseCount(givenValue(next, field)) !== undefined && givenValue(next, field) !== givenValue(args, field)
  return { args: next, isSure: true, isCounted: moved(paging.page) || moved(paging.offset) }
}

/** A token goes to the cursor. A number, or a token where there is no cursor, goes to the page or the offset. */
function byValue(value: unknown, { paging, args, facts }: Reading): Onward | undefined {
  const { cursor, page, offset } = paging
  const isNumber = parseCount(value) !== undefined
  const counted = /offset|start/.test(facts.nextName) ? offset : /page$|number/.test(facts.nextName) ? page : undefined
  const takesText = [page, offset].find((field) => field?.type === 'string')
  const field = (isNumber && counted) || cursor || (isNumber ? (page ?? offset) : takesText)
  const typed = field?.type === 'integer' ? (parseCount(value) ?? value) : value
  if (!field || stringifyJson(typed) === stringifyJson(givenValue(args, field))) return undefined
  const cleared = positionFields(paging).reduce(
    (rest, other) => (other === field ? rest : withoutValue(rest, other)),
    args,
  )
  return { args: withValue(cleared, field, typed), isSure: true, isCounted: field !== cursor && isNumber }
}

function byLastId({ paging: { cursor }, args, facts }: Reading, list: List | undefined): Onward | undefined {
  const last = list?.items.at(-1)
  if (!cursor || !fieldName(cursor).includes('after') || !facts.more || !isRecord(last) || last.id == null)
    return undefined
  return { args: withValue(args, cursor, last.id), isSure: true, isCounted: false }
}

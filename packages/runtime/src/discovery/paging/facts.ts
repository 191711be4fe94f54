// What a reply says about its place among the pages.

import { foldKey, HEADER_PATH, PAGING_REPLY_NAMES as NAMES, type Paging, type PagingRule, parseCount } from '@x-cli/ir'
import { ifPossible, isRecord, own, valueAt } from '@x-cli/util'
import { fieldName } from './arguments.js'
import { keysOf, lastItem } from './items.js'

export interface PageReply {
  headers: Record<string, string>
  body: unknown
}

export interface Facts {
  /** An address, a token or a number. `null` where the reply says that there is none. */
  next: unknown
  /** The name under which `next` was found. */
  nextName: string
  more: boolean | undefined
  total: number | undefined
  pageCount: number | undefined
  pageSize: number | undefined
  pageNumber: number | undefined
  offset: number | undefined
}

/** By folded name; where a name occurs twice, the outermost. */
type Values = Map<string, unknown>

const MAX_DEPTH = 3
const PAGING_HEADER = /total|pag|cursor|continuation|more|next/

export function factsOf({ cursor }: Paging, rule: PagingRule, reply: PageReply, length: number): Facts {
  const values = valuesOf(reply)
  const named = (pattern: RegExp): [string, unknown][] => [...values].filter(([name]) => pattern.test(name))
  const count = (pattern: RegExp): number | undefined =>
    named(pattern)
      .map(([, value]) => parseCount(value))
      .find((value) => value !== undefined)
  const flag = (pattern: RegExp): boolean | undefined =>
    named(pattern)
      .map(([, value]) => flagOf(value))
      .find((value) => value !== undefined)

  const ownNames = cursor ? [...values].filter(([name]) => name === `next${fieldName(cursor)}`) : []
  const sure = [...ownNames, ...named(NAMES.next), ...named(NAMES.continuation)].filter(
    ([name, value]) => typeof value !== 'boolean' && (cursor || name !== 'after'),
  )
  const nexts = sure.length > 0 || !cursor ? sure : named(NAMES.token)
  const [nextName, next] = rule.next
    ? ['', ruled(rule.next, reply) ?? null]
    : (nexts.find(([, value]) => value) ?? nexts[0] ?? ['', undefined])
  const isLast = flag(NAMES.last)
  const more =
    flag(NAMES.more) ??
    (flag(NAMES.incomplete) || undefined) ??
    flagOf(values.get('next')) ??
    (isLast === undefined ? undefined : !isLast)
  // A `count` that equals the page's length may count only the page.
  const plainCount = count(/^count$/)
  const total = count(NAMES.total) ?? (plainCount === length ? undefined : plainCount)
  return {
    next: next === undefined ? undefined : next || null,
    nextName,
    more: rule.more ? (flagOf(ruled(rule.more, reply)) ?? false) : more,
    total: rule.total === undefined ? total : rule.total ? parseCount(ruled(rule.total, reply)) : undefined,
    pageCount: count(NAMES.pageCount),
    pageSize: count(NAMES.pageSize) || undefined,
    pageNumber: count(NAMES.pageNumber),
    offset: count(NAMES.offset),
  }
}

const flagOf = (value: unknown): boolean | undefined =>
  typeof value !== 'object' && /^(true|false)$/i.test(String(value)) ? /^t/i.test(String(value)) : undefined

const ruled = (path: string, { headers, body }: PageReply): unknown =>
  HEADER_PATH.test(path)
    ? own(headers, path.replace(HEADER_PATH, '').toLowerCase())
    : valueAt(body, keysOf(path, body), lastItem)

function valuesOf({ headers, body }: PageReply): Values {
  const values: Values = new Map()
  const add = (key: string, value: unknown): void => {
    const name = foldKey(key)
    if (!values.has(name)) values.set(name, value)
  }
  const pagination = headers['x-pagination']
  let level = [body, ifPossible(() => pagination && JSON.parse(pagination))].filter(isRecord)
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    const fields = level.flatMap((record) => Object.entries(record))
    for (const [key, value] of fields) {
      for (const [name, fact] of factsIn(key, value)) add(name, fact)
    }
    level = fields.map(([, value]) => value).filter(isRecord)
  }
  for (const [name, value] of Object.entries(headers))
    if (PAGING_HEADER.test(name)) add(name.replace(/^(x-)?((pagination|wp)-)?/, ''), value)
  const range = /\/(\d+)$/.exec(headers['content-range'] ?? '')
  if (range) add('total', range[1])
  return values
}

function factsIn(key: string, value: unknown): [string, unknown][] {
  const addressOf = (link: Record<string, unknown>): unknown => link.href ?? link.url ?? link.uri ?? link.link
  if (Array.isArray(value)) {
    const links = /^_?links?$/i.test(key) ? value.filter(isRecord) : []
    return links.map((link) => [String(link.rel ?? link.relation), addressOf(link)])
  }
  if (!isRecord(value) || NAMES.continuation.test(foldKey(key))) return [[key, value]]
  const inner = key === 'total' ? value.value : /^next/i.test(key) ? addressOf(value) : undefined
  return inner === undefined ? [] : [[key, inner]]
}

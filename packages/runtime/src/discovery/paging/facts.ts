// What a reply says about its place among the pages.

import { HEADER_PATH } from '@x-cli/ir'
import { isRecord, own, valueAt } from '@x-cli/util'
import { countOf, fold, type Paging } from './arguments.js'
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

const DEEPEST_FACT = 3
const NEXT =
  /^(odata)?next(page)?(url|uri|link|href|cursor|token|marker|continuationtoken|offset|start|number|recordsurl)?$/
const NEXT_ALSO = /^(endcursor|lastevaluatedkey|(ms)?continuation(token)?|continue|after)$/
const TOKEN = /^(page|pagination|paging)?(cursor|marker|bookmark|scrollid)$|^(page|pagination|paging)token$/
const MORE = /^(has(more|next)(pages?|items|results|data)?|more(results|itemsincollection)?|istruncated)$/
const INCOMPLETE = /^(truncated|incompleteresults)$/
const LAST = /^(is)?last(page)?$/
const TOTAL =
  /^(total(count|results|entries|elements|items|size|records?|rows?|hits|num)?|odatacount|recordsfiltered|numfound)$/
const PAGE_COUNT = /^(totalpages?|pagecount|pages|lastpage|numpages)$/
const PAGE_SIZE = /^((items)?perpage|pagesize|limit|maxresults|pagelen)$/
const PAGE_NUMBER = /^((current)?page(number|index|num|no)?|current|number)$/
const OFFSET = /^(offset|skip|start(at|index)?)$/
const PAGING_HEADER = /total|pag|cursor|continuation|more|next/

/** The folded names under which replies give each fact. The mock fills in the same ones. */
export const PAGING_FACTS = {
  next: [NEXT, NEXT_ALSO, TOKEN],
  more: MORE,
  incomplete: INCOMPLETE,
  last: LAST,
  total: TOTAL,
  pageCount: PAGE_COUNT,
  pageSize: PAGE_SIZE,
  pageNumber: PAGE_NUMBER,
  offset: OFFSET,
}

export function factsOf({ rule, cursor }: Paging, reply: PageReply, length: number): Facts {
  const values = valuesOf(reply)
  const named = (pattern: RegExp): [string, unknown][] => [...values].filter(([name]) => pattern.test(name))
  const count = (pattern: RegExp): number | undefined =>
    named(pattern)
      .map(([, value]) => countOf(value))
      .find((value) => value !== undefined)
  const flag = (pattern: RegExp): boolean | undefined =>
    named(pattern)
      .map(([, value]) => flagOf(value))
      .find((value) => value !== undefined)

  const ownNames = cursor ? [...values].filter(([name]) => name === `next${cursor.name}`) : []
  const sure = [...ownNames, ...named(NEXT), ...named(NEXT_ALSO)].filter(
    ([name, value]) => typeof value !== 'boolean' && (cursor || name !== 'after'),
  )
  const nexts = sure.length > 0 || !cursor ? sure : named(TOKEN)
  const [nextName, next] = rule.next
    ? ['', ruled(rule.next, reply) ?? null]
    : (nexts.find(([, value]) => value) ?? nexts[0] ?? ['', undefined])
  const isLast = flag(LAST)
  const more =
    flag(MORE) ??
    (flag(INCOMPLETE) || undefined) ??
    flagOf(values.get('next')) ??
    (isLast === undefined ? undefined : !isLast)
  // A `count` that equals the page's length may count only the page.
  const plainCount = count(/^count$/)
  const total = count(TOTAL) ?? (plainCount === length ? undefined : plainCount)
  return {
    next: next === undefined ? undefined : next || null,
    nextName,
    more: rule.more ? (flagOf(ruled(rule.more, reply)) ?? false) : more,
    total: rule.total === undefined ? total : rule.total ? countOf(ruled(rule.total, reply)) : undefined,
    pageCount: count(PAGE_COUNT),
    pageSize: count(PAGE_SIZE) || undefined,
    pageNumber: count(PAGE_NUMBER),
    offset: count(OFFSET),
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
    const name = fold(key)
    if (!values.has(name)) values.set(name, value)
  }
  let level = [body, jsonIn(headers['x-pagination'])].filter(isRecord)
  for (let depth = 0; depth < DEEPEST_FACT; depth++) {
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
  if (!isRecord(value) || NEXT_ALSO.test(fold(key))) return [[key, value]]
  const inner = key === 'total' ? value.value : /^next/i.test(key) ? addressOf(value) : undefined
  return inner === undefined ? [] : [[key, inner]]
}

function jsonIn(text: string | undefined): unknown {
  try {
    return text && JSON.parse(text)
  } catch {
    return undefined
  }
}

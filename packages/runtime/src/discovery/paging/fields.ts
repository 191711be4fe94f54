// The values that lie beside a page's items, in its body and its headers.

import { foldKey, PAGING_REPLY_NAMES as NAMES } from '@x-cli/ir'
import { ifPossible, isRecord } from '@x-cli/util'
import type { PageReply } from './types.js'

export interface ReplyField {
  /** As a rule would name it. */
  path: string
  key: string
  /** The key, folded. */
  name: string
  value: unknown
  /** Whether it speaks of the list, and not of something else, as Elasticsearch's `_shards.total` does. */
  isNear: boolean
}

const MAX_DEPTH = 3
const ABOUT_THE_LIST = /meta|pag|link|cursor|info|^(next|result|response|header)|分页/i
const PAGING_HEADER = /total|pag(?!e-?speed)|cursor|continu|resum|scroll|bookmark|marker|more|next(?!js)|truncated/
/** A vendor's part of a name, as in `X-WP-Total`. The total of a quota keeps it, and so is no count of items. */
const HEADER_PREFIX = /^(.*pagination-|(?!.*(rate|limit|quota|time|cost|usage)).*-(?=total)|(x-)?)/

/** Those nearest to the list come first. */
export function listFields({ headers, body }: PageReply, listKeys: string[]): ReplyField[] {
  const found: (ReplyField & { rank: number })[] = []
  const visit = (record: unknown, keys: string[]): void => {
    if (!isRecord(record) || keys.length === MAX_DEPTH) return
    const parting = keys.findIndex((key, at) => key !== listKeys[at])
    const shared = parting < 0 ? keys.length : parting
    const isNear = keys.slice(shared).every((key) => ABOUT_THE_LIST.test(key))
    const rank = (isNear ? 0 : 100) - shared * 10 + keys.length
    for (const [outer, inner] of Object.entries(record)) {
      const path = [...keys, outer].join('.')
      if (path === listKeys.join('.')) continue
      const values = unwrap(outer, inner)
      for (const [key, value] of values) found.push({ path, key, name: foldKey(key), value, isNear, rank })
      if (values.length === 0) visit(inner, [...keys, outer])
    }
  }
  visit(body, [])
  const { 'x-pagination': json } = headers
  visit(json && ifPossible(() => JSON.parse(json)), [])
  const add = (header: string, key: string, value: unknown): number =>
    found.push({ path: `header:${header}`, key, name: foldKey(key), value, isNear: true, rank: 50 })
  for (const [header, value] of Object.entries(headers))
    if (PAGING_HEADER.test(header) && header !== 'x-pagination') add(header, header.replace(HEADER_PREFIX, ''), value)
  const range = /\/(\d+)$/.exec(headers['content-range'] ?? '')
  if (range) add('content-range', 'total', range[1])
  return found.sort((a, b) => a.rank - b.rank)
}

/** The values that a field stands for. An object that only groups other fields has none. */
function unwrap(key: string, value: unknown): [string, unknown][] {
  const readAddress = (link: Record<string, unknown>): unknown => link.href ?? link.url ?? link.uri ?? link.link
  if (Array.isArray(value) && /(^|_)links?$/i.test(key))
    return value.filter(isRecord).map((link) => [String(link.rel ?? link.relation), readAddress(link)])
  if (!isRecord(value) || NAMES.continuation.test(foldKey(key))) return [[key, value]]
  const inner = key === 'total' ? value.value : /^next/i.test(key) ? readAddress(value) : undefined
  return inner === undefined ? [] : [[key, inner]]
}

// The values that lie beside a page's items, in its body and its headers.

import { ifPossible, isRecord } from '@x-cli/util'
import { type FieldName, readName } from './signs.js'
import type { PageReply } from './types.js'

export interface ReplyField extends FieldName {
  /** As a rule would name it. */
  path: string
  key: string
  value: unknown
  /** Whether it speaks of the list, and not of something else, as Elasticsearch's `_shards.total` does. */
  isNear: boolean
}

const MAX_DEPTH = 3
/** After the fields that are near the list, and before the others. */
const HEADER_RANK = 50
const ABOUT_THE_LIST = /meta|pag|link|cursor|info|^(next|result|response|header)|分页/i
const PAGING_HEADER = /total|pag(?!e-?speed)|cursor|continu|resum|scroll|bookmark|marker|more|next(?!js)|truncated/
/** A vendor's part of a name, as in `X-WP-Total`. The total of a quota keeps it, and so is no count of items. */
const HEADER_PREFIX = /^(.*pagination-|(?!.*(rate|limit|quota|time|cost|usage)).*-(?=total)|(x-)?)/

/** Those nearest to the list come first. */
export function listFields({ headers, body }: PageReply, listKeys: string[]): ReplyField[] {
  const found: (ReplyField & { rank: number })[] = []
  const add = (path: string, key: string, value: unknown, isNear = true, rank = HEADER_RANK): void => {
    const { name, signs, counted } = readName(key)
    found.push({ path, key, name, signs, counted, value, isNear, rank })
  }
  const listPath = listKeys.join('.')
  const visit = (record: unknown, keys: string[]): void => {
    if (!isRecord(record) || keys.length === MAX_DEPTH) return
    const parting = keys.findIndex((key, at) => key !== listKeys[at])
    const shared = parting < 0 ? keys.length : parting
    const isNear = keys.slice(shared).every((key) => ABOUT_THE_LIST.test(key))
    const rank = (isNear ? 0 : 100) - shared * 10 + keys.length
    const prefix = keys.length > 0 ? `${keys.join('.')}.` : ''
    for (const outer of Object.keys(record)) {
      const path = prefix + outer
      if (path === listPath) continue
      const inner = record[outer]
      const values = unwrap(outer, inner)
      for (const [key, value] of values) add(path, key, value, isNear, rank)
      if (values.length === 0) visit(inner, [...keys, outer])
    }
  }
  visit(body, [])
  const { 'x-pagination': json } = headers
  visit(json && ifPossible(() => JSON.parse(json)), [])
  for (const header of Object.keys(headers))
    if (PAGING_HEADER.test(header) && header !== 'x-pagination')
      add(`header:${header}`, header.replace(HEADER_PREFIX, ''), headers[header])
  const range = /\/(\d+)$/.exec(headers['content-range'] ?? '')
  if (range) add('header:content-range', 'total', range[1])
  return found.sort((a, b) => a.rank - b.rank)
}

/** The values that a field stands for. An object that only groups other fields has none. */
function unwrap(key: string, value: unknown): [string, unknown][] {
  const readAddress = (link: Record<string, unknown>): unknown => link.href ?? link.url ?? link.uri ?? link.link
  if (Array.isArray(value) && /(^|_)links?$/i.test(key))
    return value.filter(isRecord).map((link) => [String(link.rel ?? link.relation), readAddress(link)])
  if (!isRecord(value) || readName(key).signs.continuation) return [[key, value]]
  const inner = key === 'total' ? value.value : /^next/i.test(key) ? readAddress(value) : undefined
  return inner === undefined ? [] : [[key, inner]]
}

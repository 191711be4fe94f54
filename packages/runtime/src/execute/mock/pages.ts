// One page of a list, and what a reply says about the others.

import {
  BODY_ARG,
  CallError,
  foldKey,
  PAGING_REPLY_NAMES as NAMES,
  type Paging,
  type PagingField,
  parseCount,
  type Role,
} from '@x-cli/ir'
import { isRecord, own, valueAt, withValueAt } from '@x-cli/util'
import { fieldName, givenValue } from '../../discovery/paging/arguments.js'
import type { Fields } from './memory.js'
import type { Call } from './request.js'

const USUAL_PAGE_SIZE = 20
const PAGING_NAME = /total|count|more|next|page/
const MAX_DEPTH = 3

export interface Page {
  items: unknown[]
  total: number
  offset: number
  size: number
  /** As the API counts. */
  number: number
  /** Undefined on the last page. */
  next: { token: string; url: string | undefined } | undefined
}

export function pageOf(call: Call, all: unknown[], maxItems = Infinity): Page {
  const { paging = {} } = call.role
  const { cursor, page, offset: skip } = paging
  const asked = (field: PagingField | undefined): number | undefined => parseCount(givenValue(call.args, field))
  const isPaged = cursor ?? page ?? skip
  const size = Math.min(asked(paging.size) || paging.size?.start || (isPaged ? USUAL_PAGE_SIZE : Infinity), maxItems)
  const firstPage = page ? (page.start ?? page.usual_start ?? 1) : 1
  const token = givenValue(call.args, cursor)
  const byNumber =
    asked(skip) === undefined
      ? Math.max((asked(page) ?? 0) - firstPage, 0) * size || 0
      : (asked(skip) ?? 0) - (skip?.start ?? 0)
  const offset = token ? offsetOfToken(`${token}`, all, cursor) : Math.max(byNumber, 0)
  const end = offset + size
  const number = firstPage + Math.floor(offset / size)
  const next = isPaged && end < all.length ? nextOf(paging, call, end, number + 1) : undefined
  return {
    items: all.slice(offset, end),
    total: all.length,
    offset,
    size: Number.isFinite(size) ? size : all.length,
    number,
    next,
  }
}

/** A token is a position, or the id of the last item seen. Its zeros keep a position from reading as an id. */
const tokenAt = (offset: number, { type }: PagingField): string => (type === 'integer' ? `${offset}` : `00${offset}`)

function offsetOfToken(token: string, all: unknown[], cursor: PagingField | undefined): number {
  if (/^00\d{1,9}$/.test(token) || cursor?.type === 'integer') return parseCount(token) ?? 0
  const seen = all.findIndex((item) => isRecord(item) && `${item.id}` === token)
  if (seen < 0)
    throw new CallError('INVALID_ARGUMENTS', `No page of this list gave the cursor ${JSON.stringify(token)}.`)
  return seen + 1
}

function nextOf(
  { cursor, page, offset }: Paging,
  { role, args, url }: Call,
  end: number,
  number: number,
): Page['next'] {
  const position = [page, offset].find((field) => givenValue(args, field) !== undefined) ?? cursor ?? page ?? offset
  const token =
    position === cursor && cursor ? tokenAt(end, cursor) : `${position === page ? number : end + (offset?.start ?? 0)}`
  const [arg, ...inner] = position?.keys ?? []
  const param = role.endpoint.params.find((each) => each.arg === arg && each.location === 'query')
  if (!param || arg === BODY_ARG || (inner.length > 0 && param.style !== 'deepObject')) return { token, url: undefined }
  const next = new URL(url)
  next.searchParams.set(param.name + inner.map((key) => `[${key}]`).join(''), token)
  return { token, url: next.href }
}

export function pageHeaders({ total, next }: Page, declared: string[] = []): Record<string, string> {
  const facts = declared.flatMap((name) => {
    if (/next/.test(name)) return next ? [[name, next.token]] : []
    return /^(x-)?total(-count)?$/.test(name) ? [[name, `${total}`]] : []
  })
  return {
    'x-total-count': `${total}`,
    ...Object.fromEntries(facts),
    ...(next?.url && { link: `<${next.url}>; rel="next"` }),
  }
}

/**
 * The body with its totals, its flags and its way on made true. `sample` has every field that the schema declares,
 * which an example may lack.
 */
export function withPageFacts({ endpoint, paging }: Role, page: Page, body: unknown, sample: unknown): unknown {
  const [cursor, rule] = [paging?.cursor, endpoint.rules?.paging || {}]
  const factAt = (name: string, old: unknown): unknown => {
    const { next, total, size } = page
    const isFlag = typeof old === 'boolean'
    if (isFlag && NAMES.incomplete.test(name)) return false
    if (isFlag && (NAMES.more.test(name) || name === 'next')) return next !== undefined
    if (isFlag)
      return NAMES.last.test(name) ? !next : name === 'first' ? page.offset === 0 : name === 'empty' ? total === 0 : old
    if (
      [NAMES.next, NAMES.continuation, NAMES.token].some((pattern) => pattern.test(name)) ||
      name === `next${fieldName(cursor)}`
    ) {
      const isAddress =
        /(url|uri|link|href)$/.test(name) ||
        /[/?]/.test(`${old}`) ||
        (name === 'next' && typeof old === 'string' && !cursor)
      return next && (isAddress ? next.url : next.token)
    }
    if (/^(prev(ious)?|first|last)(url|link|cursor)?$/.test(name)) return undefined
    if (NAMES.total.test(name) || name === 'count') return total
    if (NAMES.pageCount.test(name)) return Math.ceil(total / (size || 1))
    if (NAMES.pageSize.test(name) || name === 'size') return size
    if (NAMES.pageNumber.test(name)) return page.number
    return NAMES.offset.test(name) ? page.offset : name === 'numberofelements' ? page.items.length : old
  }
  const walk = (value: unknown, full: unknown, depth: number): unknown => {
    const fields: Fields = { ...(isRecord(value) && value) }
    for (const [key, old] of Object.entries({ ...(isRecord(full) && full), ...fields })) {
      const shown = old ?? valueAt(full, [key])
      const isLink = isRecord(shown) && 'href' in shown && /^next$/i.test(key)
      const isGroup = isRecord(shown) && !isLink && depth < MAX_DEPTH
      if (isLink) fields[key] = page.next?.url ? { href: page.next.url } : undefined
      else if (key === 'ids' && Array.isArray(shown)) fields[key] = page.items.map((item) => valueAt(item, ['id']))
      else if (isGroup && (key in fields || /pag|link|meta|cursor/i.test(key)))
        fields[key] = walk(own(fields, key), valueAt(full, [key]), depth + 1)
      else if (typeof shown !== 'object' || shown === null) {
        const fact = factAt(foldKey(key), shown)
        if (fact !== shown || (!(key in fields) && PAGING_NAME.test(foldKey(key)))) fields[key] = fact ?? null
      }
    }
    return fields
  }
  const ruled = [
    [rule.total, page.total],
    [rule.more, page.next !== undefined],
    [rule.next, page.next?.token ?? null],
  ] as const
  return ruled.reduce(
    (value, [path, fact]) => (path && !/^header:|\*/i.test(path) ? withValueAt(value, path.split('.'), fact) : value),
    isRecord(body) ? walk(body, sample, 0) : body,
  )
}

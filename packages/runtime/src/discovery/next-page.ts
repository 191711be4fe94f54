import type { Endpoint, Ir } from '@x-cli/ir'
import { foldName } from '@x-cli/ir'
import { isRecord, own } from '@x-cli/util'
import type { Call } from './known-args.js'
import { type Paging, type PagingField, pagingOf } from './paging.js'

type Args = Record<string, unknown>

/** What a reply says beside its items. */
interface Facts {
  /** By folded name; where a name occurs twice, the outermost. */
  values: Map<string, unknown>
  /** Its longest list. */
  items: unknown[] | undefined
}

const DEEPEST_FACT = 3
const NEXT_URLS = ['next', 'nexturl', 'nextlink', 'nextpageurl', 'nextpage', '@odatanextlink', 'nextpageuri']
const NEXT_CURSORS = `nextcursor nextpagetoken nexttoken nextpagecursor nextmarker nextcontinuationtoken endcursor
  continuationtoken continue after`.split(/\s+/)
const HAS_MORE = ['hasmore', 'hasnext', 'hasnextpage', 'more', 'istruncated']
const IS_LAST = ['last', 'islast', 'islastpage']
const PAGE_COUNTS = ['totalpages', 'totalpage', 'pagecount', 'pages', 'lastpage']
const TOTALS = ['total', 'totalcount', 'totalresults', 'totalentries', 'totalelements', 'totalitems', 'totalsize']
const PAGE_SIZES = ['perpage', 'pagesize', 'limit']
const PAGE_NUMBERS = ['page', 'currentpage', 'pagenumber', 'pageindex', 'pagenum', 'pageno', 'current']

/** The arguments that fetch the page after this one, if the call shows that there is one. */
export function nextPageArgs(ir: Ir, endpoint: Endpoint, call: Call): Args | undefined {
  const { link } = call.headers
  if (link && /\brel="?[^",;]*\b(next|prev|first|last)\b/i.test(link)) {
    const next = /<([^<>]*)>[^<]*?\brel="?[^",;]*\bnext\b/i.exec(link)?.[1]
    return next === undefined ? undefined : argsOfUrl(next, endpoint, call.args)
  }
  const paging = pagingOf(ir, endpoint)
  if (!paging) return undefined
  const facts = factsOf(call.body)
  if (!facts.items || pick(facts, HAS_MORE) === false || pick(facts, IS_LAST) === true) return undefined
  const url = pick(facts, NEXT_URLS)
  if (typeof url === 'string' && url.includes('?')) return argsOfUrl(url, endpoint, call.args)
  const holder = paging.holder === undefined ? call.args : own(call.args, paging.holder)
  const given = isRecord(holder) ? holder : {}
  const step =
    nextCursor(paging, given, facts, call) ?? (url === null ? undefined : nextByCount(paging, given, facts, call))
  if (!step) return undefined
  return { ...call.args, ...(paging.holder === undefined ? step : { [paging.holder]: { ...given, ...step } }) }
}

/** Only the address's query is used, so a reply cannot send the caller anywhere else. */
function argsOfUrl(url: string, { params }: Endpoint, args: Args): Args | undefined {
  const query = new URLSearchParams(/\?([^#]*)/.exec(url)?.[1])
  const changes = params.flatMap(({ location, name, arg, schema }) => {
    const text = location === 'query' ? query.get(name) : null
    const isScalar = schema.type !== 'array' && schema.type !== 'object' && typeof own(args, arg) !== 'object'
    if (!text || !isScalar || text === String(own(args, arg))) return []
    return [[arg, schema.type !== 'string' && /^(\d{1,15}|true|false)$/.test(text) ? JSON.parse(text) : text]]
  })
  return changes.length > 0 ? { ...args, ...Object.fromEntries(changes) } : undefined
}

function factsOf(body: unknown): Facts {
  const facts: Facts = { values: new Map(), items: Array.isArray(body) ? body : undefined }
  let level = isRecord(body) ? [body] : []
  for (let depth = 0; depth < DEEPEST_FACT; depth++) {
    const fields = level.flatMap((record) => Object.entries(record))
    for (const [key, field] of fields) {
      const value = isRecord(field) ? (field.href ?? field) : field
      const name = foldName(key)
      if (Array.isArray(value)) facts.items = value.length >= (facts.items?.length ?? 0) ? value : facts.items
      else if (!isRecord(value) && !facts.values.has(name)) facts.values.set(name, value)
    }
    level = fields.map(([, value]) => value).filter(isRecord)
  }
  return facts
}

const pick = ({ values }: Facts, names: string[]): unknown => values.get(names.find((name) => values.has(name)) ?? '')

function countOf(value: unknown): number | undefined {
  const count = typeof value === 'string' && value !== '' ? Number(value) : value
  return Number.isSafeInteger(count) ? (count as number) : undefined
}

function nextCursor({ cursor }: Paging, given: Args, facts: Facts, { headers }: Call): Args | undefined {
  if (!cursor) return undefined
  const last = facts.items?.at(-1)
  const lastId = pick(facts, HAS_MORE) === true && /after/i.test(cursor.name) && isRecord(last) ? last.id : undefined
  const value = pick(facts, [...NEXT_CURSORS, 'next', foldName(cursor.name)]) ?? headers['x-next-cursor'] ?? lastId
  const isNew = value && typeof value !== 'boolean' && value !== own(given, cursor.name)
  return isNew ? { [cursor.name]: value } : undefined
}

function nextByCount({ page, offset, size }: Paging, given: Args, facts: Facts, { headers }: Call): Args | undefined {
  const length = facts.items?.length ?? 0
  if (length === 0) return undefined
  const asked = (field?: PagingField): number | undefined => field && countOf(own(given, field.name))
  // A `count` that equals the page's length may count only the page.
  const count = countOf(facts.values.get('count'))
  const total = countOf(pick(facts, TOTALS) ?? headers['x-total-count']) ?? (count === length ? undefined : count)
  const pageSize = countOf(pick(facts, PAGE_SIZES)) ?? asked(size) ?? size?.start
  const goesOn = (seen: number): boolean =>
    pick(facts, HAS_MORE) === true || (total === undefined ? length === pageSize : seen < total)
  if (offset && (!page || asked(offset) !== undefined)) {
    const seen = (asked(offset) ?? 0) + length
    return goesOn(seen) ? { [offset.name]: seen } : undefined
  }
  const current = page && (asked(page) ?? countOf(pick(facts, PAGE_NUMBERS)) ?? page.start)
  if (!page || current === undefined) return undefined
  const pagesSeen = current + (page.start === 0 || current === 0 ? 1 : 0)
  const pageCount = countOf(pick(facts, PAGE_COUNTS))
  const before = (pagesSeen - 1) * Math.max(pageSize ?? 0, length)
  return (pageCount === undefined ? goesOn(before + length) : pagesSeen < pageCount)
    ? { [page.name]: current + 1 }
    : undefined
}

// Every item of a listing, or a failure. It never stops short in silence, and never goes round.

import {
  CallError,
  type Endpoint,
  findRole,
  type Ir,
  isReading,
  LINK_ARG,
  positionFields,
  type Role,
  shortNameOf,
  type Tool,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Arguments, Outcome } from '../../core/types.js'
import { holdsNoItems } from '../../discovery/paging/items.js'
import { readPage } from '../../discovery/paging/page.js'
import type { Earlier, Onward, Page } from '../../discovery/paging/types.js'
import { messageIn } from '../../reply/envelope.js'
import { dataOf, ReplyError } from '../reply-error.js'
import { fingerprint, Seen } from './seen.js'

export interface Walker {
  ir: Ir
  /** Calls the listing. It throws once a limit on calls is reached. */
  fetchPage(args: Arguments): Promise<Outcome>
  /** The most characters of all items together, as JSON. */
  maxLength: number
  /** How many writes the caller has made, which may shift the pages that are still to come. */
  writes?(): number
}

/** What servers answer to a page past the end. */
const PAST_THE_END = [400, 404, 416, 422]
const CHANGED = 'the list changed while it was read, so items would be skipped. Read it all first, then change it'

/** Gives the items page by page. */
export async function* walkPages(
  tool: Tool,
  first: Arguments,
  walker: Walker,
): AsyncGenerator<{ items: unknown[]; keys: string[] }> {
  const { ir, fetchPage, writes } = walker
  const seen = new Seen()
  const failure = (cause: string): CallError =>
    new CallError('PAGING_FAILED', `Cannot give every item of ${shortNameOf(ir, tool)}: ${cause}.`, {
      read: seen.count,
    })
  const role = findRole(ir, tool)
  if (!role || !(role.endpoint.method === 'POST' || isReading(role))) throw failure('it is no listing')
  const { endpoint } = role

  const followed = new Set([stringifyJson(first)])
  const earlier: Earlier = {}
  let way: Onward | undefined
  let last: { page: Page; outcome: Outcome } | undefined
  let [start, leastTotal]: (number | undefined)[] = []
  for (let args = first; ; ) {
    const writesBefore = writes?.()
    const outcome = await fetchPage(args)
    const mayBeOver = way && !way.isSure && !last?.page.looksFull
    if (mayBeOver && PAST_THE_END.includes(outcome.status)) break
    checkReply(endpoint, outcome, way && seen.count)
    let page = readPage(ir, endpoint, outcome.arguments, outcome, earlier)
    // Where pages count from 1, this is the first page once more.
    if (way?.mayRepeat && fingerprint(page.list?.items ?? []) === fingerprint(last?.page.list?.items ?? []))
      page = readPage(ir, endpoint, outcome.arguments, outcome, { ...earlier, before: start })
    const fault = faultOf(role, page, outcome, last?.outcome)
    if (fault) throw failure(fault)
    const { list, total, next } = page
    if (
      way?.isCounted &&
      list?.items.length &&
      (total ?? Number.NaN) < (last?.page.total ?? 0) &&
      total !== list.items.length
    )
      throw failure(CHANGED)
    if (!last) start = args[LINK_ARG] ? undefined : page.before
    // The total of an empty page is often 0, and some servers give each page's own length.
    if (total && (!last || total !== list?.items.length)) leastTotal = Math.min(total, leastTotal ?? total)

    const items = list?.items ?? []
    const fresh = items.length > 0 ? seen.add(items) : []
    if (seen.length > walker.maxLength) throw failure('they are too large together. Filter them')
    if (items.length > 0 && fresh.length === 0 && !way?.mayRepeat) {
      if (way?.isSure || last?.page.isFull) throw failure('the next page gave the same items again')
      break
    }
    if (fresh.length > 0) yield { items: fresh, keys: list?.keys ?? [] }
    if (typeof next === 'string')
      throw failure(`${next}, and no way to the next page is known. Ask for a larger page, or filter`)
    if (!next) break
    if (followed.has(stringifyJson(next.args))) throw failure('the next page is one that was already read')
    followed.add(stringifyJson(next.args))

    if (next.isCounted && writes?.() !== writesBefore) {
      const again = await fetchPage(args)
      checkReply(endpoint, again, seen.count)
      const now = readPage(ir, endpoint, again.arguments, again, earlier).list?.items ?? []
      if (fingerprint(now) !== fingerprint(items)) throw failure(CHANGED)
    }
    if (items.length > 0) earlier.keys = list?.keys
    earlier.before = start === undefined ? undefined : start + seen.count
    earlier.wasLed = next.isLed
    ;[args, way, last] = [next.args, next, { page, outcome }]
  }
  if (start !== undefined && leastTotal !== undefined && start + seen.count < leastTotal)
    throw failure(`the backend counts ${leastTotal}, but its pages hold ${start + seen.count}`)
}

function checkReply(endpoint: Endpoint, outcome: Outcome, read: number | undefined): void {
  try {
    dataOf(endpoint, outcome)
  } catch (error) {
    const failed = error instanceof ReplyError && error.result.envelope.error
    if (failed && read !== undefined) failed.message = `A page failed after ${read} items. ${failed.message}`
    throw error
  }
}

/** Why a reply cannot be taken as a page. */
function faultOf(
  { endpoint, paging, many }: Role,
  { list }: Page,
  outcome: Outcome,
  last?: Outcome,
): string | undefined {
  const { body, truncated } = outcome
  if (truncated) return `a reply was cut. ${truncated.replace(/\.$/, '')}`
  const rule = endpoint.rules?.paging || {}
  const isPaged = positionFields(paging).length > 0 || rule.items !== undefined
  if (!isPaged && !last && isRecord(body) && 'id' in body && !('total' in body))
    return 'it gives one record, not a list'
  if (list?.rivals.length) return `its reply has several lists (${[list.keys.join('.'), ...list.rivals].join(', ')})`
  if (!list?.items.length && reportsFailure(body, last?.body))
    return `the backend said ${stringifyJson(messageIn(body) ?? body).slice(0, 300)}`
  if (list) return undefined
  return holdsNoItems(body) && (isPaged || last || many) ? undefined : 'its reply has no list'
}

/** Some backends answer 200 whatever happens, and say so in the body. */
function reportsFailure(body: unknown, before: unknown): boolean {
  if (!isRecord(body)) return false
  const code = body.code ?? body.errcode
  const usual = isRecord(before) ? (before.code ?? before.errcode) : undefined
  const isOdd = usual === undefined ? typeof code === 'number' && code > 1 && !/^20+$/.test(`${code}`) : code !== usual
  const hasError = [body.error, ...(Array.isArray(body.errors) ? body.errors : [])].some(Boolean)
  return body.success === false || body.ok === false || hasError || isOdd
}

// Walks a listing's pages, and where that fails, looks for the `paging` rule under which it succeeds.
import { CallError, type Endpoint, findRole, type Ir, isPaged, type PagingRule } from '@x-cli/ir'
import { type Arguments, type Outcome, type Pager, readPage, walkListing } from '@x-cli/runtime'
import { messageOf, withValueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Client } from './client.js'
import { isSuccess, type Visit } from './crawl.js'
import { listRules } from './paging-rules.js'

export interface PagingResult {
  fault?: string
  /** It was tried, and the walk then succeeded. */
  rule?: PagingRule
  /** What was not checked, and why. */
  note?: string
}

interface Walked {
  count: number
  pages: number
  /** The walk's message, where it failed. */
  cause?: string
  isCut?: true
}

const MAX_REQUESTS_PER_WALK = 8
const MAX_RULES = 24
const MISCOUNTED = 'the pages hold fewer items than the reply counts'
/** A walk's own message may quote the reply, so each cause that the document is to blame for has a sentence here. */
const FAULTS: [cause: RegExp, fault: string][] = [
  [/says that there is more/, 'the reply says that there is more, and the document shows no way to it'],
  [/on two pages/, 'some items come on two pages'],
  [/same items again|already read/, 'the next page gives the same items again'],
  [/the backend counts/, MISCOUNTED],
  [/does not count items/, 'the offset does not count items'],
]
const SKIPS = 'small pages hold fewer items than one large page'

export async function checkPaging(client: Client, { endpoint, replies }: Visit): Promise<PagingResult> {
  const { ir, budget } = client
  const listItems = (reply: Outcome): unknown[] => readItems(ir, endpoint, reply)
  const [first] = replies.filter(isSuccess).sort((one, other) => listItems(other).length - listItems(one).length)
  const length = first ? listItems(first).length : 0
  const { action, paging, many } = findRole(ir, endpoint)
  if (!first || length === 0) return first && many ? { note: 'its list is empty, so no item was checked' } : {}
  const { next, doubt } = readPage(ir, endpoint, first.arguments, first)
  const isListing = action === 'list' || isPaged(ir, endpoint)
  if (!(isListing || next || doubt)) return {}

  const known = new Map([[endpoint.id + stringifyJson(first.arguments), first]])
  async function read(args: Arguments, called: Endpoint): Promise<Outcome> {
    const key = called.id + stringifyJson(args)
    const reply = known.get(key) ?? (await client.read(called, args))
    known.set(key, reply)
    return reply
  }
  // Staging has few rows, so small pages stand in for many rows.
  const size = isPaged(ir, endpoint) && length > 1 && !next?.isSure ? paging?.size : undefined
  let args = size ? (withValueAt(first.arguments, size.keys, Math.ceil(length / 2)) as Arguments) : first.arguments
  let walked = await walk(ir, endpoint, args, read)
  if (size && walked.cause && walked.count === 0) {
    args = first.arguments
    walked = await walk(ir, endpoint, args, read)
  }
  // Later pages are checked against the schema too. Those of a rule that is only being tried are not.
  for (const [key, reply] of known)
    if (reply !== first && key.startsWith(`${endpoint.id}{`) && isSuccess(reply)) replies.push(reply)
  const isWhole = ({ cause, isCut, count }: Walked): boolean => !cause && (isCut ?? count >= length)
  if (isWhole(walked)) return {}

  const { cause } = walked
  const fault = cause ? FAULTS.find(([pattern]) => pattern.test(cause))?.[1] : SKIPS
  const noting = (note: string): PagingResult => (isListing || fault ? { note: `paging was not checked: ${note}` } : {})
  const again = await client.read(endpoint, first.arguments).catch(() => undefined)
  if (!again || budget.stopped) return noting(budget.stopped ?? 'a page failed')
  if (stringifyJson(listItems(again)) !== stringifyJson(listItems(first)))
    return noting('the list changed while it was read')

  // One page is no proof: it is also what a backend gives that ignores the position.
  const succeedsBy = async (rule: PagingRule): Promise<boolean> => {
    const ruled = { ...endpoint, rules: { origins: [], ...endpoint.rules, paging: rule } }
    const alone = { ...ir, endpoints: { [ruled.id]: ruled }, workflow_only: {}, resources: undefined }
    const tried = await walk(alone, ruled, args, read)
    return isWhole(tried) && tried.pages > 1
  }
  for (const rule of listRules(ir, endpoint, first).slice(0, MAX_RULES)) {
    if (await succeedsBy(rule))
      return { fault: fault ?? 'there are more pages, and the document shows no way to them', rule }
  }
  const uncounted: PagingRule = { ...(endpoint.rules?.paging || {}), total: false }
  if (fault === MISCOUNTED && (await succeedsBy(uncounted))) return { fault, rule: uncounted }
  return fault ? { fault } : noting('nothing shows whether all pages were read')
}

const readItems = (ir: Ir, endpoint: Endpoint, reply: Outcome): unknown[] =>
  readPage(ir, endpoint, reply.arguments, reply).list?.items ?? []

/** The runtime's own walk, as far as a few requests go. */
async function walk(ir: Ir, endpoint: Endpoint, first: Arguments, read: Pager['fetchPage']): Promise<Walked> {
  const walked: Walked = { count: 0, pages: 0 }
  let [requests, fetched, overlaps] = [0, 0, 0]
  const fetchPage: Pager['fetchPage'] = async (args, called) => {
    if (++requests > MAX_REQUESTS_PER_WALK) throw new CallError('PAGING_FAILED', 'Enough pages were read.')
    const reply = await read(args, called)
    fetched = readItems(ir, endpoint, reply).length
    return reply
  }
  try {
    for await (const { items } of walkListing(endpoint, first, { ir, fetchPage })) {
      walked.count += items.length
      walked.pages++
      // The walk itself lets pages overlap by one item.
      if (items.length < fetched - 1) overlaps++
    }
    return walked
  } catch (error) {
    if (requests <= MAX_REQUESTS_PER_WALK) return { ...walked, cause: messageOf(error) }
    // The walk would have told of these only at its end.
    return overlaps > 1 ? { ...walked, cause: 'some came on two pages' } : { ...walked, isCut: true }
  }
}

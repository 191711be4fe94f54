// Every item of a listing, or a failure. It ends only on evidence, and reaches the backend only through `fetchPage`.

import { type CallError, LINK_ARG } from '@x-cli/ir'
import { withValueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { TextSet } from '../../core/text-set.js'
import { readListingPage, seemsToGoOn } from '../../discovery/paging/page.js'
import type { Args, Doubt, Earlier, Onward, Page } from '../../discovery/paging/types.js'
import { PagesAhead } from './ahead.js'
import { createFailure, findFault, NOT_FOUND } from './faults.js'
import { Probes } from './probes.js'
import { Seen } from './seen.js'
import { visitLargestPage } from './size.js'
import type { Fetched, Items, Visit, Walk } from './types.js'

const REFUSED = [400, 422]
const OVERLAP = { cause: 'some came on two pages, so others may be on none. Sort by a unique field' }

export async function* walkPages(walk: Walk, first: Args): AsyncGenerator<Items> {
  const walker = new Walker(walk)
  try {
    yield* walker.run(first)
  } finally {
    await walker.ahead?.stop()
  }
}

class Walker {
  readonly ahead: PagesAhead | undefined
  readonly #walk: Walk
  readonly #seen: Seen
  readonly #probes: Probes
  readonly #earlier: Earlier = { empties: 0 }
  /** How many items come before the first page, where that is known. */
  #start: number | undefined
  #leastTotal: number | undefined
  /** Of the items as JSON, where that has a limit. */
  #length = 0

  constructor(walk: Walk) {
    this.#walk = walk
    this.#seen = new Seen(walk.listing.endpoint)
    this.#probes = new Probes(walk, this.#seen, (request) => this.#visit(request))
    // An eager walk may send a request in vain, which must neither write nor ask a person.
    const { isRead, endpoint } = walk.listing
    if (walk.isEager && isRead !== false && !endpoint.rules?.confirm)
      this.ahead = new PagesAhead(walk, (args) => this.#fetch({ args }))
  }

  async *run(given: Args): AsyncGenerator<Items> {
    const [seen, earlier, probes] = [this.#seen, this.#earlier, this.#probes]
    const opening = await (this.ahead
      ? visitLargestPage(this.#walk.listing, given, (args) => this.#visit({ args }))
      : this.#visit({ args: given }))
    const first = opening.request.args
    const followed = new TextSet()
    followed.add(stringifyJson(first))
    let last: Visit | undefined
    for (let way: Onward | undefined; ; ) {
      const overlapping = way && last && (await probes.visitOverlapping(way, last))
      let visit = overlapping || (way && last ? await this.#visitNext(way, last) : opening)
      if (way?.fallback && REFUSED.includes(visit.reply.status)) visit = await this.#visit({ args: way.fallback })
      if (way && last && visit.reply.error && isPastTheEnd(way, last, visit.reply.status)) {
        if (way.by === 'size') yield* this.#give(last, false)
        break
      }
      this.#check(visit, last)
      if (way && last && way.by !== 'size') await probes.checkUnchanged(way, last, visit, overlapping === false)
      else this.#start = first[LINK_ARG] ? undefined : visit.page.before
      // Where pages count from 1, this is the first page once more.
      const isFirstAgain = way?.mayRepeat && seen.fingerprint(visit.items) === seen.fingerprint(last?.items ?? [])
      if (isFirstAgain) visit.page = this.#read(visit.reply, { ...earlier, before: this.#start })

      const { page, items } = visit
      const { count: countBefore, repeats: repeatsBefore } = seen
      if (page.doubt) throw this.#failure(page.doubt)
      this.ahead?.askAfter(visit)
      if (page.next?.by !== 'size') {
        yield* this.#give(visit, way?.by !== 'number')
        if (way && last && items.length > 0 && seen.count === countBefore && !isFirstAgain) {
          this.#checkRepeat(way, last, visit)
          break
        }
        if (last && this.ahead?.isUsed && seen.repeats > repeatsBefore && page.total === last.page.total)
          await probes.checkUnmoved(last)
        this.#remember(visit)
        if (way?.by === 'number' && last && overlapping === undefined && !isFirstAgain) probes.noteEdge(last, visit)
      }
      if (!page.next) {
        if (!way || way.by === 'size') await probes.checkUnexplained(visit)
        else if (way.offset !== undefined && last && !overlapping && this.#start === 0 && !this.#hasTotal())
          await probes.checkOffsetUnit(last, first)
        break
      }
      if (!followed.add(stringifyJson(page.next.args)))
        throw this.#failure({ cause: 'the next page is one that was already read' })
      ;[way, earlier.way, last] = [page.next, page.next, visit]
    }
    this.#checkCount()
    if (!this.#hasTotal()) await probes.checkEdges()
  }

  #read(reply: Fetched, earlier = this.#earlier): Page {
    return readListingPage(this.#walk.listing, reply.arguments, reply, earlier)
  }

  #fetch({ args, endpoint }: Visit['request']): Promise<Fetched> {
    return this.#walk.fetchPage(args, endpoint ?? this.#walk.listing.endpoint, this.#seen.count)
  }

  #toVisit(request: Visit['request'], reply: Fetched): Visit {
    const page = this.#read(reply)
    return { request, reply, page, items: page.list?.items ?? [], writes: this.#walk.writes?.() }
  }

  async #visit(request: Visit['request']): Promise<Visit> {
    return this.#toVisit(request, await this.#fetch(request))
  }

  async #visitNext(way: Onward, last: Visit): Promise<Visit> {
    return (await this.ahead?.take(way.args, last, (reply) => this.#toVisit(way, reply))) ?? this.#visit(way)
  }

  #check({ reply, page }: Visit, last: Visit | undefined): void {
    if (reply.error) throw reply.error
    const fault = findFault(this.#walk.listing, page, reply, last?.reply)
    if (fault) throw this.#failure(fault)
  }

  *#give({ page, items, reply }: Visit, mayOverlap: boolean): Generator<Items> {
    const [seen, { total }, keys] = [this.#seen, page, page.list?.keys ?? []]
    // The total of an empty page is often 0, and some servers give each page's own length.
    if (total && (seen.count === 0 || total !== items.length))
      this.#leastTotal = Math.min(total, this.#leastTotal ?? total)
    const fresh = seen.add(items, mayOverlap)
    const { maxLength } = this.#walk
    if (maxLength) this.#length += stringifyJson(fresh).length
    if (maxLength && this.#length > maxLength)
      throw this.#failure({ cause: 'they are too large together. Filter them' })
    const describe: Items['describe'] = () => ({
      ids: seen.identifyAll(fresh),
      areDistinct: seen.areDistinct,
      seemsLast: !seemsToGoOn(page),
      readData: (from) => withValueAt(reply.body, keys, fresh.slice(from)),
    })
    if (fresh.length > 0) yield { items: fresh, keys, describe }
  }

  #remember({ page, items }: Visit): void {
    const earlier = this.#earlier
    earlier.before = this.#start === undefined ? undefined : this.#start + this.#seen.count
    earlier.empties = items.length > 0 ? 0 : (earlier.empties ?? 0) + 1
    if (items.length === 0) return
    earlier.keys = page.list?.keys
    earlier.total = page.total ?? earlier.total
    earlier.longest = Math.max(page.list?.items.length ?? 0, earlier.longest ?? 0)
  }

  /** A page with no new item ends a listing that ignores its position and has given all. */
  #checkRepeat(way: Onward, last: Visit, { page, items }: Visit): void {
    const isSame = this.#seen.fingerprint(items) === this.#seen.fingerprint(last.items)
    const { mayBeCut, total } = last.page
    // Without a page, Gitea gives all rows, and still links to a second page that holds some of them.
    if (this.#hasTotal() && page.total === total && !(isSame && way.isSure && mayBeCut)) return
    if (!isSame && (way.offset !== undefined || mayBeCut)) throw this.#failure(OVERLAP)
    if (way.isSure || (mayBeCut && !way.isPastTotal))
      throw this.#failure({ cause: 'the next page gave the same items again', rule: { page: 'ARGUMENT' } })
  }

  #hasTotal(): boolean {
    return this.#start !== undefined && this.#start + this.#seen.count === this.#leastTotal
  }

  #checkCount(): void {
    const [{ count, repeats, areDistinct }, start, total] = [this.#seen, this.#start, this.#leastTotal]
    if (repeats > 0 && !(areDistinct && this.#hasTotal())) throw this.#failure(OVERLAP)
    if (start === undefined || total === undefined || start + count >= total) return
    const cause = `the backend counts ${total}, but its pages hold ${start + count}. Filter them, as it may stop there`
    throw this.#failure({ cause, rule: { total: false } })
  }

  #failure(doubt: Doubt): CallError {
    return createFailure(this.#walk, doubt, this.#seen.count)
  }
}

/** Whether a failed probe shows the end. A refusal may as well mean that the position was not understood. */
function isPastTheEnd(way: Onward, { page }: Visit, status: number): boolean {
  if (way.isSure || !(NOT_FOUND.includes(status) || REFUSED.includes(status))) return false
  if (way.isPastTotal || page.isShort) return true
  return !page.mayBeCut && (NOT_FOUND.includes(status) || way.by !== 'number')
}

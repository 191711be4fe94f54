// The requests that a walk makes only for evidence: that no item was skipped, and that an argument means what it seems to.

import { CallError } from '@x-cli/ir'
import { valueAt } from '@x-cli/util'
import { givenValue, withValue } from '../../discovery/paging/arguments.js'
import { findIdKey } from '../../discovery/paging/items.js'
import { MAX_SURELY_SHORT } from '../../discovery/paging/page.js'
import type { Args, Doubt, Onward } from '../../discovery/paging/types.js'
import { createFailure, findFault, NOT_FOUND } from './faults.js'
import type { Seen } from './seen.js'
import type { Visit, Walk } from './types.js'

type Request = Visit['request']

const MAX_UNCHECKED_PAGES = 10
const CHANGED = {
  cause:
    'the list changed while it was read, so items would be skipped. Try again, and read it all before you change it',
}

export class Probes {
  readonly #walk: Walk
  readonly #seen: Seen
  readonly #visit: (request: Request) => Promise<Visit>
  /** The numbered pages after which an item may have been skipped, with nothing to show it. */
  #edges: { request: Request; ids: string[]; at: number }[] = []
  #edgeCount = 0
  /** How many writes the caller had made when those pages were read. */
  #edgeWrites: number | undefined
  #mayOverlap = true

  constructor(walk: Walk, seen: Seen, visit: (request: Request) => Promise<Visit>) {
    this.#walk = walk
    this.#seen = seen
    this.#visit = visit
  }

  /** With no total, an offset starts one item early, to show that nothing has shifted. False where that fails. */
  async visitOverlapping(way: Onward, last: Visit): Promise<Visit | false | undefined> {
    const [seen, offset] = [this.#seen, this.#walk.listing.paging?.offset]
    const isNeeded = last.page.total === undefined && this.#walk.writes?.() === last.writes
    const isPossible = this.#mayOverlap && seen.areDistinct && this.#listIds(last).length > 1
    if (!offset || !way.offset || !isNeeded || !isPossible) return undefined
    const visit = await this.#try(withValue(way.args, offset, way.offset - 1))
    const [first, ...items] = visit?.items ?? []
    const isJoined = first !== undefined && seen.identify(first) === seen.identify(last.items.at(-1))
    // Some backends round an offset down to a whole page, or refuse it.
    this.#mayOverlap = isJoined && (items.length > 0 || !visit?.page.next?.isSure)
    if (!visit || !this.#mayOverlap) return false
    return { ...visit, items, page: items.length > 0 ? visit.page : { ...visit.page, next: undefined } }
  }

  /** After a write, a fall of the total or a failed overlap, the page before is read again. A token may be an offset. */
  async checkUnchanged(way: Onward, last: Visit, next: Visit, hasFailedOverlap: boolean): Promise<void> {
    const [seen, { total }, { items }] = [this.#seen, next.page, next]
    const hasFallen = items.length > 0 && total !== items.length && (total ?? Number.NaN) < (last.page.total ?? 0)
    if (hasFallen && way.by === 'number') throw this.#failure(CHANGED)
    const hasChanged = hasFallen || next.writes !== last.writes
    if (way.by === 'id' || !(hasChanged || (hasFailedOverlap && this.#mayRepeat))) return
    const again = await this.#readAgain(last.request)
    const ahead = new Set(seen.identifyAll(items))
    const hasSkipped = again.some((item) => !seen.has(item) && !ahead.has(seen.identify(item)))
    if (hasSkipped && (hasChanged || seen.hasShifted(this.#listIds(last), again))) throw this.#failure(CHANGED)
  }

  /** For an overlap that no total explains: an insert may have moved an item to a page that was answered earlier. */
  async checkUnmoved({ request, items }: Visit): Promise<void> {
    const { fingerprint } = this.#seen
    if (fingerprint(await this.#readAgain(request)) !== fingerprint(items)) throw this.#failure(CHANGED)
  }

  noteEdge(last: Visit, next: Visit): void {
    const { request, page, items, writes } = last
    if (items.length === 0 || (next.items.length === 0 && !page.mayBeCut)) return
    // The caller's own writes shift pages too, and `checkUnchanged` has followed those.
    if (writes !== this.#edgeWrites) [this.#edges, this.#edgeCount, this.#edgeWrites] = [[], 0, writes]
    const at = this.#edgeCount++
    if (at < MAX_UNCHECKED_PAGES || at % MAX_UNCHECKED_PAGES === 0)
      this.#edges.push({ request, ids: this.#listIds(last), at })
  }

  /** A delete shifts its own page and all later ones. To read each page twice would double the calls, so few are. */
  async checkEdges(): Promise<void> {
    if (!this.#mayRepeat || this.#edgeWrites !== this.#walk.writes?.()) return
    const step = Math.min(Math.ceil(this.#edgeCount / 2), MAX_UNCHECKED_PAGES)
    for (const { request, ids } of this.#edges.filter(({ at }) => at % step === 0))
      if (this.#seen.hasShifted(ids, await this.#readAgain(request))) throw this.#failure(CHANGED)
  }

  /** An offset that counts pages also comes back empty, too soon. If it counts items, 1 gives an item that was read. */
  async checkOffsetUnit(last: Visit, first: Args): Promise<void> {
    const offset = this.#walk.listing.paging?.offset
    const isOnePage = this.#seen.count === last.items.length
    const rule = this.#walk.listing.endpoint.rules?.paging || {}
    if (!offset || rule.offset || this.#seen.count < 2 || (isOnePage && !last.page.mayBeCut)) return
    const { reply, items } = await this.#visit({ args: withValue(first, offset, (offset.start ?? 0) + 1) })
    if (reply.error || items.length === 0 || this.#seen.has(items[0])) return
    const page = offset.keys.join('.')
    throw this.#failure({ cause: `${page} does not count items, or the order is not stable`, rule: { page } })
  }

  /** A server may cut a list at any length. An argument that nothing explains is a position if it brings new items. */
  async checkUnexplained({ request: { args }, items }: Visit): Promise<void> {
    const { endpoint, paging } = this.#walk.listing
    const field = paging?.unexplained
    if (!field || givenValue(args, field) != null || items.length <= MAX_SURELY_SHORT || !this.#mayRepeat) return
    const key = field.type === 'integer' ? undefined : findIdKey(endpoint, items)
    // 2 leads on as a page's number and as an offset.
    const visit = await this.#try(withValue(args, field, (key && valueAt(items.at(-1), [key])) ?? 2))
    if (!visit?.items.some((item) => !this.#seen.has(item))) return
    const name = field.keys.join('.')
    const rule = { [key ? 'cursor' : visit.items.some(this.#seen.has) ? 'offset' : 'page']: name }
    throw this.#failure({ cause: `a page of ${items.length} is not all, since ${name} brings others`, rule })
  }

  get #mayRepeat(): boolean {
    return this.#walk.listing.isRead !== false
  }

  #listIds({ page }: Visit): string[] {
    return this.#seen.identifyAll(page.list?.items ?? [])
  }

  /** Nothing where the document or the backend refuses these arguments. */
  async #try(args: Args): Promise<Visit | undefined> {
    const visit = await this.#visit({ args }).catch((error) => {
      if (!(error instanceof CallError && error.code === 'INVALID_ARGUMENTS')) throw error
    })
    if (visit?.reply.error && visit.reply.status === 429) throw visit.reply.error
    return visit && !visit.reply.error ? visit : undefined
  }

  async #readAgain(request: Request): Promise<unknown[]> {
    // A workflow answers its first arguments with the reply that it already has, so these are a copy.
    const { reply, page, items } = await this.#visit({ ...request, args: { ...request.args } })
    if (reply.error && NOT_FOUND.includes(reply.status)) return []
    if (reply.error) throw reply.error
    const fault = findFault(this.#walk.listing, page, reply)
    if (fault) throw this.#failure(fault)
    return items
  }

  #failure(doubt: Doubt): CallError {
    return createFailure(this.#walk, doubt, this.#seen.count)
  }
}

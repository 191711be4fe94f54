// Asks for the pages that a walk is about to need, a few at a time. The walk still judges each in its turn.

import { parseCount } from '@x-cli/ir'
import { isEqual } from '@x-cli/util'
import { givenValue, withValue } from '../../discovery/paging/arguments.js'
import { usesOffset } from '../../discovery/paging/count.js'
import type { Args, Page } from '../../discovery/paging/types.js'
import type { Fetched, Visit, Walk } from './types.js'

interface Asked {
  args: Args
  /** Nothing where the call threw. */
  reply: Promise<Fetched | undefined>
  writes: number | undefined
}

const MAX_AT_ONCE = 5

export class PagesAhead {
  /** Some page may have been answered before the one in front of it. */
  isUsed = false
  readonly #walk: Walk
  readonly #fetch: (args: Args) => Promise<Fetched>
  readonly #asked: Asked[] = []
  #width = MAX_AT_ONCE

  constructor(walk: Walk, fetch: (args: Args) => Promise<Fetched>) {
    this.#walk = walk
    this.#fetch = fetch
  }

  /** Only numbered pages can be named before the one in front of them has come. */
  askAfter({ page, items, reply }: Visit): void {
    const { next, total } = page
    const { paging = {} } = this.#walk.listing
    this.#width = Math.min(this.#width, reply.spareCalls ?? MAX_AT_ONCE)
    if (next?.by !== 'number' || !next.isSure || next.mayRepeat || items.length === 0) return
    const isOffset = usesOffset({ paging, args: next.args })
    const [field, step] = isOffset ? [paging.offset, items.length] : [paging.page, 1]
    const position = parseCount(givenValue(next.args, field))
    if (!field || position === undefined || (isOffset && total === undefined)) return
    // A total may be cached, so the last page comes after all others, where an insert makes it overlap.
    const count = Math.min(this.#width, countPagesLeft(page) - 1)
    for (let at = this.#asked.length; count > 1 && at < count; at++) {
      const args = withValue(next.args, field, position + at * step)
      this.#asked.push({ args, writes: this.#walk.writes?.(), reply: this.#fetch(args).catch(() => undefined) })
    }
  }

  /**
   * Pages are answered in any order, so one counts only if the list has the size that it had on the page before.
   * Otherwise, and after a failure, this gives nothing, and the walk goes on one page at a time.
   */
  async take(args: Args, last: Visit, read: (reply: Fetched) => Visit): Promise<Visit | undefined> {
    const [asked] = this.#asked
    if (!asked) return undefined
    const reply = isEqual(asked.args, args) && (await asked.reply)
    const visit = reply && !reply.error ? read(reply) : undefined
    if (visit && visit.page.total === last.page.total && visit.writes === asked.writes) {
      this.#asked.shift()
      this.isUsed = true
      return visit
    }
    await this.stop()
    return undefined
  }

  /** Resolves when no request is under way. */
  async stop(): Promise<void> {
    this.#width = 0
    await Promise.all(this.#asked.splice(0).map(({ reply }) => reply))
  }
}

/** As far as the reply tells. */
export function countPagesLeft({ total, before, list, pagesLeft = 0 }: Page): number {
  const length = list?.items.length
  return total !== undefined && before !== undefined && length ? Math.ceil((total - before) / length) - 1 : pagesLeft
}

import { type Endpoint, MASKED } from '@x-cli/ir'
import { valueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { TextSet } from '../../core/text-set.js'
import { findIdKey } from '../../discovery/paging/items.js'

/** What a walk has given so far. An item is known by its id, or else by its whole value. */
export class Seen {
  count = 0
  /** How many items came again on a later page, and were left out. */
  repeats = 0
  /** False once one page has held an item twice, which shows that equal items are separate rows. */
  areDistinct = true
  readonly #endpoint: Endpoint
  readonly #pages = new TextSet()
  readonly #items = new TextSet()
  #key: string | undefined
  #last: string | undefined

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint
  }

  identify(item: unknown): string {
    const id = this.#key === undefined ? undefined : valueAt(this.#unwrap(item), [this.#key])
    return stringifyJson(id == null || id === MASKED ? item : id)
  }

  identifyAll = (items: unknown[]): string[] => items.map((item) => this.identify(item))

  /** Whether a page that had `before` now reaches further into the list. An insert only pushes its items on. */
  hasShifted(before: string[], now: unknown[]): boolean {
    const ids = this.identifyAll(now)
    const at = ids.lastIndexOf(before.at(-1) as string)
    if (at >= 0) return at < before.length - 1
    // An item without an id looks new once any of its fields changes.
    return ids.length < before.length || (this.#key !== undefined && !before.includes(ids.at(-1) as string))
  }

  /** Tells a page by its ids, since other fields may change between two requests. */
  fingerprint = (items: unknown[]): string => this.identifyAll(items).join()

  has = (item: unknown): boolean => this.#items.has(this.identify(item))

  /** The items that no earlier page had. With `mayOverlap`, a page may begin with the last item of the one before. */
  add(items: unknown[], mayOverlap: boolean): unknown[] {
    if (this.count === 0) this.#chooseKey(items)
    const ids = this.identifyAll(items)
    // A connection's cursor says where its page lies, and items without an id may well be equal in what was selected.
    const mayBeEqual = this.#endpoint.paging?.cursor && this.#key !== 'id'
    if (items.length === 0 || (!mayBeEqual && !this.#pages.add(ids.join()))) return []
    this.areDistinct &&= !mayBeEqual && new Set(ids).size === ids.length
    const areNew = ids.map((id) => this.#items.add(id))
    const fresh = this.areDistinct ? items.filter((_item, at) => areNew[at]) : items
    const overlap = this.areDistinct && mayOverlap && ids[0] === this.#last ? 1 : 0
    if (fresh.length > 0) this.repeats += items.length - fresh.length - overlap
    this.#last = ids.at(-1)
    this.count += fresh.length
    return fresh
  }

  /** An edge of a connection is known by its node. */
  #unwrap(item: unknown): unknown {
    return this.#endpoint.nodes?.at(-1) === 'node' ? valueAt(item, ['node']) : item
  }

  #chooseKey(items: unknown[]): void {
    this.#key = findIdKey(
      this.#endpoint,
      items.map((item) => this.#unwrap(item)),
    )
    if (new Set(this.identifyAll(items)).size < items.length) this.#key = undefined
  }
}

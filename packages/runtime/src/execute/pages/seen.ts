import { MASKED } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'

function idOf(item: unknown): unknown {
  const id = isRecord(item) ? (item.id ?? item.uuid ?? item._id ?? item.Id ?? item.ID) : undefined
  return id === MASKED ? undefined : id
}

/** Tells a page by its ids where each item has its own, since other fields may change between two requests. */
export function fingerprint(items: unknown[]): string {
  const ids = items.map(idOf)
  const areIds = ids.length > 1 && !ids.includes(undefined) && new Set(ids).size === ids.length
  return stringifyJson(areIds ? ids : items)
}

/** What a walk has given so far. */
export class Seen {
  count = 0
  /** Of the items as JSON. */
  length = 0
  readonly #pages = new Set<string>()
  readonly #items = new Set<string>()

  /** The items that no earlier page had. Only one with an id can be known to be the same. */
  add(items: unknown[]): unknown[] {
    const page = fingerprint(items)
    if (this.#pages.has(page)) return []
    this.#pages.add(page)
    const texts = items.map((item) => stringifyJson(item))
    const fresh = items.filter((_item, at) => !this.#items.has(texts[at] as string))
    for (const [at, text] of texts.entries()) {
      this.length += text.length
      if (idOf(items[at]) !== undefined) this.#items.add(text)
    }
    this.count += fresh.length
    return fresh
  }
}

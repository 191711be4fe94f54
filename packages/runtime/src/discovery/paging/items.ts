// Which list in a reply is the page.

import { BESIDE_THE_ITEMS, type Endpoint, firstKey, foldName, singular, WRAPPER_NAMES } from '@x-cli/ir'
import { isRecord, valueAt } from '@x-cli/util'

export interface List {
  keys: string[]
  items: unknown[]
  /** The other lists that could as well be the page. */
  rivals: string[]
}

const MAX_DEPTH = 3

/** The keys of a dotted path in a value. `*` stands for a list's last item. */
export function keysOf(path: string, root: unknown): string[] {
  const keys: string[] = []
  for (let [rest, value] = [path, root]; rest !== ''; ) {
    const key = (isRecord(value) && firstKey(rest, Object.keys(value))) || (rest.split('.')[0] as string)
    keys.push(key)
    value = valueAt(value, [key], lastItem)
    rest = rest.slice(key.length + 1)
  }
  return keys
}

/** In a paging path, `*` is a list's last item. */
export const lastItem = (list: unknown[], key: string): unknown => (key === '*' ? list.at(-1) : undefined)

export function listAt(keys: string[], body: unknown): List | undefined {
  const items = valueAt(body, keys, lastItem)
  return Array.isArray(items) ? { keys, items, rivals: [] } : undefined
}

/** By its name, then by holding records, and only then by its length. */
export function findList({ path }: Endpoint, body: unknown): List | undefined {
  const nouns = path.split('/').filter((segment) => /^[^{]+$/.test(segment))
  const noun = singular(foldName(nouns.at(-1) ?? ''))
  const rankOf = ({ keys, items }: List): number => {
    const name = foldName(keys.at(-1) ?? '')
    const isNamed = WRAPPER_NAMES.includes(name) || singular(name) === noun
    return (isNamed ? 8 : 0) + (items.length > 0 ? 2 : 0) + (isRecord(items[0]) ? 4 : 0) - keys.length / 10
  }
  const isBeside = ({ keys }: List): boolean =>
    keys.some((key) => BESIDE_THE_ITEMS.test(foldName(key)) && singular(foldName(key)) !== noun)
  const lists = listsIn(body, []).filter((list) => !isBeside(list))
  const [best, ...rest] = lists.sort((a, b) => rankOf(b) - rankOf(a) || b.items.length - a.items.length)
  if (!best) return undefined
  const rivals = rest.filter((list) => list.items.length > 0 && rankOf(list) === rankOf(best))
  return { ...best, rivals: rivals.map(({ keys }) => keys.join('.')) }
}

function listsIn(value: unknown, keys: string[]): List[] {
  if (Array.isArray(value)) return [{ keys, items: value, rivals: [] }]
  if (!isRecord(value) || keys.length === MAX_DEPTH) return []
  return Object.entries(value).flatMap(([key, inner]) => listsIn(inner, [...keys, key]))
}

/** Whether a reply holds nothing but facts about paging, as protobuf's JSON of an empty page does. */
export function holdsNoItems(body: unknown): boolean {
  if (!isRecord(body)) return body === null
  return Object.entries(body).every(([key, value]) => {
    if (!isRecord(value)) return !Array.isArray(value) || value.length === 0 || BESIDE_THE_ITEMS.test(foldName(key))
    return /meta|pag|links|cursor/i.test(key) || (WRAPPER_NAMES.includes(foldName(key)) && holdsNoItems(value))
  })
}

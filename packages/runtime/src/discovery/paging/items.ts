// Which list in a reply is the page.

import { BESIDE_THE_ITEMS, type Endpoint, firstKey, foldName, singular, WRAPPER_NAMES } from '@x-cli/ir'
import { extend, isRecord, memoize, valueAt } from '@x-cli/util'
import type { Listing } from './types.js'

export interface List {
  keys: string[]
  items: unknown[]
  /** The other lists that could as well be the page. */
  rivals: string[]
  /** A list that the document declares, that could be the page, and that the reply leaves out or empty. */
  absent?: string
}

const MAX_DEPTH = 3
const ID_LIKE = /(id|key|sku|code|no|number|slug|编号|单号)$/i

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
  const value = valueAt(body, keys, lastItem)
  // Go writes an empty list as null.
  const items = value === null ? [] : value
  return Array.isArray(items) ? { keys, items, rivals: [] } : undefined
}

const readNoun = memoize(({ path }: Endpoint): string =>
  singular(foldName(path.split('/').findLast((segment) => /^[^{]+$/.test(segment)) ?? '')),
)

/** The field that seems to identify each of these items. */
export function findIdKey(endpoint: Endpoint, items: unknown[]): string | undefined {
  const keys = isRecord(items[0]) ? Object.keys(items[0]) : []
  const names = ['id', 'uuid', 'guid', `${readNoun(endpoint)}id`]
  const named = names.map((name) => keys.find((key) => foldName(key) === name)).find(Boolean)
  // A first field such as `user_id` may name another record, which only many rows can show.
  return named ?? (items.length >= 10 && ID_LIKE.test(keys[0] ?? '') ? keys[0] : undefined)
}

/** By its name, then by holding records, and only then by its length. */
export function findList({ endpoint, paging, wrapper, many }: Listing, body: unknown): List | undefined {
  const noun = readNoun(endpoint)
  const isNamed = (keys: string[]): boolean => {
    const name = foldName(keys.at(-1) ?? '')
    return WRAPPER_NAMES.includes(name) || singular(name) === noun || keys.join() === wrapper?.join()
  }
  const rankOf = ({ keys, items }: List): number =>
    (isNamed(keys) ? 8 : 0) + (items.length > 0 ? 2 : 0) + (isRecord(items[0]) ? 4 : 0) - keys.length / 10
  const isBeside = ({ keys }: List): boolean =>
    keys.some((key) => BESIDE_THE_ITEMS.test(foldName(key)) && singular(foldName(key)) !== noun)
  const lists = listsIn(body, []).filter((list) => !isBeside(list))
  const [best, ...rest] = lists.sort((a, b) => rankOf(b) - rankOf(a) || b.items.length - a.items.length)
  if (!best) return many && wrapper ? listAt(wrapper, body) : undefined
  const rivals = rest.filter((list) => list.items.length > 0 && rankOf(list) === rankOf(best))
  const unfilled = isNamed(best.keys)
    ? []
    : paging?.lists?.filter((path) => !listAt(path.split('.'), body)?.items.length)
  const others = unfilled?.filter((path) => path !== best.keys.join('.')) ?? []
  const named = others.filter((path) => isNamed(path.split('.')))
  return extend(best, {
    rivals: [...rivals.map(({ keys }) => keys.join('.')), ...named],
    absent: named[0] ?? others[0],
  })
}

function listsIn(value: unknown, keys: string[], found: List[] = []): List[] {
  if (Array.isArray(value)) found.push({ keys, items: value, rivals: [] })
  else if (isRecord(value) && keys.length < MAX_DEPTH)
    for (const key of Object.keys(value)) if (typeof value[key] === 'object') listsIn(value[key], [...keys, key], found)
  return found
}

/** Whether a reply holds nothing but facts about paging, as protobuf's JSON of an empty page does. */
export function holdsNoItems(body: unknown): boolean {
  if (!isRecord(body)) return body === null
  return Object.entries(body).every(([key, value]) => {
    if (!isRecord(value)) return !Array.isArray(value) || value.length === 0 || BESIDE_THE_ITEMS.test(foldName(key))
    return /meta|pag|links|cursor/i.test(key) || (WRAPPER_NAMES.includes(foldName(key)) && holdsNoItems(value))
  })
}

// Where a body holds its thing or its list, since many APIs wrap them: `{ code, data: { list, total } }`.
import { foldName, singular } from '@x-cli/ir'
import { isRecord, own, valueAt } from '@x-cli/util'

export type Fields = Record<string, unknown>

const WRAPPER = /^(data|result|item|record|payload|content|value|entity|response|embedded)$/
const LIST = /^(data|result|item|record|row|list|content|value|entry|element|node|hit|object|resource|page(data|list))$/
/** A thing has these, and an envelope does not. */
const OF_A_THING = /^(name|title|kind|type|created(at|on|time)?)$/
const DEEPEST_LIST = 3

const nounOf = (name: string): string => singular(foldName(name))

export const withValueAt = (body: unknown, [key, ...rest]: string[], value: unknown): unknown =>
  key === undefined ? value : { ...(isRecord(body) && body), [key]: withValueAt(valueAt(body, [key]), rest, value) }

/** The keys that lead to the one thing in a body. `noun` is the path's word for it. */
export function thingKeys(body: unknown, noun: string): string[] {
  if (!isRecord(body) || Object.keys(body).some((key) => OF_A_THING.test(foldName(key)))) return []
  const isWrapper = (key: string): boolean => {
    const inner = body[key]
    if (!isRecord(inner) || ('id' in body && Object.keys(inner).length === 0)) return false
    return (
      WRAPPER.test(foldName(key)) || nounOf(key) === nounOf(noun) || (Object.keys(body).length === 1 && 'id' in inner)
    )
  }
  return Object.keys(body).filter(isWrapper).slice(0, 1)
}

/** The keys that lead to a body's list. With `isExpected`, a list under any name will do. */
export function listKeys(body: unknown, noun: string, isExpected: boolean): string[] | undefined {
  if (Array.isArray(body)) return []
  if (!isRecord(body) || (!isExpected && 'id' in body)) return undefined
  const lists: string[][] = []
  let level: string[][] = [[]]
  for (let depth = 0; depth < DEEPEST_LIST; depth++) {
    const below = level.flatMap((keys) => Object.keys(valueAt(body, keys) as Fields).map((key) => [...keys, key]))
    lists.push(...below.filter((keys) => Array.isArray(valueAt(body, keys))))
    level = below.filter(
      (keys) => isRecord(valueAt(body, keys)) && (isExpected || WRAPPER.test(foldName(keys.at(-1) ?? ''))),
    )
  }
  const named = (test: (name: string) => boolean): string[] | undefined =>
    lists.find((keys) => test(nounOf(keys.at(-1) ?? '')))
  const ofThings = lists.find(
    (keys) => isRecord((valueAt(body, keys) as unknown[])[0]) && !/links|errors/i.test(`${keys}`),
  )
  return (
    named((name) => name === nounOf(noun)) ?? named((name) => LIST.test(name)) ?? (isExpected ? ofThings : undefined)
  )
}

/** JSON Merge Patch, except that null is kept: the reply's schema decides whether it shows. */
export function merged(base: unknown, patch: unknown): unknown {
  if (!isRecord(base) || !isRecord(patch)) return patch
  const changed = Object.entries(patch).map(([key, value]) => [key, merged(own(base, key), value)])
  return { ...base, ...Object.fromEntries(changed) }
}

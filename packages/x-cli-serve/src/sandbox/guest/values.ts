// Values on their way out of a script. These modules run inside the sandbox.

import { LongDecimal, stringifyJson } from '@x-cli/wire'
import { unwatched } from './stand-ins.js'

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

/** What JSON would lose of a value, in a form that it keeps. */
function asData(value: Record<string, unknown>): unknown {
  if (value instanceof Map)
    return Object.fromEntries(Array.from(value, ([key, inner]) => [isObject(key) ? json(key) : key, inner]))
  if (value instanceof Error) return { name: value.name, message: value.message, ...(value as object) }
  if (Array.isArray(value) || value instanceof LongDecimal) return value
  if (typeof value.toJSON === 'function') return value.toJSON()
  return Symbol.iterator in value ? [...(value as Iterable<unknown>)] : value
}

/** Gives what stands for a value that JSON cannot hold, or throws. */
type Odd = (value: unknown, place: () => string) => unknown

function plain(value: unknown, odd: Odd, above: object[] = [], keys: (string | number)[] = []): unknown {
  const place = (): string => keys.join('.')
  if (typeof value === 'function' || (typeof value === 'number' && !Number.isFinite(value))) return odd(value, place)
  if (!isObject(value) || value instanceof LongDecimal) return value
  if (value instanceof Promise || Symbol.asyncIterator in value || above.includes(value)) return odd(value, place)
  const data = asData(value)
  if (!isObject(data)) return data
  above.push(value)
  const inner = (item: unknown, key: string | number): unknown => {
    if (typeof item === 'string' || typeof item === 'boolean' || item == null) return item
    keys.push(key)
    const result = plain(item, odd, above, keys)
    keys.pop()
    return result
  }
  const copy = Array.isArray(data)
    ? data.map(inner)
    : Object.fromEntries(Object.keys(data).map((key) => [key, inner(data[key], key)]))
  above.pop()
  return copy
}

function marker(value: unknown): string {
  if (typeof value === 'number') return String(value)
  if (typeof value === 'function') return '[function]'
  if (value instanceof Promise) return '[promise: await it]'
  return Symbol.asyncIterator in (value as object) ? '[items: use for await, or .all]' : '[circular]'
}

/** For a log or an error: nothing makes it fail. */
export const json = (value: unknown): string => unwatched(() => stringifyJson(plain(value, marker)))

/** For a call, where a marker must not be sent in a value's place. */
export const argumentsJson = (value: unknown): string =>
  stringifyJson(
    plain(value, (inner, place) => {
      throw new TypeError(
        `The value at "${place().replace(/^args\.?/, '') || 'args'}" is ${marker(inner)}. Nothing was sent.`,
      )
    }),
  )

/** For the result, in which a forgotten `await` is made up for at any depth. */
export async function resultJson(value: unknown): Promise<string> {
  const settled = new Map<unknown, unknown>()
  for (;;) {
    const pending: unknown[] = []
    const following = new Set<unknown>()
    const odd: Odd = (inner) => {
      if (!(inner instanceof Promise || Symbol.asyncIterator in Object(inner))) return marker(inner)
      if (!settled.has(inner)) return pending.push(inner)
      if (following.has(inner)) return '[circular]'
      following.add(inner)
      const data = plain(settled.get(inner), odd)
      following.delete(inner)
      return data
    }
    const data = unwatched(() => plain(value, odd))
    if (pending.length === 0) return stringifyJson(data)
    const settle = async (each: unknown): Promise<unknown> =>
      settled.set(each, await (each instanceof Promise ? each : itemsOf(each)))
    await Promise.all([...new Set(pending)].map(settle))
  }
}

export async function itemsOf(lazy: unknown): Promise<unknown[]> {
  const items: unknown[] = []
  for await (const item of lazy as AsyncIterable<unknown>) items.push(item)
  return items
}

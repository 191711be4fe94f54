// Values on their way out of a script. These modules run inside the sandbox.

import { LongDecimal, stringifyJson } from '@x-cli/wire'
import { unwatched } from './stand-ins.js'

const { getPrototypeOf, prototype } = Object
const { asyncIterator, iterator } = Symbol

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

/** Its `toJSON` gives null, which a call would take for an argument that was not given. */
const isInvalidDate = (value: unknown): boolean => value instanceof Date && Number.isNaN(value.getTime())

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
type Odd = (value: unknown, trail?: Trail) => unknown

/** The way from a value up to the outermost one. */
interface Trail {
  holder: object
  key: string | number
  outer: Trail | undefined
}

/** Every call's arguments pass here, and the engine is slow at calls, closures and `instanceof`. */
function plain(value: unknown, odd: Odd, outer?: Trail): unknown {
  if (typeof value !== 'object' || value === null)
    return typeof value === 'function' || (typeof value === 'number' && !Number.isFinite(value))
      ? odd(value, outer)
      : value
  const isLiteral = getPrototypeOf(value) === prototype
  if (!isLiteral && value instanceof LongDecimal) return value
  if ((!isLiteral && (value instanceof Promise || isInvalidDate(value))) || asyncIterator in value)
    return odd(value, outer)
  for (let above = outer; above; above = above.outer) if (above.holder === value) return odd(value, outer)
  const isData = isLiteral && !('toJSON' in value || iterator in value)
  const data = (isData ? value : asData(value as Record<string, unknown>)) as Record<string, unknown>
  if (!isData && !isObject(data)) return data
  const isList = !isData && Array.isArray(data)
  // Without a prototype, `__proto__` is a field like any other.
  const copy: Record<string, unknown> = isList ? ([] as never) : { __proto__: null }
  const trail: Trail = { holder: value, key: '', outer }
  for (const key of isList ? data.keys() : Object.keys(data)) {
    const item = data[key]
    trail.key = key
    copy[key] = typeof item === 'string' ? item : plain(item, odd, trail)
  }
  return copy
}

function marker(value: unknown): string {
  if (typeof value === 'number' || isInvalidDate(value)) return String(value)
  if (typeof value === 'function') return '[function]'
  if (value instanceof Promise) return '[promise: await it]'
  return Symbol.asyncIterator in (value as object) ? '[items: use for await, or .all]' : '[circular]'
}

/** For a log or an error: nothing makes it fail. */
export const json = (value: unknown): string => unwatched(() => stringifyJson(plain(value, marker)))

const listKeys = (trail: Trail | undefined): unknown[] => (trail ? [...listKeys(trail.outer), trail.key] : [])

const refuse: Odd = (value, trail) => {
  const place =
    listKeys(trail)
      .join('.')
      .replace(/^args\.?/, '') || 'args'
  throw new TypeError(`The value at "${place}" is ${marker(value)}. Nothing was sent.`)
}

/** For a call, where a marker must not be sent in a value's place. */
export function requestJson(request: object, line: number | undefined): string {
  const copy = plain(request, refuse) as { line?: number }
  copy.line = line
  return stringifyJson(copy)
}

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

async function itemsOf(lazy: unknown): Promise<unknown[]> {
  const items: unknown[] = []
  for await (const item of lazy as AsyncIterable<unknown>) items.push(item)
  return items
}

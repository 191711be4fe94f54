// Long numbers keep their digits and their identity in the language's own functions.

import { setOwn } from '@x-cli/util'
import { LongDecimal, parseJson } from '@x-cli/wire'

/** One object for each value, so that `===`, `includes` and a Set take equal decimals for equal. */
const decimals = new Map<string, LongDecimal>()

function findDecimal(digits: string): LongDecimal {
  const value = digits.replace(/(\.\d*[1-9])0+$/, '$1')
  if (!decimals.has(value)) decimals.set(value, new LongDecimal(digits))
  return decimals.get(value) as LongDecimal
}

export function keepLongNumbers(): void {
  const { parse, rawJSON } = JSON as typeof JSON & { rawJSON(text: string): unknown }
  Object.defineProperty(BigInt.prototype, 'toJSON', {
    value(this: bigint) {
      return rawJSON(String(this))
    },
  })
  // `parseJson` itself calls JSON.parse.
  const keepingDigits: typeof parse = (text, reviver) => {
    if (reviver) return parse(text, reviver)
    JSON.parse = parse
    try {
      return parseJson(String(text), findDecimal)
    } finally {
      JSON.parse = keepingDigits
    }
  }
  JSON.parse = keepingDigits

  const clone = structuredClone
  globalThis.structuredClone = <Value>(value: Value) =>
    (decimals.size === 0 ? clone(value) : cloneWithDecimals(value, clone, new Map())) as Value
}

/** The engine's own clone would turn a long decimal into an empty object. */
function cloneWithDecimals(value: unknown, clone: typeof structuredClone, copies: Map<object, object>): unknown {
  if (typeof value !== 'object' || value === null || value instanceof LongDecimal) return value
  if (copies.has(value)) return copies.get(value)
  const inner = (item: unknown): unknown => cloneWithDecimals(item, clone, copies)
  const start = <Copy extends object>(copy: Copy): Copy => copies.set(value, copy).get(value) as Copy
  if (value instanceof Map) {
    const copy = start(new Map())
    for (const [key, item] of value) copy.set(inner(key), inner(item))
    return copy
  }
  if (value instanceof Set) {
    const copy = start(new Set())
    for (const item of value) copy.add(inner(item))
    return copy
  }
  if (!Array.isArray(value) && Object.prototype.toString.call(value) !== '[object Object]') return clone(value)
  const copy = start(Array.isArray(value) ? new Array(value.length) : {})
  for (const [key, item] of Object.entries(value)) setOwn(copy, key, inner(item))
  return copy
}

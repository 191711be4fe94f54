// Notices when a script reads a field that is not there. A field that is there costs nothing: its read never comes here.

import type { FieldUse } from '@x-cli/runtime'
import type { Report } from './api.js'
import { findPlace } from './places.js'

const METHODS_OF_A_RESULT = ['map', 'filter', 'find', 'forEach', 'reduce', 'slice', 'some', 'every', 'sort']
const NOT_AWAITED = 'This is a promise: await it first, as in (await api.name(args)).length'
const NOT_ITERATED = 'The items of .each come one by one: use for await, or .all for a list.'

/** Puts an accessor on `Object.prototype` for each name that the script reads. Gives the `in` that overlooks them. */
export function watchFields(uses: FieldUse[], report: Report): (key: PropertyKey, object: object) => boolean {
  const { defineProperty, getOwnPropertyDescriptors, getPrototypeOf, hasOwn, prototype } = Object
  function fail(message: string): never {
    report({ kind: 'mistake', message })
    throw new TypeError(message)
  }
  for (const key of [...METHODS_OF_A_RESULT, Symbol.toPrimitive])
    defineProperty(Promise.prototype, key, { get: () => fail(NOT_AWAITED) })
  // Through the global object, an undeclared variable would find an accessor, and be no ReferenceError.
  Object.setPrototypeOf(globalThis, Object.create(null, getOwnPropertyDescriptors(prototype)))

  const watched = new Set<PropertyKey>()
  for (const use of uses.filter(({ name }) => !(name in prototype))) {
    const { name } = use
    watched.add(name)
    let hasMetScalar = false
    /** The places that were reported, or to which the script itself added the field. */
    const settled = new Set<number>()
    function get(this: object): undefined {
      const place = findPlace(this)
      if (place !== undefined) {
        if (settled.has(place)) return
        settled.add(place)
        return void report({ kind: 'field', place, use })
      }
      const holder = Object(this)
      const isNumber = holder instanceof Number || holder instanceof BigInt
      if (holder instanceof Promise) fail(NOT_AWAITED)
      if (name === 'length' && Symbol.asyncIterator in holder) fail(NOT_ITERATED)
      if (use.fallbacks.includes('') || !(isNumber || holder instanceof String)) return
      if (name === 'length') fail('This is a number, and has no length.')
      if (!hasMetScalar) report({ kind: 'scalar', value: String(holder), use })
      hasMetScalar = true
    }
    function set(this: object, value: unknown): void {
      const place = findPlace(this)
      if (place !== undefined) settled.add(place)
      defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true })
    }
    defineProperty(prototype, name, { __proto__: null, get, set } as PropertyDescriptor)
  }

  function has(key: PropertyKey, object: object): boolean {
    if (!(key in object)) return false
    if (!watched.has(key)) return true
    for (let owner = object; owner && owner !== prototype; owner = getPrototypeOf(owner))
      if (hasOwn(owner, key)) return true
    return false
  }
  Reflect.has = (object, key) => has(key, object)
  return has
}

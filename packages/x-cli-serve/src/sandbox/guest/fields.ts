// Notices when a script reads a field that is not there. A field that is there costs nothing: its read never comes here.

import { LongDecimal } from '@x-cli/wire'
import type { Report } from './api.js'
import { findPlace } from './places.js'

const METHODS_OF_A_RESULT = ['map', 'filter', 'find', 'forEach', 'reduce', 'slice', 'some', 'every', 'sort']
const NOT_AWAITED = 'This is a promise: await it first, as in (await api.name(args)).length'
const NOT_ITERATED = 'The items of .each come one by one: use for await, or .all for a list.'

/** Puts an accessor on `Object.prototype` for each name that the script reads. Gives the `in` that overlooks them. */
export function watchFields(names: string[], report: Report): (key: PropertyKey, object: object) => boolean {
  const { defineProperty, getOwnPropertyDescriptors, getPrototypeOf, hasOwn, prototype } = Object
  function fail(message: string): never {
    report({ kind: 'mistake', message })
    throw new TypeError(message)
  }
  for (const key of [...METHODS_OF_A_RESULT, Symbol.toPrimitive])
    defineProperty(Promise.prototype, key, { get: () => fail(NOT_AWAITED) })
  // Through the global object, an undeclared variable would find an accessor, and be no ReferenceError.
  Object.setPrototypeOf(globalThis, Object.create(null, getOwnPropertyDescriptors(prototype)))

  const watched = new Set<PropertyKey>(names.filter((name) => !(name in prototype)))
  for (const name of watched as Set<string>) {
    /** The places that were reported, or to which the script itself added the field. */
    const settled = new Set<number>()
    function get(this: object): undefined {
      const place = findPlace(this)
      if (place !== undefined) {
        if (!settled.has(place)) report({ kind: 'field', place, name })
        settled.add(place)
      } else if (this instanceof Promise) fail(NOT_AWAITED)
      else if (name === 'length') {
        const type = typeof (this instanceof LongDecimal ? 0 : this.valueOf())
        if (type === 'number' || type === 'bigint') fail('This is a number, and has no length.')
        if (Symbol.asyncIterator in Object(this)) fail(NOT_ITERATED)
      }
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

// Marks each object and list of a reply with its place there. A private field is cheap, and no script can see it.

import type { PlaceTree } from '@x-cli/runtime'

const { hasOwn } = Object
/** The place that the next mark gets. To pass it as an argument takes twice the time. */
let currentPlace = 0

/** It returns its argument, so a subclass adds its private fields to that. With `extends null` no object is made first. */
class Existing extends null {
  constructor(value: object) {
    // biome-ignore lint/correctness/noConstructorReturn: see above
    return value
  }
}

class Marked extends Existing {
  readonly #place = currentPlace

  // The implied constructor is slower, since it spreads its arguments
  constructor(value: object) {
    super(value)
  }

  static findPlace = (value: unknown): number | undefined =>
    typeof value === 'object' && value !== null && #place in value ? value.#place : undefined
}

/** Undefined for all that did not come in a reply. */
export const { findPlace } = Marked

/** Has a copy checked as its original is. */
export function markCopy<Copy extends object>(copy: Copy, original: unknown): Copy {
  const place = findPlace(original)
  if (place === undefined) return copy
  currentPlace = place
  return new Marked(copy) as never
}

/**
 * Takes all the values at one place together, since a call for each would cost more than the marking. So would `push`
 * and `instanceof`. `isPlain` says that none is a long decimal.
 */
export function markPlaces(values: unknown[], [place, each, ...fields]: PlaceTree, isPlain: boolean): void {
  const objects: Record<string, unknown>[] = []
  let count = 0
  currentPlace = place
  for (const value of values) {
    if (typeof value === 'object' && value !== null && (isPlain || !(value instanceof Number)))
      objects[count++] = new Marked(value) as never
  }
  for (const [name, tree] of fields) {
    const inner: unknown[] = []
    count = 0
    for (const object of objects) if (hasOwn(object, name)) inner[count++] = object[name]
    markPlaces(inner, tree, isPlain)
  }
  // A map's declared fields are marked by now.
  const listValues = (object: object): unknown[] =>
    Array.isArray(object) ? object : Object.values(object).filter((value) => findPlace(value) === undefined)
  if (each) markPlaces(objects.flatMap(listValues), each, isPlain)
}

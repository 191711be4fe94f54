// Marks each object and list of a reply with its place there. A private field is cheap, and no script can see it.

import type { PlaceTree } from '@x-cli/runtime'

const { hasOwn } = Object

/** A constructor that returns its argument has the private fields of a subclass added to that argument. */
class Existing {
  constructor(value: object) {
    // biome-ignore lint/correctness/noConstructorReturn: see above
    return value
  }
}

class Marked extends Existing {
  readonly #place: number

  constructor(value: object, place: number) {
    super(value)
    this.#place = place
  }

  static findPlace = (value: unknown): number | undefined =>
    typeof value === 'object' && value !== null && #place in value ? value.#place : undefined
}

/** Undefined for all that did not come in a reply. */
export const { findPlace } = Marked

/** Has a copy checked as its original is. */
export function markCopy<Copy extends object>(copy: Copy, original: unknown): Copy {
  const place = findPlace(original)
  return place === undefined ? copy : (new Marked(copy, place) as never)
}

/** Takes all the values at one place together, since a call for each would cost more than the marking. */
export function markPlaces(values: unknown[], [place, each, ...fields]: PlaceTree): void {
  const objects: Record<string, unknown>[] = []
  for (const value of values) {
    if (typeof value === 'object' && value !== null && !(value instanceof Number))
      objects.push(new Marked(value, place) as never)
  }
  for (const [name, tree] of fields) {
    const inner: unknown[] = []
    for (const object of objects) if (hasOwn(object, name)) inner.push(object[name])
    markPlaces(inner, tree)
  }
  // A map's declared fields are marked by now.
  const listValues = (object: object): unknown[] =>
    Array.isArray(object) ? object : Object.values(object).filter((value) => findPlace(value) === undefined)
  if (each) markPlaces(objects.flatMap(listValues), each)
}

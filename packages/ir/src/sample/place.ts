// Where in a value the sampler stands, and how much it may still make there.
import type { Schema } from '../schema.js'

/**
 * Past `fullDepth`, `fullRefs` or `fullValues`, a value is as small as its schema allows. Required fields can nest
 * without end, or multiply at each level, so past `maxValues` it is left incomplete.
 */
export const LIMITS = {
  request: { fullDepth: 3, fullRefs: 5, fullValues: 500, maxValues: 500 },
  reply: { fullDepth: 10, fullRefs: 5, fullValues: 2000, maxValues: 10_000 },
}

export interface Place {
  /** The field's name, which stands in for any text. */
  name: string
  /** Makes the items of a list differ. */
  variant: number
  /** Inside a list whose items must differ, where a later item could repeat the document's example. */
  mustDiffer?: boolean
  depth: number
  /** The references that led here. */
  within: string[]
  spent: { values: number }
  limits: (typeof LIMITS)['reply']
}

export const listRefs = ({ $ref, allOf = [] }: Schema): string[] => [
  ...($ref ? [$ref] : []),
  ...allOf.flatMap(listRefs),
]

export const isRecursive = ({ within }: Place, schema: Schema): boolean =>
  listRefs(schema).some((ref) => within.includes(ref))

export const isSmall = (place: Place, schema: Schema): boolean =>
  place.depth > place.limits.fullDepth ||
  place.within.length > place.limits.fullRefs ||
  place.spent.values > place.limits.fullValues ||
  isRecursive(place, schema)

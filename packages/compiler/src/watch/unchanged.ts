import type { Schema } from '@x-cli/ir'

/**
 * Whether a part of an IR is what it was in the last build. More counts than in `isEqual`: the order of keys is the
 * order of fields on a page, and operations that share one schema object give one kind of record.
 * `mayBeReworded` is asked of each object in `now` whose description has another text.
 */
export function isUnchanged(now: unknown, before: unknown, mayBeReworded?: (part: object) => boolean): boolean {
  const [pairs, paired] = [new Map<object, object>(), new Set<object>()]
  const isReworded = (one: Schema, other: Schema, key: string): boolean =>
    key === 'description' && typeof one[key] === 'string' && typeof other[key] === 'string' && !!mayBeReworded?.(one)
  const compare = (one: unknown, other: unknown): boolean => {
    if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return Object.is(one, other)
    if (Array.isArray(one))
      return Array.isArray(other) && one.length === other.length && one.every((item, at) => compare(item, other[at]))
    if (Array.isArray(other)) return false
    if (mayBeRecord(one)) {
      if (pairs.has(one) || paired.has(other)) return pairs.get(one) === other
      pairs.set(one, other)
      paired.add(other)
    }
    const keys = Object.keys(one) as (keyof object)[]
    const otherKeys = Object.keys(other)
    return (
      keys.length === otherKeys.length &&
      keys.every((key, at) => key === otherKeys[at] && (compare(one[key], other[key]) || isReworded(one, other, key)))
    )
  }
  return compare(now, before)
}

const mayBeRecord = ({ properties, $ref, allOf, anyOf, oneOf }: Schema): boolean =>
  !!(properties ?? $ref ?? allOf ?? anyOf ?? oneOf)

import { isRecord, mapValues, own, setOwn } from './records.js'

/** Follows keys through objects. A list ends the path, unless `inList` says what a key means there. */
export const valueAt = (
  root: unknown,
  keys: readonly string[],
  inList?: (list: unknown[], key: string) => unknown,
): unknown =>
  keys.reduce((value, key) => {
    if (Array.isArray(value)) return inList?.(value, key)
    return isRecord(value) ? own(value, key) : undefined
  }, root)

/** A copy with the value at these keys. Whatever is no object on the way becomes one. */
export function withValueAt(root: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value
  return { ...(isRecord(root) && root), [key]: withValueAt(valueAt(root, [key]), rest, value) }
}

/** Lays the patch over the base at every depth. Unlike in JSON Merge Patch, null is a value. */
export function mergeDeep(base: unknown, patch: unknown): unknown {
  if (!isRecord(base) || !isRecord(patch)) return patch
  return { ...base, ...mapValues(patch, (value, key) => mergeDeep(own(base, key), value)) }
}

/** A long decimal is a `Number` object, whose text has all its digits. */
const isSameScalar = (one: unknown, other: unknown): boolean =>
  one === other || (one instanceof Number && other instanceof Number && String(one) === String(other))

/** Compares JSON values at every depth, whatever the order of keys. `isSame` decides for all but two lists or objects. */
export function isEqual(one: unknown, other: unknown, isSame = isSameScalar): boolean {
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, at) => isEqual(item, other[at], isSame))
  if (!isRecord(one) || !isRecord(other)) return isSame(one, other)
  const keys = Object.keys(one)
  return (
    keys.length === Object.keys(other).length &&
    keys.every((key) => Object.hasOwn(other, key) && isEqual(one[key], other[key], isSame))
  )
}

/** Changes the items or fields of a value; undefined removes a field. The value itself comes back if none changed. */
export function mapChildren(value: unknown, change: (child: unknown, key: string | number) => unknown): unknown {
  if (Array.isArray(value)) {
    const items = value.map(change)
    return items.every((item, index) => item === value[index]) ? value : items
  }
  if (!isRecord(value) || ArrayBuffer.isView(value)) return value
  let copy: Record<string, unknown> | undefined
  for (const key of Object.keys(value)) {
    const field = value[key]
    const changed = change(field, key)
    if (changed === field) continue
    copy ??= { ...value }
    if (changed === undefined) delete copy[key]
    else setOwn(copy, key, changed)
  }
  return copy ?? value
}

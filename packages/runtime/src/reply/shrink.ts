import { isRecord, setOwn, utf8Bytes } from '@x-cli/util'

/** An object with very many fields loses its last ones, so that each of the others keeps this much room. */
const MIN_FIELD_ROOM = 200

export interface Cut {
  /** Dotted, as `_select` takes it. */
  path: string
  kept: number
  total: number
  unit: 'items' | 'fields' | 'characters'
}

/** Sizes are in bytes of UTF-8, since Codex drops the middle of a result past about 40,000 of them. */
export const byteLength = (text: string): number => (/[^\0-\x7f]/.test(text) ? utf8Bytes(text).length : text.length)

/** The bytes of a value as JSON. Counting stops once it is past `limit`. */
export function jsonLength(value: unknown, limit: number): number {
  if (typeof value === 'string') return value.length > limit ? value.length : byteLength(JSON.stringify(value))
  if (typeof value !== 'object' || value === null || value instanceof Number) return String(value ?? null).length
  const keys = Array.isArray(value) ? undefined : Object.keys(value)
  const values: unknown[] = Array.isArray(value) ? value : Object.values(value)
  let length = 1
  for (let index = 0; index < values.length && length <= limit; index++) {
    if (keys) length += jsonLength(keys[index], limit) + 1
    length += jsonLength(values[index], limit - length) + 1
  }
  return Math.max(length, 2)
}

/** The beginning of a value, whose JSON takes at most `room` bytes (of at least 5). Adds to `cuts`. */
export function shrink(value: unknown, room: number, path: string, cuts: Cut[]): unknown {
  if (jsonLength(value, room) <= room) return value
  if (Array.isArray(value)) return shrinkItems(value, room, path, cuts)
  if (isRecord(value)) return shrinkFields(value, room, path, cuts)
  const text = String(value)
  const kept = shorten(text, room)
  cuts.push({ path, kept: kept.length - 1, total: text.length, unit: 'characters' })
  return kept
}

/** Text whose JSON takes at most `room` bytes, ending in an ellipsis where it was cut. */
export function shorten(text: string, room: number): string {
  if (jsonLength(text, room) <= room) return text
  let length = Math.max(0, room - 5)
  for (;;) {
    const start = `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`
    const written = byteLength(JSON.stringify(start))
    if (written <= room || length === 0) return start
    length = Math.floor((length * room) / written)
  }
}

/** Items stay whole, unless not even the first fits. */
function shrinkItems(items: unknown[], room: number, path: string, cuts: Cut[]): unknown[] {
  let left = room - 1
  let fitting = 0
  for (const item of items) {
    left -= jsonLength(item, left) + 1
    if (left < 0) break
    fitting++
  }
  const kept = fitting || (room >= 7 ? 1 : 0)
  if (kept < items.length) cuts.push({ path, kept, total: items.length, unit: 'items' })
  return kept === fitting ? items.slice(0, kept) : [shrink(items[0], room - 2, path, cuts)]
}

/** Small fields stay whole, wherever they stand, and the large ones share the rest. */
function shrinkFields(record: Record<string, unknown>, room: number, path: string, cuts: Cut[]): unknown {
  const keys = Object.keys(record)
  const fields: { key: string; length: number; value: unknown }[] = []
  let left = room - 1
  let promised = 0
  for (const key of keys) {
    const length = jsonLength(record[key], room)
    const keyLength = jsonLength(key, room) + 2
    promised += Math.min(length, MIN_FIELD_ROOM, Math.max(5, room >> 2))
    if (keyLength + promised > left) break
    left -= keyLength
    fields.push({ key, length, value: record[key] })
  }
  if (fields.length < keys.length) cuts.push({ path, kept: fields.length, total: keys.length, unit: 'fields' })
  for (const [index, field] of fields.toSorted((a, b) => a.length - b.length).entries()) {
    const share = Math.floor(left / (fields.length - index))
    field.value = shrink(field.value, share, path ? `${path}.${field.key}` : field.key, cuts)
    left -= jsonLength(field.value, share)
  }
  const shrunk: Record<string, unknown> = {}
  for (const { key, value } of fields) setOwn(shrunk, key, value)
  return shrunk
}

// Which stored item each item of a sent list is, so that it gets its own unseen values and not those of another.

import { isEqual, isRecord, own } from '@x-cli/util'
import { holdsMarker } from '../core/secrets.js'
import { isScalar } from './address.js'
import { findMarker } from './markers.js'

/** The likeliest first. */
const ID_FIELDS = [/^_?(id|uuid|pk)$/i, /^(key|sku|code|slug)$|(Id|_id)$/]

/** The place of the stored item. `new` has none, and `unknown` may be any of several. */
export type Pairing = number | 'new' | 'unknown'

export function pairItems(sent: unknown[], shown: unknown[]): Pairing[] {
  const key = findIdField(sent, shown)
  if (key !== undefined) {
    const places = new Map(shown.map((item, at) => [readId(item, key), at]))
    return sent.map((item) => places.get(readId(item, key)) ?? 'new')
  }
  const isSameLength = sent.length === shown.length
  const pairs = sent.map((item, at): Pairing => {
    if (isSameLength && isPartOf(item, shown[at])) return at
    const places = shown.flatMap((other, place) => (isPartOf(item, other) ? place : []))
    return places.length > 1 ? 'unknown' : (places[0] ?? 'new')
  })
  const paired = new Set(pairs)
  const left = [...shown.keys()].filter((at) => !paired.has(at))
  const changed = pairs.filter((pair) => pair === 'new').length
  return pairs.map((pair, at) => {
    if (pair !== 'new' || left.length === 0) return pair
    // An item that still has its marker was edited, and not put in another's place.
    return left.length === 1 && changed === 1 && findMarker(sent[at]) ? (left[0] as number) : 'unknown'
  })
}

function readId(item: unknown, key: string): string | undefined {
  const id = isRecord(item) ? own(item, key) : undefined
  return isScalar(id) && !holdsMarker(String(id)) ? String(id) : undefined
}

/** A field that tells all stored items apart, and that the sent ones have too. */
function findIdField(sent: unknown[], shown: unknown[]): string | undefined {
  const keys = isRecord(shown[0]) ? Object.keys(shown[0]) : []
  return ID_FIELDS.flatMap((pattern) => keys.filter((key) => pattern.test(key))).find((key) => {
    const ids = new Set(shown.map((item) => readId(item, key)))
    return ids.size === shown.length && !ids.has(undefined) && sent.some((item) => readId(item, key) !== undefined)
  })
}

/** A write leaves out the fields that it may not set. */
const isPartOf = (sent: unknown, shown: unknown): boolean =>
  isRecord(sent) && isRecord(shown)
    ? Object.keys(sent).every((key) => isPartOf(sent[key], own(shown, key)))
    : Array.isArray(sent) && Array.isArray(shown)
      ? sent.length === shown.length && sent.every((item, at) => isPartOf(item, shown[at]))
      : isEqual(sent, shown)

import { isRecord } from '@x-cli/util'
import type { SourceFile, Where } from '../problems/problem.js'

/** A value in a document, and the way to it. The value is undefined where the document has none. */
export interface Spot {
  value: unknown
  source: SourceFile
  parent: Spot | undefined
  key: string | number
}

export const rootOf = (source: SourceFile): Spot => ({ value: source.data, source, parent: undefined, key: '' })

export function at(parent: Spot, key: string | number): Spot {
  const container = parent.value as Record<string, unknown> | null
  const value = typeof container === 'object' ? container?.[key] : undefined
  // Parsed data inherits only functions and `__proto__`, and this is quicker than asking for each key.
  const isInherited = typeof value === 'function' || value === Object.prototype || value === Array.prototype
  return { value: isInherited ? undefined : value, source: parent.source, parent, key }
}

export const descend = (spot: Spot, keys: readonly (string | number)[]): Spot => keys.reduce(at, spot)

/** An object's fields; anything else has none. */
export const fieldsOf = (spot: Spot): Record<string, unknown> => (isRecord(spot.value) ? spot.value : {})

export const membersOf = (spot: Spot): (Spot & { key: string })[] =>
  isRecord(spot.value) ? Object.keys(spot.value).map((key) => at(spot, key) as Spot & { key: string }) : []

export const itemsOf = (spot: Spot): Spot[] =>
  Array.isArray(spot.value) ? spot.value.map((_, index) => at(spot, index)) : []

export function whereOf(spot: Spot): Where {
  const pointer: (string | number)[] = []
  for (let step = spot; step.parent; step = step.parent) pointer.unshift(step.key)
  return { file: spot.source.file, pointer }
}

export const whereKeyOf = (spot: Spot): Where => ({ ...whereOf(spot), atKey: true })

// `unevaluatedProperties` and `unevaluatedItems` bind what no part that applies to the value has spoken of.

import { isForbidden, type Schema } from '@x-cli/ir'
import type { Fault } from './fault.js'
import { fits, type Reading } from './reading.js'
import { type Child, childFaults, declares } from './rules.js'
import { isFields, listKeys } from './values.js'

/** `applied` is the schema, and each part, branch and condition of it that holds for the value. */
export function unevaluatedFaults(schema: Schema, value: unknown, applied: Schema[], reading: Reading): Fault[] {
  const { unevaluatedItems: otherItems, unevaluatedProperties: otherFields } = schema
  const inner = applied.filter((part) => part !== schema)
  if (otherItems && Array.isArray(value)) {
    if (applied.some(({ items }) => items) || inner.some((part) => part.unevaluatedItems)) return []
    const isEvaluated = (item: unknown, index: number): boolean =>
      applied.some(({ prefixItems, contains }) => prefixItems?.[index] ?? (contains && fits(reading, contains, item)))
    const children = value.flatMap((item, index): Child[] =>
      isEvaluated(item, index) ? [] : [[String(index), otherItems, item]],
    )
    return childFaults(children, reading)
  }
  if (!otherFields || !isFields(value) || inner.some((part) => part.unevaluatedProperties)) return []
  if (applied.some((part) => part.additionalProperties !== undefined)) return []
  const keys = listKeys(value).filter((key) => !applied.some((part) => declares(part, key, reading)))
  if (!isForbidden(otherFields))
    return childFaults(
      keys.map((key) => [key, otherFields, value[key]]),
      reading,
    )
  const properties = Object.fromEntries(applied.flatMap((part) => Object.entries(part.properties ?? {})))
  return keys.map((field) => ({
    path: [],
    rule: 'unevaluatedProperties',
    schema: { ...schema, properties },
    value,
    field,
  }))
}

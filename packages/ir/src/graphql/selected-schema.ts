import type { Schema } from '../schema.js'
import { type Selected, type SelectedFields, TYPENAME } from './selection.js'

/** The schema of exactly what was asked for. */
export function describeSelected({ schema, fields, members = new Map() }: Selected): Schema {
  if (!fields) return schema
  function describeObject(own: SelectedFields = new Map(), typename?: string): Schema {
    const entries = [...(fields ?? []), ...own].map(([name, field]) => [name, describeSelected(field)])
    const properties = { ...Object.fromEntries(entries), ...(typename && { [TYPENAME]: { const: typename } }) }
    return { type: 'object', properties, required: Object.keys(properties) }
  }
  const isNarrowed = [...members.values()].some((own) => own.size > 0)
  const named = isNarrowed ? { anyOf: [...members].map(([name, own]) => describeObject(own, name)) } : describeObject()
  function replaceNamed({ $ref, ...outer }: Schema): Schema {
    if ($ref) return { ...outer, ...named }
    if (outer.items) return { ...outer, items: replaceNamed(outer.items) }
    return outer.anyOf ? { ...outer, anyOf: outer.anyOf.map(replaceNamed) } : outer
  }
  return replaceNamed(schema)
}

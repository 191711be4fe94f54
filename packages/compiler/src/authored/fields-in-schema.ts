import { declareInputs, type Inputs, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'

const MAX_LISTED = 12

/** Whether a schema lists its fields, so that another name is probably a mistake. */
export function listsFields(schema: Schema, schemas: Schemas): boolean {
  const { properties, additional } = shapeOf(schema, schemas)
  const { additionalProperties, patternProperties } = resolve(schema, schemas)
  return properties.size > 0 && !additional && additionalProperties !== true && !patternProperties
}

/** A suggestion, or else the names to choose from. */
export function adviceOn(name: string, candidates: Iterable<string>): string {
  const names = [...candidates]
  const listed = names.slice(0, MAX_LISTED).join(', ') + (names.length > MAX_LISTED ? ' and more' : '')
  return didYouMean(name, names) || (listed && ` It has: ${listed}.`)
}

/** The field's schema, or why there is none. */
export function findField(schema: Schema, key: string, schemas: Schemas): Schema | string {
  const { types, properties, items, additional } = shapeOf(schema, schemas)
  const field = properties.get(key)
  if (field) return field
  if (types.has('array') && /^\d+$/.test(key)) return items ?? {}
  if (types.has('array') && key === 'length') return { type: 'integer' }
  if (listsFields(schema, schemas)) return `the schema has no field "${key}".${adviceOn(key, properties.keys())}`
  if (types.size === 0 || types.has('object')) return additional ?? {}
  if (types.has('array'))
    return `a list has no field "${key}". Pick an item first, as in 0.${key}, or all, as in *.${key}.`
  return `a value of the type ${[...types].join(' or ')} has no field "${key}".`
}

/** Makes a tool's argument of each field of an object's schema. */
export function declareFields(schema: Schema, schemas: Schemas): Inputs {
  const { properties, required } = shapeOf(schema, schemas)
  const names = [...new Set([...properties.keys(), ...required])]
  return declareInputs(
    names.map((name) => ({ name, schema: properties.get(name) ?? {}, required: required.has(name) })),
  )
}

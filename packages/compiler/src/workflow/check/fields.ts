import { EVERY_ITEM, type Reference, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { findOrigin } from '../../authored/values.js'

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

/** The schema at the end of a reference's last keys. Warns where the schema has no such field. */
export function followFields(root: Schema, keys: string[], reference: Reference, schemas: Schemas): Schema {
  let schema = root
  for (const [index, key] of keys.entries()) {
    const items = key === EVERY_ITEM && shapeOf(schema, schemas).items
    if (items) return { type: 'array', items: followFields(items, keys.slice(index + 1), reference, schemas) }
    const field = fieldOf(schema, key, schemas)
    if (typeof field === 'string') {
      findOrigin(reference)?.warn('unknown-field', `In ${reference.text}: ${field}`)
      return {}
    }
    schema = field
  }
  return schema
}

/** The field's schema, or why there is none. */
function fieldOf(schema: Schema, key: string, schemas: Schemas): Schema | string {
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

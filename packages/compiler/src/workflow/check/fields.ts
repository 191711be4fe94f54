import { EVERY_ITEM, type Reference, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { findField } from '../../authored/fields-in-schema.js'
import { findOrigin } from '../../authored/values.js'

/** The schema at the end of a reference's last keys. Warns where the schema has no such field. */
export function followFields(root: Schema, keys: string[], reference: Reference, schemas: Schemas): Schema {
  let schema = root
  for (const [index, key] of keys.entries()) {
    const items = key === EVERY_ITEM && shapeOf(schema, schemas).items
    if (items) return { type: 'array', items: followFields(items, keys.slice(index + 1), reference, schemas) }
    const field = findField(schema, key, schemas)
    if (typeof field === 'string') {
      findOrigin(reference)?.warn('unknown-field', `In ${reference.text}: ${field}`)
      return {}
    }
    schema = field
  }
  return schema
}

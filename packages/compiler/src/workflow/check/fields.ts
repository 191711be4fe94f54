import { EVERY_ITEM, type Reference, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { findField } from '../../authored/fields-in-schema.js'
import { findOrigin, isInCondition } from '../../authored/values.js'

/** The schema at the end of a reference's last keys. A document may leave a field out, so only in a condition, which would go wrong in silence, is that an error. */
export function followFields(root: Schema, keys: string[], reference: Reference, schemas: Schemas): Schema {
  let schema = root
  for (const [index, key] of keys.entries()) {
    const items = key === EVERY_ITEM && shapeOf(schema, schemas).items
    if (items) return { type: 'array', items: followFields(items, keys.slice(index + 1), reference, schemas) }
    const field = findField(schema, key, schemas)
    if (typeof field === 'string') {
      const [node, message] = [findOrigin(reference), `In ${reference.text}: ${field}`]
      if (!isInCondition(reference)) node?.warn('unknown-field', message)
      else if (!reference.optional)
        node?.error('unknown-field', `${message} If the document leaves the field out, end the reference with "?".`)
      return {}
    }
    schema = field
  }
  return schema
}

// A strict backend, such as one on Connexion, refuses a body with a `readOnly` field.

import { type Ir, isMarked, resolve, type Schema, shapeOf } from '@x-cli/ir'
import { isRecord, mapChildren, own } from '@x-cli/util'

/** Rails and Spring find a nested record by this, and would make a new one without it. */
export const NESTED_ID = /^_?(id|uuid|pk)$/i

/** A value that was read, without the `readOnly` fields that no write needs. Those stay that its caller has `given` too. */
export function removeReadOnly<Value>(value: Value, schema: Schema, given: unknown, ir: Ir, isNested = false): Value {
  const { properties, items = {}, additional = {} } = shapeOf(schema, ir.schemas)
  const records = [given].flat().filter(isRecord)
  return mapChildren(value, (inner, key) => {
    if (typeof key === 'number') return removeReadOnly(inner, items, records, ir, true)
    const field = properties.get(key) ?? additional
    const repeated = records.map((record) => own(record, key)).filter((each) => each !== undefined)
    if (!isReadOnly(field, ir)) return removeReadOnly(inner, field, repeated.flat(), ir, true)
    return repeated.length > 0 || (isNested && NESTED_ID.test(key)) || isDiscriminator(field, ir) ? inner : undefined
  }) as Value
}

const isReadOnly = (field: Schema, { schemas }: Ir): boolean =>
  isMarked(field, 'readOnly', schemas) || (field.anyOf?.every((each) => isMarked(each, 'readOnly', schemas)) ?? false)

/** Azure marks a discriminator `readOnly`, though a request needs it. Each branch gives it one value. */
const isDiscriminator = ({ allOf = [], anyOf = [] }: Schema, ir: Ir): boolean =>
  [...allOf, ...anyOf].some((part) => {
    const schema = resolve(part, ir.schemas)
    return 'const' in schema || schema.enum?.length === 1 || isDiscriminator(part, ir)
  })

// A merge patch holds any part of a record (RFC 7396), though API Platform and others give it the record's own schema.

import type { RequestBody } from './model.js'
import { mapSubschemas, resolve, type Schema, type Schemas } from './schema.js'

/** Named schemas are written out where they change, so this bounds how much is copied. */
const MAX_LEVELS = 3
const SAME_OBJECT = ['allOf', 'anyOf', 'oneOf']

/** The body, with no field of a merge patch required. A list is replaced whole, so its items stay as they are. */
export function withPartialPatch(body: RequestBody | null, schemas: Schemas): RequestBody | null {
  const relax = <Format extends { content_type: string; schema?: Schema }>(format: Format): Format =>
    format.schema && /merge-patch/i.test(format.content_type)
      ? { ...format, schema: withoutRequired(format.schema, schemas, MAX_LEVELS, []) }
      : format
  return body && { ...relax(body), ...(body.alternatives && { alternatives: body.alternatives.map(relax) }) }
}

/** A schema that requires nothing is returned as it is. `open` holds the references that are being written out. */
function withoutRequired(schema: Schema, schemas: Schemas, levels: number, open: string[]): Schema {
  const { $ref } = schema
  if (levels === 0 || ($ref !== undefined && open.includes($ref))) return schema
  const { required, ...rest } = resolve(schema, schemas)
  let isChanged = required !== undefined
  const copy = mapSubschemas(rest, (inner, keyword) => {
    if (keyword !== 'properties' && !SAME_OBJECT.includes(keyword)) return inner
    const left = keyword === 'properties' ? levels - 1 : levels
    const relaxed = withoutRequired(inner, schemas, left, $ref === undefined ? open : [...open, $ref])
    isChanged ||= relaxed !== inner
    return relaxed
  })
  return isChanged ? copy : schema
}

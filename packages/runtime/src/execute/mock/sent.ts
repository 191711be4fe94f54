// What a request's body says about a thing.
import { BODY_ARG, type Ir, isMarked, resolve, shapeOf } from '@x-cli/ir'
import { isRecord, valueAt } from '@x-cli/util'
import { schemaAt } from './collection.js'
import { isJsonPatch, patched } from './json-patch.js'
import { type Fields, merged, thingKeys } from './payload.js'
import type { Call } from './request.js'
import type { Role } from './resources.js'

export interface Sent {
  /** Without those that only a server sets. */
  fields: Fields
  /** Each field that the caller could have sent, with its default or else undefined, so that it is not made up. */
  omitted: Fields
  appliedTo(old: Fields): Fields
}

export function sentIn({ endpoint, args }: Call, { action, resource }: Role, ir: Ir): Sent {
  const body = args[BODY_ARG]
  const keys = isRecord(body) && Object.keys(body).length === 1 ? thingKeys(body, resource.noun) : []
  const { properties, required } = shapeOf(schemaAt(ir, endpoint.request_body?.schema, keys), ir.schemas)
  const isWritable = (key: string): boolean => !isMarked(properties.get(key) ?? {}, 'readOnly', ir.schemas)
  const thing = valueAt(body, keys)
  const fields = Object.fromEntries(Object.entries(isRecord(thing) ? thing : {}).filter(([key]) => isWritable(key)))
  const writable = [...properties].filter(([key]) => key !== 'id' && isWritable(key))
  const omitted = Object.fromEntries(writable.map(([key, field]) => [key, resolve(field, ir.schemas).default]))
  return {
    fields,
    omitted,
    appliedTo(old) {
      if (isJsonPatch(body)) return { ...(patched(old, body) as Fields) }
      // Many a PUT takes only the fields that change, and says so by demanding none.
      return action === 'replace' && required.size > 0
        ? { ...old, ...omitted, ...fields }
        : (merged(old, fields) as Fields)
    },
  }
}

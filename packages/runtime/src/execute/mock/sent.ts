// What a request's body says about a record.
import { BODY_ARG, type Ir, isMarked, resolve, schemaAt, shapeOf, toNoun, WRAPPERS } from '@x-cli/ir'
import { isRecord, mergeDeep, valueAt } from '@x-cli/util'
import { isJsonPatch, patched } from './json-patch.js'
import type { Fields } from './memory.js'
import type { Call } from './request.js'

export interface Sent {
  /** Without those that only a server sets. */
  fields: Fields
  /** Each field that the caller could have sent, with its default or else undefined, so that it is not made up. */
  omitted: Fields
  appliedTo(old: Fields): Fields
}

/** `wrappers` are the names under which a body may hold the record, besides the usual ones. */
export function readSent({ role, args }: Call, wrappers: string[], ir: Ir): Sent {
  const { endpoint, action } = role
  const body = args[BODY_ARG]
  const [[key = '', inner] = [], ...others] = Object.entries(isRecord(body) ? body : {})
  const isWrapper = [...WRAPPERS.sure, ...WRAPPERS.usual, ...wrappers].some((name) => toNoun(name) === toNoun(key))
  const keys = others.length === 0 && isRecord(inner) && isWrapper ? [key] : []
  const { properties, required } = shapeOf(schemaAt(endpoint.request_body?.schema, keys, ir.schemas), ir.schemas)
  const isWritable = (key: string): boolean => !isMarked(properties.get(key) ?? {}, 'readOnly', ir.schemas)
  const record = valueAt(body, keys)
  const fields = Object.fromEntries(Object.entries(isRecord(record) ? record : {}).filter(([key]) => isWritable(key)))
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
        : (mergeDeep(old, fields) as Fields)
    },
  }
}

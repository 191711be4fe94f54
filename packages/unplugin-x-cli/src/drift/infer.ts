// A schema for values that the document does not describe. It holds types and field names, and nothing of the data.
import {
  foldKey,
  forEachSubschema,
  type Ir,
  type JsonType,
  jsonTypeOf,
  PAGING_REPLY_NAMES,
  type Schema,
  WRAPPER_NAMES,
} from '@x-cli/ir'
import { isEqual, isRecord, memoize } from '@x-cli/util'
import { findFieldRole } from '@x-cli/wire'

type Fields = Record<string, unknown>

/** An id, a date, an address, a file's name or a phrase is a value, though it stands as a key. */
const FIELD_NAME = /^(?!.*\d{3})(?!(.*\d+\D){2})(?![A-Z\p{Lu}]+[-_]?\d+$)(@odata\.)?[$@_]*\p{L}[\p{L}\d_]{0,39}$/u
const USUAL_FIELD = /^(type|kind|key|value|label|text|email|url|version|description|owner|user|updated(at)?)$/

/** The names that the document gives to any field or parameter. */
const listDocumentNames = memoize(({ schemas, endpoints }: Ir): Set<string> => {
  const names = new Set<string>()
  const collect = (schema: Schema): void => {
    for (const name in schema.properties) names.add(name)
    forEachSubschema(schema, collect)
  }
  for (const { input, output } of Object.values(endpoints)) [input, output ?? {}].forEach(collect)
  Object.values(schemas).forEach(collect)
  return names
})

/** Whether a key is surely no data, since the document or most APIs name a field so. */
function isKnownName(key: string, ir: Ir): boolean {
  const name = foldKey(key)
  if (listDocumentNames(ir).has(key) || findFieldRole(key) === 'identity') return true
  const isUsual = /^(ok|success|code|msg|message|status|errors?|count|meta|links)$/.test(name) || USUAL_FIELD.test(name)
  return (
    isUsual || WRAPPER_NAMES.includes(name) || Object.values(PAGING_REPLY_NAMES).some((pattern) => pattern.test(name))
  )
}

const describeKind = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value)

/** The keys of these objects that name fields. In doubt a key is data, as that of a map is. */
export function listFieldNames(objects: Fields[], ir: Ir, areRows = false): string[] {
  const entries = objects.flatMap(Object.entries).filter(([, value]) => value !== null)
  const keys = [...new Set(objects.flatMap(Object.keys))]
  const unknown = new Set(keys.filter((key) => !isKnownName(key, ir)))
  const isSteady = (key: string): boolean => objects.filter((object) => key in object).length * 2 > objects.length
  const isMixed = new Set(entries.map(([, value]) => describeKind(value))).size > 1
  const isTable = areRows && objects.length > 1 && keys.every(isSteady)
  // A map's values are alike, and its keys come and go, or are no names. It may have a total beside them.
  const records = Object.values(objects[0] ?? {}).filter(isRecord)
  const holdsEntry = (key: string): boolean =>
    records.filter((record) => isEqual(Object.keys(record), Object.keys(Object(objects[0]?.[key])))).length > 1
  const isMap = !(isMixed || isTable) || !keys.some(isSteady) || ![...unknown].every((key) => FIELD_NAME.test(key))
  const isData = (key: string): boolean => isMap || holdsEntry(key) || entries.some(([, value]) => value === key)
  return keys.filter((key) => !unknown.has(key) || !isData(key))
}

export function inferSchema(values: unknown[], ir: Ir, areRows = false): Schema {
  const types = new Set<JsonType>(values.map(jsonTypeOf))
  if (types.has('number')) types.delete('integer')
  if (![...types].some((type) => type !== 'null')) return {}
  const schema: Schema = { type: types.size === 1 ? [...types][0] : [...types] }
  if (types.has('array')) schema.items = inferSchema(values.filter(Array.isArray).flat(), ir, true)
  const objects = values.filter(isRecord)
  const names = listFieldNames(objects, ir, areRows)
  const entries = objects.flatMap(Object.entries)
  const inferAt = (isWanted: (key: string) => boolean): Schema =>
    inferSchema(
      entries.flatMap(([key, value]) => (isWanted(key) ? [value] : [])),
      ir,
    )
  if (names.length > 0)
    schema.properties = Object.fromEntries(names.map((name) => [name, inferAt((key) => key === name)]))
  if (entries.some(([key]) => !names.includes(key)))
    schema.additionalProperties = names.length > 0 ? true : inferAt(() => true)
  return schema
}

// The record that a schema describes, and where it lies inside wrappers such as `{code, data: {records, total}}`.
import { cached, memoize, own } from '@x-cli/util'
import { refName, type Schema, type Schemas } from '../schema.js'
import { shapeOf } from '../shape.js'
import { ABOUT_THE_REPLY, BESIDE_THE_ITEMS, foldKey, WRAPPER_NAMES, WRAPPERS } from './names.js'
import { headNoun, toNoun } from './nouns.js'

export interface RecordField {
  name: string
  schema: Schema
}

/** A kind of record, as a schema describes it. It has no fields where the document does not say. */
export interface RecordType {
  /** By folded name. */
  fields: Map<string, RecordField>
  /** Set where the schema is of a list. */
  items?: Schema
}

/** Where a value holds its record, or its list of records. */
export interface RecordPlace {
  keys: string[]
  many: boolean
  /** Of the record, or of each item. */
  schema: Schema
}

/** With an `id`, these show that an object is a record itself, and not a wrapper. */
const OF_A_RECORD = /^(name|title|type|state|status|url|created.*|updated.*)$/
const MAX_WRAPPERS = 3
/** An object with more fields of its own is no wrapper, unless one has a wrapper's name. */
const MAX_OWN_FIELDS = 3

export const UNDESCRIBED: Schema = {}

const foldField = cached(foldKey)
const isAboutTheReply = cached((name: string) => ABOUT_THE_REPLY.test(foldField(name)))

/** Most fields say so themselves, which saves working out their shape. */
export function isPlainScalar({ type }: Schema): boolean {
  const solid = Array.isArray(type) ? type.find((each) => each !== 'null') : type
  return solid !== undefined && solid !== 'object' && solid !== 'array'
}

const recordTypesIn = memoize((schemas: Schemas) =>
  memoize((schema: Schema): RecordType => {
    const ref = findSoleRef(schema)
    const named = ref && own(schemas, refName(ref))
    // A named schema has one type, also where a reference to it has a description or may be null.
    if (named && !findSoleRef(named)) return readRecordType(named, schemas)
    const shape = (schema.$ref ?? schema.allOf ?? schema.anyOf ?? schema.oneOf) ? shapeOf(schema, schemas) : undefined
    const fields: RecordType['fields'] = new Map()
    for (const [name, field] of shape?.properties ?? Object.entries(schema.properties ?? {}))
      fields.set(foldField(name), { name, schema: field })
    // Some documents give an object `items`, as Superset's does.
    return { fields, items: schema.type === 'object' ? undefined : (shape ?? schema).items }
  }),
)

export const readRecordType = (schema: Schema, schemas: Schemas): RecordType => recordTypesIn(schemas)(schema)

function findSoleRef({ $ref, properties, allOf, anyOf, oneOf }: Schema): string | undefined {
  if (properties) return undefined
  const parts = (allOf ?? anyOf ?? oneOf)?.filter(({ type }) => type !== 'null')
  return $ref ?? (parts?.length === 1 ? parts[0]?.$ref : undefined)
}

/** Whether it describes the fields of a record, or of a list's items. */
export function describesRecords(schema: Schema, schemas: Schemas): boolean {
  if (isPlainScalar(schema)) return false
  const { fields, items } = readRecordType(schema, schemas)
  return (items ? readRecordType(items, schemas).fields : fields).size > 0
}

export function mayHoldRecords(schema: Schema, schemas: Schemas): boolean {
  if (isPlainScalar(schema)) return false
  const { types } = shapeOf(schema, schemas)
  return types.size === 0 || types.has('object') || types.has('array')
}

/** `noun` is what the path or the field calls the record. With `expectsList`, a sole list under any name will do. */
export function findRecord(root: Schema, noun: string, schemas: Schemas, expectsList = false): RecordPlace {
  const keys: string[] = []
  for (let schema = root; ; ) {
    const { fields, items } = readRecordType(schema, schemas)
    if (items) return { keys, many: true, schema: items }
    const field = keys.length < MAX_WRAPPERS && findWrapped(fields, noun, schemas, expectsList)
    if (!field) return { keys, many: false, schema: isBareWrapper(fields) ? UNDESCRIBED : schema }
    keys.push(field.name)
    schema = field.schema
  }
}

/** A wrapper such as `{code, msg}`, whose content the document does not describe. */
export const isBareWrapper = (fields: RecordType['fields']): boolean =>
  (fields.has('data') || fields.has('code')) &&
  [...fields.keys()].every((name) => name === 'data' || (name !== 'id' && ABOUT_THE_REPLY.test(name)))

/** The field that holds what an object is about, if the object is only a wrapper. */
function findWrapped(
  fields: RecordType['fields'],
  noun: string,
  schemas: Schemas,
  expectsList: boolean,
): RecordField | undefined {
  if (fields.has('id')) {
    const field = WRAPPERS.sure
      .map((name) => fields.get(name))
      .find((each) => each && mayHoldRecords(each.schema, schemas))
    return field && ![...fields.keys()].some((name) => OF_A_RECORD.test(name)) ? field : undefined
  }
  const isList = ({ schema }: RecordField): boolean => !!readRecordType(schema, schemas).items
  const isNamed = ({ name }: RecordField): boolean => headNoun(toNoun(name)) === headNoun(noun)
  // `accounts` and `pages` only look like facts about the reply.
  const isOwn = (field: RecordField): boolean =>
    !isAboutTheReply(field.name) || (!isPlainScalar(field.schema) && isNamed(field))
  const others = [...fields.values()].filter(isOwn)
  for (const name of WRAPPER_NAMES) {
    const field = fields.get(name)
    if (!field || !mayHoldRecords(field.schema, schemas)) continue
    // The `value` of `{key, value}` and the `items` of `{name, items}` are fields of a record.
    const isUsual = WRAPPERS.usual.includes(name)
    const isAlone = others.length <= 1 || (isUsual && !fields.has('name') && !fields.has('key'))
    if (WRAPPERS.sure.includes(name) || (isList(field) ? isAlone || expectsList : isAlone && isUsual)) return field
  }
  if (others.length > MAX_OWN_FIELDS && !expectsList) return undefined
  const described = others.filter(({ schema }) => describesRecords(schema, schemas))
  const named = described.find((field) => others.length === 1 || isNamed(field))
  if (named || !expectsList) return named
  const lists = [...fields].filter(([name, field]) => isList(field) && !BESIDE_THE_ITEMS.test(name))
  return lists.length === 1 ? lists[0]?.[1] : undefined
}

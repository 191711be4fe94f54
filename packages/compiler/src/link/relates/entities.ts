import type { Endpoint } from '@x-cli/ir'
import {
  cached,
  EACH_ITEM,
  foldName,
  idNameOf,
  refName,
  type Schema,
  type Schemas,
  shapeOf,
  successResponse,
} from '@x-cli/ir'
import { joinPointer, own } from '@x-cli/util'
import { headOf, nounOf, typeNoun } from './nouns.js'

/** A kind of record, as a schema describes it. It has no fields where the document does not say. */
export interface RecordType {
  /** By folded name. */
  fields: Map<string, { name: string; schema: Schema }>
  /** The results of `overlap` so far. */
  overlaps?: Map<RecordType, number>
}

/** A record in a reply, or each of a list of them. */
export interface Entity {
  recordType: RecordType
  /** Where it lies in the reply, or in the record that holds it. */
  pointer: string
  many: boolean
  /** What its field and its schema call it. */
  nouns: string[]
  /** The pointer of an `id` that stands beside it in its wrapper, as in `{id, result}`. */
  outerId?: string
  /** What it may be, where its schema is a union. */
  branches?: Entity[]
}

export interface Entities {
  /** What a reply is about, without its wrappers. */
  main(endpoint: Endpoint, noun: string): Entity
  /** The records in a record's fields. */
  inner(recordType: RecordType): Entity[]
  isScalar(schema: Schema): boolean
}

const WRAPPERS = ['data', 'result', 'results', 'items', 'list', 'records', 'rows', 'content', 'value', 'payload']
const ABOUT_THE_REPLY =
  /^(id|code|msg|message|status|success|ok|errors?|meta(data)?|links|limit|offset|size|href|hasmore|requestid)$|total|count|pag(e|in)|^next|^prev|cursor/
/** With an `id`, these show that an object is a record itself, and not a wrapper. */
const OF_A_RECORD = /^(name|title|type|state|status|url|created.*|updated.*)$/
const DEEPEST_WRAPPING = 3
const MOST_INNER = 16
const MOST_BRANCHES = 4
const BARE = { pointer: '', many: false, nouns: [] }

const folded = cached(foldName)

export const pointerTo = (pointer: string, name: string): string => pointer + joinPointer([name])

interface View {
  recordType: RecordType
  items: Schema | undefined
}

function recordTypeOf(names: Iterable<string>, schemaOf: (name: string) => Schema | undefined): RecordType {
  const fields: RecordType['fields'] = new Map()
  for (const name of names) fields.set(folded(name), { name, schema: schemaOf(name) as Schema })
  return { fields }
}

/** Most fields say so themselves, which saves working out their shape. */
export function isPlainScalar({ type }: Schema): boolean {
  const solid = Array.isArray(type) ? type.find((each) => each !== 'null') : type
  return solid !== undefined && solid !== 'object' && solid !== 'array'
}

export function entitiesIn(schemas: Schemas): Entities {
  const viewOf = cached((schema: Schema): View => {
    const ref = soleRef(schema)
    const named = ref && own(schemas, refName(ref))
    // A named schema has one type, also where a reference to it has a description or may be null.
    if (named && !soleRef(named)) return viewOf(named)
    const isPlain = !(schema.$ref ?? schema.allOf ?? schema.anyOf ?? schema.oneOf)
    if (isPlain)
      return {
        recordType: recordTypeOf(Object.keys(schema.properties ?? {}), (name) => schema.properties?.[name]),
        items: schema.items,
      }
    const { properties, items } = shapeOf(schema, schemas)
    return { recordType: recordTypeOf(properties.keys(), (name) => properties.get(name)), items }
  })

  const isStructured = (schema: Schema): boolean => {
    if (isPlainScalar(schema)) return false
    const { recordType, items } = viewOf(schema)
    return (items ? viewOf(items).recordType : recordType).fields.size > 0
  }

  const mayHoldRecords = (schema: Schema): boolean => {
    const { types } = shapeOf(schema, schemas)
    return types.size === 0 || types.has('object') || types.has('array')
  }

  /** The field that holds what the object is about, if it is only a wrapper. */
  function wrappedField({ fields }: RecordType, noun: string): { name: string; schema: Schema } | undefined {
    const names = [...fields.keys()]
    if (fields.has('id') && names.some((name) => OF_A_RECORD.test(name))) return undefined
    for (const name of WRAPPERS) {
      const field = fields.get(name)
      const isLinesOfRecord = name === 'items' && fields.has('id')
      if (field && !isLinesOfRecord && mayHoldRecords(field.schema)) return field
    }
    if (fields.has('id')) return undefined
    const rest = [...fields].filter(([name]) => !ABOUT_THE_REPLY.test(name)).map(([, field]) => field)
    if (rest.length > 3) return undefined
    const isNamed = ({ name }: { name: string }): boolean => rest.length === 1 || headOf(nounOf(name)) === headOf(noun)
    return rest.find((field) => isNamed(field) && isStructured(field.schema))
  }

  function branchesOf({ oneOf, anyOf }: Schema): Entity[] | undefined {
    const named = (oneOf ?? anyOf)?.filter(({ $ref }) => $ref).slice(0, MOST_BRANCHES)
    return named?.map((branch) => ({ ...BARE, recordType: viewOf(branch).recordType, nouns: nounsOfType(branch) }))
  }

  function unwrap(schema: Schema, noun: string, outer: Omit<Entity, 'recordType'>, depth = 0): Entity {
    const { recordType, items } = viewOf(schema)
    if (items && !outer.many) {
      const pointer = `${outer.pointer}/${EACH_ITEM}`
      return unwrap(items, noun, { pointer, many: true, nouns: outer.nouns }, depth)
    }
    const field = outer.many || depth === DEEPEST_WRAPPING ? undefined : wrappedField(recordType, noun)
    if (!field && !outer.many && isBareWrapper(recordType)) return { ...outer, recordType: NO_FIELDS, nouns: [] }
    if (!field)
      return { ...outer, recordType, nouns: [...outer.nouns, ...nounsOfType(schema)], branches: branchesOf(schema) }
    const id = recordType.fields.get('id')
    const inner = {
      pointer: pointerTo(outer.pointer, field.name),
      many: false,
      nouns: WRAPPERS.includes(folded(field.name)) ? outer.nouns : [nounOf(field.name)],
      outerId: id && pointerTo(outer.pointer, id.name),
    }
    return unwrap(field.schema, noun, inner, depth + 1)
  }

  const inner = cached((recordType: RecordType): Entity[] => {
    const entities: Entity[] = []
    for (const { name, schema } of recordType.fields.values()) {
      if (entities.length === MOST_INNER) break
      if (!isStructured(schema)) continue
      const noun = nounOf(name)
      const entity = unwrap(schema, noun, { pointer: pointerTo('', name), many: false, nouns: [noun] })
      if (hasIdentity(entity.recordType)) entities.push(entity)
    }
    return entities
  })

  return {
    main: (endpoint, noun) => unwrap(successResponse(endpoint)?.schema ?? UNDESCRIBED, noun, BARE),
    inner,
    isScalar: (schema) => isPlainScalar(schema) || !mayHoldRecords(schema),
  }
}

const UNDESCRIBED: Schema = {}
export const NO_FIELDS: RecordType = { fields: new Map() }

/** A wrapper such as `{code, msg, data}`, whose content the document does not describe. */
const isBareWrapper = ({ fields }: RecordType): boolean =>
  (fields.has('data') || fields.has('code')) &&
  [...fields.keys()].every((name) => name === 'data' || (name !== 'id' && ABOUT_THE_REPLY.test(name)))

const hasIdentity = ({ fields }: RecordType): boolean =>
  fields.has('id') || fields.has('login') || [...fields.values()].some(({ name }) => idNameOf(name).key !== '')

function soleRef({ $ref, properties, allOf, anyOf, oneOf }: Schema): string | undefined {
  if (properties) return undefined
  const parts = (allOf ?? anyOf ?? oneOf)?.filter(({ type }) => type !== 'null')
  return $ref ?? (parts?.length === 1 ? parts[0]?.$ref : undefined)
}

function nounsOfType(schema: Schema): string[] {
  const ref = schema.$ref ?? (schema.allOf ?? schema.anyOf ?? schema.oneOf)?.find((part) => part.$ref)?.$ref
  const noun = ref && typeNoun(refName(ref))
  return noun ? [noun] : []
}

/** The share of the smaller type's fields that the other has too. */
export function overlap(one: RecordType, other: RecordType): number {
  if (one === other) return 1
  const known = one.overlaps?.get(other)
  if (known !== undefined) return known
  const [smaller, larger] = one.fields.size < other.fields.size ? [one, other] : [other, one]
  let shared = 0
  for (const name of smaller.fields.keys()) if (larger.fields.has(name)) shared++
  if (smaller.fields.size === 0) return 0
  one.overlaps ??= new Map()
  one.overlaps.set(other, shared / smaller.fields.size)
  return shared / smaller.fields.size
}

export const hasId = ({ fields }: RecordType): boolean => fields.has('id') || fields.has('uuid') || fields.has('gid')

/** Also where the id is named after the entity, as a job's `jobId` is. */
export const hasIdOf = (recordType: RecordType, nouns: string[]): boolean =>
  hasId(recordType) || nouns.some((noun) => recordType.fields.has(`${folded(noun)}id`))

import { isRecord, own } from '@x-cli/util'
import { type JsonType, refName, type Schema, type Schemas, SUBSCHEMA_KEYWORDS } from '../schema.js'
import { isFile, isMarked, ownTypes, shapeOf } from '../shape.js'
import { arrayOf, intersection, isUnknown, print, single, type TypeText, UNKNOWN, union } from './algebra.js'
import { docComment, inlineComment, literal, propertyKey, typeName } from './syntax.js'

export interface RenderOptions {
  /** A request leaves out `readOnly` fields, and a response `writeOnly` ones. Default: neither is left out. */
  direction?: 'request' | 'response'
  /** A field to a line, starting at this indentation. Default: all on one line. */
  indent?: string
  /** A field's comment: JSDoc with `indent`, and otherwise a short one after the field. `depth` starts at 1. */
  comment?: (field: Schema, depth: number) => string | undefined
  /** How many levels of objects show their fields. Deeper ones are `object`, or their name. Default: all. */
  depth?: number
  /** The text for a named schema, or undefined to write it out (give `depth` then). Default: its `typeName`. */
  reference?: (name: string) => string | undefined
  /** The text for a named schema that was to be written out, but is recursive or too deep. Default: its `typeName`. */
  cut?: (name: string) => string
  /** Longer enums end in their type, with a count of the rest. Default: no limit. */
  maxEnum?: number
  /** The type of a file. Default: the forms that a tool takes. */
  file?: string
  /** The type of a 64-bit integer. Default: `number`. */
  int64?: string
}

interface Place {
  schemas: Schemas
  options: RenderOptions
  /** How many objects enclose it. */
  depth: number
  /** The names being written out around it. */
  open: readonly string[]
  /** The outermost schema of the same value, whose parts may declare a field that another part requires. */
  whole: Schema
}

const TOOL_FILE = '{ $file: string } | { $base64: string; filename?: string }'
/** An index signature must admit the named fields. Where their types are longer than this, it is `unknown`. */
const LONGEST_INDEX_TYPE = 200

export function renderType(schema: Schema, schemas: Schemas, options: RenderOptions = {}): string {
  return print(typeOf(schema, { schemas, options, depth: 0, open: [], whole: schema }))
}

const valueType = (schema: Schema, { schemas, options, depth, open }: Place): TypeText =>
  typeOf(schema, { schemas, options, depth, open, whole: schema })

function typeOf(schema: Schema, place: Place): TypeText {
  if (schema.not && Object.keys(schema.not).length === 0) return { members: [] }
  const values = 'const' in schema ? [schema.const] : schema.enum
  if (values?.length) return enumType(values, place)
  const types = typesOf(schema)
  const parts = (schema.$ref ?? schema.allOf ?? schema.oneOf ?? schema.anyOf) ? partsOf(schema, place) : []
  if (parts.length === 0) return ownType(schema, types, place)
  const addsToParts = schema.properties || schema.required || schema.items || isRecord(schema.additionalProperties)
  const solidTypes = types.filter((type) => type !== 'null')
  const whole = intersection(addsToParts ? [statedType(schema, solidTypes, place), ...parts] : parts)
  if (isUnknown(whole)) return ownType(schema, types, place)
  return types.includes('null') ? union([whole, single('null')]) : whole
}

const typesOf = (schema: Schema): readonly JsonType[] =>
  !schema.type && isFile(schema) ? ['string'] : ownTypes(schema)

/** What a schema's reference, `allOf` and unions each say of its value. */
function partsOf({ $ref, allOf, oneOf, anyOf }: Schema, place: Place): TypeText[] {
  const parts = $ref === undefined ? [] : [referenceType(refName($ref), place)]
  for (const part of allOf ?? []) parts.push(typeOf(part, place))
  for (const branches of [oneOf, anyOf]) {
    if (branches?.length) parts.push(union(branches.map((branch) => typeOf(branch, place))))
  }
  const known = parts.filter((part) => !isUnknown(part))
  return known.every(isAnyObject) ? known : known.filter((part) => !isAnyObject(part))
}

/** A schema's own keywords, where they say more than "an object". */
function statedType(schema: Schema, types: readonly JsonType[], place: Place): TypeText {
  const type = ownType(schema, types, place)
  return isAnyObject(type) ? UNKNOWN : type
}

function referenceType(name: string, place: Place): TypeText {
  const { reference = typeName, cut = typeName, depth = Infinity } = place.options
  const text = reference(name)
  if (text !== undefined) return single(text)
  const target = own(place.schemas, name) ?? {}
  const isTooDeep = place.depth >= depth && shapeOf(target, place.schemas).properties.size > 0
  if (isTooDeep || place.open.includes(name)) return single(cut(name))
  return typeOf(target, { ...place, open: [...place.open, name] })
}

function enumType(values: unknown[], { options }: Place): TypeText {
  const shown = values.slice(0, options.maxEnum)
  const members = [...new Set(shown.map(literal))]
  const rest = values.length - shown.length
  if (rest > 0) members.push(`${typeof values.findLast((value) => value !== null)} ${inlineComment(`${rest} more`)}`)
  return { members }
}

function ownType(schema: Schema, types: readonly JsonType[], place: Place): TypeText {
  if (types.length === 1) return typeFor(types[0] as JsonType, schema, place)
  if (types.length > 0) return union(types.map((type) => typeFor(type, schema, place)))
  return schema.required?.length || schema.patternProperties ? typeFor('object', schema, place) : UNKNOWN
}

function typeFor(type: JsonType, schema: Schema, place: Place): TypeText {
  const { file = TOOL_FILE, int64 = 'number' } = place.options
  if (type === 'object') return single(objectType(schema, place))
  if (type === 'array') return single(arrayType(schema, place))
  if (type === 'string' && isFile(schema)) return { members: file.split(' | ') }
  if (type !== 'integer') return single(type)
  const isWide = /^u?int64$/.test(schema.format ?? '') && (schema.maximum ?? Infinity) > Number.MAX_SAFE_INTEGER
  return { members: isWide ? int64.split(' | ') : ['number'] }
}

function arrayType({ items = {}, prefixItems, minItems = 0, maxItems }: Schema, place: Place): string {
  const rest = valueType(items, place)
  if (!prefixItems?.length) return arrayOf(rest)
  const elements = prefixItems.map((item, index) => {
    const text = print(valueType(item, place))
    return index < minItems ? text : `(${text})?`
  })
  const isClosed = rest.members.length === 0 || (maxItems ?? Infinity) <= prefixItems.length
  return `[${[...elements, ...(isClosed ? [] : [`...${arrayOf(rest)}`])].join(', ')}]`
}

const isAnyObject = ({ members }: TypeText): boolean =>
  members.length === 1 && members[0] === '{ [key: string]: unknown }'

interface Field {
  key: string
  type: TypeText
  optional?: boolean
  comment?: string | undefined
}

function objectType(schema: Schema, outer: Place): string {
  if (outer.depth >= (outer.options.depth ?? Infinity) && schema.properties) return 'object'
  const place = { ...outer, depth: outer.depth + 1 }
  const fields = fieldsOf(schema, place)
  const index = indexType(schema, fields, place)
  if (fields.length === 0) return `{ [key: string]: ${print(index ?? UNKNOWN)} }`
  return braces(index ? [...fields, { key: '[key: string]', type: index }] : fields, outer)
}

function fieldsOf({ properties = {}, required = [] }: Schema, place: Place): Field[] {
  const { schemas, options, depth } = place
  const hidden = options.direction && (options.direction === 'request' ? 'readOnly' : 'writeOnly')
  const isShown = (field: Schema): boolean => !hidden || !isMarked(field, hidden, schemas)
  const fields: Field[] = []
  const undeclared = new Set(required)
  for (const name of Object.keys(properties)) {
    const field = properties[name] as Schema
    const optional = !undeclared.delete(name)
    if (!isShown(field)) continue
    fields.push({
      key: propertyKey(name),
      type: valueType(field, place),
      optional,
      comment: options.comment?.(field, depth),
    })
  }
  for (const name of undeclared) {
    const field = shapeOf(place.whole, schemas).properties.get(name) ?? {}
    // Only a leaf is repeated: anything else is written where it is declared, and may hold this very schema.
    const isLeaf = !Object.keys(field).some((keyword) => SUBSCHEMA_KEYWORDS.has(keyword))
    if (isShown(field)) fields.push({ key: propertyKey(name), type: isLeaf ? valueType(field, place) : UNKNOWN })
  }
  return fields
}

/** The type of the fields that a schema allows without naming them, if it speaks of such. */
function indexType(schema: Schema, fields: Field[], place: Place): TypeText | undefined {
  const { additionalProperties: additional, patternProperties = {} } = schema
  if (additional === true) return UNKNOWN
  if (additional === undefined && !schema.patternProperties) return undefined
  const others = [...Object.values(patternProperties), ...(isRecord(additional) ? [additional] : [])]
  if (others.length === 0) return undefined
  const named = fields.flatMap(({ type, optional }) => (optional ? [type, single('undefined')] : [type]))
  if (print(union(named)).length > LONGEST_INDEX_TYPE) return UNKNOWN
  return union([...others.map((other) => valueType(other, place)), ...named])
}

function braces(fields: Field[], { options, depth }: Place): string {
  const declare = ({ key, optional, type }: Field): string => `${key}${optional ? '?' : ''}: ${print(type)}`
  if (options.indent === undefined) {
    const texts = fields.map((field) => declare(field) + (field.comment ? ` ${inlineComment(field.comment)}` : ''))
    return `{ ${texts.join('; ')} }`
  }
  const margin = options.indent + '  '.repeat(depth)
  const lines = fields.map((field) => `${docComment(field.comment, `${margin}  `)}${margin}  ${declare(field)};\n`)
  return `{\n${lines.join('')}${margin}}`
}

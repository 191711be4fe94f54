import { isRecord, own } from '@x-cli/util'
import { isForbidden, type JsonType, refName, type Schema, type Schemas, SUBSCHEMA_KEYWORDS } from '../schema.js'
import { isFile, isLongInteger, isMarked, ownTypes, shapeOf } from '../shape.js'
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

interface RenderState {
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
const MAX_INDEX_TYPE_LENGTH = 200

export function renderType(schema: Schema, schemas: Schemas, options: RenderOptions = {}): string {
  return print(typeOf(schema, { schemas, options, depth: 0, open: [], whole: schema }))
}

const valueType = (schema: Schema, { schemas, options, depth, open }: RenderState): TypeText =>
  typeOf(schema, { schemas, options, depth, open, whole: schema })

function typeOf(schema: Schema, state: RenderState): TypeText {
  if (isForbidden(schema)) return { members: [] }
  const values = 'const' in schema ? [schema.const] : schema.enum
  if (values?.length) return enumType(values, schema['x-meanings'], state)
  const types = typesOf(schema)
  const parts = (schema.$ref ?? schema.allOf ?? schema.oneOf ?? schema.anyOf) ? partsOf(schema, state) : []
  if (parts.length === 0) return ownType(schema, types, state)
  const addsToParts = schema.properties || schema.required || schema.items || isRecord(schema.additionalProperties)
  const solidTypes = types.filter((type) => type !== 'null')
  const whole = intersection(addsToParts ? [statedType(schema, solidTypes, state), ...parts] : parts)
  if (isUnknown(whole)) return ownType(schema, types, state)
  return types.includes('null') ? union([whole, single('null')]) : whole
}

const typesOf = (schema: Schema): readonly JsonType[] =>
  !schema.type && isFile(schema) ? ['string'] : ownTypes(schema)

/** What a schema's reference, `allOf` and unions each say of its value. */
function partsOf({ $ref, allOf, oneOf, anyOf }: Schema, state: RenderState): TypeText[] {
  const parts = $ref === undefined ? [] : [referenceType(refName($ref), state)]
  for (const part of allOf ?? []) parts.push(typeOf(part, state))
  for (const branches of [oneOf, anyOf]) {
    if (branches?.length) parts.push(union(branches.map((branch) => typeOf(branch, state))))
  }
  const known = parts.filter((part) => !isUnknown(part))
  return known.every(isAnyObject) ? known : known.filter((part) => !isAnyObject(part))
}

/** A schema's own keywords, where they say more than "an object". */
function statedType(schema: Schema, types: readonly JsonType[], state: RenderState): TypeText {
  const type = ownType(schema, types, state)
  return isAnyObject(type) ? UNKNOWN : type
}

function referenceType(name: string, state: RenderState): TypeText {
  const { reference = typeName, cut = typeName, depth = Infinity } = state.options
  const text = reference(name)
  if (text !== undefined) return single(text)
  const target = own(state.schemas, name) ?? {}
  const isTooDeep = state.depth >= depth && shapeOf(target, state.schemas).properties.size > 0
  if (isTooDeep || state.open.includes(name)) return single(cut(name))
  return typeOf(target, { ...state, open: [...state.open, name] })
}

function enumType(values: unknown[], meanings: Schema['x-meanings'], { options }: RenderState): TypeText {
  const shown = values.slice(0, options.maxEnum)
  const member = (value: unknown): string => {
    const meaning = meanings && typeof value !== 'object' && own(meanings, String(value))
    // Tools obey `@ts-expect-error` and `#__PURE__` in a comment.
    return meaning ? `${literal(value)} ${inlineComment(meaning.replace(/@|(?<=#)_/g, '\\$&'))}` : literal(value)
  }
  const members = [...new Set(shown.map(member))]
  const rest = values.length - shown.length
  if (rest > 0) members.push(`${typeof values.findLast((value) => value !== null)} ${inlineComment(`${rest} more`)}`)
  return { members }
}

function ownType(schema: Schema, types: readonly JsonType[], state: RenderState): TypeText {
  if (types.length === 1) return typeFor(types[0] as JsonType, schema, state)
  if (types.length > 0) return union(types.map((type) => typeFor(type, schema, state)))
  return schema.required?.length || schema.patternProperties ? typeFor('object', schema, state) : UNKNOWN
}

function typeFor(type: JsonType, schema: Schema, state: RenderState): TypeText {
  const { file = TOOL_FILE, int64 = 'number' } = state.options
  if (type === 'object') return single(objectType(schema, state))
  if (type === 'array') return single(arrayType(schema, state))
  if (type === 'string' && isFile(schema)) return { members: file.split(' | ') }
  if (type !== 'integer') return single(type)
  return { members: isLongInteger(schema) ? int64.split(' | ') : ['number'] }
}

function arrayType({ items = {}, prefixItems, minItems = 0, maxItems }: Schema, state: RenderState): string {
  const rest = valueType(items, state)
  if (!prefixItems?.length) return arrayOf(rest)
  const elements = prefixItems.map((item, index) => {
    const text = print(valueType(item, state))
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

function objectType(schema: Schema, outer: RenderState): string {
  if (outer.depth >= (outer.options.depth ?? Infinity) && schema.properties) return 'object'
  const state = { ...outer, depth: outer.depth + 1 }
  const fields = fieldsOf(schema, state)
  const index = indexType(schema, fields, state)
  if (fields.length === 0) return `{ [key: string]: ${print(index ?? UNKNOWN)} }`
  return braces(index ? [...fields, { key: '[key: string]', type: index }] : fields, outer)
}

function fieldsOf({ properties = {}, required = [] }: Schema, state: RenderState): Field[] {
  const { schemas, options, depth } = state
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
      type: valueType(field, state),
      optional,
      comment: options.comment?.(field, depth),
    })
  }
  for (const name of undeclared) {
    const field = shapeOf(state.whole, schemas).properties.get(name) ?? {}
    // Only a leaf is repeated: anything else is written where it is declared, and may hold this very schema.
    const isLeaf = !Object.keys(field).some((keyword) => SUBSCHEMA_KEYWORDS.has(keyword))
    if (isShown(field)) fields.push({ key: propertyKey(name), type: isLeaf ? valueType(field, state) : UNKNOWN })
  }
  return fields
}

/** The type of the fields that a schema allows without naming them, if it speaks of such. */
function indexType(schema: Schema, fields: Field[], state: RenderState): TypeText | undefined {
  const { additionalProperties: additional, patternProperties = {} } = schema
  if (additional === true) return UNKNOWN
  if (additional === undefined && !schema.patternProperties) return undefined
  const others = [...Object.values(patternProperties), ...(isRecord(additional) ? [additional] : [])]
  if (others.length === 0) return undefined
  const named = fields.flatMap(({ type, optional }) => (optional ? [type, single('undefined')] : [type]))
  if (print(union(named)).length > MAX_INDEX_TYPE_LENGTH) return UNKNOWN
  return union([...others.map((other) => valueType(other, state)), ...named])
}

function braces(fields: Field[], { options, depth }: RenderState): string {
  const declare = ({ key, optional, type }: Field): string => `${key}${optional ? '?' : ''}: ${print(type)}`
  if (options.indent === undefined) {
    const texts = fields.map((field) => declare(field) + (field.comment ? ` ${inlineComment(field.comment)}` : ''))
    return `{ ${texts.join('; ')} }`
  }
  const margin = options.indent + '  '.repeat(depth)
  const lines = fields.map((field) => `${docComment(field.comment, `${margin}  `)}${margin}  ${declare(field)};\n`)
  return `{\n${lines.join('')}${margin}}`
}

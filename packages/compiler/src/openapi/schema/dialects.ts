import { isAnnotation, type JsonType, type Schema } from '@x-cli/ir'
import { at, type DocNode, itemsOf } from '../../load/doc-node.js'
import { isTextual } from '../media-types.js'
import type { Reader } from '../reader.js'

export const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'] as const

const FILE_TYPES = ['file', '__file', 'multipartfile']

/** What generators write for a type when they let their own language through. */
const TYPE_ALIASES = new Map<string, JsonType>([
  ...FILE_TYPES.map((name): [string, JsonType] => [name, 'string']),
  ['str', 'string'],
  ['int', 'integer'],
  ['int32', 'integer'],
  ['int64', 'integer'],
  ['long', 'integer'],
  ['float', 'number'],
  ['double', 'number'],
  ['bool', 'boolean'],
])

export function readType(node: DocNode, reader: Pick<Reader, 'choice'>): Schema['type'] {
  if (TYPES.includes(node.value as JsonType)) return node.value as JsonType
  if (node.value === 'any') return undefined
  const written = Array.isArray(node.value) ? itemsOf(node) : [node]
  const types = written.map((item) => {
    if (item.value === null && item !== node) return 'null'
    const alias = typeof item.value === 'string' ? TYPE_ALIASES.get(item.value.toLowerCase()) : undefined
    return alias ?? reader.choice(item, TYPES)
  })
  if (types.includes(undefined)) return undefined
  const distinct = [...new Set(types as JsonType[])]
  return distinct.length > 1 ? distinct : distinct[0]
}

/** A list of integers that is said to be bytes. JSON holds it as that list, and anywhere else it is a file. */
export const BYTE_LIST_FORMAT = 'bytes'

/** Swagger's `type: file` and 3.1's `contentMediaType` become `format: binary`. */
export function markFile(
  schema: Schema,
  { type, format, contentMediaType, contentEncoding }: Record<string, unknown>,
): void {
  const holdsBytes = typeof contentMediaType === 'string' && !isTextual(contentMediaType)
  const isFileType = typeof type === 'string' && FILE_TYPES.includes(type.toLowerCase())
  if (contentEncoding === 'base64') schema.format = 'byte'
  else if (isFileType || format === 'file' || format === 'binary' || (holdsBytes && !contentEncoding)) {
    if (schema.type?.includes('array') && !schema.type.includes('string')) {
      delete schema.format
      if (schema.items?.type === 'integer') schema.format = BYTE_LIST_FORMAT
      else schema.items = { type: 'string', format: 'binary' }
      return
    }
    schema.format = 'binary'
    if (!Array.isArray(schema.type)) schema.type = 'string'
  }
}

/** Before 3.1, `exclusiveMinimum: true` changes what `minimum` means. */
export function convertBounds(schema: Schema, written: Record<string, unknown>): void {
  if (written.exclusiveMinimum === true && schema.minimum !== undefined) {
    schema.exclusiveMinimum = schema.minimum
    delete schema.minimum
  }
  if (written.exclusiveMaximum === true && schema.maximum !== undefined) {
    schema.exclusiveMaximum = schema.maximum
    delete schema.maximum
  }
}

export function isNullable(node: DocNode, written: Record<string, unknown>, reader: Reader): boolean {
  if (written.nullable === undefined && written['x-nullable'] === undefined) return false
  return reader.flag(at(node, 'nullable')) ?? reader.flag(at(node, 'x-nullable')) ?? false
}

/** The schema, allowing null as well. It may be changed in place. */
export function withNull(schema: Schema): Schema {
  if (schema.$ref || schema.allOf || schema.oneOf || schema.anyOf || schema.const !== undefined) {
    const outer: Record<string, unknown> = {}
    const inner = schema as Record<string, unknown>
    for (const keyword of Object.keys(inner).filter(isAnnotation)) {
      outer[keyword] = inner[keyword]
      delete inner[keyword]
    }
    return { ...outer, anyOf: [schema, { type: 'null' }] }
  }
  if (typeof schema.type === 'string') schema.type = schema.type === 'null' ? 'null' : [schema.type, 'null']
  else if (schema.type && !schema.type.includes('null')) schema.type = [...schema.type, 'null']
  if (schema.enum && !schema.enum.includes(null)) schema.enum = [...schema.enum, null]
  return schema
}

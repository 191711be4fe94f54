// Reads the keywords of one schema as they are written, for OpenAPI documents and hand-written inputs alike.
import { type Schema, SUBSCHEMA_KEYWORDS } from '@x-cli/ir'
import { isRecord, setOwn } from '@x-cli/util'
import { at, type DocNode, fieldsOf, membersOf } from '../../load/doc-node.js'
import { kindOf } from '../reader.js'
import { type KeywordReader, OTHER_KEYWORDS, readPattern, VALUE_RULES } from './keywords.js'

type ReadInner = (node: DocNode) => Schema

const KEYWORDS = [...VALUE_RULES.keys(), ...SUBSCHEMA_KEYWORDS.keys(), 'nullable', 'example', 'discriminator', '$ref']

/** References, `nullable` and examples are left to the caller. `isRead` may narrow the keywords further. */
export function readKeywords(
  node: DocNode,
  reader: KeywordReader,
  readInner: ReadInner,
  isRead?: (keyword: string) => boolean,
): Schema {
  if (!isRecord(node.value)) return readNonObject(node, reader)
  const schema: Record<string, unknown> = {}
  for (const keyword in node.value) {
    if (OTHER_KEYWORDS.has(keyword) || isRead?.(keyword) === false) continue
    const inner = at(node, keyword)
    const rule = VALUE_RULES.get(keyword)
    if (rule) {
      const value = rule(inner, reader)
      if (value !== undefined) schema[keyword] = value
    } else if (SUBSCHEMA_KEYWORDS.has(keyword)) addSubschemas(schema, inner, reader, readInner)
    else reader.checkUnknownKey(inner, KEYWORDS)
  }
  if (schema.properties) liftRequired(schema, at(node, 'properties'))
  return schema
}

function readNonObject(node: DocNode, reader: KeywordReader): Schema {
  const { value } = node
  if (value === false) return { not: {} }
  if (value != null && value !== true && !(Array.isArray(value) && value.length === 0)) {
    reader.warn('wrong-type', `Expected a schema, so this ${kindOf(value)} is read as "any value".`, node, 'a mapping')
  }
  return {}
}

function addSubschemas(
  schema: Record<string, unknown>,
  node: DocNode,
  reader: KeywordReader,
  readInner: ReadInner,
): void {
  const keyword = String(node.key)
  const holds = SUBSCHEMA_KEYWORDS.get(keyword)
  const isTuple = keyword === 'items' && Array.isArray(node.value)
  if (holds === 'map') schema[keyword] = readMap(node, reader, readInner)
  else if (holds === 'list' || isTuple) {
    const parts = reader.list(node).map((part) => readInner(part))
    // A list of one under `items` is a mistaken dash far more often than a tuple.
    if (isTuple && parts.length === 1) schema.items = parts[0]
    else if (parts.length > 0) schema[isTuple ? 'prefixItems' : keyword] = parts
  } else if (keyword === 'additionalProperties' && typeof node.value === 'boolean') schema[keyword] = node.value
  else if (node.value !== null) schema[keyword] = readInner(node)
}

function readMap(node: DocNode, reader: KeywordReader, readInner: ReadInner): Record<string, Schema> {
  const schemas: Record<string, Schema> = {}
  for (const member of membersOf(reader.object(node))) {
    const key = node.key === 'patternProperties' ? readPattern(member, reader, member.key) : member.key
    // A pattern that cannot be checked must not close the object to the names that it allows.
    if (key === undefined) schemas['.*'] = {}
    else setOwn(schemas, key, readInner(member))
  }
  return schemas
}

/** `required: true` on a property is an older draft's way, and a common mistake. */
function liftRequired(schema: Schema, properties: DocNode): void {
  const written = fieldsOf(properties)
  for (const name in written) {
    const property = written[name]
    if (!isRecord(property) || property.required !== true || schema.required?.includes(name)) continue
    schema.required ??= []
    schema.required.push(name)
  }
}

import { type Schema, SUBSCHEMA_KEYWORDS } from '@x-cli/ir'
import { isRecord, setOwn } from '@x-cli/util'
import { at, type DocNode, fieldsOf, itemsOf, membersOf } from '../../load/doc-node.js'
import { kindOf, type Reader } from '../reader.js'
import { convertBounds, isAnnotation, isNullable, markFile, withNull } from './dialects.js'
import { readEnumExtensions } from './enums.js'
import { OTHER_KEYWORDS, readPattern, VALUE_RULES } from './keywords.js'
import { fitDefault, fitValues, smallExample } from './values.js'

export interface Conversion {
  reader: Reader
  /** The most characters of an example that is kept. */
  exampleLimit: number
  /** False once all that requests reach is converted. */
  isForRequests: boolean
  /** The IR's `$ref` for the schema at a node. */
  refer(target: DocNode): string
  /** Told of each schema that has a discriminator, and of the node that holds it. */
  discriminated(schema: Schema, node: DocNode, holder: DocNode): void
  /** The schemas that add to others, which can be finished only when those are converted. */
  composed: Schema[]
}

const KEYWORDS = [...VALUE_RULES.keys(), ...SUBSCHEMA_KEYWORDS.keys(), 'nullable', 'example', 'discriminator', '$ref']

/** One schema of any dialect, as the IR has it. References stay references, so the work is linear. */
export function convertSchema(node: DocNode, conversion: Conversion): Schema {
  const { reader } = conversion
  const written = node.value
  if (!isRecord(written)) return convertNonObject(node, reader)

  const refKey = typeof written.$dynamicRef === 'string' ? '$dynamicRef' : '$ref'
  const isReference = typeof written[refKey] === 'string'
  const schema = convertKeywords(node, isReference && reader.dialect !== '3.1', conversion)
  if (isReference) addReference(schema, at(node, refKey), conversion)
  else if (written.$ref === null) reader.warn('broken-ref', 'This $ref is empty: in YAML, "#…" needs quotes.', node)
  convertBounds(schema, written)
  markFile(schema, written)
  if (conversion.exampleLimit > 0) addExample(schema, written, conversion.exampleLimit)
  const holder = discriminatorHolder(node)
  if (holder) conversion.discriminated(schema, node, holder)
  else unwrapLonePart(schema)
  fitValues(schema)
  readEnumExtensions(schema, written)
  fitDefault(schema)
  if (schema.allOf || (schema.$ref && schema.description && conversion.isForRequests)) conversion.composed.push(schema)
  return isNullable(node, written, reader) ? withNull(schema) : schema
}

/** A discriminator in a part of an `allOf`, as Microsoft Graph has it, speaks of the whole. */
function discriminatorHolder(node: DocNode): DocNode | undefined {
  const { discriminator, allOf } = fieldsOf(node)
  if (discriminator) return node.parent?.key === 'allOf' && isInherited(node) ? undefined : node
  return allOf ? itemsOf(at(node, 'allOf')).find(isInherited) : undefined
}

function isInherited(part: DocNode): boolean {
  const { discriminator, oneOf, anyOf, $ref } = fieldsOf(part)
  return Boolean(discriminator) && !oneOf && !anyOf && !$ref
}

function convertNonObject(node: DocNode, reader: Reader): Schema {
  const { value } = node
  if (value === false) return { not: {} }
  if (value != null && value !== true && !(Array.isArray(value) && value.length === 0)) {
    reader.warn('wrong-type', `Expected a schema, so this ${kindOf(value)} is read as "any value".`, node)
  }
  return {}
}

/** Before 3.1, what stands beside a `$ref` binds nothing, though its annotations are still worth having. */
function convertKeywords(node: DocNode, annotationsOnly: boolean, conversion: Conversion): Schema {
  const { reader } = conversion
  const schema: Record<string, unknown> = {}
  for (const keyword in fieldsOf(node)) {
    if (OTHER_KEYWORDS.has(keyword) || (annotationsOnly && !isAnnotation(keyword))) continue
    const inner = at(node, keyword)
    const rule = VALUE_RULES.get(keyword)
    if (rule) {
      const value = rule(inner, reader)
      if (value !== undefined) schema[keyword] = value
    } else if (SUBSCHEMA_KEYWORDS.has(keyword)) addSubschemas(schema, inner, conversion)
    else reader.checkUnknownKey(inner, KEYWORDS)
  }
  if (schema.properties) liftRequired(schema, at(node, 'properties'))
  return schema
}

function addSubschemas(schema: Record<string, unknown>, node: DocNode, conversion: Conversion): void {
  const keyword = String(node.key)
  const holds = SUBSCHEMA_KEYWORDS.get(keyword)
  const isTuple = keyword === 'items' && Array.isArray(node.value)
  if (holds === 'map') schema[keyword] = convertMap(node, conversion)
  else if (holds === 'list' || isTuple) {
    const parts = conversion.reader.list(node).map((part) => convertSchema(part, conversion))
    // A list of one under `items` is a stray dash far more often than a tuple.
    if (isTuple && parts.length === 1) schema.items = parts[0]
    else if (parts.length > 0) schema[isTuple ? 'prefixItems' : keyword] = parts
  } else if (keyword === 'additionalProperties' && typeof node.value === 'boolean') schema[keyword] = node.value
  else if (node.value !== null) schema[keyword] = convertSchema(node, conversion)
}

function convertMap(node: DocNode, conversion: Conversion): Record<string, Schema> {
  const { reader } = conversion
  const schemas: Record<string, Schema> = {}
  for (const member of membersOf(reader.object(node))) {
    const key = node.key === 'patternProperties' ? readPattern(member, reader, member.key) : member.key
    // A pattern that cannot be checked must not close the object to the names that it allows.
    if (key === undefined) schemas['.*'] = {}
    else setOwn(schemas, key, convertSchema(member, conversion))
  }
  return schemas
}

/** `required: true` on a property is an older draft's way, and a common slip. */
function liftRequired(schema: Schema, properties: DocNode): void {
  const written = fieldsOf(properties)
  for (const name in written) {
    const property = written[name]
    if (!isRecord(property) || property.required !== true || schema.required?.includes(name)) continue
    schema.required ??= []
    schema.required.push(name)
  }
}

function addReference(schema: Schema, ref: DocNode, conversion: Conversion): void {
  const target = conversion.reader.target(ref)
  if (!target) return
  // Readers of the IR let a sibling replace the target's keyword, which would lose the target's fields.
  if (Object.keys(schema).some((keyword) => keyword === 'required' || SUBSCHEMA_KEYWORDS.has(keyword))) {
    schema.allOf = [{ $ref: conversion.refer(target) }, ...(schema.allOf ?? [])]
  } else schema.$ref = conversion.refer(target)
}

/** `allOf` around one reference is how 3.0 gives that reference a description. */
function unwrapLonePart(schema: Schema): void {
  const part = schema.allOf?.length === 1 ? schema.allOf[0] : undefined
  if (!part?.$ref || !Object.keys(schema).every((keyword) => keyword === 'allOf' || isAnnotation(keyword))) return
  delete schema.allOf
  Object.assign(schema, { ...part, ...schema })
}

function addExample(schema: Schema, { example, examples }: Record<string, unknown>, limit: number): void {
  if (schema.enum || schema.type === 'boolean' || schema.format === 'binary') return
  const kept = smallExample(example ?? (Array.isArray(examples) ? examples[0] : undefined), schema.type, limit)
  if (kept !== undefined) schema.examples = [kept]
}

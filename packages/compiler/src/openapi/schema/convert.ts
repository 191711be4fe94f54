import { isAnnotation, isForbidden, listBranches, type Schema, SUBSCHEMA_KEYWORDS } from '@x-cli/ir'
import { isEqual, isRecord } from '@x-cli/util'
import { at, type DocNode, fieldsOf, itemsOf } from '../../load/doc-node.js'
import { withOrigin } from '../origins.js'
import { convertBounds, isNullable, markFile, withNull } from './dialects.js'
import { readEnumExtensions } from './enums.js'
import { needsExactParts } from './inexact.js'
import { VALUE_RULES } from './keywords.js'
import { readKeywords } from './read-keywords.js'
import type { SchemaStore } from './store.js'
import { fitDefault, fitValues, smallExample } from './values.js'

const REFERENCE_KEYWORDS = ['$ref', '$dynamicRef']

/** One schema of any dialect, as the IR has it. References stay references, so the work is linear. */
export function convertSchema(node: DocNode, store: SchemaStore): Schema {
  const { reader, inexact } = store
  const written = fieldsOf(node)
  const references = REFERENCE_KEYWORDS.filter((keyword) => typeof written[keyword] === 'string')
  // Before 3.1, what stands beside a `$ref` binds nothing, though its annotations are still worth having.
  const isRead = references.length > 0 && reader.dialect !== '3.1' ? isAnnotation : undefined
  const schema = readKeywords(node, reader, (inner) => convertSchema(inner, store), isRead)
  for (const keyword of references) addReference(schema, at(node, keyword), store)
  if (written.$ref === null) reader.warn('broken-ref', 'This $ref is empty: in YAML, "#…" needs quotes.', node)
  convertBounds(schema, written)
  markFile(schema, written)
  if (store.exampleLimit > 0) addExample(schema, written, store.exampleLimit)
  const holder = discriminatorHolder(node)
  if (holder) store.discriminators.push({ schema, node, holder })
  else {
    unwrapLonePart(schema, inexact)
    simplifyMap(schema)
  }
  fitValues(schema)
  readEnumExtensions(schema, written)
  fitDefault(schema)
  if (holder || !isExact(schema, node)) inexact.add(schema)
  store.needsExactness ||= needsExactParts(schema)
  if (schema.allOf || (schema.$ref && schema.description && store.isForRequests)) store.composed.push(schema)
  if (store.keepsOrigins) withOrigin(schema, node, reader)
  return isNullable(node, written, reader) ? withNull(schema) : schema
}

/** Whether the schema's own rules are those that the document wrote. */
function isExact(schema: Schema, { value: written }: DocNode): boolean {
  if (!isRecord(written)) return typeof written === 'boolean'
  for (const keyword in written) {
    const isRule = VALUE_RULES.has(keyword) && !isAnnotation(keyword) && written[keyword] !== false
    if (isRule && !isEqual(written[keyword], schema[keyword as keyof Schema])) return false
  }
  const { patternProperties = {} } = schema
  return (
    written.$ref !== null && Object.keys(patternProperties).every((key) => key in Object(written.patternProperties))
  )
}

/** TypeSpec writes a map with `unevaluatedProperties`. Without parts that is `additionalProperties`, which has a type. */
function simplifyMap(schema: Schema): void {
  const { unevaluatedProperties: values, additionalProperties, $ref, allOf } = schema
  if (!values || isForbidden(values) || additionalProperties !== undefined) return
  if ($ref || allOf || listBranches(schema).length > 0) return
  schema.additionalProperties = values
  delete schema.unevaluatedProperties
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

function addReference(schema: Schema, ref: DocNode, store: SchemaStore): void {
  const $ref = store.resolveReference(ref)
  if (!$ref) store.inexact.add(schema)
  // Readers of the IR let a sibling replace the target's keyword, which would lose the target's fields.
  else if (schema.$ref || Object.keys(schema).some((key) => key === 'required' || SUBSCHEMA_KEYWORDS.has(key))) {
    schema.allOf = [{ $ref }, ...(schema.allOf ?? [])]
  } else schema.$ref = $ref
}

/** `allOf` around one reference is how 3.0 gives that reference a description. */
function unwrapLonePart(schema: Schema, inexact: Set<Schema>): void {
  const part = schema.allOf?.length === 1 ? schema.allOf[0] : undefined
  if (!part?.$ref || !Object.keys(schema).every((keyword) => keyword === 'allOf' || isAnnotation(keyword))) return
  delete schema.allOf
  if (inexact.has(part)) inexact.add(schema)
  Object.assign(schema, { ...part, ...schema })
}

function addExample(schema: Schema, { example, examples }: Record<string, unknown>, limit: number): void {
  if (schema.enum || schema.type === 'boolean' || schema.format === 'binary') return
  const kept = smallExample(example ?? (Array.isArray(examples) ? examples[0] : undefined), schema.type, limit)
  if (kept !== undefined) schema.examples = [kept]
}

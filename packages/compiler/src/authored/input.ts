import { convertText, jsonTypeOf, ownTypes, type Schema, schemaOfType, TYPE_NAMES } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { defined } from './fields.js'
import type { Mistakes, SourceNode } from './node.js'
import { readSchema } from './schema.js'

/** The keys that a workflow's input and a command's argument share. */
export const INPUT_KEYS = ['name', 'type', 'description', 'required', 'default', 'enum', 'schema']

export const INPUT_MISTAKES: Mistakes = [
  [/^optional$/, 'Write "required: false".'],
  [/^items$/, 'Write a type such as "string[]", or put it inside "schema".'],
  [/^(properties|pattern|format|(min|max)(imum|Length|Items))$/, 'It goes inside "schema".'],
]

/** The schema of a declared input. `untyped` stands in where nothing tells its type. */
export function readInputSchema(node: SourceNode, untyped: Schema, isRepeatable = false): Schema {
  const file = readFileSchema(node, isRepeatable)
  if (file) return file
  const stated = statedSchema(node)
  let schema = Object.keys(stated).length > 0 || node.get('type').isSet ? stated : (impliedSchema(node) ?? untyped)
  if (isRepeatable && schema.type !== 'array') schema = { type: 'array', items: schema }
  schema = withChoices(schema, node.get('enum'))
  const fallback = node.get('default')
  return {
    ...schema,
    ...defined({
      description: node.get('description').text(),
      default: fallback.isSet ? readValue(fallback, schema) : undefined,
    }),
  }
}

/** An input of the type `file` or `file[]`. */
function readFileSchema(input: SourceNode, isRepeatable: boolean): Schema | undefined {
  const [isFile, isList] = /^file(\[\])?$/i.exec(input.get('type').text() ?? '') ?? []
  if (!isFile) return undefined
  const file: Schema = { type: 'string', format: 'binary' }
  return defined({
    ...(isList || isRepeatable ? { type: 'array', items: file } : file),
    description: input.get('description').text(),
  })
}

function statedSchema(node: SourceNode): Schema {
  const schema = node.get('schema')
  // The Rust x-cli wraps a schema as {name, description, json_schema}, where the name is often its type.
  const isWrapped = schema.get('json_schema').value !== undefined || schema.get('name').isSet
  if (!isWrapped) return { ...readType(node.get('type')), ...readSchema(schema) }
  return {
    // It never read the plain type beside a schema, so that may be any word.
    ...(schemaOfType(node.get('type').text() ?? '') ?? schemaOfType(schema.get('name').text() ?? '')),
    ...defined({ description: schema.get('description').text() }),
    ...readSchema(schema.get('json_schema')),
  }
}

function readType(node: SourceNode): Schema | undefined {
  const name = node.text()
  if (name === undefined) return undefined
  const advice = didYouMean(name, TYPE_NAMES) || ` Use ${TYPE_NAMES.join(', ')}, any, or a list such as string[].`
  return schemaOfType(name) ?? node.error('unknown-type', `Unknown type "${name}".${advice}`)
}

function impliedSchema(node: SourceNode): Schema | undefined {
  const samples = [node.get('default').value, node.get('enum').value].flat().filter((value) => value != null)
  const types = new Set(samples.map(jsonTypeOf))
  if (types.has('number')) types.delete('integer')
  const [type] = types
  if (!type) return undefined
  const single: Schema = { type: types.size === 1 ? type : 'string' }
  return Array.isArray(node.get('default').value) ? { type: 'array', items: single } : single
}

function withChoices(schema: Schema, choices: SourceNode): Schema {
  if (!choices.isSet) return schema
  if (schema.type === 'array') return { ...schema, items: withChoices(schema.items ?? {}, choices) }
  if (Array.isArray(choices.value) && choices.value.length === 0) choices.mustBe('a list of at least one value')
  return { ...schema, enum: choices.items().map((choice) => readValue(choice, { type: schema.type })) }
}

/** A default or a choice, converted to the input's type. */
function readValue(node: SourceNode, schema: Schema): unknown {
  if (schema.type === 'array') return node.oneOrMany().map((item) => readValue(item, schema.items ?? {}))
  const value = convertScalar(node, ownTypes(schema))
  const misfit = describeMisfit(value, schema)
  if (misfit) node.error('invalid-value', `${JSON.stringify(value)} ${misfit}.`)
  return value
}

/** `"5"` where a number is wanted is 5, and `1.10` where text is wanted is `"1.10"`. */
export function convertScalar(node: SourceNode, wanted: ReturnType<typeof ownTypes>): unknown {
  const { value } = node
  if (typeof value === 'string') return convertText(value, wanted)
  if (typeof value === 'object') return value
  if (isBigInteger(value)) return node.spelling
  return wanted.includes('string') && !acceptsType(wanted, jsonTypeOf(value)) ? node.spelling : value
}

export const isBigInteger = (value: unknown): boolean =>
  typeof value === 'bigint' || (Number.isInteger(value) && !Number.isSafeInteger(value))

export const acceptsType = (wanted: readonly string[], type: string): boolean =>
  wanted.length === 0 || wanted.includes(type) || (type === 'integer' && wanted.includes('number'))

function describeMisfit(value: unknown, schema: Schema): string | undefined {
  const wanted = ownTypes(schema)
  const type =
    typeof value === 'string' && /^-?\d{16,}$/.test(value) && !wanted.includes('string') ? 'integer' : jsonTypeOf(value)
  if (!acceptsType(wanted, type)) return `is not of the type ${wanted.join(' or ')}`
  const isChoice = typeof value === 'object' || (schema.enum?.includes(value) ?? true)
  return isChoice ? undefined : `is not one of ${schema.enum?.join(', ')}`
}

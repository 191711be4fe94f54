// The inputs of workflows and the arguments of CLI tools.

import { isRecord, own } from '@x-cli/util'
import { assignArgumentAliases } from './names.js'
import { BODY_ARG } from './reserved.js'
import type { JsonType, ObjectSchema, Schema } from './schema.js'

export interface DeclaredInput {
  name: string
  schema: Schema
  required: boolean
}

export const TYPE_NAMES: readonly JsonType[] = ['string', 'integer', 'number', 'boolean', 'object', 'array']
const TYPE_ALIASES: Record<string, JsonType> = { str: 'string', int: 'integer', float: 'number', bool: 'boolean' }

/** The schema that a short type such as `integer` or `string[]` stands for. */
export function schemaOfType(name: string): Schema | undefined {
  const folded = name.trim().toLowerCase()
  const single = folded.replace(/\[\]$/, '')
  const type = own(TYPE_ALIASES, single) ?? TYPE_NAMES.find((known) => known === single)
  if (!type && single !== 'any') return undefined
  const schema: Schema = type ? { type, ...(type === 'array' && { items: {} }) } : {}
  return single === folded ? schema : { type: 'array', items: schema }
}

/** The number or boolean that text spells, where one of these is wanted and text is not. Otherwise the text. */
export function convertText(text: string, wanted: readonly JsonType[]): string | number | boolean {
  if (wanted.includes('string')) return text
  if (wanted.includes('boolean') && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true'
  const number = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER || Number.isNaN(number)) return text
  return wanted.includes('number') || (wanted.includes('integer') && Number.isInteger(number)) ? number : text
}

/** An input that has a default is never required. One that has an alias says its declared name in its description. */
export function declareInputs(declared: readonly DeclaredInput[]): Inputs {
  const inputs = declared.map((input) => ({ ...input, location: 'query' as const, arg: '' }))
  // Here `body` is a name like any other.
  assignArgumentAliases(inputs.filter(({ name }) => name !== BODY_ARG))
  const properties: Record<string, Schema> = {}
  const required: string[] = []
  const aliases: [string, string][] = []
  for (const input of inputs) {
    const arg = input.arg.replace(/^query(?=_)/, (stem) => (input.arg === input.name ? stem : 'arg')) || input.name
    properties[arg] = arg === input.name ? input.schema : { ...input.schema, description: describeAlias(input) }
    if (input.required && input.schema.default === undefined) required.push(arg)
    if (arg !== input.name) aliases.push([arg, input.name])
  }
  return {
    input: { type: 'object', properties, ...(required.length > 0 && { required }) },
    ...(aliases.length > 0 && { aliases: Object.fromEntries(aliases) }),
  }
}

const describeAlias = ({ name, schema }: DeclaredInput): string => [name, schema.description].filter(Boolean).join(': ')

/** The input schema under the names that the author declared. */
export function declaredSchema(tool: Inputs): ObjectSchema {
  const { properties, required = [] } = tool.input
  return {
    type: 'object',
    properties: byDeclaredName(tool, properties),
    required: required.map((name) => own(tool.aliases, name) ?? name),
  }
}

/** Fills in what was left out. Models often write `null` for that. */
export function withDefaults({ properties }: ObjectSchema, given: unknown): Record<string, unknown> {
  const values = new Map(Object.entries(isRecord(given) ? given : {}))
  for (const [name, schema] of Object.entries(properties)) {
    if (values.get(name) === null && !allowsNull(schema)) values.delete(name)
    if (values.get(name) === undefined && schema.default !== undefined) values.set(name, schema.default)
  }
  return Object.fromEntries(values)
}

const allowsNull = (schema: Schema): boolean =>
  [schema.type].flat().includes('null') || [...(schema.anyOf ?? []), ...(schema.oneOf ?? [])].some(allowsNull)

/** What a workflow and a CLI tool have in common. */
export interface Inputs {
  /** The tool's arguments. It holds their defaults, and no `$ref`. */
  input: ObjectSchema
  /** The declared name of each argument that model APIs would refuse under that name, by its alias. */
  aliases?: Record<string, string>
}

/** Values under the names that the author declared, which references and flags use. */
export function byDeclaredName<Value>({ aliases }: Inputs, values: Record<string, Value>): Record<string, Value> {
  return aliases ? renamed(values, aliases) : values
}

/** Values under the names of `input`, whichever name they were given under. */
export function byArgumentName<Value>({ aliases }: Inputs, values: Record<string, Value>): Record<string, Value> {
  return aliases
    ? renamed(values, Object.fromEntries(Object.entries(aliases).map(([alias, name]) => [name, alias])))
    : values
}

const renamed = <Value>(values: Record<string, Value>, names: Record<string, string>): Record<string, Value> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [own(names, name) ?? name, value]))

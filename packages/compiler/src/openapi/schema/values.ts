import { type JsonType, jsonTypeOf, type Schema } from '@x-cli/ir'

export const MAX_EXAMPLE_CHARACTERS = 120
const SCALAR_RULES = [
  'pattern',
  'minLength',
  'maxLength',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
] as const

/** Whether parsing has rounded it, so that it is no longer the value that the document gave. */
const isInexact = (value: unknown): boolean =>
  typeof value === 'number' && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)

/** The value as the schema's type has it (`'3'` for an integer, an unquoted `404` for a string), if it can be. */
export function fitted(value: unknown, type: Schema['type']): unknown {
  if (value === undefined || isInexact(value)) return undefined
  if (type === undefined) return value
  const allows = (name: JsonType): boolean => (typeof type === 'string' ? type === name : type.includes(name))
  const actual = jsonTypeOf(value)
  if (allows(actual) || (actual === 'integer' && allows('number'))) return value
  if (typeof value === 'object') return undefined
  if (typeof value !== 'string') return allows('string') ? String(value) : undefined
  if (allows('boolean') && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true'
  return /^-?\d+(\.\d+)?$/.test(value) ? fitted(Number(value), type) : undefined
}

/** An example that is worth its place in the IR. */
export function smallExample(value: unknown, type: Schema['type'], limit = MAX_EXAMPLE_CHARACTERS): unknown {
  const example = value === null ? undefined : fitted(value, type)
  return example !== undefined && JSON.stringify(example).length <= limit ? example : undefined
}

/** Makes `enum`, `const` and `default` agree with `type`, so that no mistake in them refuses every value. */
export function fitValues(schema: Schema): void {
  if (refusesOwnBranch(schema)) delete schema.type
  if (schema.enum) fitEnum(schema, schema.enum)
  if (schema.default !== undefined) fitValue(schema, 'default')
  if (schema.const !== undefined) fitValue(schema, 'const')
}

/** A `type` beside a union that has a branch of another. The branch is offered, so it must be taken. */
function refusesOwnBranch({ type, oneOf, anyOf }: Schema): boolean {
  const branches = oneOf ?? anyOf
  if (!branches || typeof type !== 'string') return false
  const kind = (name: string): string => (name === 'integer' ? 'number' : name)
  return branches.some(
    (branch) => typeof branch.type === 'string' && branch.type !== 'null' && kind(branch.type) !== kind(type),
  )
}

function fitValue(schema: Schema, keyword: 'default' | 'const'): void {
  schema[keyword] = fitted(schema[keyword], schema.type)
  if (schema[keyword] === undefined) delete schema[keyword]
}

function fitEnum(schema: Schema, written: unknown[]): void {
  if (schema.type === 'array' && !written.some(Array.isArray)) {
    // The enum of a list is meant for its items.
    schema.items = { enum: written, ...schema.items }
    fitValues(schema.items)
    delete schema.enum
    return
  }
  const values = written.map((value) => (value === null ? null : fitted(value, schema.type)))
  if (values.length === 0 || values.includes(undefined)) delete schema.enum
  else {
    schema.enum = [...new Set(values)]
    // What is listed is offered, so no other rule may refuse it.
    for (const keyword of SCALAR_RULES) if (keyword in schema) delete schema[keyword]
  }
}

/** A default that its own enum refuses would be offered too. */
export function fitDefault(schema: Schema): void {
  const { default: value, enum: values } = schema
  if (values && typeof value !== 'object' && value !== undefined && !values.includes(value)) delete schema.default
}

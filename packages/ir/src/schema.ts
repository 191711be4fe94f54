import { mapValues, own } from '@x-cli/util'

export type JsonType = 'string' | 'number' | 'integer' | 'boolean' | 'object' | 'array' | 'null'

/**
 * JSON Schema 2020-12, as the compiler normalises it:
 * - `true` is `{}` and `false` is `{ not: {} }`, except in `additionalProperties`;
 * - every `$ref` is a `refTo(name)` of a schema in the IR, and may have siblings;
 * - a file is `{ type: 'string', format: 'binary' }`;
 * - every pattern compiles in JavaScript, with the `u` flag or else without;
 * - there is no keyword but those below, of which those with `x-` are our own.
 */
export interface Schema {
  $ref?: string
  type?: JsonType | JsonType[]
  title?: string
  description?: string
  format?: string
  enum?: unknown[]
  /** What the values stand for, by their text. */
  'x-meanings'?: Record<string, string>
  /** Of a GraphQL field: its arguments and their fields. A required one ends in `!`. */
  'x-arguments'?: string[]
  const?: unknown
  default?: unknown
  examples?: unknown[]
  deprecated?: boolean
  readOnly?: boolean
  writeOnly?: boolean
  minimum?: number
  maximum?: number
  exclusiveMinimum?: number
  exclusiveMaximum?: number
  multipleOf?: number
  minLength?: number
  maxLength?: number
  pattern?: string
  items?: Schema
  prefixItems?: Schema[]
  unevaluatedItems?: Schema
  contains?: Schema
  minContains?: number
  maxContains?: number
  minItems?: number
  maxItems?: number
  uniqueItems?: boolean
  properties?: Record<string, Schema>
  patternProperties?: Record<string, Schema>
  additionalProperties?: Schema | boolean
  unevaluatedProperties?: Schema
  propertyNames?: Schema
  required?: string[]
  dependentRequired?: Record<string, string[]>
  dependentSchemas?: Record<string, Schema>
  minProperties?: number
  maxProperties?: number
  allOf?: Schema[]
  anyOf?: Schema[]
  oneOf?: Schema[]
  not?: Schema
  if?: Schema
  then?: Schema
  else?: Schema
}

export type Schemas = Record<string, Schema>

export interface ObjectSchema extends Schema {
  type: 'object'
  properties: Record<string, Schema>
}

export const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'] as const
export const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'] as const

const REF_PREFIX = '#/$defs/'

/** A schema's name holds only letters and digits of any script, `_`, `.` and `-`. */
export const refTo = (name: string): string => REF_PREFIX + encodeURIComponent(name)

export function refName(ref: string): string {
  const name = ref.slice(REF_PREFIX.length)
  return name.includes('%') ? decodeURIComponent(name) : name
}

export const isBareReference = (schema: Schema): boolean =>
  schema.$ref !== undefined && Object.keys(schema).length === 1

/** Follows `$ref`s to a schema that has none. Keywords beside a reference win over its target's. */
export function resolve(schema: Schema, schemas: Schemas): Schema {
  if (schema.$ref === undefined) return schema
  const named = isBareReference(schema) ? own(schemas, refName(schema.$ref)) : undefined
  if (named && named.$ref === undefined) return named
  let resolved = schema
  const followed: string[] = []
  while (resolved.$ref !== undefined) {
    const { $ref, ...siblings } = resolved
    const target = followed.includes($ref) ? {} : (own(schemas, refName($ref)) ?? {})
    followed.push($ref)
    resolved = Object.keys(siblings).length ? { ...target, ...siblings } : target
  }
  return resolved
}

/** Where a keyword holds schemas: one, a list of them, or a map by name. Everything else in a schema is data. */
export const SUBSCHEMA_KEYWORDS: ReadonlyMap<string, 'one' | 'list' | 'map'> = new Map([
  ['properties', 'map'],
  ['patternProperties', 'map'],
  ['dependentSchemas', 'map'],
  ['allOf', 'list'],
  ['anyOf', 'list'],
  ['oneOf', 'list'],
  ['prefixItems', 'list'],
  ['items', 'one'],
  ['additionalProperties', 'one'],
  ['unevaluatedItems', 'one'],
  ['unevaluatedProperties', 'one'],
  ['propertyNames', 'one'],
  ['contains', 'one'],
  ['not', 'one'],
  ['if', 'one'],
  ['then', 'one'],
  ['else', 'one'],
])

/** The branches and conditions of a schema. Like the parts of `allOf`, they describe the value itself. */
export function listBranches(schema: Schema): Schema[] {
  const { anyOf = [], oneOf = [], dependentSchemas = {} } = schema
  const conditions = [schema.not, schema.if, schema.then, schema.else].filter((branch) => branch !== undefined)
  return [...anyOf, ...oneOf, ...conditions, ...Object.values(dependentSchemas)]
}

/** Whether it is the schema `false`, which no value fits. */
export const isForbidden = ({ not }: Schema): boolean => not !== undefined && Object.keys(not).length === 0

/** A copy of the schema with each of its direct subschemas replaced. */
export function mapSubschemas(schema: Schema, change: (inner: Schema, keyword: string) => Schema): Schema {
  const copy: Record<string, unknown> = { ...schema }
  for (const keyword in copy) {
    const holds = SUBSCHEMA_KEYWORDS.get(keyword)
    const value = holds && copy[keyword]
    if (typeof value !== 'object') continue
    if (holds === 'one') copy[keyword] = change(value as Schema, keyword)
    else if (holds === 'list') copy[keyword] = (value as Schema[]).map((inner) => change(inner, keyword))
    else copy[keyword] = mapValues(value as Schemas, (inner) => change(inner, keyword))
  }
  return copy
}

export function forEachSubschema(schema: Schema, visit: (inner: Schema) => void): void {
  for (const keyword in schema) {
    const holds = SUBSCHEMA_KEYWORDS.get(keyword)
    const value = holds && schema[keyword as keyof Schema]
    if (typeof value !== 'object') continue
    if (holds === 'one') visit(value as Schema)
    else for (const inner of Object.values(value as Schemas)) visit(inner)
  }
}

/** The names of all schemas that the roots reach, nearest first. */
export function reachableNames(roots: Iterable<Schema>, schemas: Schemas): Set<string> {
  const names = new Set<string>()
  const collect = (schema: Schema): void => {
    if (schema.$ref !== undefined) names.add(refName(schema.$ref))
    forEachSubschema(schema, collect)
  }
  for (const root of roots) collect(root)
  for (const name of names) collect(own(schemas, name) ?? {})
  return names
}

import type { Ir, JsonType, Schema, Schemas, Tool } from '@x-cli/ir'
import { BODY_ARG, exampleNumber, isFileArgument, ownTypes, requestView, shapeOf } from '@x-cli/ir'
import { isRecord, own, setOwn } from '@x-cli/util'
import { exampleString } from './string.js'

/** Required fields can nest without end, or multiply at each level. Past these, an example is left incomplete. */
const MAX_DEPTH = 24
const MAX_VALUES = 500
/** Below this depth, a value is as small as its schema allows. */
const FULL_DEPTH = 3
/** How many fields a body shows when it requires none. */
const OPTIONAL_FIELDS_SHOWN = 1
const FILE = { $base64: 'aGk=', filename: 'hi.txt' }

interface ExampleContext {
  schemas: Schemas
  /** The field's name, which stands in for any text. */
  name: string
  /** What the document's own example has here. */
  hint: unknown
  /** Makes the items of an array differ. */
  variant: number
  depth: number
  budget: { values: number }
}

/** Arguments that pass validation: the required ones and the body, with the document's examples where they fit. */
export function exampleArguments(ir: Ir, tool: Tool): Record<string, unknown> {
  const { properties, required = [] } = tool.input
  const hints = new Map<string, unknown>()
  if (tool.kind === 'endpoint') {
    for (const { arg, example } of tool.params) hints.set(arg, example)
    if (tool.request_body) hints.set(BODY_ARG, tool.request_body.example)
  }
  const body = tool.kind === 'endpoint' ? tool.request_body : null
  const budget = { values: MAX_VALUES }
  const values: Record<string, unknown> = {}
  for (const [name, schema] of Object.entries(properties)) {
    if (!required.includes(name) && !(name === BODY_ARG && hints.has(name))) continue
    const place = { schemas: ir.schemas, name, hint: hints.get(name), variant: 0, depth: 0, budget }
    const isBatch = name === BODY_ARG && body?.verbatim && body.content_type.startsWith('multipart/')
    setOwn(values, name, isBatch ? batchText(place.hint) : exampleOf(schema, place))
  }
  return values
}

const batchText = (hint: unknown): string =>
  typeof hint === 'string' && /^--\w/m.test(hint)
    ? hint
    : '--part\r\nContent-Type: text/plain\r\n\r\nhi\r\n--part--\r\n'

function exampleOf(declared: Schema, context: ExampleContext): unknown {
  if (context.depth > MAX_DEPTH || --context.budget.values < 0) return null
  const schema = requestView(declared, context.schemas)
  if (isFileArgument(schema)) return FILE
  if ('const' in schema) return schema.const
  const known = context.variant > 0 ? [] : [context.hint, ...(schema.examples ?? []), schema.default]
  if (schema.enum) return enumValue(schema.enum, known, context)
  if (schema.if) return conditionalValue(schema, context)
  if (schema.oneOf?.length || schema.anyOf?.length) return branchValue(schema, context)
  const hinted = { ...context, hint: known.find((value) => typeof value === 'object' && value !== null) }
  switch (typeToShow(schema, context)) {
    case 'object':
      return objectValue(schema, hinted)
    case 'array':
      return arrayValue(schema, hinted)
    case 'string':
      return exampleString(schema, known, context.variant > 0 ? `${context.variant}${context.name}` : context.name)
    case 'boolean':
      return known.find((value) => typeof value === 'boolean') ?? context.variant > 0
    case 'null':
      return null
    default:
      return exampleNumber(schema, known, context.variant)
  }
}

function typeToShow(schema: Schema, { name }: ExampleContext): JsonType {
  const types = ownTypes(schema)
  if (types.length === 0) return schema.required || name === BODY_ARG ? 'object' : 'string'
  return types.find((type) => type !== 'null') ?? 'null'
}

function enumValue(values: unknown[], known: unknown[], { variant }: ExampleContext): unknown {
  const solid = values.filter((value) => value !== null && value !== '')
  return known.find((value) => solid.includes(value)) ?? solid[variant % solid.length] ?? values[0]
}

/** Meets the condition, and so what follows from it. */
function conditionalValue(
  { if: condition = {}, then = {}, else: _, ...rest }: Schema,
  context: ExampleContext,
): unknown {
  return exampleOf({ allOf: [{ ...rest, allOf: [] }, condition, then] }, { ...context, depth: context.depth + 1 })
}

/** Takes the first branch, or for a nested value one that ends the nesting. */
function branchValue({ oneOf, anyOf, ...common }: Schema, context: ExampleContext): unknown {
  const branches = (oneOf?.length ? oneOf : anyOf) ?? []
  const weight = (branch: Schema): number => {
    const { types, required } = shapeOf(branch, context.schemas)
    if (types.size === 1 && types.has('null')) return context.depth > FULL_DEPTH ? 0 : 1
    return context.depth > FULL_DEPTH ? required.size : 0
  }
  const branch = branches.reduce((best, next) => (weight(next) < weight(best) ? next : best))
  const others = oneOf?.length && anyOf ? { anyOf } : {}
  return exampleOf({ allOf: [branch, { ...common, ...others }] }, { ...context, depth: context.depth + 1 })
}

function objectValue(schema: Schema, context: ExampleContext): Record<string, unknown> {
  const hint = isRecord(context.hint) ? context.hint : {}
  const others = isRecord(schema.additionalProperties) ? schema.additionalProperties : {}
  const value: Record<string, unknown> = {}
  for (const name of fieldsToShow(schema, Object.keys(hint), context)) {
    const field = own(schema.properties, name) ?? others
    setOwn(value, name, exampleOf(field, { ...context, name, hint: own(hint, name), depth: context.depth + 1 }))
  }
  return value
}

function fieldsToShow(schema: Schema, hinted: string[], context: ExampleContext): Set<string> {
  const { properties = {}, dependentRequired, minProperties = 0, maxProperties = Infinity } = schema
  const names = new Set(schema.required)
  const wanted = Math.min(Math.max(minProperties, context.name === BODY_ARG ? OPTIONAL_FIELDS_SHOWN : 0), maxProperties)
  for (const name of [...hinted, ...Object.keys(properties)]) {
    if (names.size >= wanted) break
    const field = own(properties, name)
    if (field && !field.deprecated) names.add(name)
  }
  for (let number = 1; names.size < Math.min(minProperties, MAX_VALUES); number++) names.add(`key${number}`)
  for (const name of names) for (const dependent of own(dependentRequired, name) ?? []) names.add(dependent)
  return names
}

function arrayValue(
  { items = {}, prefixItems = [], contains, minItems = 0, maxItems = Infinity, uniqueItems }: Schema,
  context: ExampleContext,
): unknown[] {
  const usual = context.depth > FULL_DEPTH && !contains ? 0 : Math.max(prefixItems.length, 1)
  const length = Math.min(Math.max(minItems, usual), maxItems, MAX_VALUES)
  const hints = Array.isArray(context.hint) ? context.hint : []
  const seen = new Set<string>()
  return Array.from({ length }, (_, at) => {
    const item = prefixItems[at] ?? (contains ? { allOf: [contains, items] } : items)
    const make = (variant: number): unknown =>
      exampleOf(item, { ...context, hint: hints[at], variant, depth: context.depth + 1 })
    if (!uniqueItems) return make(context.variant)
    // The first item may be the document's own example, which a later one could repeat.
    const first = make(at)
    const value = seen.has(JSON.stringify(first)) ? make(length) : first
    seen.add(JSON.stringify(value))
    return value
  })
}

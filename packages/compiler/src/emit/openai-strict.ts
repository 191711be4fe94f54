import type { Ir, Schema, Schemas, Tool, ToolSchema } from '@x-cli/ir'
import { BODY_ARG, fittedInputSchema, flatten, kindTraits, ownTypes, shapeOf } from '@x-cli/ir'
import { mapValues } from '@x-cli/util'

const LIMITS = { levels: 10, properties: 5000, enumValues: 1000, chars: 120_000, longEnum: 250, longEnumChars: 15_000 }
const FORMATS = new Set(['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'])
/** The other keywords only narrow a value, and the runtime still checks them. */
const KEPT = [
  'enum',
  'const',
  'pattern',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'minItems',
  'maxItems',
] as const

type StrictResult = { schema: ToolSchema } | { obstacle: string; at: string }

interface StrictContext {
  defs: Schemas
  /** The fields that lead here. */
  path: string[]
  /** Whether a null argument of this name means "not given", even where its schema allows null. */
  isParameter: (name: string) => boolean
  totals: { properties: number; enumValues: number; chars: number }
}

class Obstacle extends Error {
  readonly at: string

  constructor(message: string, context?: StrictContext) {
    super(message)
    this.at = context?.path.join('.') ?? ''
  }
}

/** A tool's schema under OpenAI's strict rules, where every field is required and null stands for "not given". */
export function strictParameters(ir: Ir, tool: Tool): StrictResult {
  const { $defs, ...root } = fittedInputSchema(ir, tool).schema
  const totals = { properties: 0, enumValues: 0, chars: 0 }
  const isParameter = (name: string): boolean => kindTraits(tool).request !== undefined && name !== BODY_ARG
  const context: StrictContext = { defs: $defs ?? {}, path: [], isParameter, totals }
  try {
    const defs = $defs && mapValues($defs, (def, name) => convert(def, { ...context, path: [name] }))
    const schema = { type: 'object', ...closedObject(root, context), ...(defs && { $defs: defs }) } as ToolSchema
    const isTooLarge = (['properties', 'enumValues', 'chars'] as const).some((key) => totals[key] > LIMITS[key])
    if (isTooLarge) throw new Obstacle('a schema this large')
    return { schema }
  } catch (error) {
    if (error instanceof Obstacle) return { obstacle: error.message, at: error.at }
    throw error
  }
}

function convert(schema: Schema, context: StrictContext): Schema {
  const note = describe(schema)
  // Nothing may stand beside a reference.
  if (schema.$ref) return note.description ? { ...note, anyOf: [{ $ref: schema.$ref }] } : { $ref: schema.$ref }
  if (schema.allOf || (schema.oneOf && schema.anyOf)) throw new Obstacle('an allOf that cannot be merged', context)
  if (schema.oneOf || schema.anyOf) return { ...note, anyOf: branchesOf(schema, context) }
  const types = ownTypes(schema)
  if (types.length === 0) throw new Obstacle('a value of any type', context)
  if (schema.prefixItems) throw new Obstacle('a tuple', context)
  const strict: Schema = { type: types.length === 1 ? types[0] : types, ...note }
  for (const keyword of KEPT) if (keyword in schema) Object.assign(strict, { [keyword]: schema[keyword] })
  if (schema.format && FORMATS.has(schema.format)) strict.format = schema.format
  if (schema.enum) countEnum(schema.enum, context)
  if (types.includes('array')) strict.items = convert(schema.items ?? {}, context)
  if (!types.includes('object')) return strict
  if (isOpen(schema)) throw new Obstacle('an object with free keys', context)
  return { ...strict, ...closedObject(schema, context) }
}

/** Each branch is closed, so it must hold the fields that stand beside the union too. */
function branchesOf(
  { oneOf, anyOf, description: _, default: __, ...common }: Schema,
  context: StrictContext,
): Schema[] {
  const sharesFields = common.properties !== undefined || common.required !== undefined
  return (oneOf ?? anyOf ?? []).map((branch) => {
    if (branch.$ref && sharesFields) throw new Obstacle('an allOf that cannot be merged', context)
    return convert(branch.$ref ? branch : flatten({ allOf: [branch, common] }, context.defs), context)
  })
}

function isOpen({ properties = {}, required = [], additionalProperties, patternProperties }: Schema): boolean {
  if (additionalProperties === false && !patternProperties) return false
  const demandsUnnamed = required.some((name) => !Object.hasOwn(properties, name))
  return Boolean(additionalProperties || patternProperties) || demandsUnnamed || Object.keys(properties).length === 0
}

function closedObject({ properties = {}, required = [] }: Schema, outer: StrictContext): Schema {
  if (outer.path.length >= LIMITS.levels) throw new Obstacle('objects nested this deep', outer)
  const fields = mapValues(properties, (field, name) => {
    const context = { ...outer, path: [...outer.path, name] }
    context.totals.properties++
    context.totals.chars += name.length
    const strict = convert(field, context)
    if (required.includes(name)) return strict
    if (!shapeOf(field, context.defs).types.has('null')) return orNull(strict)
    if (outer.path.length === 0 && context.isParameter(name)) return strict
    // The model would have to send null for a field that it means to leave alone, and so erase it.
    throw new Obstacle('an optional field for which null is a value', context)
  })
  return { properties: fields, required: Object.keys(fields), additionalProperties: false }
}

function orNull({ description, ...schema }: Schema): Schema {
  const note = description === undefined ? {} : { description }
  if (!schema.type || 'const' in schema) return { ...note, anyOf: [...(schema.anyOf ?? [schema]), { type: 'null' }] }
  const values = schema.enum && { enum: [...schema.enum, null] }
  return { ...schema, type: [...ownTypes(schema), 'null'], ...values, ...note }
}

/** `default` is refused, so the description carries it. */
function describe(schema: Schema): Pick<Schema, 'description'> {
  const fallback = schema.default === undefined ? '' : `(default: ${JSON.stringify(schema.default)})`
  const description = [schema.description, fallback].filter(Boolean).join(' ')
  return description ? { description } : {}
}

function countEnum(values: unknown[], context: StrictContext): void {
  const chars = values.join('').length
  if (values.length > LIMITS.longEnum && chars > LIMITS.longEnumChars) throw new Obstacle('a schema this large')
  context.totals.enumValues += values.length + 1
  context.totals.chars += chars
}

// One schema's own keywords. References and unions are the checker's. No code is generated, since workerd forbids it.
import { jsonTypeOf, type Schema } from '@x-cli/ir'
import { isEqual, memoize, own } from '@x-cli/util'
import type { PatternTests } from '../core/patterns.js'
import { type Fault, MOST_FAULTS } from './fault.js'
import { isFields } from './values.js'

/** How far a quotient may be from a whole number, since 0.07 / 0.01 is not 7. */
const MULTIPLE_TOLERANCE = 1e-6

export interface RuleTools {
  /** All faults of a value, by the checker. */
  check(schema: Schema, value: unknown): Fault[]
  patterns: PatternTests
}

type Broken = [rule: string, field?: string]

/** The faults of the value itself come first, and all of them, since some may yet be excused. */
export function ownFaults(schema: Schema, value: unknown, tools: RuleTools): Fault[] {
  const allowed = allowedBy(schema)
  const faults: Fault[] = allows(allowed, value)
    ? []
    : [{ path: [], rule: 'allowed', schema: { anyOf: [allowed] }, value }]
  for (const [rule, field] of brokenRules(schema, value, tools)) faults.push({ path: [], rule, schema, value, field })
  const branch = schema.if && (tools.check(schema.if, value).length === 0 ? schema.then : schema.else)
  if (branch) faults.push(...tools.check(branch, value).slice(0, MOST_FAULTS))
  const enough = faults.length + MOST_FAULTS
  for (const [key, inner, child] of childrenOf(schema, value, tools)) {
    for (const fault of tools.check(inner, child)) {
      if (faults.push({ ...fault, path: [key, ...fault.path] }) === enough) return faults
    }
  }
  return faults
}

/** An enum makes `type` needless. Documents forget null in a nullable one, and put an array's on the array. */
const allowedBy = memoize((schema: Schema): Pick<Schema, 'type' | 'enum'> => {
  const { type } = schema
  const possible = ('const' in schema ? [schema.const] : (schema.enum ?? [])).filter((one) => isOfType(type, one))
  if (possible.length === 0) return { type }
  return { enum: type && isOfType(type, null) && !possible.includes(null) ? [...possible, null] : possible }
})

function isOfType(type: Schema['type'], value: unknown): boolean {
  if (type === undefined) return true
  if (typeof value === 'number' && !Number.isFinite(value)) return false
  const actual = jsonTypeOf(value)
  return [type].flat().some((one) => one === actual || (one === 'number' && actual === 'integer'))
}

const allows = ({ type, enum: values }: Schema, value: unknown): boolean =>
  values ? values.some((one) => isEqual(one, value)) : isOfType(type, value)

function* brokenRules(schema: Schema, value: unknown, tools: RuleTools): Generator<Broken> {
  if (schema.not && tools.check(schema.not, value).length === 0) yield ['not']
  if (typeof value === 'number') yield* numberRules(schema, value)
  else if (typeof value === 'string') yield* textRules(schema, value, tools)
  else if (Array.isArray(value)) yield* listRules(schema, value, tools)
  else if (isFields(value)) yield* objectRules(schema, value, tools)
}

function* numberRules(schema: Schema, value: number): Generator<Broken> {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema
  if (maximum !== undefined && value > maximum) yield ['maximum']
  if (minimum !== undefined && value < minimum) yield ['minimum']
  if (exclusiveMaximum !== undefined && value >= exclusiveMaximum) yield ['exclusiveMaximum']
  if (exclusiveMinimum !== undefined && value <= exclusiveMinimum) yield ['exclusiveMinimum']
  if (multipleOf && Math.abs(Math.round(value / multipleOf) - value / multipleOf) > MULTIPLE_TOLERANCE)
    yield ['multipleOf']
}

function* textRules({ minLength, maxLength, pattern }: Schema, text: string, tools: RuleTools): Generator<Broken> {
  if (minLength !== undefined || maxLength !== undefined) {
    const { length } = text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, '_')
    if (length > (maxLength ?? length)) yield ['maxLength']
    if (length < (minLength ?? 0)) yield ['minLength']
  }
  if (pattern !== undefined && !matches(pattern, text, tools)) yield ['pattern']
}

/**
 * In Python, .NET and Rust, `\w` takes the letters of any script. A document does not say which it means, so such a
 * letter passes too: it is tried as a character that, in this pattern, nothing but `\w` is likely to take.
 */
function matches(pattern: string, text: string, { patterns }: RuleTools): boolean {
  const test = patterns(pattern)
  if (test(text)) return true
  const standIn = /_|\\W/.test(pattern) ? 'a' : '_'
  return /\\[wWb]/.test(pattern) && test(text.replace(/(?![ -~])[\p{L}\p{M}\p{N}]/gu, standIn))
}

function* listRules(schema: Schema, items: unknown[], tools: RuleTools): Generator<Broken> {
  const { minItems = 0, maxItems = items.length, contains, uniqueItems } = schema
  if (items.length > maxItems) yield ['maxItems']
  if (items.length < minItems) yield ['minItems']
  if (contains && !items.some((item) => tools.check(contains, item).length === 0)) yield ['contains']
  if (uniqueItems && !areDistinct(items)) yield ['distinct']
}

/** Big integers are rounded by now, so they cannot be compared. */
function areDistinct(items: unknown[]): boolean {
  const texts = items.map((item) => JSON.stringify(item)).filter((text) => !/^[^"]*\d{16}|:-?\d{16}/.test(text))
  return new Set(texts).size === texts.length
}

function* objectRules(schema: Schema, fields: Record<string, unknown>, tools: RuleTools): Generator<Broken> {
  const keys = Object.keys(fields).filter((key) => fields[key] !== undefined)
  const { minProperties = 0, maxProperties = keys.length, required = [], propertyNames, dependentRequired } = schema
  const lacks = (field: string): boolean => own(fields, field) === undefined
  if (keys.length > maxProperties) yield ['maxProperties']
  if (keys.length < minProperties) yield ['minProperties']
  for (const field of required) if (lacks(field)) yield ['required', field]
  for (const key of keys) {
    if (propertyNames && tools.check(propertyNames, key).length > 0) yield ['propertyNames', key]
    if (schema.additionalProperties === false && declaredFor(schema, key, tools).length === 0)
      yield ['additionalProperties', key]
    for (const field of own(dependentRequired, key) ?? []) if (lacks(field)) yield ['dependentRequired', field]
  }
}

function declaredFor({ properties, patternProperties = {} }: Schema, key: string, tools: RuleTools): Schema[] {
  const named = own(properties, key)
  const matching = Object.entries(patternProperties).filter(([pattern]) => matches(pattern, key, tools))
  return [...(named ? [named] : []), ...matching.map(([, schema]) => schema)]
}

/** Each item or field, with each schema that it must meet. */
function* childrenOf(schema: Schema, value: unknown, tools: RuleTools): Generator<[string, Schema, unknown]> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      const inner = schema.prefixItems?.[index] ?? schema.items
      if (inner) yield [String(index), inner, item]
    }
  } else if (isFields(value)) {
    const { additionalProperties: others } = schema
    for (const [key, field] of Object.entries(value)) {
      if (field === undefined) continue
      const declared = declaredFor(schema, key, tools)
      for (const inner of declared.length === 0 && typeof others === 'object' ? [others] : declared)
        yield [key, inner, field]
    }
  }
}

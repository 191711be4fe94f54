// One schema's own keywords. References and unions are the checker's. No code is generated, since workerd forbids it.
import { jsonTypeOf, type Schema } from '@x-cli/ir'
import { isEqual, memoize, own } from '@x-cli/util'
import { type Fault, MAX_FAULTS } from './fault.js'
import { chooseOutcomes, fits, type Reading } from './reading.js'
import { checkNumber, checkText, matchesPattern } from './scalars.js'
import { approximate, isFields, isNumeric, listKeys, renderSorted } from './values.js'

/** A keyword, alone or with the field that breaks it. */
type Broken = string | [rule: string, field: string]

/** An item or a field, with a schema that it must meet. */
export type Child = [key: string, schema: Schema, value: unknown]

/** The faults of the value itself come first, and all of them, since some may yet be excused. */
export function ownFaults(schema: Schema, value: unknown, reading: Reading): Fault[] {
  const allowed = reading.isStrict ? schema : allowedBy(schema)
  const faults: Fault[] = allows(allowed, value)
    ? []
    : [{ path: [], rule: 'allowed', schema: { anyOf: [allowed] }, value }]
  for (const broken of checkKeywords(schema, value, reading)) {
    const [rule, field] = typeof broken === 'string' ? [broken] : broken
    faults.push({ path: [], rule, schema, value, field })
  }
  if (schema.if) faults.push(...conditionFaults(schema, value, reading).slice(0, MAX_FAULTS))
  faults.push(...childFaults(listChildren(schema, value, reading), reading))
  return faults
}

export function childFaults(children: Iterable<Child>, reading: Reading): Fault[] {
  const faults: Fault[] = []
  for (const [key, schema, child] of children) {
    for (const fault of reading.faults(schema, child)) {
      if (faults.push({ ...fault, path: [key, ...fault.path] }) === MAX_FAULTS) return faults
    }
  }
  return faults
}

/** Where `if` is in doubt, either outcome satisfies the lenient reading, and the strict one needs both. */
function conditionFaults(schema: Schema, value: unknown, reading: Reading): Fault[] {
  const results = chooseOutcomes(reading, schema, value).map((outcome) => reading.faults(outcome, value))
  if (reading.isStrict) return results.flat()
  return results.find((faults) => faults.length === 0) ?? results[0] ?? []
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
  const actual = jsonTypeOf(value instanceof Number ? Number(value) : value)
  const fits = (one: string): boolean => one === actual || (one === 'number' && actual === 'integer')
  return Array.isArray(type) ? type.some(fits) : fits(type)
}

const renderEnum = memoize((values: unknown[]) => new Set(values.map(renderSorted)))

function allows(schema: Schema, value: unknown): boolean {
  if (!isOfType(schema.type, value)) return false
  if (!schema.enum && !('const' in schema)) return true
  // The document's own numbers were rounded when it was parsed.
  const rounded = approximate(value)
  const isListed = !schema.enum || renderEnum(schema.enum).has(renderSorted(rounded))
  return isListed && (!('const' in schema) || isEqual(schema.const, rounded))
}

function* checkKeywords(schema: Schema, value: unknown, reading: Reading): Generator<Broken> {
  if (schema.not && fits(reading.opposite, schema.not, value)) yield 'not'
  if (isNumeric(value)) yield* checkNumber(schema, value, reading)
  else if (typeof value === 'string') yield* checkText(schema, value, reading)
  else if (Array.isArray(value)) yield* checkList(schema, value, reading)
  else if (isFields(value)) yield* checkObject(schema, value, reading)
}

function* checkList(schema: Schema, items: unknown[], reading: Reading): Generator<Broken> {
  const { minItems = 0, maxItems = items.length, contains, minContains = 1, maxContains, uniqueItems } = schema
  if (items.length > maxItems) yield 'maxItems'
  if (items.length < minItems) yield 'minItems'
  if (contains) {
    const count = (one: Reading): number => items.filter((item) => fits(one, contains, item)).length
    if (count(reading) < minContains) yield 'minContains'
    if (maxContains !== undefined && count(reading.opposite) > maxContains) yield 'maxContains'
  }
  if (uniqueItems && new Set(items.map(renderSorted)).size < items.length) yield 'uniqueItems'
}

function* checkObject(schema: Schema, fields: Record<string, unknown>, reading: Reading): Generator<Broken> {
  const keys = listKeys(fields)
  const { minProperties = 0, maxProperties = keys.length, required = [], propertyNames, dependentRequired } = schema
  const lacks = (field: string): boolean => own(fields, field) === undefined
  if (keys.length > maxProperties) yield 'maxProperties'
  if (keys.length < minProperties) yield 'minProperties'
  for (const field of required) if (lacks(field)) yield ['required', field]
  for (const key of keys) {
    if (propertyNames && !fits(reading, propertyNames, key)) yield ['propertyNames', key]
    if (schema.additionalProperties === false && !declares(schema, key, reading)) yield ['additionalProperties', key]
    for (const field of own(dependentRequired, key) ?? []) if (lacks(field)) yield ['dependentRequired', field]
  }
}

export const declares = ({ properties, patternProperties = {} }: Schema, key: string, reading: Reading): boolean =>
  own(properties, key) !== undefined ||
  Object.keys(patternProperties).some((pattern) => matchesPattern(pattern, key, reading))

function* listChildren(schema: Schema, value: unknown, reading: Reading): Generator<Child> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      const inner = schema.prefixItems?.[index] ?? schema.items
      if (inner) yield [String(index), inner, item]
    }
  } else if (isFields(value)) {
    const { properties, patternProperties = {}, additionalProperties: others } = schema
    for (const key of listKeys(value)) {
      const named = own(properties, key)
      if (named) yield [key, named, value[key]]
      for (const [pattern, inner] of Object.entries(patternProperties)) {
        if (matchesPattern(pattern, key, reading.opposite)) yield [key, inner, value[key]]
      }
      if (typeof others === 'object' && !declares(schema, key, reading)) yield [key, others, value[key]]
    }
  }
}

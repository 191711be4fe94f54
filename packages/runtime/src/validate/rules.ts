// One schema's own rules, compiled by ajv. References and unions are handed back to the checker, one at a time: so
// only what a value really reaches is ever compiled, and no schema is inlined into another.
import { isFile, jsonTypeOf, mapSubschemas, type Schema } from '@x-cli/ir'
import type { ErrorObject, ValidateFunction } from 'ajv'
import { safeRegExp } from '../core/patterns.js'

/** The keyword that stands for a schema which the checker handles. Its value is that schema. */
export const DELEGATE = 'delegate'

/** The same, where only the verdict matters and the keyword around it reports the fault. */
export const TRIAL = 'trial'

export type Rules = (schema: Schema, value: unknown) => ErrorObject[]

const ANNOTATIONS = ['title', 'description', 'format', 'default', 'examples', 'deprecated', 'readOnly', 'writeOnly']
const NOT_OWN_RULES = new Set([...ANNOTATIONS, '$ref', 'allOf', 'anyOf', 'oneOf', 'uniqueItems'])

export async function createRules(fits: (schema: Schema, value: unknown) => boolean): Promise<Rules> {
  const { Ajv2020 } = await import('./ajv.js')
  const ajv = new Ajv2020({
    allErrors: true,
    verbose: true,
    messages: false,
    strict: false,
    strictNumbers: true,
    ownProperties: true,
    multipleOfPrecision: 6,
    meta: false,
    validateSchema: false,
    logger: false,
    code: { regExp: safeRegExp, optimize: false },
  })
  ajv.addKeyword({ keyword: [DELEGATE, TRIAL], errors: false, validate: fits })
  ajv.addKeyword({ keyword: 'distinct', type: 'array', errors: false, schema: false, validate: areDistinct })
  const compiled = new WeakMap<Schema, ValidateFunction>()
  return (schema, value) => {
    let validate = compiled.get(schema)
    if (!validate) {
      const rules = ownRules(schema)
      validate = Object.keys(rules).length > 0 ? ajv.compile(rules) : ALWAYS
      compiled.set(schema, validate)
    }
    return validate(value) ? [] : (validate.errors ?? [])
  }
}

const ALWAYS = (() => true) as unknown as ValidateFunction

/** Linear, where ajv's `uniqueItems` is quadratic. Big integers are rounded by now, so they cannot be compared. */
function areDistinct(items: unknown[]): boolean {
  const texts = items.map((item) => JSON.stringify(item)).filter((text) => !/^[^"]*\d{16}|:-?\d{16}/.test(text))
  return new Set(texts).size === texts.length
}

function needsChecker(schema: Schema): boolean {
  return (
    Boolean(schema.$ref ?? schema.allOf ?? schema.anyOf ?? schema.oneOf ?? schema.required) ||
    isFile(schema) ||
    schema.additionalProperties === false
  )
}

/** `toJSON` lets a message quote the schema as it was written. */
const handBack = (keyword: string, schema: Schema): Schema => ({ [keyword]: schema, toJSON: () => schema }) as Schema

function ownRules(schema: Schema): Schema {
  const kept = Object.entries(schema).filter(([keyword]) => !NOT_OWN_RULES.has(keyword))
  const rules = mapSubschemas(Object.fromEntries(kept), (inner, keyword) => {
    if (keyword === 'contains' || keyword === 'propertyNames') return handBack(TRIAL, inner)
    return needsChecker(inner) ? handBack(DELEGATE, inner) : ownRules(inner)
  })
  return { ...withOneListOfValues(rules), ...(schema.uniqueItems && { distinct: true }) }
}

/** An enum makes `type` needless. Documents forget null in a nullable one, and put an array's on the array. */
function withOneListOfValues(schema: Schema): Schema {
  const { type, enum: listed, const: only, ...rest } = schema
  const values = 'const' in schema ? [only] : listed
  if (!values) return schema
  const types = [type ?? []].flat()
  const isOfType = (value: unknown): boolean =>
    !type || types.includes(jsonTypeOf(value)) || (typeof value === 'number' && types.includes('number'))
  const possible = values.filter(isOfType)
  if (possible.length === 0) return type ? { ...rest, type } : rest
  return { ...rest, enum: types.includes('null') && !possible.includes(null) ? [...possible, null] : possible }
}

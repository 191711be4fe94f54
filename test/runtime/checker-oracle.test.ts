// Ajv is the oracle for the argument checker, on random schemas that went through the compiler.
import { createPatternTests } from '@x-cli/runtime/core/patterns'
import { Checker } from '@x-cli/runtime/validate/checker'
import { Ajv2020 } from 'ajv/dist/2020.js'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { documentWith } from '../support/compile.js'
import { compileFiles } from '../support/problems.js'

const SEED = 1
const NAMES = ['a', 'b', 'c']
const name = fc.constantFrom(...NAMES)
const names = fc.subarray(NAMES, { minLength: 1 })
const count = fc.nat(2)
const number = fc.constantFrom(-1, 0, 0.5, 1, 2, 3, 4.5)
const type = fc.constantFrom('string', 'number', 'integer', 'boolean', 'object', 'array', 'null')
const scalar = fc.oneof(number, fc.constantFrom('', 'a', 'ab', 'B', 'é', '😀', true, false, null))
const holding = (inner) => [fc.array(inner, { maxLength: 3 }), fc.dictionary(name, inner, { noNullPrototype: true })]
const value = fc.oneof(scalar, ...holding(scalar), ...holding(fc.oneof(scalar, ...holding(scalar))))

const each = (keywords, arbitrary) => keywords.split(' ').map((keyword) => fc.record({ [keyword]: arbitrary }))
const merged = (parts) =>
  fc.array(fc.oneof(...parts), { minLength: 1, maxLength: 3 }).map((list) => Object.assign({}, ...list))

/** Keywords that we read to the letter. */
const exactRules = (inner) => [
  ...each('type', fc.oneof(type, fc.uniqueArray(type, { minLength: 2, maxLength: 3 }))),
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum', number),
  ...each('multipleOf', fc.constantFrom(0.5, 1.5, 2)),
  ...each('minLength maxLength minItems maxItems minProperties maxProperties', count),
  ...each('pattern', fc.constantFrom('^a', 'b$', '^.$')),
  ...each('uniqueItems', fc.constant(true)),
  ...each('required', names),
  ...each('dependentRequired', fc.dictionary(name, names)),
  ...each('allOf anyOf prefixItems', fc.array(inner, { minLength: 1, maxLength: 3 })),
  ...each('properties dependentSchemas', fc.dictionary(name, inner)),
  ...each('patternProperties', fc.dictionary(fc.constantFrom('^a', '[bc]'), inner)),
  ...each('items propertyNames not', inner),
  fc.record({ contains: inner, minContains: count, maxContains: count }, { requiredKeys: ['contains'] }),
  fc.record(Object.fromEntries(['if', 'then', 'else'].map((keyword) => [keyword, inner])), { requiredKeys: ['if'] }),
  ...each(
    'anyOf',
    fc.tuple(fc.record({ const: value }), fc.record({ enum: fc.array(value, { minLength: 1, maxLength: 3 }) })),
  ),
]

/** Keywords with an allowance, or that the compiler may drop. */
const lenientRules = (inner) => [
  ...each('oneOf', fc.array(inner, { minLength: 1, maxLength: 3 })),
  ...each('additionalProperties', inner),
  ...each('pattern', fc.constantFrom('^\\w+$', '^\\A')),
  ...each('enum', fc.uniqueArray(scalar, { minLength: 1, maxLength: 3 })),
  ...each('const', scalar),
  ...each('format', fc.constant('email')),
  names.map((required) => ({ required, properties: { a: { readOnly: true } } })),
]

function nest(rules, depth) {
  const inner = depth === 0 ? fc.oneof(fc.boolean(), fc.record({ type })) : nest(rules, depth - 1)
  return fc.oneof({ weight: 9, arbitrary: merged(rules(inner)) }, { weight: 1, arbitrary: fc.boolean() })
}

/** Each pair of a schema and a value, with the verdicts of Ajv and of our two readings. */
async function judge(arbitrary, schemaCount) {
  const written = fc.sample(arbitrary, { seed: SEED, numRuns: schemaCount })
  const values = fc.sample(value, { seed: SEED, numRuns: 60 })
  const schemas = Object.fromEntries(written.map((schema, index) => [`S${index}`, { allOf: [schema] }]))
  const prefixItems = Object.keys(schemas).map((key) => ({ $ref: `#/components/schemas/${key}` }))
  const paths = { '/a': { post: { requestBody: { content: { 'application/json': { schema: { prefixItems } } } } } } }
  const { ir, endpoints } = await compileFiles({
    'api.json': documentWith(paths, { openapi: '3.1.0', components: { schemas } }),
  })
  const checker = new Checker(ir.schemas, createPatternTests(undefined))
  const ajv = new Ajv2020({ strict: false, allErrors: true, validateSchema: false, validateFormats: false })
  return written.flatMap((schema, index) => {
    const validate = ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('\\\\A', 'A')))
    const compiled = endpoints[0].request_body.schema.prefixItems[index]
    return values.map((data) => ({
      text: `${JSON.stringify(data)} for ${JSON.stringify(schema)}`,
      isValid: validate(data),
      passes: checker.faults(compiled, data).length === 0,
    }))
  })
}

const shortest = (cases) =>
  cases
    .map(({ text }) => text)
    .sort((a, b) => a.length - b.length)
    .slice(0, 3)

function expectAgreement(cases) {
  expect(shortest(cases.filter(({ isValid, passes }) => isValid && !passes))).toEqual([])
  expect(shortest(cases.filter(({ isValid, passes }) => !isValid && passes))).toEqual([])
  const share = cases.filter(({ isValid }) => isValid).length / cases.length
  expect(Math.min(share, 1 - share)).toBeGreaterThan(0.1)
}

test('keywords without an allowance give the verdict of Ajv', async () => {
  expectAgreement(await judge(nest(exactRules, 1), 200))
})

const leaf = fc.oneof(fc.constant(true), fc.record({ type }))
const parts = (inner) => fc.array(inner, { minLength: 1, maxLength: 2 })
const declaringFields = (inner) => [
  ...each('properties', fc.dictionary(name, leaf)),
  ...each('required', names),
  ...each('allOf anyOf', parts(inner)),
]
const declaringItems = (inner) => [...each('prefixItems', parts(leaf)), ...each('allOf', parts(inner))]

// Ajv itself loses track of what patterns, `contains`, conditions and (for items) branches evaluate, so those are left out.
test.each([
  ['unevaluatedProperties', declaringFields],
  ['unevaluatedItems', declaringItems],
])('%s gives the verdict of Ajv', async (keyword, rules) => {
  const others = fc.oneof(fc.constant(false), fc.record({ type }))
  expectAgreement(await judge(fc.record({ allOf: fc.tuple(nest(rules, 1)), [keyword]: others }), 60))
})

test('no allowance refuses a value that Ajv takes, also under not and if', async () => {
  const schema = nest((inner) => [...exactRules(inner), ...lenientRules(inner), ...lenientRules(inner)], 1)
  const negated = fc.oneof(
    schema,
    fc.record({ not: schema }),
    fc.record({ if: schema, else: schema }),
    schema.map((condition) => JSON.parse(`{"if":${JSON.stringify(condition)},"then":false}`)),
  )
  const cases = await judge(negated, 200)
  expect(shortest(cases.filter(({ isValid, passes }) => isValid && !passes))).toEqual([])
  expect(cases.filter(({ passes }) => !passes).length).toBeGreaterThan(cases.length / 10)
})

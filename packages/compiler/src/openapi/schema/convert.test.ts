import { Ajv2020 } from 'ajv/dist/2020.js'
import { expect, test } from 'vitest'
import { documentWith } from '../../../../../test/support/compile.js'
import { compileFiles } from '../../../../../test/support/problems.js'

const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
const irRef = (name) => ({ $ref: `#/$defs/${name}` })

async function convert(schema, schemas = {}, openapi = '3.0.3') {
  const paths = { '/a': { post: { requestBody: { content: { 'application/json': { schema } } } } } }
  const document = documentWith(paths, { openapi, components: { schemas: { Pet: { type: 'object' }, ...schemas } } })
  const result = await compileFiles({ 'api.json': document })
  const converted = result.endpoints[0]?.request_body.schema
  const accepts = (value) =>
    new Ajv2020({ strict: false, meta: false, validateSchema: false }).validate(
      { ...converted, $defs: result.ir.schemas },
      value,
    )
  return { ...result, schema: converted, accepts, codes: result.problems.map(({ code }) => code) }
}

test.each([
  [
    { type: 'string', nullable: true, enum: ['a'] },
    { type: ['string', 'null'], enum: ['a', null] },
  ],
  [{ type: 'string', 'x-nullable': true }, { type: ['string', 'null'] }],
  [{ type: 'string', nullable: false }, { type: 'string' }],
  [{ nullable: true }, {}],
  [
    { nullable: true, description: 'd', allOf: [ref('Pet')] },
    { description: 'd', anyOf: [irRef('Pet'), { type: 'null' }] },
  ],
  [
    { minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false },
    { exclusiveMinimum: 0, maximum: 9 },
  ],
  [{ type: 'file' }, { type: 'string', format: 'binary' }],
  [
    { type: 'string', contentMediaType: 'image/png' },
    { type: 'string', format: 'binary' },
  ],
  [
    { type: 'string', contentMediaType: 'image/png', contentEncoding: 'base64' },
    { type: 'string', format: 'byte' },
  ],
  [{ type: 'string', contentMediaType: 'text/html' }, { type: 'string' }],
  [
    { type: 'Int', default: '3', maximum: '5' },
    { type: 'integer', default: 3, maximum: 5 },
  ],
  [
    { type: 'string', enum: [200, 'ok', 'ok'], default: {} },
    { type: 'string', enum: ['200', 'ok'] },
  ],
  [{ type: 'integer', enum: [2 ** 63] }, { type: 'integer' }],
  [
    { type: 'array', enum: ['a'], items: { type: 'string' } },
    { type: 'array', items: { type: 'string', enum: ['a'] } },
  ],
  [{ items: [{ type: 'string' }, true] }, { prefixItems: [{ type: 'string' }, {}] }],
  [{ properties: { a: { required: true }, b: false } }, { properties: { a: {}, b: { not: {} } }, required: ['a'] }],
  [
    { type: 'string', example: 'x', xml: {}, 'x-go': 1 },
    { type: 'string', examples: ['x'] },
  ],
  [
    { ...ref('Pet'), type: 'string', readOnly: true },
    { ...irRef('Pet'), readOnly: true },
  ],
  [
    { properties: { nullable: {}, $ref: {} }, default: { $ref: 'x' } },
    { properties: { nullable: {}, $ref: {} }, default: { $ref: 'x' } },
  ],
])('%j becomes %j', async (written, expected) => {
  const { schema, codes } = await convert(written)
  expect({ schema, codes }).toEqual({ schema: expected, codes: [] })
})

test('in 3.1, fields beside a reference add to its target', async () => {
  const { schema } = await convert({ ...ref('Pet'), required: ['a'] }, {}, '3.1.0')
  expect(schema).toEqual({ allOf: [irRef('Pet')], required: ['a'] })
})

test('a property named __proto__ is a property like any other', async () => {
  const { schema } = await convert(JSON.parse('{"properties": {"__proto__": {"type": "string"}}}'))
  expect(JSON.stringify(schema)).toBe('{"properties":{"__proto__":{"type":"string"}}}')
})

test.each([
  ['^[\\w-.]+$', '^[\\w\\-.]+$'],
  ['^[.-\\d\\_\\-]$', '^[.\\-\\d_\\-]$'],
  ['^(?!tmp)\\_\\-\\p{L}', '^(?!tmp)_-\\p{L}'],
  ['^{[a-f]{8}}]$', '^\\{[a-f]{8}\\}\\]$'],
  ['^a{,5}$', '^a{0,5}$'],
])('the pattern %s is rewritten for the u flag', async (written, pattern) => {
  expect((await convert({ pattern: written })).schema).toEqual({ pattern })
})

test.each(['^\\p{L}+$', '^a\\\\z$', '(?:a)'])('the pattern %s is kept', async (pattern) => {
  expect((await convert({ pattern })).schema).toEqual({ pattern })
})

test.each(['(?i)a', '\\Aa\\z', '\\p{Alnum}', '[[:digit:]]', 'a++', '/^a$/i'])(
  'the pattern %s is dropped',
  async (pattern) => {
    expect(await convert({ pattern })).toMatchObject({ schema: {}, codes: ['foreign-pattern'] })
  },
)

test('slips in a schema are warnings with a remedy', async () => {
  const { schema, messages } = await convert({ type: 'strng', propertes: {}, minLength: 'few' })
  expect(schema).toEqual({})
  expect(messages).toMatch(/Did you mean "string"\?\n.*Did you mean "properties"\?\n"minLength" must be/)
})

test('only reached schemas are kept, under names that are safe and distinct', async () => {
  const schemas = { 'Page«用户»': { type: 'array' }, Page_用户: { type: 'string' }, Unused: {} }
  const { ir } = await convert({ anyOf: [ref('Page«用户»'), ref('Page_用户')] }, schemas)
  expect(Object.keys(ir.schemas)).toEqual(['Page_用户', expect.stringMatching(/^Page_用户_[\da-f]{6}$/)])
  expect(ir.schemas.Page_用户).toEqual({ type: 'string' })
})

const child = (field) => ({ allOf: [ref('Pet'), { properties: { [field]: { type: 'integer' } }, required: [field] }] })
const parent = { type: 'object', properties: { kind: { type: 'string' } }, required: ['kind'] }
const mapping = { cat: 'Cat', dog: '#/components/schemas/Dog' }

test.each([
  ['lists its children', { oneOf: [ref('Cat'), ref('Dog')] }],
  ['only maps them', {}],
])('a parent that %s is their union, picked by the mapping', async (_, union) => {
  const Pet = { ...parent, ...union, discriminator: { propertyName: 'kind', mapping } }
  const { accepts, codes } = await convert(ref('Pet'), { Pet, Cat: child('lives'), Dog: child('bones') })
  expect(codes).toEqual([])
  expect(accepts({ kind: 'cat', lives: 9, bones: 1 })).toBe(true)
  expect(accepts({ kind: 'dog', lives: 9 })).toBe(false)
  expect(accepts({ lives: 9 })).toBe(false)
})

test('without a mapping, all that extends a parent is offered, and its name is only a hint', async () => {
  const { ir, accepts } = await convert(ref('Pet'), { Pet: { ...parent, discriminator: 'kind' }, Cat: child('lives') })
  expect(ir.schemas.Pet.anyOf[0]).toEqual(irRef('Cat'))
  expect(ir.schemas.Cat.allOf).toMatchObject([irRef('PetBase'), {}, { properties: { kind: { examples: ['Cat'] } } }])
  expect(accepts({ kind: 'CAT', lives: 9 })).toBe(true)
})

test('a child that the mapping leaves out can still be sent', async () => {
  const Pet = { ...parent, discriminator: { propertyName: 'kind', mapping } }
  const { accepts } = await convert(ref('Fish'), { Pet, Cat: child('lives'), Dog: child('bones'), Fish: child('fins') })
  expect(accepts({ kind: 'Fish', fins: 2 })).toBe(true)
})

test('a child on its own has its value, and does not take its siblings along', async () => {
  const Pet = { ...parent, discriminator: { propertyName: 'kind', mapping } }
  const { ir, accepts } = await convert(ref('Cat'), { Pet, Cat: child('lives'), Dog: child('bones') })
  expect(Object.keys(ir.schemas)).toEqual(['Cat', 'PetBase'])
  expect([accepts({ kind: 'cat', lives: 9 }), accepts({ kind: 'dog', lives: 9 })]).toEqual([true, false])
})

test('a schema that is made of itself is cut, and one that holds itself is not', async () => {
  const Tree = { type: 'object', properties: { next: ref('Tree') } }
  const schemas = { A: ref('B'), B: { allOf: [ref('A'), ref('Tree')] }, Tree }
  const { accepts, codes } = await convert(ref('A'), schemas)
  expect(codes).toEqual(['circular-ref'])
  expect([accepts({ next: { next: {} } }), accepts({ next: { next: 1 } })]).toEqual([true, false])
})

test('a chain of thousands of schemas compiles through fields, and is refused through allOf', async () => {
  const chain = (link) =>
    Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`S${n}`, link(ref(n < 2999 ? `S${n + 1}` : 'Pet'))]))
  expect(
    (
      await convert(
        ref('S0'),
        chain((next) => ({ properties: { next } })),
      )
    ).codes,
  ).toEqual([])
  expect(
    (
      await convert(
        ref('S0'),
        chain((next) => ({ type: 'object', allOf: [next] })),
      )
    ).codes,
  ).toEqual(['too-deep'])
})

test.each([
  [{ type: 'string', not: { pattern: '(?i)^admin' } }, { type: 'string' }],
  [{ not: { properties: { a: ref('Foreign') } } }, {}],
  [{ not: { enum: [] } }, {}],
  [{ if: ref('Foreign'), else: { minLength: 9 } }, {}],
  [{ contains: ref('Foreign'), maxContains: 1 }, { contains: irRef('Foreign') }],
  [{ allOf: [ref('Nowhere')], unevaluatedProperties: false }, { allOf: [{}] }],
  [{ not: { pattern: '^a' }, pattern: '(?i)a' }, { not: { pattern: '^a' } }],
])('a rule that is dropped from %j makes it refuse no more', async (written, expected) => {
  const paths = { '/a': { post: { requestBody: { content: { 'application/json': { schema: written } } } } } }
  const document = documentWith(paths, { openapi: '3.1.0', components: { schemas: { Foreign: { pattern: '(?i)a' } } } })
  const { endpoints } = await compileFiles({ 'api.json': document }, { allowBrokenRefs: true })
  expect(endpoints[0].request_body.schema).toEqual(expected)
})

test('a map that is written with unevaluatedProperties has a type for its values', async () => {
  const { schema } = await convert({ type: 'object', unevaluatedProperties: { type: 'string' } }, {}, '3.1.0')
  expect(schema).toEqual({ type: 'object', additionalProperties: { type: 'string' } })
})

test.each([true, false])('a generic schema is filled in by each schema that uses it, with $id: %s', async (hasId) => {
  const generic = (id, item, rest) => ({
    ...(hasId && { $id: `https://example.com/${id}` }),
    $defs: { item: { $dynamicAnchor: 'item', ...item } },
    ...rest,
  })
  const link = (name) => (hasId ? { $ref: `https://example.com/${name}` } : ref(name))
  const schemas = {
    Page: generic('Page', { not: {} }, { type: 'array', items: { $dynamicRef: '#item' } }),
    Counts: generic('Counts', { type: 'integer' }, link('Page')),
    Users: generic('Users', { type: 'object', properties: { counts: link('Counts') } }, link('Page')),
  }
  const { accepts, codes } = await convert(
    { properties: { users: ref('Users'), counts: ref('Counts') } },
    schemas,
    '3.1.0',
  )
  expect(codes).toEqual([])
  expect(accepts({ users: [{ counts: [1] }], counts: [2] })).toBe(true)
  expect([{ users: [1] }, { counts: [{}] }, { users: [{ counts: [{}] }] }].map(accepts)).toEqual([false, false, false])
})

test('generic schemas that could be filled in without end are refused', async () => {
  const next = (level) => (level < 30 ? { anyOf: [ref(`A${level}`), ref(`B${level}`)] } : { $dynamicRef: '#t0' })
  const levels = Array.from({ length: 30 }, (_, level) =>
    ['A', 'B'].map((side) => [side + level, { $defs: { t: { $dynamicAnchor: `t${level}` } }, items: next(level + 1) }]),
  )
  expect((await convert(next(0), Object.fromEntries(levels.flat()), '3.1.0')).codes).toEqual(['too-large'])
})

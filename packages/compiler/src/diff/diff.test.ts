import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture, readText } from '../../../../test/support/files.js'
import { diffTools } from './tools.js'

const lines = async (old, now) =>
  diffTools(await irOf(old), await irOf(now)).map(({ breaking, message }) => `${breaking ? '!' : '~'} ${message}`)
const json = (schema) => ({ content: { 'application/json': { schema } } })
const posting = (schema, schemas = {}) =>
  documentWith({ '/a': { post: { requestBody: json(schema), responses: {} } } }, { components: { schemas } })
const object = (properties, required = []) => ({ type: 'object', properties, required })
const [text, integer] = [{ type: 'string' }, { type: 'integer' }]
const named = object({ name: text })

test.each([
  ['a lost type', { type: ['string', 'null'] }, text, ['! argument body changed from string or null to string']],
  ['a wider type', integer, { type: 'number' }, ['~ argument body changed from integer to number']],
  [
    'a lost value',
    { enum: ['a', 'b'] },
    { enum: ['a', 'c'] },
    ['! argument body no longer allows "b"', '~ argument body also allows "c"'],
  ],
  ['a new enum', text, { ...text, enum: ['a'] }, ['! argument body is now limited to "a"']],
  ['a tighter bound', { ...text, maxLength: 9 }, { ...text, maxLength: 5 }, ['! argument body now has maxLength 5']],
  ['a looser bound', { ...integer, minimum: 1 }, integer, ['~ argument body no longer has minimum']],
  ['a new required field', named, object({ name: text, a: text }, ['a']), ['! argument body.a is new and required']],
  ['a new optional field', named, object({ name: text, a: text }), ['~ argument body.a is new']],
  ['a required readOnly field', named, object({ name: text, a: { ...text, readOnly: true } }, ['a']), []],
  ['a removed field', object({ name: text, a: text }), named, ['! argument body.a was removed']],
  [
    'a field that became readOnly',
    named,
    object({ name: { ...text, readOnly: true } }),
    ['! argument body.name was removed'],
  ],
  [
    'a field removed from a map',
    { ...named, additionalProperties: true },
    { ...object({}), additionalProperties: true },
    ['~ argument body.name was removed'],
  ],
  [
    'the first field of a free-form object',
    object({}),
    named,
    ['! argument body now takes only the fields that it lists', '~ argument body.name is new'],
  ],
  [
    'a field of an item',
    { items: object({ a: text }) },
    { items: object({ a: text }, ['a']) },
    ['! argument body[].a is now required'],
  ],
  [
    'a lost branch',
    { oneOf: [text, integer] },
    { oneOf: [text] },
    ['! argument body changed from string or integer to string'],
  ],
  [
    'a new branch',
    { oneOf: [object({ a: text })] },
    { oneOf: [object({ a: text }), object({ b: text })] },
    ['~ argument body has a new form'],
  ],
  [
    'an opened object',
    { ...object({}), additionalProperties: false },
    object({}),
    ['~ argument body no longer refuses other fields'],
  ],
  [
    'a bound that another part repeats',
    { allOf: [{ ...text, maxLength: 5 }, { maxLength: 9 }] },
    { allOf: [{ ...text, maxLength: 3 }, { maxLength: 9 }] },
    ['! argument body (allOf.0.maxLength) is now 3, not 5'],
  ],
  [
    'branches in another order',
    { oneOf: [object({ a: text }, ['a']), object({ b: text }, ['b'])] },
    { anyOf: [object({ b: text }, ['b']), object({ a: text }, ['a'])] },
    [],
  ],
  [
    'fields moved into allOf',
    object({ a: text, b: text }, ['a']),
    { allOf: [object({ a: text }, ['a']), object({ b: text })] },
    [],
  ],
])('%s', async (_, old, now, expected) => {
  expect(await lines(posting(old), posting(now))).toEqual(expected)
})

test('a recursive schema is compared once', async () => {
  const node = { $ref: '#/components/schemas/Node' }
  const tree = (size) => posting(node, { Node: object({ size, next: node }) })
  expect(await lines(tree(text), tree(integer))).toContain('! argument body.size changed from string to integer')
})

test('a change below shared schemas that fan out is found, and bounded', async () => {
  const source = readText(fixture('awkward/shared-schema-fan-out.yaml'))
  const changed = await irOf(
    'b.yaml',
    {},
    { 'b.yaml': source.replace('Zoom14: {type: string}', 'Zoom14: {type: integer}') },
  )
  const changes = diffTools(await irOf(fixture('awkward/shared-schema-fan-out.yaml')), changed)
  expect(changes.filter(({ breaking }) => breaking)).toHaveLength(50)
})

test('removed, renamed and added tools', async () => {
  const get = (tag) => ({ get: { tags: [tag], responses: {} } })
  const old = documentWith({ '/a': get('x'), '/b': get('x') })
  const now = documentWith({ '/a': get('y'), '/c': get('x') })
  expect(await lines(old, now)).toEqual([
    '! was renamed to y__get__a',
    '~ domain is now "y", not "x"',
    '~ tags is now ["y"], not ["x"]',
    '! was removed',
    '~ is new',
  ])
})

test('a removed argument breaks, and a changed reply is only listed', async () => {
  const api = (parameters, reply) =>
    documentWith({ '/a': { get: { parameters, responses: { 200: { description: '', ...json(reply) } } } } })
  const old = api([{ name: 'q', in: 'query', schema: text }], object({ a: text }))
  expect(await lines(old, api([], object({})))).toEqual(['! argument q was removed', '~ reply a was removed'])
})

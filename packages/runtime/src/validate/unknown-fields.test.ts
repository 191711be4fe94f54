import { serveIr } from '@x-cli/runtime'
import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'

const [text, integer] = [{ type: 'string' }, { type: 'integer' }]
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest })
const list = (items) => ({ type: 'array', items })
const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
const json = (schema) => ({ description: 'x', content: { 'application/json': { schema } } })
const id = { ...integer, readOnly: true }
const ADVICE = ' If the document is wrong, add _unchecked: true.'

const schemas = {
  Pet: object(
    { kind: { ...text, readOnly: true }, name: text },
    {
      discriminator: { propertyName: 'kind', mapping: { cat: 'Cat', dog: 'Dog' } },
    },
  ),
  Cat: { allOf: [ref('Pet'), object({ lives: integer })] },
  Dog: { allOf: [ref('Pet'), object({ tricks: integer })] },
}

/** A call answers with the body that was sent, or with its refusal. */
async function serving(schema, method = 'post', options = {}) {
  const read = {
    operationId: 'read',
    responses: { 200: json(object({ result: object({ id, url: text, owner: object({ seen: text }) }) })) },
  }
  const write = { operationId: 'write', requestBody: json(schema), responses: {} }
  const document = documentWith({ '/runs/1': { get: read, [method]: write } })
  const ir = await irOf({ ...document, components: { schemas } }, options)
  const fetch = async (input, init) => Response.json(await new Request(input, init).json())
  const { catalogue } = serveIr(ir, { baseUrl: 'http://127.0.0.1', fetch })
  return async (body, others = {}, context = {}) => {
    const { data, error } = (await catalogue.call('write', { body, ...others }, context)).envelope
    return error ? error.message.replace(/^Invalid arguments for \w+: /, '').replace(ADVICE, ' (or unchecked)') : data
  }
}

test.each([
  [
    'a level too high',
    object({ runs: object({ state: text }), tasks: object({ state: text }) }),
    { state: 'x' },
    'body.state is not a known field. Did you mean body.runs.state or body.tasks.state?',
  ],
  [
    'a level too low',
    object({ runs: object({ state: text }), limit: integer }),
    { runs: { limit: 1 } },
    'body.runs.limit is not a known field. Did you mean body.limit?',
  ],
  [
    'misspelt in an item',
    list(object({ title: text })),
    [{}, { titel: 'x' }],
    'body[1].titel is not a known field. Did you mean "title"?',
  ],
  [
    'misspelt and misplaced',
    object({ lines: list(object({ price: integer })) }),
    { prise: 1 },
    'body.prise is not a known field. Did you mean body.lines[].price?',
  ],
  [
    "in a map's value",
    { additionalProperties: object({ a: text }) },
    { k: { zzz: 1 } },
    'body.k.zzz is not a known field. The fields are "a".',
  ],
  [
    'behind a nullable',
    object({ a: { anyOf: [object({ b: text }), { type: 'null' }] } }),
    { a: { zzz: 1 } },
    'body.a.zzz is not a known field. The fields are "b".',
  ],
  [
    'where a child narrows a free field',
    { allOf: [object({ a: { type: 'object' } }), object({ a: object({ b: text }) })] },
    { a: { zzz: 1 } },
    'body.a.zzz is not a known field. The fields are "b".',
  ],
  ['of another heir', ref('Pet'), { kind: 'cat', tricks: 1 }, 'body.tricks does not go with the other fields.'],
  ['read-only', object({ id, name: text }), { id: 1 }, 'body.id is read-only, so leave it out.'],
  [
    'read-only in an item',
    object({ lines: list(object({ id, name: text })) }),
    { lines: [{ id: 1, name: 'a' }] },
    'body.lines[0].id is read-only, so leave it out.',
  ],
])('a field is refused: %s', async (_name, schema, body, message) => {
  expect(await (await serving(schema))(body)).toBe(`${message} (or unchecked)`)
})

test.each([
  ['the parts of an allOf', { allOf: [object({ a: text }), object({ b: text })] }, { a: '', b: '' }],
  ['two branches that both fit', { anyOf: [object({ a: text }), object({ b: text })] }, { a: '', b: '' }],
  ['a free-form branch', { oneOf: [object({ a: text }), { type: 'object' }] }, { z: 1 }],
  ['an heir', ref('Pet'), { kind: 'dog', name: 'a', tricks: 1 }],
  [
    'additionalProperties',
    { allOf: [object({ a: text }, { additionalProperties: true }), object({ b: text })] },
    { z: 1 },
  ],
  ['patternProperties', object({ a: text }, { patternProperties: { '^x-': text } }), { 'x-a': '' }],
  [
    'a free-form field',
    object({ a: { type: 'object' }, b: {}, c: object({}) }),
    { a: { z: 1 }, b: { z: 1 }, c: { z: 1 } },
  ],
  ['what is only required', object({ a: text }, { required: ['z'] }), { z: 1 }],
  ['a condition', object({ a: text }, { dependentSchemas: { a: object({ z: integer }) } }), { a: '', z: 1 }],
  ['annotations', object({ a: text }), { '@context': 'x', 'owner@odata.bind': 'y' }],
  ['a reference by id', object({ owner: object({ id, name: text }) }), { owner: { id: 1 } }],
])('nothing is refused in %s', async (_name, schema, body) => {
  expect(await (await serving(schema))(body)).toEqual(body)
})

test('a PUT sends back what was read, and nothing else', async () => {
  const put = await serving(object({ id, name: text, owner: object({ name: text }) }), 'put')
  const record = { id: 1, name: 'a', url: 'b', owner: { seen: 'c' } }
  expect(await put(record)).toEqual(record)
  expect(await put({ ...record, nmae: 'a' })).toMatch('body.nmae is not a known field. Did you mean "name"?')
})

test('a value is repaired by the condition that holds', async () => {
  const typed = object({ n: integer })
  // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
  for (const condition of [{ if: { required: ['a'] }, then: typed }, { dependentSchemas: { a: typed } }]) {
    const send = await serving(object({ a: text }, condition))
    expect([await send({ a: '', n: '3' }), await send({ n: '3' })]).toEqual([{ a: '', n: 3 }, { n: '3' }])
  }
})

describe('_unchecked', () => {
  const schema = object({ count: integer, tenant: text, admin: { type: 'boolean' } }, { required: ['count'] })

  test('sends one call as given', async () => {
    const send = await serving(schema)
    for (const body of [{ count: '3', z: null }, {}]) expect(await send(body, { _unchecked: true })).toEqual(body)
    expect(await send({ count: 1, z: 1 }, { _unchecked: false })).toMatch('not a known field')
    expect(await send({}, { _unchecked: 'yes' })).toBe('_unchecked must be true or false.')
  })

  test('lifts no rule, and a fixed field is not unknown', async () => {
    const send = await serving(schema, 'post', {
      operations: { write: { fixed: { 'body.tenant': 't1' }, hide: ['body.admin'] } },
    })
    expect(await send({ count: 1, tenant: 't1' })).toEqual({ count: 1, tenant: 't1' })
    expect(await send({ z: 1 }, { _unchecked: true })).toEqual({ z: 1, tenant: 't1' })
    expect(await send({ tenant: 't2' }, { _unchecked: true })).toMatch('is set by this server')
    expect(await send('{"admin":true}', { _unchecked: true })).toMatch('may not be given')
  })
})

// What a model is told of a value, and that what it is offered is taken.
import { exampleArguments } from '@x-cli/compiler'
import { toolInputSchema } from '@x-cli/ir'
import { describe as describeTool } from '@x-cli/runtime'
import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../support/compile.js'
import { contentOf, serveOperation } from '../support/operation.js'

const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
const object = (properties) => ({ type: 'object', properties })

async function taking(schema, schemas = {}, parameters = []) {
  const requestBody = contentOf({ 'application/json': schema })
  const api = await serveOperation('POST /a', { parameters, requestBody }, { components: { schemas } })
  const takes = async (body) => (await api.call({ body })).error === null
  return { ...api, takes, described: describeTool(api.ir, api.endpoint, undefined, () => true).schema }
}

describe("the meanings of an enum's values", () => {
  const state = { type: 'integer', enum: [0, 2] }

  test.each([
    [{ ...state, 'x-enumNames': ['Draft', 'Voided'] }],
    [{ ...state, 'x-enum-varnames': ['Draft', 'Voided'] }],
    [{ ...state, 'x-enumDescriptions': { 0: 'Draft', 2: 'Voided' } }],
    [{ ...state, 'x-ms-enum': { values: [{ value: 2, name: 'Voided' }] } }],
    [
      {
        oneOf: [
          { const: 0, title: 'Draft' },
          { const: 2, title: 'Voided' },
        ],
      },
    ],
  ])('are shown from %j', async (State) => {
    const { shown, described } = await taking(object({ state: { ...ref('State'), description: 'Its state' } }), {
      State,
    })
    expect(JSON.stringify(shown)).toContain('2 = Voided')
    expect(described).toContain('2 /* Voided */')
  })

  test('are left out where they repeat the value', async () => {
    const { shown } = await taking({ type: 'string', enum: ['in_use'], 'x-enum-varnames': ['StatusInUse'] })
    expect(shown.properties.body).toEqual({ type: 'string', enum: ['in_use'] })
  })

  const State = { ...state, description: '0 draft, 2 voided' }
  const description = `Which invoices to list. ${'This sentence says little. '.repeat(5)}`

  test.each([
    ['a reference', ref('State')],
    ['a schema in place', State],
    ['the items of a list', { type: 'array', items: ref('State') }],
    ['a nullable reference', { anyOf: [ref('State'), { type: 'null' }] }],
  ])('are not hidden by the description of a parameter or field that has %s', async (_, schema) => {
    const inQuery = await taking({}, { State }, [{ name: 'state', in: 'query', description, schema }])
    const field = schema === State ? { allOf: [schema] } : schema
    const inBody = await taking(object({ state: { ...field, description } }), { State })
    for (const { shown, described } of [inQuery, inBody]) {
      for (const told of [JSON.stringify(shown), described]) expect(told).toMatch(/^(?=.*Which invoices).*2 voided/)
    }
  })
})

test.each([
  [{ type: 'integer', enum: [1, 2, 4], 'x-enumFlags': true }, [0, 3, 7], [8, -1]],
  [{ type: 'integer', enum: [1, 8], 'x-enumFlags': true }, [9], [2]],
  [{ type: 'string', enum: ['Read', 'Write'], 'x-enumFlags': true }, ['Read', 'Write, Read'], ['Share', 'Read,']],
  [{ type: 'string', enum: ['a', 'b'], 'x-ms-enum-flags': { isFlags: true } }, ['a,b'], ['c']],
  [{ type: 'integer', enum: [1, 2] }, [2], [3]],
])('%j takes %j, and not %j', async (rights, good, bad) => {
  const { takes } = await taking(object({ rights }))
  for (const value of [...good, ...bad])
    expect([value, await takes({ rights: value })]).toEqual([value, good.includes(value)])
})

describe('what is offered is taken', () => {
  const Entry = { ...object({ id: { type: 'integer' }, state: { enum: ['open', 'closed'] } }), required: ['state'] }
  const override = object({ id: { type: 'string' }, state: { enum: ['asked', 'paid'] } })

  test.each([
    ['after its parent', { allOf: [ref('Entry'), override] }],
    ['before its parent', { allOf: [override, ref('Entry')] }],
    ['beside allOf', { allOf: [ref('Entry')], ...override }],
    ['of a grandparent', { allOf: [ref('Middle'), override] }],
  ])('where a child replaces a field %s', async (_, Refund) => {
    const schemas = { Entry, Middle: { allOf: [ref('Entry'), object({ note: {} })] }, Refund }
    const { takes, described } = await taking(object({ refund: ref('Refund'), entry: ref('Entry') }), schemas)
    expect(await takes({ refund: { id: 'r1', state: 'paid' }, entry: { id: 1, state: 'open' } })).toBe(true)
    expect([await takes({ refund: { state: 'open' } }), await takes({ refund: {} })]).toEqual([false, false])
    expect(described).toContain('"paid"')
  })

  test.each([
    [{ type: 'string', enum: ['long'], maxLength: 2, pattern: '^\\d$' }],
    [{ type: 'object', allOf: [{ type: 'string', enum: ['long'] }] }],
    [{ allOf: [{ enum: ['short'] }, { enum: ['long'] }] }],
    [{ enum: ['long'], default: 'short' }],
  ])('in %j', async (size) => {
    const { takes, shown } = await taking(object({ size }))
    expect(shown.properties.body.properties.size.enum).toEqual(['long'])
    expect(JSON.stringify(shown)).not.toContain('short')
    expect(await takes({ size: 'long' })).toBe(true)
  })
})

test("a discriminator in a part of an allOf, as in Microsoft Graph, keeps every class's fields", async () => {
  const discriminator = { propertyName: 'kind', mapping: { invite: ref('Invite').$ref } }
  const { takes, described } = await taking(object({ message: ref('Message'), invite: ref('Invite') }), {
    Entity: object({ id: { type: 'string' }, kind: { type: 'string' } }),
    Message: { allOf: [ref('Entity'), { ...object({ subject: { type: 'string' } }), discriminator }] },
    Invite: { allOf: [ref('Message'), object({ room: { type: 'string' } })] },
  })
  expect(await takes({ message: { kind: 'message' }, invite: { kind: 'invite', subject: 's', room: 'r' } })).toBe(true)
  expect([await takes({ invite: { subject: 7 } }), await takes({ invite: { id: 7 } })]).toEqual([false, false])
  expect(described).toMatch(/invite\?.*subject/)
})

test('a stored pattern that the u flag refuses stays out of tool schemas', async () => {
  const ir = await irOf(documentWith({ '/a': { get: { parameters: [{ name: 'a', in: 'query' }] } } }))
  const [endpoint] = Object.values(ir.endpoints)
  const schema = { pattern: '^\\_$', patternProperties: { '^\\_': {} }, additionalProperties: false }
  const stored = { ...endpoint, params: [{ ...endpoint.params[0], schema }] }
  expect(toolInputSchema(ir, stored).properties.a).toEqual({})
})

const closed = { type: 'object', additionalProperties: false }

test.each([
  [{ ...closed, required: ['a'] }],
  [{ ...closed, required: ['a'], oneOf: [object({ a: {} }), object({ b: {} })] }],
  [{ allOf: [{ ...closed, anyOf: [{ ...closed, ...object({ a: {} }) }] }] }],
])('a closed schema takes the fields that it demands or that its branches have: %j', async (schema) => {
  const { takes, shown } = await taking(schema)
  expect([await takes({ a: 1 }), await takes({ a: 1, other: 1 })]).toEqual([true, false])
  expect(shown.properties.body.additionalProperties).toBeUndefined()
})

test.each([
  [{ type: 'string', pattern: '.*[0-9a-f]{8}-[0-9a-f]{4}.*', minLength: 13, maxLength: 13 }],
  [{ type: 'string', pattern: '^/' }],
  [{ type: 'string', pattern: '^[0-9.]+(?<!\\.)$' }],
  [{ type: 'array', uniqueItems: true, minItems: 2, items: { type: 'integer', example: 2 } }],
  [object({ Major: { type: 'integer', readOnly: true } })],
])('the example call passes for a path parameter of %j', async (schema) => {
  const { ir, endpoint, call } = await serveOperation('GET /a/{id}', {
    parameters: [{ name: 'id', in: 'path', schema }],
  })
  expect((await call(exampleArguments(ir, endpoint))).error).toBeNull()
})

test('a branch is taken where the type beside its union says otherwise', async () => {
  const { takes } = await taking({ type: 'array', items: {}, oneOf: [object({ a: {} }), { type: 'array' }] })
  expect([await takes({ a: 1 }), await takes([1]), await takes(7)]).toEqual([true, true, false])
})

test("a parent's schema for other fields does not refuse its child's", async () => {
  const Base = { type: 'object', additionalProperties: { type: 'object' } }
  const user = { allOf: [ref('Base')], ...object({ enabled: { type: 'boolean' } }) }
  const { takes } = await taking(object({ user, base: ref('Base') }), { Base })
  expect([await takes({ user: { enabled: true } }), await takes({ base: { enabled: true } })]).toEqual([true, false])
})

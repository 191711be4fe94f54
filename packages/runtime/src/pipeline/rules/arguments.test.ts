import { describe, expect, test } from 'vitest'
import { DESK_RULES, desk, operation, param, text, variable } from '../../../../../test/support/desk.js'
import { ruledDesk } from '../../../../../test/support/ruled.js'

describe.each(['strict', 'off'])('with validation %s', (validate) => {
  test.each([
    [{ tenantId: 'other' }, 'fixed'],
    [{ TENANT_ID: 'other' }, 'fixed'],
    [{ body: { tenantId: 'other' } }, 'fixed'],
    [{ body: { isAdmin: true } }, 'hide'],
    [{ body: { isAdmin: null } }, 'hide'],
    [{ body: '{"isAdmin":true}' }, 'hide'],
    [{ body: '{"isAdmin":true} x' }, 'hide'],
    [{ body: { IsAdmin: true } }, 'hide'],
    [{ body: { is_admin: true } }, 'hide'],
    [{ body: { iſAdmin: true } }, 'hide'],
    [{ body: { 'isAdmin[]': true } }, 'hide'],
    [{ body: [{ isAdmin: true }] }, 'hide'],
    [{ body: { customer: { isAdmin: true } } }, 'hide'],
    [{ body: '{"__proto__":{"isAdmin":true}}' }, 'hide'],
    [{ body: { $base64: 'e30=', filename: 'a.json' } }, 'hide'],
    [{ body: { name: 'Ada, [masked]' } }, 'mask'],
  ])('%j is refused', async (args, rule) => {
    const { call, sent } = await ruledDesk({ validate })
    expect(await call('editCustomer', { id: 'c1', ...args })).toMatchObject({
      error: { code: 'INVALID_ARGUMENTS' },
      data: { rule },
    })
    expect(sent()).toEqual([])
  })

  test.each([
    { query: { tenantId: 'other' } },
    { query: { 'tenantid[0]': 'other' } },
    { query: { spread: { tenantId: 'other' } } },
    { query: { isAdmin: true } },
    { headers: { 'X-Tenant-Id': 'other' } },
    { headers: { 'content-type': 'application/x-www-form-urlencoded' } },
    { headers: { 'x-http-method-override': 'DELETE' } },
    { cookies: { tenantId: 'other' } },
    { path: { id: 'c1/../../admin' } },
  ])('a call by location with %j is refused', async (parts) => {
    const { catalogue, sent } = await ruledDesk({ validate })
    await expect(catalogue.request('editCustomer', { path: { id: 'c1' }, ...parts })).rejects.toMatchObject({
      code: 'INVALID_ARGUMENTS',
    })
    expect(sent()).toEqual([])
  })
})

test('a fixed value is sent once, also where the call repeats it, and relates do not tell of it', async () => {
  const { call, catalogue, sent } = await ruledDesk()
  const reply = await call('getCustomer', { id: 'c1' })
  await call('getCustomer', { id: 'c1', tenantId: 'acme' })
  await catalogue.request('getCustomer', { path: { id: 'c1' }, query: { tenantId: 'acme' } })
  expect(sent()).toEqual(Array(3).fill('GET /customers/c1?tenantId=acme'))
  expect(reply.relates.length).toBeGreaterThan(0)
  expect(JSON.stringify(reply)).not.toMatch(/tenant|acme|refund/)
})

const lines = { type: 'array', items: { properties: { sku: text, currency: text }, additionalProperties: false } }
const order = { properties: { lines, buyer: { properties: { org: { type: 'integer' } } } } }
const orders = desk({
  '/orgs/{org}/orders': { post: operation('order', [param('org', 'path'), param('X-Key', 'header')], order) },
})

test('fixed values go into the path, a header, an object and each item of a list, in their own types', async () => {
  const fixed = {
    org: variable('jwt.org.id'),
    'x-key': `key-${variable('API_KEY')}`,
    'body.buyer.org': variable('context.org'),
    'body.lines.currency': 'EUR',
  }
  const { call, sent, api } = await ruledDesk({
    document: orders,
    operations: { order: { fixed } },
    env: { API_KEY: 's3cret-value' },
    answer: ({ headers }) => ({ json: { echo: headers['x-key'] } }),
  })
  const caller = { claims: { org: { id: 7 } }, context: { org: '9007199254740993' } }
  const reply = await call('order', { body: { lines: [{ sku: 'a' }, { sku: 'b', currency: 'EUR' }] } }, caller)
  expect(sent()).toEqual([
    'POST /orgs/7/orders {"lines":[{"sku":"a","currency":"EUR"},{"sku":"b","currency":"EUR"}],"buyer":{"org":9007199254740993}}',
  ])
  expect(api.seen[0].headers['x-key']).toBe('key-s3cret-value')
  expect(reply.data).toEqual({ echo: '[redacted]' })
})

test.each([
  ['TENANT', {}, 'the variable TENANT is not set'],
  ['BLANK', {}, 'the variable BLANK is not set'],
  ['jwt.org', {}, `the claim "org" of the caller's token is not set`],
  ['jwt.constructor', { claims: {} }, 'is not set'],
  ['context.org', { context: { org: { a: 1 } } }, 'is not of the type string'],
])('a call whose source %s has no value is refused by name', async (source, context, words) => {
  const { call, sent } = await ruledDesk({
    operations: { '*': { fixed: { tenantId: variable(source) } } },
    env: { BLANK: ' ' },
  })
  expect((await call('getCustomer', { id: 'c1' }, context)).error.message).toContain(words)
  expect(sent()).toEqual([])
})

test("a workflow's inputs cannot carry a removed argument into a step", async () => {
  const inputs = ['query', 'headers', 'body'].map((name) => ({ name, type: 'object', default: {} }))
  const step = {
    name: 'a',
    endpoint: 'updateCustomer',
    inputs: { path_params: { id: 'c1' }, query: '$input.query', headers: '$input.headers', body: '$input.body' },
  }
  const { call, sent } = await ruledDesk({ workflows: [{ name: 'edit', inputs, steps: [step] }] })
  for (const args of [
    { query: { tenantId: 'other' } },
    { headers: { Cookie: 'a=b; tenantId=other' } },
    { headers: { 'X-HTTP-Method-Override': 'DELETE' } },
    { body: { isAdmin: true } },
  ]) {
    expect((await call('edit', args)).error.code).toBe('STEP_FAILED')
  }
  await call('edit', { headers: { 'x-trace': '1' }, body: { name: 'Ada' } })
  expect(sent()).toEqual(['GET /customers/c1?tenantId=acme', 'PATCH /customers/c1?tenantId=acme {"name":"Ada"}'])
})

test('a path value cannot spell a route that has rules', async () => {
  const document = desk({ '/customers/{id}/': { post: operation('touch', [param('id', 'path')]) } })
  const { call, sent } = await ruledDesk({ document, operations: { refund: { workflowOnly: true } } })
  expect(await call('touch', { id: 'c1/refund' })).toMatchObject({
    error: { code: 'NOT_ALLOWED' },
    data: { rule: 'workflowOnly' },
  })
  expect((await call('refund', { id: 'c1' })).error.code).toBe('TOOL_NOT_FOUND')
  expect(sent()).toEqual([])
})

test('a search counts as a read, and says that it shows only its usual fields', async () => {
  const { call } = await ruledDesk({ readOnly: true, operations: DESK_RULES })
  expect(await call('searchCustomers', { body: {} })).toMatchObject({
    data: { id: 'c1' },
    meta: { note: expect.stringContaining('_select') },
  })
  expect((await call('searchCustomers', { body: {}, _select: ['*'] })).data).toMatchObject({
    name: 'Ada',
    ssn: '[masked]',
  })
})

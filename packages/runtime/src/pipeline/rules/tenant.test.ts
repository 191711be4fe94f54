// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the syntax of fixed values
import { expect, test } from 'vitest'
import { startGraphql } from '../../../../../test/support/blog.js'
import { serveCatalogue } from '../../../../../test/support/catalogue.js'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import { json, operation, param, text } from '../../../../../test/support/desk.js'
import { ruledDesk } from '../../../../../test/support/ruled.js'

const object = (properties) => ({ type: 'object', properties })
const PINNED = { fixed: { regionId: '${TENANT}' } }
const REFUSED = { error: { code: 'NOT_ALLOWED' }, data: { rule: 'fixed' } }
const FOREIGN = { id: '1', name: 'Secret', regionId: 8 }
const UPDATE = { id: '1', body: { name: 'New' } }

function open(record, { rules, shown = { regionId: text }, query = [], reads = true, status, ...options } = {}) {
  const [id, body] = [param('id', 'path'), object({ name: text, regionId: text })]
  const wine = object({ id: text, name: text, ...shown })
  const reply = json(object({ data: wine }))
  const document = documentWith({
    '/wines': { get: operation('list', query, undefined, json(object({ data: { type: 'array', items: wine } }))) },
    '/wines/{id}': {
      ...(reads && { get: operation('getWine', [id], undefined, reply) }),
      put: operation('replace', [id, ...query], body, reply),
      patch: operation('change', [id, ...query], body, reply),
    },
  })
  const answer = ({ method, url }) => ({
    status: (method === 'GET' && status) || 200,
    json: { data: url.startsWith('/wines/') ? record : [{ id: '2', regionId: 7 }, record] },
  })
  return ruledDesk({ document, operations: { '*': PINNED, ...rules }, answer, env: { TENANT: '7' }, ...options })
}

const listMethods = ({ api }) => api.seen.map(({ method }) => method)

test.each([
  [FOREIGN, {}],
  [{ name: 'Secret', region_id: '8' }, {}],
  [{ name: 'Secret', region: { id: 8 } }, {}],
  [{ id: '1', type: 'wines', attributes: FOREIGN }, {}],
  [FOREIGN, { rules: { '*': { fixed: { 'body.regionId': '${TENANT}' } } } }],
  [FOREIGN, { rules: { '*': { ...PINNED, mask: ['**.regionId'] } } }],
])('the record %j of another tenant is neither shown nor updated, with %j', async (record, options) => {
  const desk = await open(record, options)
  for (const [name, args] of Object.entries({ getWine: { id: '1' }, list: {}, replace: UPDATE, change: UPDATE })) {
    const reply = await desk.call(name, args)
    expect(reply).toMatchObject(REFUSED)
    expect(JSON.stringify(reply)).not.toMatch(/Secret|8/)
  }
  expect(listMethods(desk)).toEqual(['GET', 'GET', 'GET', 'GET'])
})

test.each([
  [{ regionId: 7 }, {}],
  [{ regionId: null }, {}],
  [{ regionId: [8, 7] }, {}],
  [{ author: { regionId: 8 }, reviews: [{ id: '3', regionId: 8 }] }, {}],
  [{ regionId: '7' }, { rules: { '*': { ...PINNED, mask: ['**.regionId'] } } }],
  [FOREIGN, { rules: { '*': { fixed: { regionId: '7' } } } }],
  [FOREIGN, { mock: true }],
])('the record %j is shown and updated, with %j', async (fields, options) => {
  const { call } = await open({ id: '1', ...fields }, options)
  for (const [name, args] of Object.entries({ list: {}, getWine: { id: '1' }, replace: UPDATE }))
    expect((await call(name, args)).error).toBeNull()
})

test('an exempt read shows the record, and the update is still refused', async () => {
  const { call } = await open(FOREIGN, { rules: { getWine: { fixed: {}, mask: ['**.regionId'] } } })
  expect((await call('getWine', { id: '1' })).error).toBeNull()
  expect(await call('replace', UPDATE)).toMatchObject(REFUSED)
})

test.each([
  [{ status: 404 }, ['GET', 'PUT']],
  [{ status: 500 }, ['GET']],
  [{ reads: false }, ['PUT']],
  [{ shown: {} }, ['PUT']],
  [{ query: [param('regionId', 'query')] }, ['PUT']],
  [{ rules: { replace: { fixed: {} } } }, ['PUT']],
])('with %j, an update sends %j', async (options, methods) => {
  const desk = await open(FOREIGN, options)
  const { error } = await desk.call('replace', UPDATE)
  expect(listMethods(desk)).toEqual(methods)
  expect(error?.code).toBe(methods.includes('PUT') ? undefined : 'NOT_ALLOWED')
})

test('a plan is refused too', async () => {
  const desk = await open(FOREIGN)
  expect(await desk.call('replace', UPDATE, { mode: 'plan' })).toMatchObject(REFUSED)
})

test('a read that only workflows may call still shows whose the record is', async () => {
  const rules = { getWine: { workflowOnly: true } }
  const [own, foreign] = [await open({ regionId: 7 }, { rules }), await open(FOREIGN, { rules })]
  expect((await own.call('replace', UPDATE)).error).toBeNull()
  expect(await foreign.call('replace', UPDATE)).toMatchObject(REFUSED)
})

/** A write with the tenant in its body, or a read without it, beside the read of an order. Order 1 is the caller's. */
async function openOrders(route, { body = {}, query = [], readQuery = [], shown = { regionId: text } } = {}) {
  const [method, path] = route.split(' ')
  const params = [...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => param(name, 'path')), ...query]
  const fields = object({ ...(body.items?.properties ?? body), regionId: text })
  const schema = method === 'get' ? undefined : body.items ? { type: 'array', items: fields } : fields
  const order = json(object({ id: text, ...shown }))
  const paths = {
    '/orders': { post: operation('addOrder', [], object({ regionId: text }), order) },
    '/orders/{id}': { get: operation('getOrder', [param('id', 'path'), ...readQuery], undefined, order) },
  }
  paths[path] = { ...paths[path], [method]: operation('act', params, schema, json(object({ total: text }))) }
  function answer({ method, url }) {
    const [, id, isScoped] = /^\/orders\/([^/?]+)(\?regionId=7)?$/.exec(url) ?? []
    if (method !== 'GET' || !id) return { json: { total: '5' } }
    return id === '1' || (id === '2' && !isScoped) ? { json: { id, regionId: 6 + Number(id) } } : { status: 404 }
  }
  return ruledDesk({ document: documentWith(paths), operations: { '*': PINNED }, answer, env: { TENANT: '7' } })
}

const byPath = (id) => ({ id, body: {} })
const ids = { type: 'array', items: text }

test.each([
  ['post /orders/{id}/refund', {}, byPath],
  ['post /orders/{id}:cancel', {}, byPath],
  ['put /orders/{id}/status', {}, byPath],
  ['delete /orders/{id}', {}, byPath],
  ['post /orders/refund/{id}', {}, byPath],
  ['post /orders/{order}/refund', {}, (order) => ({ order, body: {} })],
  ['patch /orders/{orderId}/lines/{id}', {}, (orderId) => ({ orderId, id: '2', body: {} })],
  ['post /refunds/{orderId}', {}, (orderId) => ({ orderId, body: {} })],
  ['post /orders/refund', { body: { id: text } }, (id) => ({ body: { id } })],
  ['post /orders/delete', { body: { ids } }, (id) => ({ body: { ids: ['1', id] } })],
  ['post /refunds', { body: { order_id: text } }, (order_id) => ({ body: { order_id } })],
  ['put /orders', { body: { items: object({ id: text }) } }, (id) => ({ body: [{ id: '1' }, { id }] })],
  ['get /orders/{id}/invoice', {}, (id) => ({ id })],
  ['get /invoice', { query: [param('orderId')] }, (orderId) => ({ orderId })],
  ['post /orders/{id}/refund', { readQuery: [param('regionId')], shown: {} }, byPath],
  ['put /orders/{id}', { readQuery: [param('regionId')] }, byPath],
])("%s with %j reaches only the tenant's own order", async (route, options, toArguments) => {
  const { call, api } = await openOrders(route, options)
  const countSent = () => api.seen.filter(({ method, url }) => method !== 'GET' || url.includes('invoice')).length
  expect(await call('act', toArguments('2'))).toMatchObject(REFUSED)
  expect(countSent()).toBe(0)
  expect((await call('act', toArguments('1'))).error).toBeNull()
  expect(countSent()).toBe(1)
})

test.each([
  ['post /orders/{id}/restore', byPath('9')],
  ['delete /orders/{id}', byPath('1,2')],
  ['post /refunds', { body: { orderId: { ne: '1' } }, _unchecked: true }],
])('%s is refused where no read shows the record of %j', async (route, args) => {
  const desk = await openOrders(route, { body: { orderId: text } })
  expect(await desk.call('act', args)).toMatchObject(REFUSED)
  expect(listMethods(desk).filter((method) => method !== 'GET')).toEqual([])
})

test.each([
  ['post /refunds', { body: {} }],
  ['post /draft-orders/{orderId}/send', { orderId: '2', body: {} }],
  ['post /orders', { body: { orderId: '9' } }],
  ['post /orders/{id}/notes', { id: '1', body: { id: '2' } }],
])('%s is sent with %j, which names no record of another', async (route, args) => {
  const { call } = await openOrders(route, { body: { id: text, orderId: text } })
  expect((await call('act', args)).error).toBeNull()
})

test.each([
  [{ name: 'Secret' }, 'NOT_ALLOWED'],
  [{ region: { name: 'Secret' } }, 'NOT_ALLOWED'],
  [{ regionId: 7 }, undefined],
  [{ region: null }, undefined],
])('where the caller chose the fields, the record %j gives %s', async (record, code) => {
  const { call } = await open(record, { query: [param('fields', 'query')] })
  expect((await call('list', { fields: 'name' })).error?.code).toBe(code)
})

test('GraphQL is asked for the tenant whatever is selected, and an action is checked too', async () => {
  const graphql = `
    type Region { id: ID }
    type Order { id: ID!  name: String  region: Region }
    type Edge { node: Order }
    type PageInfo { hasNextPage: Boolean!  endCursor: String }
    type OrderConnection { edges: [Edge]  pageInfo: PageInfo! }
    input RefundInput { orderId: ID!  regionId: ID }
    type Query { order(id: ID!): Order  orders(first: Int, after: String): OrderConnection }
    type Mutation { refund(input: RefundInput!): Boolean }`
  const order = { id: '1', name: 'Secret', region: { id: '8' } }
  const orders = { edges: [{ node: order }], pageInfo: { hasNextPage: false } }
  const api = await startGraphql(graphql, { order, orders, refund: true })
  const ir = await irOf(undefined, { graphql: 'a.graphql', operations: { '*': PINNED } }, { 'a.graphql': graphql })
  const catalogue = await serveCatalogue(ir, { baseUrl: api.url, env: { TENANT: '7' } })
  const calls = {
    order: { id: '1', _select: ['name'] },
    orders: { _select: ['edges.node.name'] },
    refund: { input: { orderId: '1' } },
  }
  for (const [name, args] of Object.entries(calls)) {
    order.region.id = '8'
    expect((await catalogue.call(name, args, {})).envelope).toMatchObject(REFUSED)
    order.region.id = '7'
    const { error, data } = (await catalogue.call(name, args, {})).envelope
    expect([error, JSON.stringify(data).includes('region')]).toEqual([null, false])
  }
})

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the syntax of fixed values
import { expect, test } from 'vitest'
import { documentWith } from '../../../../../test/support/compile.js'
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

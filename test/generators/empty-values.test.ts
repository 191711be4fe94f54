import { expect, test } from 'vitest'
import { serveOperation } from '../support/operation.js'

const text = { type: 'string' }
const list = { type: 'array', items: text }
const FORM = 'application/x-www-form-urlencoded'
const id = { name: 'id', in: 'path', required: true, schema: text }

async function expectRefusal(api, args, message) {
  expect((await api.call(args)).error).toMatchObject({
    code: 'INVALID_ARGUMENTS',
    message: expect.stringMatching(message),
  })
  await expect(api.client(args)).rejects.toThrow(message)
  expect(api.seen).toEqual([])
}

test.each([
  ['POST', { name: 'state', in: 'cookie' }, []],
  ['GET', { name: 'state', required: true }, []],
  ['GET', { name: 'userIds' }, []],
  ['GET', { name: 'status' }, []],
  ['GET', { name: 'orders', explode: false }, []],
  ['GET', { name: 'include' }, []],
  ['GET', { name: 'state__in' }, []],
  ['DELETE', { name: 'filter', style: 'deepObject', schema: {} }, { state: 'a', owner: { names: [] } }],
  ['GET', { name: 'filter', schema: {} }, { ids: [] }],
])('%s refuses an empty list for %j', async (method, parameter, value) => {
  const api = await serveOperation(`${method} /drafts`, { parameters: [{ in: 'query', schema: list, ...parameter }] })
  await expectRefusal(api, { [parameter.name]: value }, /an empty list, which cannot be sent/)
})

test.each([
  [{}, []],
  [{ explode: false }, []],
  [{ style: 'deepObject', schema: {} }, { owner: null }],
])('a DELETE refuses a filter of %j that holds nothing', async (parameter, filter) => {
  const parameters = [{ name: 'filter', in: 'query', schema: list, ...parameter }]
  await expectRefusal(await serveOperation('DELETE /drafts', { parameters }), { filter }, /"filter" is empty/)
})

test.each(['expand', 'sortBy', 'exclude_tags'])('an empty %s filters nothing, and is left out', async (name) => {
  const api = await serveOperation('GET /drafts', { parameters: [{ name, in: 'query', schema: list }] })
  for (const { url } of await api.sentByBoth({ [name]: [] })) expect(url).toBe('/drafts')
})

const fields = { properties: { name: text, tags: list, ends: { type: ['string', 'null'] } } }
const serveForm = (route, type = FORM, encoding = {}) =>
  serveOperation(route, {
    parameters: route.includes('{') ? [id] : [],
    requestBody: { content: { [type]: { schema: fields, encoding } } },
  })

test.each([
  ['PATCH /plan', FORM, { ends: null }],
  ['PUT /plan', 'multipart/form-data', { tags: [] }],
  ['POST /plans/archive', FORM, { tags: [] }],
])('%s cannot say in %s that %j is empty', async (route, type, body) => {
  await expectRefusal(await serveForm(route, type), { body }, /cannot clear (ends|tags)/)
})

test('a new record has nothing to clear, and a nested form clears with an empty value', async () => {
  const body = { name: 'a', tags: [], ends: null }
  const deep = { style: 'deepObject', explode: true }
  for (const request of await (await serveForm('POST /plans')).sentByBoth({ body })) expect(request.text).toBe('name=a')
  const update = await serveForm('POST /plans/{id}', FORM, { tags: deep, ends: deep })
  for (const request of await update.sentByBoth({ id: 'p', body })) expect(request.text).toBe('name=a&tags=&ends=')
})

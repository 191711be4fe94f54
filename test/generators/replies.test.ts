// Replies as real servers give them, read by the runtime and by the typed client.
import { stringifyJson } from '@x-cli/wire'
import { describe, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { contentOf, FILE, serveOperation } from '../support/operation.js'

const text = { type: 'string' }
const tree = { type: 'object', properties: { id: { type: 'integer' } } }
const labelled = (type, body, status = 200) => ({
  status,
  headers: { 'content-type': type, 'content-length': Buffer.byteLength(body) },
  body,
})
const giving = (schemas, answer) => serveOperation('GET /a', { responses: { 200: contentOf(schemas) } }, { answer })

test('a long decimal keeps its digits, through _select and back into a request', async () => {
  const body = '{"amount":1250.000000000000000001,"rows":[{"sum":12345678901234567.89}]}'
  const amount = { type: 'number', minimum: 1 }
  const parameters = [{ name: 'least', in: 'query', schema: amount }]
  const requestBody = contentOf({ 'application/json': { properties: { amount, rows: {} } } })
  const api = await serveOperation('POST /a', { parameters, requestBody }, { answer: { body } })
  const { data } = await api.call({ _select: ['amount', 'rows.*'] })
  expect([stringifyJson(data), stringifyJson((await api.client()).data)]).toEqual([body, body])
  for (const request of await api.sentByBoth({ least: data.amount, body: data }))
    expect(request).toMatchObject({ url: '/a?least=1250.000000000000000001', text: body })
  expect((await api.sent(api.call({ body: { amount: '1.000000000000000001' } }))).text).toBe(
    '{"amount":1.000000000000000001}',
  )
})

test.each([
  ['application/json', tree, 'text/plain; charset=utf-8', '{"id":7}', { id: 7 }],
  ['application/json', tree, 'text/html', '{"id":7}', { id: 7 }],
  ['application/json', tree, 'application/octet-stream', '{"id":7}', { id: 7 }],
  ['*/*', tree, 'text/plain', '{"id":7}', { id: 7 }],
  ['application/json', { type: 'integer' }, 'text/plain', '7', 7],
  ['application/json', {}, 'text/plain', '[7]', [7]],
  ['application/json', {}, 'text/plain', '7', '7'],
  ['application/json', text, 'text/plain', '{"id":7}', '{"id":7}'],
  ['text/plain', text, 'text/plain', '{"id":7}', '{"id":7}'],
])('%s of %j, labelled %s, is read from %s', async (type, schema, label, body, data) => {
  const api = await giving({ [type]: schema }, labelled(label, body, 201))
  expect([(await api.call()).data, (await api.client()).data]).toEqual([data, data])
})

test('an error that is declared as JSON is read so too', async () => {
  const responses = { 204: {}, default: contentOf({ 'application/json': tree }) }
  const api = await serveOperation('GET /a', { responses }, { answer: labelled('text/plain', '{"id":7}', 404) })
  expect([(await api.call()).data, (await api.client()).data]).toEqual([{ id: 7 }, { id: 7 }])
})

test.each([
  [{ ...text, format: 'byte' }],
  [{ type: 'array', items: { ...text, format: 'byte' } }],
  [{ properties: { inputStream: {}, filename: text } }],
])("Spring's %j under a range is a download, whatever its label", async (schema) => {
  const api = await giving({ '*/*': schema }, labelled('text/csv', 'a,b'))
  expect(api.endpoint.responses[0].schema).toEqual(FILE)
  expect(await (await api.client()).data.text()).toBe('a,b')
})

test('text that is labelled as bytes is the string that the client promises', async () => {
  const api = await giving({ 'text/csv': text }, labelled('application/vnd.ms-excel', 'a,b'))
  expect((await api.client()).data).toBe('a,b')
})

describe('Accept', () => {
  const problem = contentOf({ 'application/problem+json': tree })

  test.each([
    [{ 204: {}, 422: problem }, 'application/json, application/problem+json'],
    [{ 200: {}, 422: problem }, 'application/json, application/problem+json, */*;q=0.8'],
    [{ 204: {} }, 'application/json, */*;q=0.8'],
    [{ 200: contentOf({ '*/*': tree }) }, 'application/json, */*;q=0.8'],
    [{ 200: contentOf({ '*/*': FILE }), 422: problem }, '*/*'],
  ])('for %j is %s', async (responses, accept) => {
    const api = await serveOperation('POST /a', { responses })
    for (const { headers } of await api.sentByBoth({})) expect(headers.accept).toBe(accept)
  })

  test('can be chosen among the formats that are not the same data', async () => {
    const formats = { 'application/json': tree, 'application/xml': tree, 'application/pdf': FILE, 'text/plain': text }
    const api = await giving(formats, ({ headers }) => labelled(headers.accept, '{"id":7}'))
    expect(api.shown.properties._accept.enum).toEqual(['application/json', 'text/plain', 'application/pdf'])
    expect((await api.call({ _accept: null })).data).toEqual({ id: 7 })
    expect((await api.call({ _accept: 'text/plain' })).data).toBe('{"id":7}')
    expect((await api.call({ _accept: 'application/pdf' })).data).toMatchObject({ type: 'application/pdf', size: 8 })
    expect((await api.client({ _accept: 'application/pdf' })).data).toBeInstanceOf(Blob)
    expect((await api.call({ _accept: 'image/png' })).error.code).toBe('INVALID_ARGUMENTS')
  })
})

test('a declared header reaches the caller, unless it is routine', async () => {
  const responses = { 204: { headers: { 'X-Job-Id': {}, 'Cache-Control': {} } } }
  const headers = { 'x-job-id': 'j7', 'cache-control': 'no-store', 'x-node': 'n1' }
  const api = await serveOperation('POST /a', { responses }, { answer: { status: 204, headers } })
  expect((await api.call()).meta.headers).toEqual({ 'x-job-id': 'j7' })
})

describe('a redirect', () => {
  const to = (location, status = 302) => ({ answer: { status, headers: { location }, body: '' } })
  const onlyRedirects = { responses: { 302: {} } }

  test('that is declared gives its address, and what lies there', async () => {
    const location = `${(await backend(() => labelled('text/html', 'Sign in'))).url}/signin?r=1`
    const api = await serveOperation('GET /a', onlyRedirects, to(location))
    expect(await api.call()).toMatchObject({ data: 'Sign in', error: null, meta: { headers: { location } } })
    expect(await api.client()).toMatchObject({ data: 'Sign in', location })
  })

  test('that is the only answer is a success, also where its address cannot be opened', async () => {
    const refusing = (await backend(() => ({ status: 401 }))).url
    for (const location of ['app://done?code=7', `${refusing}/signin`]) {
      const api = await serveOperation('GET /a', onlyRedirects, to(location))
      expect(await api.call()).toMatchObject({ data: { location }, error: null, meta: { status: 302 } })
      expect((await api.client()).location).toBe(location)
    }
  })

  test('that is not followed stays a failure beside a declared success', async () => {
    const api = await serveOperation('PUT /a', { responses: { 200: {}, 301: {} } }, to('/b', 301))
    expect((await api.call()).error.code).toBe('REDIRECT_NOT_FOLLOWED')
  })

  test('never turns a POST into a GET that seems to succeed, and keeps its body where it may', async () => {
    const answerFor = (status) => (request) =>
      request.url === '/a' ? to('/a/', status).answer : { json: request.method }
    const moved = await serveOperation('POST /a', {}, { answer: answerFor(301) })
    expect((await moved.call()).error.code).toBe('REDIRECT_NOT_FOLLOWED')
    expect(await moved.client()).toMatchObject({ ok: false, status: 301 })
    for (const [status, data] of [
      [303, 'GET'],
      [308, 'POST'],
    ]) {
      const api = await serveOperation('POST /a', {}, { answer: answerFor(status) })
      expect(await api.client()).toMatchObject({ ok: true, data })
    }
  })

  test('of a write to a web page is pointed out', async () => {
    const answer = ({ url }) => (url === '/a' ? to('/home').answer : labelled('text/html', 'Welcome'))
    const { meta } = await (await serveOperation('POST /a', {}, { answer })).call()
    expect(meta).toMatchObject({
      headers: { location: '/home' },
      note: expect.stringContaining('web page'),
      outcome: 'unknown',
    })
  })
})

test('the rule success is not held against another format that the call chose', async () => {
  const responses = { 200: contentOf({ 'application/json': { type: 'object' }, 'text/csv': { type: 'string' } }) }
  const answer = ({ headers }) =>
    headers.accept === 'text/csv' ? { body: 'a,b', headers: { 'content-type': 'text/csv' } } : { json: { done: false } }
  const rules = { success: '$response.body#/done == true' }
  const { call, client } = await serveOperation('GET /report', { responses, 'x-agent': rules }, { answer })
  for (const send of [call, client]) expect((await send({ _accept: 'text/csv' })).data).toBe('a,b')
  await expect(client({})).rejects.toMatchObject({ code: 'OPERATION_FAILED' })
})

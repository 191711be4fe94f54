import { describe, expect, test } from 'vitest'
import { backend, listen } from '../support/backend.js'
import { DEPOT, importClient } from '../support/client.js'
import { documentWith } from '../support/compile.js'

async function depot(answer, options = {}) {
  const [{ createClient }, server] = await Promise.all([importClient(DEPOT), backend(answer)])
  return { api: createClient({ baseUrl: `${server.url}/v2/`, ...options }), seen: server.seen }
}

test('sends a JSON parameter, and keeps big integers both ways', async () => {
  const { api, seen } = await depot(() => ({ body: '[{"id":9007199254740993}]', headers: { link: 'next' } }))
  const { ok, status, data, headers } = await api.cratesList({ q: { floors: [1] } })
  expect([ok, status, data, headers.get('link')]).toEqual([true, 200, [{ id: 9007199254740993n }], 'next'])
  await api.下载照片({ id: data[0].id })
  expect(seen.map(({ url }) => decodeURIComponent(url))).toEqual([
    '/v2/crates?q={"floors":[1]}',
    '/v2/crates/9007199254740993/photo',
  ])
})

test('an HTTP error is a result; no reply, an abort and a bad argument throw', async () => {
  const { api, seen } = await depot(() => ({ status: 409, json: { reason: 'full' } }))
  expect(await api.postCrates({ body: {} })).toMatchObject({ ok: false, status: 409, data: { reason: 'full' } })
  await expect(api.cratesList({}, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' })
  await expect(api.下载照片({ id: '..' })).rejects.toMatchObject({ name: 'ArgumentError' })
  expect(seen).toHaveLength(1)
  const { cratesList } = await importClient(DEPOT)
  await expect(cratesList({ baseUrl: await listen((req) => req.destroy()) })).rejects.toThrow('fetch failed')
  await expect(cratesList({})).rejects.toThrow('baseUrl must be an absolute URL')
})

test('uploads a file, and a declared download is a Blob whatever its label', async () => {
  const bytes = new Uint8Array([0, 255, 13, 10])
  const reply = ({ method }) =>
    method === 'PUT' ? { status: 204 } : { body: bytes, headers: { 'content-type': 'text/csv' } }
  const { api, seen } = await depot(reply)
  expect((await api.putPhoto({ id: 1, body: { photo: new File([bytes], '猫.png'), note: 'hi' } })).data).toBeNull()
  const form = await new Response(seen[0].bytes, { headers: seen[0].headers }).formData()
  expect([form.get('photo').name, form.get('photo').size, form.get('note')]).toEqual(['猫.png', 4, 'hi'])
  expect(new Uint8Array(await (await api.下载照片({ id: 1 })).data.arrayBuffer())).toEqual(bytes)
})

test('an event stream is handed over while it is open', async () => {
  const baseUrl = await listen((_req, res) =>
    res.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: 1\n\n'),
  )
  const { data } = await (await importClient(DEPOT)).fetch({ baseUrl })
  const reader = data.pipeThrough(new TextDecoderStream()).getReader()
  expect((await reader.read()).value).toBe('data: 1\n\n')
  await reader.cancel()
})

test("a call's headers win over the client's, and credentials over both", async () => {
  const headers = { 'x-site': '1', 'X-Trace': 'a', 'Content-Type': 'text/html' }
  const { api, seen } = await depot(undefined, { headers, auth: 't' })
  await api.cratesList({ 'X-Site': 2 }, { headers: { Authorization: 'other' } })
  await api.postCrates({ body: {} })
  expect(seen[0].headers).toMatchObject({ 'x-site': '2', 'x-trace': 'a', authorization: 'Bearer t' })
  expect(seen[1].headers).toMatchObject({ 'x-site': '1', 'content-type': 'application/json' })
})

describe('auth', () => {
  const credentialsOf = ({ url, headers }) =>
    [headers.authorization, headers['x-key'], url.split('?')[1]].filter(Boolean)

  test.each([
    ['a token', 't', 'Bearer t'],
    ['a function', async () => 't', 'Bearer t'],
    ['a password', { username: '张', password: 'p' }, `Basic ${Buffer.from('张:p').toString('base64')}`],
    ['the first scheme that is given', { key: 'k', token: 't' }, 'k'],
    ['a key in the query', { urlKey: () => 'a&b' }, 'key=a%26b'],
  ])('sends %s, except to a public operation', async (_name, auth, sent) => {
    const { api, seen } = await depot(undefined, { auth })
    await api.cratesList()
    await api.fetch()
    expect(seen.map(credentialsOf)).toEqual([[sent], []])
  })

  test('a key follows a redirect only within its origin', async () => {
    const other = await backend(() => ({ json: 'far' }))
    const redirect = ({ url }) =>
      url === '/near'
        ? { status: 303, headers: { location: other.url } }
        : { status: 307, headers: { location: '/near' } }
    const { api, seen } = await depot(redirect, { auth: { key: 'k' } })
    expect((await api.postCrates({ body: { pin: '1' } })).data).toBe('far')
    expect(
      [...seen, ...other.seen].map((request) => [request.method, request.text, ...credentialsOf(request)]),
    ).toEqual([
      ['POST', '{"pin":"1"}', 'k'],
      ['POST', '{"pin":"1"}', 'k'],
      ['GET', ''],
    ])
  })
})

test('every operation has a readable name of its own', async () => {
  const ids = ['get-pet', 'getPet', 'HTTPCheck', 'KV_Range', 'getHTTPStatus', '3d', 'then', '***', undefined]
  const paths = ids.map((operationId, index) => [`/p${index}/{pet_id}`, { get: { operationId, responses: {} } }])
  const { createClient } = await importClient(documentWith(Object.fromEntries(paths)))
  expect(Object.keys(createClient()).join(' ')).toBe(
    'getP0ByPetId getPet httpCheck kvRange getHTTPStatus _3d getP6ByPetId getP7ByPetId getP8ByPetId',
  )
})

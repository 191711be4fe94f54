import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { backend, listen } from '../../../../test/support/backend.js'
import { readText, scratch } from '../../../../test/support/files.js'
import { failureOf, openBackend } from '../../../../test/support/open-backend.js'

const answering = async (answer, options) => {
  const api = await backend(answer)
  return { ...api, ...(await openBackend({ baseUrl: `${api.url}/v1/`, ...options })) }
}

test('sends a call under the base path, on one connection', async () => {
  const ports = new Set()
  const url = await listen((req, res) => {
    ports.add(req.socket.remotePort)
    res
      .writeHead(200, { 'content-type': 'application/json', 'set-cookie': 'a=b' })
      .end(`{"url":"${req.url}","id":9007199254740993}`)
  })
  const { send } = await openBackend({ baseUrl: `${url}/v1/` })
  const replies = []
  for (let call = 0; call < 6; call++) replies.push(await send('list', { query: { q: '猫' } }))
  expect(replies[0].body).toEqual({ url: '/v1/things?q=%E7%8C%AB', id: 9007199254740993n })
  expect(replies[0].headers).not.toHaveProperty('set-cookie')
  expect(ports.size).toBeLessThanOrEqual(2)
})

test("uses an operation's own server, unless a base URL replaces it", async () => {
  const api = await backend()
  const document = { servers: [{ url: `${api.url}/main` }] }
  for (const baseUrl of [undefined, `${api.url}/given`]) {
    const { backend: opened, endpoint } = await openBackend({ document, baseUrl })
    await opened.send({ ...endpoint('list'), server: '/own' }, {})
  }
  expect(api.seen.map(({ url }) => url)).toEqual(['/own/things', '/given/things'])
})

test('says what to pass when the document names no host', async () => {
  const { send } = await openBackend({ document: { servers: [{ url: '/api/v1' }] } })
  expect(await failureOf(send())).toMatchObject({
    code: 'NO_BASE_URL',
    message: expect.stringMatching(/--base-url \S+\/api\/v1/),
  })
  await expect(openBackend({ baseUrl: 'localhost:3000' })).rejects.toThrow('a whole http or https URL')
})

test.each([{ 'X-Memo': 'a\r\nb: c' }, { 'X-HTTP-Method-Override': 'DELETE' }])(
  'refuses the headers %j',
  async (headers) => {
    const { send, seen } = await answering()
    expect((await failureOf(send('create', { headers }))).code).toBe('INVALID_ARGUMENTS')
    expect(seen).toEqual([])
  },
)

test.each(
  [
    ['text/plain; charset=gbk', Buffer.from([0xc3, 0xa8]), '猫'],
    ['application/json', '<html>', '<html>'],
    ['application/json', '', null],
    ['application/zip', '', null],
    ['application/json', `${'['.repeat(20_000)}${']'.repeat(20_000)}`, `${'['.repeat(20_000)}${']'.repeat(20_000)}`],
  ].map(([type, body, value]) => ({ type, body, value })),
)('returns an odd body labelled $type', async ({ type, body, value }) => {
  const { send } = await answering(() => ({ headers: { 'content-type': type }, body }))
  expect((await send()).body).toBe(value)
})

test('reads an error as text, whatever its label', async () => {
  const { send } = await answering(() => ({
    status: 400,
    headers: { 'content-type': 'application/zip' },
    json: { a: 1 },
  }))
  expect(await send()).toMatchObject({ status: 400, body: { a: 1 } })
})

test.each([
  [303, 'GET', ''],
  [302, 'GET', ''],
  [307, 'POST', '{"a":1}'],
])('follows a %i after a POST with a %s', async (status, method, text) => {
  const redirect = ({ url }) => (url.endsWith('things') ? { status, headers: { location: '/next' } } : {})
  const { send, seen } = await answering(redirect, { authBearer: ['t'] })
  expect((await send('create', { body: { a: 1 } })).status).toBe(200)
  expect(seen[1]).toMatchObject({ method, text, url: '/next', headers: { authorization: 'Bearer t' } })
})

test('does not pass off a moved write as done, or follow a loop for ever', async () => {
  const { send, seen } = await answering(() => ({ status: 301, headers: { location: '/next' } }))
  expect((await send('create', { body: {} })).status).toBe(301)
  expect(seen).toHaveLength(1)
  expect((await failureOf(send())).message).toContain('redirected more than 10 times')
})

test('a dry run shows the request, redacted, and does not even log in', async () => {
  const auth = 'token: { kind: login, request: { body: { password: pw } } }\nquery: { key: k-123 }'
  const { backend, endpoint, seen, url } = await answering(undefined, { auth })
  const body = await backend.preview(endpoint('postForm'), { body: { file: { $base64: 'AAE=', filename: 'a.png' } } })
  expect(body).toMatchObject({
    method: 'POST',
    url: `${url}/v1/files?key=[redacted]`,
    headers: { authorization: '[redacted]' },
    body: { file: { filename: 'a.png', size: 2, type: 'image/png' } },
  })
  expect(seen).toEqual([])
})

test('logs each call, redacted', async () => {
  const logFile = path.join(scratch(), 'calls.jsonl')
  const { send, url } = await answering(() => ({ status: 201 }), { logFile, authBearer: ['bearer-0123456789'] })
  await send('create', { query: { password: 'pw', q: 'bearer-0123456789', n: 1 }, body: { password: 'pw' } })
  await failureOf(send('list', {}, { signal: AbortSignal.abort() }))
  const lines = readText(logFile)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(lines).toMatchObject([
    { method: 'POST', url: `${url}/v1/things?password=[redacted]&q=[redacted]&n=1`, status: 201 },
    { method: 'GET', error: 'CANCELLED' },
  ])
  expect(readText(logFile)).not.toContain('pw')
})

test('serves an in-process backend, with its login, and needs no host', async () => {
  const fetch = async (request) =>
    request.url.endsWith('/login')
      ? Response.json({ access_token: 't' }, { headers: { 'set-cookie': 'sid=1' } })
      : Response.json([request.url, request.headers.get('cookie'), await request.text()])
  const { send } = await openBackend({ fetch, auth: 'token: { kind: login }', document: { servers: [{ url: '/v1' }] } })
  expect((await send('create', { body: [1] })).body).toEqual(['http://localhost/v1/things', 'sid=1', '[1]'])
})

test('times out an in-process backend, and tells it', async () => {
  const aborted = vi.fn()
  const fetch = (request) => new Promise(() => request.signal.addEventListener('abort', aborted))
  const { send } = await openBackend({ fetch, timeoutMs: 300 })
  expect((await failureOf(send())).code).toBe('TIMEOUT')
  expect(aborted).toHaveBeenCalledOnce()
})

test("a 404 says so where the base URL has lost the document's path", async () => {
  const api = await backend(() => ({ status: 404 }))
  const document = { servers: [{ url: 'https://shop.example/api/v1' }] }
  const noteAt = async (baseUrl) => (await (await openBackend({ document, baseUrl })).send('list')).note
  expect(await noteAt(api.url)).toContain('ends in /api/v1')
  expect([await noteAt(`${api.url}/api/v1`), await noteAt(`${api.url}/v2`)]).toEqual([undefined, undefined])
})

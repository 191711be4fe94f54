import { once } from 'node:events'
import net from 'node:net'
import zlib from 'node:zlib'
import { expect, test } from 'vitest'
import { listen } from '../../../../test/support/backend.js'
import { failureOf, openBackend } from '../../../../test/support/open-backend.js'

/** A backend whose handler also gets the number of the request, counted from 1. */
async function serving(handler, options) {
  const state = { requests: 0, closed: 0 }
  const baseUrl = await listen((_req, res) => {
    res.on('close', () => state.closed++)
    handler(res, ++state.requests)
  })
  return { state, ...(await openBackend({ baseUrl, ...options })) }
}

const head = (res, type, headers) => res.writeHead(200, { 'content-type': type, ...headers })

function trickle(res, chunk) {
  const timer = setInterval(() => res.write(chunk), 10)
  res.on('close', () => clearInterval(timer))
}

function flood(res, chunk) {
  const write = () => {
    while (!res.destroyed && res.write(chunk));
  }
  res.on('drain', write)
  write()
}

test.each([
  ['hangs', () => {}],
  ['trickles', (res) => trickle(head(res, 'application/json'), ' ')],
])('times out on a backend that %s, and hangs up', async (_name, handler) => {
  const { send, state } = await serving(handler, { timeoutMs: 400 })
  expect((await failureOf(send())).code).toBe('TIMEOUT')
  await expect.poll(() => state.closed).toBe(state.requests)
})

test('cancels a write, and says that it may have happened', async () => {
  const controller = new AbortController()
  const { send, state } = await serving(() => controller.abort())
  const error = await failureOf(send('create', { body: {} }, { signal: controller.signal }))
  expect(error).toMatchObject({ code: 'CANCELLED', data: { may_have_happened: true } })
  await expect.poll(() => state.closed).toBe(1)
})

const reset = (res) => res.socket.resetAndDestroy()
const breakOff = (res) => head(res, 'application/json', { 'content-length': 99 }).write('{', () => res.destroy())
const unavailable = (res) => res.writeHead(503).end()

test.each([[reset], [breakOff], [unavailable]])('repeats a read or a PUT after %o', async (fail) => {
  const { send, state } = await serving((res, count) => (count % 2 ? fail(res) : res.end('ok')))
  expect([(await send()).body, (await send('replace', { body: {} })).body, state.requests]).toEqual(['ok', 'ok', 4])
})

test.each([[reset], [breakOff]])('never repeats a POST after %o', async (fail) => {
  const { send, state } = await serving(fail)
  const error = await failureOf(send('create', { body: {} }))
  expect(error).toMatchObject({ code: 'CONNECTION_FAILED', message: expect.stringContaining('may have happened') })
  expect(state.requests).toBe(1)
})

test('returns the last reply when retries are spent or unsafe', async () => {
  const { send, state } = await serving(unavailable)
  expect([(await send()).status, state.requests]).toEqual([503, 3])
  expect([(await send('create', { body: {} })).status, state.requests]).toEqual([503, 4])
})

test('repeats a POST whose operation declares an idempotency key', async () => {
  const { backend: opened, endpoint, state } = await serving(unavailable, { retries: 1 })
  const keyed = { ...endpoint('create'), params: [{ name: 'Idempotency-Key', location: 'header' }] }
  await opened.send(keyed, { headers: { 'Idempotency-Key': 'k' } })
  expect(state.requests).toBe(2)
})

test('waits as Retry-After asks, unless that is long', async () => {
  const times = []
  const { send } = await serving((res, count) => {
    times.push(performance.now())
    res.writeHead(429, { 'retry-after': count === 1 ? '1' : new Date(Date.now() + 3_600_000).toUTCString() }).end()
  })
  expect((await send()).status).toBe(429)
  expect(times).toHaveLength(2)
  expect(times[1] - times[0]).toBeGreaterThan(950)
})

test('says that a write to a backend that is down did not happen', async () => {
  const server = net.createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { send } = await openBackend({ baseUrl: `http://127.0.0.1:${server.address().port}` })
  await once(server.close(), 'close')
  const error = await failureOf(send('create', { body: {} }))
  expect(error).toMatchObject({ code: 'CONNECTION_FAILED', data: { may_have_happened: false } })
})

test.each([
  ['gzip', zlib.gzipSync],
  ['deflate', zlib.deflateSync],
  ['br', zlib.brotliCompressSync],
  ['gzip, br', (text) => zlib.brotliCompressSync(zlib.gzipSync(text))],
  ['identity', (text) => text],
])('reads a reply encoded as %s, and an empty one', async (encoding, compress) => {
  const { send } = await serving((res, count) =>
    head(res, 'application/json', { 'content-encoding': encoding }).end(count === 1 ? compress('["猫"]') : ''),
  )
  expect([(await send()).body, (await send()).body]).toEqual([['猫'], null])
})

test('names a false Content-Encoding', async () => {
  const { send } = await serving((res) => head(res, 'text/plain', { 'content-encoding': 'gzip' }).end('plain text'))
  expect((await failureOf(send())).message).toContain('Content-Encoding')
})

const sixteenGigabytes = () => zlib.gzipSync(Buffer.concat(Array(4096).fill(zlib.gzipSync(Buffer.alloc(4 * 2 ** 20)))))

test.each([
  ['never stops sending', (res) => flood(head(res, 'text/plain'), 'x'.repeat(65_536))],
  ['sends a bomb', (res) => head(res, 'text/plain', { 'content-encoding': 'gzip, gzip' }).end(sixteenGigabytes())],
])('refuses a backend that %s', async (_name, handler) => {
  const { send, state } = await serving(handler, { maxReplyBytes: 1_000_000 })
  expect(await failureOf(send())).toMatchObject({
    code: 'REPLY_TOO_LARGE',
    message: expect.stringContaining('1000000'),
  })
  await expect.poll(() => state.closed).toBe(1)
})

test.each([
  [
    'text/event-stream',
    ': hi\r\nevent: add\r\nid: 1\r\ndata: {"猫":\r\ndata: 1}\r\n\r\ndata: [DONE]\n',
    [{ event: 'add', id: '1', data: { 猫: 1 } }, { data: '[DONE]' }],
  ],
  ['application/x-ndjson', '{"猫":1}\r\n\r\noops\n9007199254740993', [{ 猫: 1 }, 'oops', 9007199254740993n]],
  ['application/json-seq', '\x1e{\n"a":1}\n\x1e2\n', [{ a: 1 }, 2]],
])('reads %s however it is split', async (type, text, items) => {
  const { send } = await serving((res) => {
    head(res, type)
    for (const byte of Buffer.from(text)) res.write(Buffer.of(byte))
    res.end()
  })
  const { body, truncated } = await send()
  expect([body, truncated]).toEqual([items, undefined])
})

test('stops an endless stream at a count, a size or the timeout, and keeps its beginning', async () => {
  const events = await serving((res) => flood(head(res, 'text/event-stream'), 'data: 1\n\n'.repeat(100)))
  expect(await events.send()).toMatchObject({
    body: Array(1000).fill({ data: '1' }),
    truncated: expect.stringContaining('first 1000'),
  })
  const lines = await serving((res) => flood(head(res, 'application/jsonl'), '[1234]\n'), { maxReplyBytes: 24 })
  expect(await lines.send()).toMatchObject({
    body: Array(3).fill([1234]),
    truncated: expect.stringContaining('24 bytes'),
  })
  const quiet = await serving((res) => head(res, 'text/event-stream').write('data: a\n\ndata: b'), { timeoutMs: 2000 })
  expect(await quiet.send()).toMatchObject({ body: [{ data: 'a' }], truncated: expect.stringContaining('timeout') })
  await expect.poll(() => [events, lines, quiet].map(({ state }) => state.closed)).toEqual([1, 1, 1])
})

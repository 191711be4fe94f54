import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import path from 'node:path'
import { generate } from 'selfsigned'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { backend, listen } from '../../../../test/support/backend.js'
import { scratch } from '../../../../test/support/files.js'
import { failureOf, openBackend } from '../../../../test/support/open-backend.js'

afterEach(() => vi.unstubAllEnvs())

const extensions = [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }]
const identity = (value) =>
  generate([{ name: 'commonName', value }], { keyType: 'ec', algorithm: 'sha256', extensions })
const [server, client] = await Promise.all([identity('server'), identity('client')])

function pemFiles() {
  const dir = scratch({
    caFile: `\ufeff${server.cert.replaceAll('\n', '\r\n')}`,
    certFile: client.cert,
    keyFile: client.private,
  })
  return Object.fromEntries(['caFile', 'certFile', 'keyFile'].map((name) => [name, path.join(dir, name)]))
}

async function portOf(listener) {
  await once(listener.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => listener.close().closeAllConnections())
  return listener.address().port
}

const whoCalls = (req, res) => res.end(req.socket.getPeerCertificate().subject?.CN ?? 'nobody')

async function secure(handler = whoCalls) {
  const options = { cert: server.cert, key: server.private, requestCert: true, rejectUnauthorized: false }
  return `https://127.0.0.1:${await portOf(https.createServer(options, handler))}`
}

async function useProxy(noProxy = '', status = 200) {
  const seen = []
  const proxy = http.createServer((req, res) =>
    res.end(`proxied ${req.url} ${req.headers.host} ${req.headers['proxy-authorization']}`),
  )
  proxy.on('connect', (req, socket) => {
    seen.push([req.url, req.headers['proxy-authorization']])
    if (status !== 200) return socket.end(`HTTP/1.1 ${status} No\r\ncontent-length: 0\r\n\r\n`)
    const onward = net.connect(Number(req.url.split(':')[1]), '127.0.0.1')
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    for (const end of [socket, onward]) end.on('error', () => {})
    socket.pipe(onward).pipe(socket)
  })
  const url = `http://ada:pw@127.0.0.1:${await portOf(proxy)}`
  for (const [name, value] of Object.entries({ http_proxy: url, https_proxy: url, no_proxy: noProxy })) {
    vi.stubEnv(name, undefined)
    vi.stubEnv(name.toUpperCase(), value)
  }
  return seen
}

const bodyWith = async (options) => (await (await openBackend(options)).send()).body

test('trusts a private CA only when told to, and shows a client certificate', async () => {
  const baseUrl = await secure()
  expect((await failureOf(bodyWith({ baseUrl }))).message).toContain('--ca')
  expect(await bodyWith({ baseUrl, caFile: pemFiles().caFile })).toBe('nobody')
  expect(await bodyWith({ baseUrl, ...pemFiles() })).toBe('client')
})

test('a redirect gets no client certificate, and cannot drop TLS', async () => {
  const redirecting = (location) => secure((_req, res) => res.writeHead(302, { location }).end())
  expect(await bodyWith({ baseUrl: await redirecting(await secure()), ...pemFiles() })).toBe('nobody')
  const plain = await backend()
  const { send } = await openBackend({ baseUrl: await redirecting(plain.url), ...pemFiles() })
  expect([(await send()).status, plain.seen]).toEqual([302, []])
})

test('names a bad certificate file at the start', async () => {
  const { caFile, certFile, keyFile } = pemFiles()
  await expect(openBackend({ caFile: keyFile })).rejects.toThrow('holds no certificate')
  await expect(openBackend({ certFile })).rejects.toThrow('holds no private key')
  await expect(openBackend({ certFile: caFile, keyFile })).rejects.toThrow('the key that belongs to it')
})

test('tunnels HTTPS through the proxy, with the certificates, and hands it plain HTTP', async () => {
  const seen = await useProxy()
  const baseUrl = await secure()
  expect(await bodyWith({ baseUrl, ...pemFiles() })).toBe('client')
  expect(seen).toEqual([[new URL(baseUrl).host, `Basic ${btoa('ada:pw')}`]])
  const { url } = await backend()
  expect(await bodyWith({ baseUrl: url })).toBe(`proxied ${url}/things ${new URL(url).host} Basic ${btoa('ada:pw')}`)
})

test('a private CA adds to those of NODE_EXTRA_CA_CERTS', async () => {
  const { caFile, certFile } = pemFiles()
  vi.stubEnv('NODE_EXTRA_CA_CERTS', caFile)
  expect(await bodyWith({ baseUrl: await secure(), caFile: certFile })).toBe('nobody')
})

test.each(['127.0.0.1', 'example.com,127.0.0.0/8'])('goes straight to a host in NO_PROXY=%s', async (noProxy) => {
  await useProxy(noProxy)
  expect(await bodyWith({ baseUrl: (await backend(() => ({ json: 'direct' }))).url })).toBe('direct')
})

test("a proxy's refusal of a tunnel is not the backend's reply", async () => {
  await useProxy('', 403)
  const { send } = await openBackend({ baseUrl: await secure(), ...pemFiles() })
  expect(await failureOf(send('create', { body: {} }))).toMatchObject({
    message: expect.stringContaining('The proxy answered 403'),
    data: { may_have_happened: false },
  })
})

test('a write may have happened once its connection stands, new or reused, and not before', async () => {
  const hangUp = (req, res) => (req.method === 'GET' ? res.end('fine') : req.socket.destroy())
  const outcomeOf = async ({ send }) => (await failureOf(send('create', { body: {} }))).data.may_have_happened
  const baseUrl = await secure(hangUp)
  expect(await outcomeOf(await openBackend({ baseUrl }))).toBe(false)
  for (const isProxied of [false, true]) {
    if (isProxied) await useProxy()
    const trusting = await openBackend({ baseUrl, ...pemFiles() })
    expect(await outcomeOf(trusting)).toBe(true)
    await trusting.send()
    expect(await outcomeOf(trusting)).toBe(true)
  }
})

test('calls share a connection, also through a tunnel', async () => {
  const baseUrl = await secure((req, res) => res.end(`port ${req.socket.remotePort}`))
  for (const isProxied of [false, true]) {
    if (isProxied) await useProxy()
    const { send } = await openBackend({ baseUrl, ...pemFiles() })
    expect((await send()).body).toBe((await send()).body)
  }
})

test.each([
  ['no length', ''],
  ['a length', 'content-length: 99\r\n'],
])('a reply with %s whose connection is reset is no result', async (_, header) => {
  const resetting = http.createServer(({ socket }) => {
    socket.write(`HTTP/1.1 200 OK\r\ncontent-type: text/plain\r\n${header}\r\nhalf`)
    // The client must read the half first, or libuv takes the reset for an end. It has read by the next immediate.
    setTimeout(() => setImmediate(() => socket.resetAndDestroy()), 100)
  })
  const baseUrl = `http://127.0.0.1:${await portOf(resetting)}`
  expect((await failureOf(bodyWith({ baseUrl, retries: 0 }))).code).toBe('CONNECTION_FAILED')
})

test('headers beyond ASCII keep their bytes beside a body', async () => {
  const echo = http.createServer((req, res) => res.end(Buffer.from(req.rawHeaders.join(' '), 'latin1')))
  const { send } = await openBackend({ baseUrl: `http://127.0.0.1:${await portOf(echo)}` })
  const headers = { 'content-disposition': 'attachment; filename="图.png"', 'x-name': '名' }
  expect((await send('create', { body: { a: 'é' }, headers })).body).toMatch(/"图\.png" x-name 名 .*content-length 10/)
})

test('a proxy that is no HTTP address is refused, without its password', async () => {
  await useProxy()
  vi.stubEnv('HTTP_PROXY', 'socks5://ada:pw@127.0.0.1')
  const { message } = await failureOf(bodyWith({ baseUrl: (await backend()).url }))
  expect(message).toContain('must be URLs such as')
  expect(message).not.toContain('pw')
})

test('passes over any 1xx that it did not ask for', async () => {
  const baseUrl = await listen((_, res) => {
    res.writeContinue()
    res.writeProcessing()
    res.writeEarlyHints({ link: '</a>; rel=preload' })
    res.writeHead(201, { 'content-type': 'application/json' }).end('{"id":1}')
  })
  const { send } = await openBackend({ baseUrl, retries: 0 })
  expect([await send(), await send('create', { body: {} })]).toMatchObject(
    Array(2).fill({ status: 201, body: { id: 1 } }),
  )
})

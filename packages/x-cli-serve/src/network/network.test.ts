import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import path from 'node:path'
import { generate } from 'selfsigned'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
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

async function useProxy(noProxy = '') {
  const seen = []
  const proxy = http.createServer((req, res) => res.end(`proxied ${req.url}`))
  proxy.on('connect', (req, socket) => {
    seen.push([req.url, req.headers['proxy-authorization']])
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
  expect(await bodyWith({ baseUrl: url })).toBe(`proxied ${url}/things`)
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

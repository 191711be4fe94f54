import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import path from 'node:path'
import { generate } from 'selfsigned'
import { expect, onTestFinished, test } from 'vitest'
import { x } from '../support/commands.js'
import { scratch } from '../support/files.js'

const document = (title) => JSON.stringify({ openapi: '3.1.0', info: { title }, paths: { '/a': { get: {} } } })

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return server.address().port
}

/** Answers plain requests itself, and tunnels to this machine whatever the host. */
async function proxy(answer = (_req, res) => res.end(document('Proxied'))) {
  const seen = []
  const server = http.createServer(answer).on('request', (req) => seen.push(req.url))
  server.on('connect', (req, socket) => {
    seen.push(`${req.url} ${req.headers['proxy-authorization']}`)
    const onward = net.connect(Number(req.url.split(':')[1]), '127.0.0.1')
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    for (const end of [socket, onward]) end.on('error', () => {})
    socket.pipe(onward).pipe(socket)
  })
  return { seen, address: `http://ada:pw@127.0.0.1:${await portOf(server)}` }
}

const parse = (url, address, more) =>
  x(['parse', url], { env: { http_proxy: address, https_proxy: address, no_proxy: '', NO_PROXY: '', ...more } })

test('a document comes through the proxy, and a redirect to this machine does not', async () => {
  const own = `http://127.0.0.1:${await portOf(http.createServer((_req, res) => res.end(document('Direct'))))}`
  const { address, seen } = await proxy((req, res) =>
    req.url.endsWith('/moved') ? res.writeHead(302, { location: own }).end() : res.end(document('Proxied')),
  )
  expect((await parse('http://docs.test/a.json', address)).stdout).toContain('"title": "Proxied"')
  expect((await parse('http://docs.test/moved', address)).stdout).toContain('"title": "Direct"')
  expect(seen).toEqual(['http://docs.test/a.json', 'http://docs.test/moved'])
})

test('HTTPS is tunnelled, and a private authority is trusted only through NODE_EXTRA_CA_CERTS', async () => {
  const extensions = [{ name: 'subjectAltName', altNames: [{ type: 2, value: 'docs.test' }] }]
  const settings = { keyType: 'ec', algorithm: 'sha256', extensions }
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'docs.test' }], settings)
  const port = await portOf(https.createServer({ cert, key }, (_req, res) => res.end(document('Private'))))
  const { address, seen } = await proxy()
  const url = `https://docs.test:${port}/a.json`
  expect((await parse(url, address)).stderr).toMatch(/self.signed certificate/)
  const NODE_EXTRA_CA_CERTS = path.join(scratch({ 'ca.pem': cert }), 'ca.pem')
  expect((await parse(url, address, { NODE_EXTRA_CA_CERTS })).stdout).toContain('"title": "Private"')
  expect(seen.at(-1)).toBe(`docs.test:${port} Basic ${btoa('ada:pw')}`)
})

test("a proxy's bad address is refused without showing its password", async () => {
  const { stderr } = await parse('http://docs.test/a.json', 'http://ada:s3cret@bad host')
  expect(stderr).toContain('must be URLs')
  expect(stderr).not.toContain('s3cret')
})

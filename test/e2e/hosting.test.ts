import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import path from 'node:path'
import { pipeline } from 'node:stream'
import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import { generate } from 'selfsigned'
import { describe, expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { envelopeOf } from '../support/commands.js'
import { documentWith, irOf } from '../support/compile.js'
import { readText, scratch } from '../support/files.js'
import {
  getPet,
  holdingBackend,
  hosted,
  legacyHttpClient,
  modernHttpClient,
  petstoreSkill,
  send,
  toolCall,
} from '../support/hosting.js'

const bearer = (token) => ({ authorization: `Bearer ${token}` })
const hostPets = async (api, args, options) => hosted(await petstoreSkill(), ['--base-url', api.url, ...args], options)

describe.each([
  ['--mcp', (url, petId, options) => send(url, { body: getPet(petId), ...options })],
  ['--agentic', (url, petId, options) => send(new URL(`/pets/${petId}`, url), options)],
])('%s', (mode, readPet) => {
  test('checks Host, Origin and the token, which it neither forwards nor logs', async () => {
    const api = await backend()
    const allow = ['--allow-host', 'MCP.example.com:443', '--allow-origin', 'https://app.example.com/']
    const { url, logs } = await hostPets(api, [mode, ...allow], { env: { X_CLI_HTTP_TOKEN: 's3cret\n' } })
    const ask = (headers) => readPet(url, 'p1', { headers })
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/)
    expect(await ask({})).toMatchObject({ status: 401, headers: { 'www-authenticate': 'Bearer' } })
    expect((await ask(bearer('wrong'))).status).toBe(401)
    expect((await ask({ ...bearer('s3cret'), host: 'other.example' })).json.error.message).toContain('--allow-host')
    expect((await ask({ ...bearer('s3cret'), origin: 'https://other.example' })).status).toBe(403)
    expect(api.seen).toEqual([])

    const origin = 'https://app.example.com'
    const preflight = { method: 'OPTIONS', headers: { origin, 'access-control-request-method': 'POST' } }
    expect(await send(url, preflight)).toMatchObject({
      status: 204,
      headers: { 'access-control-allow-origin': origin },
    })
    expect((await send(new URL('/healthz', url))).json).toEqual({ status: 'ok' })
    expect((await ask({ ...bearer('s3cret'), host: 'mcp.example.com', origin })).status).toBe(200)
    await expect.poll(() => logs.flatMap(({ status }) => status ?? [])).toEqual([401, 401, 403, 403, 204, 200])
    expect(JSON.stringify([logs, api.seen[0].headers])).not.toMatch(/s3cret/)
  })

  test('refuses a large body, a call too many at once, and a caller who is too fast', async () => {
    const api = await holdingBackend()
    const limits = ['--max-body-bytes', '500', '--max-concurrent', '1', '--rate-limit', '9', '--timeout', '600']
    const { url } = await hostPets(api, [mode, ...limits])
    const writeUrl = mode === '--mcp' ? url : new URL('/pets', url)
    const body = { name: 'x'.repeat(500) }
    expect((await send(writeUrl, { body })).status).toBe(413)
    expect((await send(writeUrl, { body, headers: { 'transfer-encoding': 'chunked' } })).status).toBe(413)

    const leave = new AbortController()
    const slow = readPet(url, 'slow', { signal: leave.signal }).catch(() => {})
    await expect.poll(() => api.held.length).toBe(1)
    expect(await readPet(url, 'p1')).toMatchObject({ status: 503, headers: { 'retry-after': '1' } })
    leave.abort()
    await slow
    // A call of MCP's older revisions outlasts its connection.
    if (mode === '--mcp') api.held[0].end('{}')
    await expect.poll(() => api.held[0].closed).toBe(true)
    await expect.poll(async () => (await readPet(url, 'p1')).status).toBe(200)
    await expect.poll(async () => (await readPet(url, 'p1')).json.error?.message).toContain('9 requests a minute')
  })

  test('finishes the calls in flight after SIGTERM, and exits 0', async () => {
    const api = await holdingBackend()
    const { url, child, logs, exited } = await hostPets(api, [mode])
    if (mode === '--mcp') {
      await legacyHttpClient(url)
      await (await modernHttpClient(url)).listen({ toolsListChanged: true })
    }
    const slow = readPet(url, 'slow')
    await expect.poll(() => api.held.length).toBe(1)
    child.kill('SIGTERM')
    await expect.poll(() => logs.map(({ event }) => event)).toContain('draining')
    await expect(readPet(url, 'p1', { agent: false })).rejects.toThrow('ECONNREFUSED')
    api.held[0].end('{"name":"finished"}')
    expect(await slow).toMatchObject({ text: expect.stringContaining('finished'), headers: { connection: 'close' } })
    expect(await exited).toBe(0)
    expect(logs.map(({ event }) => event)).not.toContain('drain_timeout')
  })
})

test('a call that outlasts the drain is cut', async () => {
  const api = await holdingBackend()
  const { url, child, exited } = await hostPets(api, ['--mcp', '--drain-timeout', '0.1', '--timeout', '600'])
  const slow = send(url, { body: getPet('slow') }).catch(({ code }) => code)
  await expect.poll(() => api.held.length).toBe(1)
  child.kill('SIGTERM')
  expect([await slow, await exited]).toEqual(['ECONNRESET', 0])
})

test('callers need no handshake, may use one id at once, and cannot cancel each other', async () => {
  const api = await holdingBackend()
  const { url, logs } = await hostPets(api, ['--mcp'])
  const slow = send(url, { body: getPet('slow', 1) })
  await expect.poll(() => api.held.length).toBe(1)
  const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } }
  expect((await send(url, { body: cancel })).status).toBe(202)
  const quick = await send(`${url}?key=s3cret`, { body: getPet('quick', 1) })
  api.held[0].end('{"id":"slow"}')
  const answers = [quick, await slow].map(({ json }) => [json.id, envelopeOf(json.result).data.id])
  expect(answers.flat()).toEqual([1, 'quick', 1, 'slow'])
  await expect.poll(() => logs.filter(({ rpc }) => rpc === 'tools/call').length).toBe(2)
  expect(JSON.stringify(logs)).not.toMatch(/s3cret|quick/)
  expect(quick.headers).not.toHaveProperty('mcp-session-id')
  await expect.poll(() => logs.at(-1)).toMatchObject({ rpc: 'tools/call', tool: 'pet__get__pets_petId', status: 200 })
})

test('faulty requests get an answer that says why, and a body that breaks off frees its place', async () => {
  const { url, logs } = await hostPets(await backend(), ['--mcp', '--max-concurrent', '1'])
  const { port, host } = new URL(url)
  const head = `POST /mcp HTTP/1.1\r\nhost: ${host}\r\ncontent-type: application/json\r\ncontent-length: 99\r\n\r\n`
  net.connect(port, '127.0.0.1').end(`${head}{"json`).resume()
  await expect.poll(() => logs.at(-1).event).toBe('request')
  const body = getPet('p1')
  for (const [request, status, words] of [
    [{ body: '{oops' }, 400, 'not JSON'],
    [{ body: toolCall(7) }, 200, 'Invalid tools/call'],
    [{ body: [body], headers: { 'mcp-protocol-version': '2025-06-18' } }, 400, 'no batches'],
    [{ body: [] }, 400, 'from 1 to 100'],
    [{ body: { ...body, params: 'x' } }, 400, 'Not an MCP request'],
    [{ body, headers: { 'mcp-protocol-version': '1999-01-01' } }, 400, '2025-11-25'],
    [{ body, headers: { 'mcp-protocol-version': '2026-07-28' } }, 400, '_meta'],
    [{ body, headers: { 'content-type': 'text/plain' } }, 415, 'application/json'],
    [{ method: 'DELETE' }, 405, 'POST'],
    [{ body, path: '/' }, 404, '/mcp'],
  ]) {
    const message = expect.stringContaining(words)
    expect(await send(url, request)).toMatchObject({ status, json: { error: { message } } })
  }
})

test("each user's credential reaches the backend, and nobody gets another's, or a cookie", async () => {
  const api = await backend(({ headers }) => ({ headers: { 'set-cookie': `of=${headers.authorization?.slice(7)}` } }))
  const { url } = await hostPets(api, [
    '--mcp',
    '--http-token',
    'team',
    '--auth-bearer',
    'admin',
    '--credential-header',
    'X-Backend-Token',
  ])
  const ada = await legacyHttpClient(url, { ...bearer('team'), 'x-backend-token': 'ada' })
  const bo = await modernHttpClient(url, { ...bearer('team'), 'x-backend-token': 'bo' })
  const nobody = await legacyHttpClient(url, bearer('team'))
  for (const client of [ada, nobody, bo, nobody]) await client.callTool(getPet('p1').params)
  expect(api.seen.map(({ headers }) => headers.authorization)).toEqual([
    'Bearer ada',
    undefined,
    'Bearer bo',
    undefined,
  ])
  expect(api.seen.flatMap(({ headers }) => headers.cookie ?? [])).toEqual([])
})

test('CLI tools and $file are off until they are enabled', async () => {
  const api = await backend()
  const content = { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } }
  const document = documentWith({ '/files': { put: { requestBody: { content }, responses: {} } } })
  const tool = {
    name: 'token',
    command: process.execPath,
    subcommand: ['-p', 'process.env.X_CLI_HTTP_TOKEN ?? "none"'],
  }
  const ir = await irOf(document, { cliTools: 'cli.json' }, { 'cli.json': { tools: [tool] } })
  const skill = scratch({ '.x-cli/ir.json': ir, 'note.txt': 'hello' })
  async function outcomesWith(...args) {
    const { url } = await hosted(skill, ['--mcp', '--base-url', api.url, ...args], { env: { X_CLI_HTTP_TOKEN: 't' } })
    const upload = toolCall('files__put__files', { body: { $file: path.join(skill, 'note.txt') } })
    const call = async (body) => envelopeOf((await send(url, { body, headers: bearer('t') })).json.result)
    return [await call(toolCall('token', {})), await call(upload)]
  }
  expect(await outcomesWith()).toMatchObject([
    { error: { code: 'NOT_ALLOWED' } },
    { error: { message: expect.stringContaining('--files') } },
  ])
  expect(api.seen).toEqual([])
  const [command] = await outcomesWith('--allow-cli-tools', '--files', skill)
  expect(JSON.stringify(command.data)).toContain('none')
  expect(api.seen.map(({ text }) => text)).toEqual(['hello'])
})

describe('JWT', async () => {
  const [issuer, resource] = ['https://login.example.com', 'https://mcp.example.com/mcp']
  const [ours, theirs] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')]
  const jwks = { keys: [await exportJWK(ours.publicKey)] }
  const flags = ['--mcp', '--jwt-issuer', issuer, '--public-url', resource]
  const usual = { iss: issuer, aud: resource, sub: 'ada', scope: 'mcp', exp: Date.now() / 1000 + 3600 }
  const signed = async (claims, key = ours.privateKey) =>
    bearer(await new SignJWT({ ...usual, ...claims }).setProtectedHeader({ alg: 'ES256' }).sign(key))

  test('only a current token of the issuer, for this server and with the scope, is taken', async () => {
    let keysStatus = 500
    const [api, keys] = [await backend(), await backend(() => ({ status: keysStatus, json: jwks }))]
    const { url } = await hostPets(api, [...flags, '--jwt-jwks', keys.url, '--jwt-scope', 'mcp'])
    const ask = (headers) => send(url, { body: getPet('p1'), headers })
    const [, metadataUrl] = /resource_metadata="(.*?)"/.exec((await ask({})).headers['www-authenticate'])
    expect(metadataUrl).toBe('https://mcp.example.com/.well-known/oauth-protected-resource/mcp')
    const { json } = await send(new URL(new URL(metadataUrl).pathname, url))
    expect(json).toMatchObject({ resource, authorization_servers: [issuer], scopes_supported: ['mcp'] })

    expect((await ask(await signed())).status).toBe(503)
    keysStatus = 200
    const faults = [{ aud: 'other' }, { iss: 'other' }, { exp: 1 }, { exp: undefined }].map((claims) => signed(claims))
    for (const headers of await Promise.all([...faults, signed({}, theirs.privateKey), bearer('a.b.c')])) {
      expect((await ask(headers)).status).toBe(401)
    }
    expect((await ask(await signed({ scope: 'other' }))).headers['www-authenticate']).toContain('insufficient_scope')
    expect(api.seen).toEqual([])
    expect((await ask(await signed({ scope: undefined, scp: ['mcp'] }))).status).toBe(200)
    expect(api.seen[0].headers).not.toHaveProperty('authorization')
  })

  test("--jwt-tool-scopes narrows each caller's tools to the scopes of the token", async () => {
    const needing = (scope) => ({ security: [{ oauth: [scope] }], responses: {} })
    const components = { securitySchemes: { oauth: { type: 'oauth2', flows: {} } } }
    const either = { security: [{ oauth: ['admin'] }, { oauth: ['write'] }], responses: {} }
    const paths = {
      '/notes': { get: needing('read'), post: either },
      '/users': { get: needing('admin'), put: needing('admin') },
    }
    const ir = await irOf(documentWith(paths, { components }))
    const skill = scratch({ '.x-cli/ir.json': ir, 'keys.json': `\uFEFF${JSON.stringify(jwks)}` })
    const api = await backend()
    const audit = path.join(skill, 'audit.log')
    const keys = ['--jwt-jwks', path.join(skill, 'keys.json'), '--jwt-tool-scopes']
    const args = [...flags, ...keys, '--base-url', api.url, '--audit', audit]
    const { url } = await hosted(skill, args)
    const headers = await signed({ scope: 'read' })
    for (const connect of [legacyHttpClient, modernHttpClient]) {
      const reader = await connect(url, headers)
      expect((await reader.listTools()).tools.map(({ name }) => name)).toEqual(['notes__get__notes'])
      await expect(reader.callTool({ name: 'notes__post__notes' })).rejects.toThrow(/scope/)
    }
    const { json } = await send(new URL('/.well-known/oauth-protected-resource/mcp', url))
    expect(json.scopes_supported).toEqual(['admin', 'read', 'write'])

    const searching = await hosted(skill, [...args, '--tools', 'search'])
    const gateway = await hosted(skill, ['--agentic', ...args.slice(1)])
    for (const refusal of [
      await send(searching.url, { body: toolCall('call', { id: 'POST /notes' }), headers }),
      await send(new URL('/notes', gateway.url), { body: {}, headers }),
    ]) {
      expect(refusal.status).toBe(403)
      expect(refusal.headers['www-authenticate']).toContain('scope="read write", error="insufficient_scope"')
    }
    expect(api.seen).toEqual([])

    await send(url, { body: toolCall('notes__get__notes'), headers })
    const lines = readText(audit).trim().split('\n').map(JSON.parse)
    expect(lines.slice(-2)).toMatchObject([
      { id: 'notes__post__notes', caller: 'ada', door: 'gateway', error: 'NOT_ALLOWED', rule: 'policy' },
      { id: 'notes__get__notes', caller: 'ada', door: 'mcp', status: 200 },
    ])
    expect(JSON.stringify([lines, api.seen])).not.toContain(headers.authorization.slice(7))
  })

  test('--jwt-tool-scopes lets nobody call what names no scope, and does not start where nothing names one', async () => {
    const securitySchemes = { oauth: { type: 'oauth2', flows: {} }, bearer: { type: 'http', scheme: 'bearer' } }
    const guarded = (...security) => ({ security, responses: {} })
    const unscoped = { '/notes': { delete: guarded({ bearer: [] }) }, '/health': { get: guarded() } }
    const scoped = {
      '/users': { get: guarded({ oauth: ['read'] }), put: guarded({ oauth: ['admin'] }, { bearer: [] }) },
    }
    const api = await backend()
    async function start(paths, ...more) {
      const ir = await irOf(documentWith(paths, { components: { securitySchemes } }))
      const skill = scratch({ '.x-cli/ir.json': ir, 'keys.json': jwks })
      const keys = ['--jwt-jwks', path.join(skill, 'keys.json'), '--jwt-tool-scopes']
      return hosted(skill, [...flags, ...keys, '--base-url', api.url, ...more])
    }
    await expect(start(unscoped)).rejects.toThrow(/no served operation names a scope.*roles/)

    const { url, logs } = await start({ ...unscoped, ...scoped }, '--jwt-unscoped', '/health')
    expect(logs[0]).toMatchObject({ event: 'unscoped', count: 1 })
    const headers = await signed({ scope: 'read' })
    const { tools } = await (await legacyHttpClient(url, headers)).listTools()
    expect(tools.map(({ name }) => name).sort()).toEqual(['health__get__health', 'users__get__users'])
    const { status, text } = await send(url, { body: toolCall('DELETE /notes'), headers })
    expect([status, text, api.seen]).toEqual([403, expect.stringContaining('--jwt-unscoped'), []])
  })

  test("the issuer's keys come through the proxy, from a server with a private CA", async () => {
    const extensions = [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }]
    const { cert, private: key } = await generate([{ name: 'commonName', value: 'keys' }], {
      keyType: 'ec',
      algorithm: 'sha256',
      extensions,
    })
    const portOf = async (server) => {
      onTestFinished(() => void server.close())
      await once(server.listen(0, '127.0.0.1'), 'listening')
      return server.address().port
    }
    const keysPort = await portOf(https.createServer({ cert, key }, (_req, res) => res.end(JSON.stringify(jwks))))
    const tunnels = []
    const proxy = http.createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url)
      socket.write('HTTP/1.1 200 OK\r\n\r\n')
      pipeline(socket, net.connect(keysPort, '127.0.0.1'), socket, () => {})
    })
    const env = { HTTPS_PROXY: `http://127.0.0.1:${await portOf(proxy)}` }
    const args = [...flags, '--jwt-jwks', `https://127.0.0.1:${keysPort}/keys`]
    const ca = ['--ca', path.join(scratch({ 'ca.pem': cert }), 'ca.pem')]
    const statusWith = async (more) => {
      const { url } = await hostPets(await backend(), [...args, ...more], { env })
      return (await send(url, { body: getPet('p1'), headers: await signed() })).status
    }
    expect([await statusWith([]), await statusWith(ca)]).toEqual([503, 200])
    expect(tunnels).toEqual(Array(2).fill(`127.0.0.1:${keysPort}`))
  })

  test('bad tokens are slowed down, and a good one is still taken', async () => {
    const keys = path.join(scratch({ 'keys.json': jwks }), 'keys.json')
    const { url } = await hostPets(await backend(), [...flags, '--jwt-jwks', keys])
    const ask = async (headers) => (await send(url, { body: getPet('p1'), headers })).status
    expect(await Promise.all(Array.from({ length: 40 }, () => ask(bearer('a.b.c'))))).toContain(429)
    expect([await ask({}), await ask(await signed())]).toEqual([401, 200])
  })
})

test('after many wrong fixed tokens, only an address that has authenticated gets its token checked', async () => {
  const api = await backend()
  for (const isKnown of [false, true]) {
    const { url } = await hostPets(api, ['--mcp', '--http-token', 'right'])
    const ask = (token) => send(url, { body: getPet('p1'), headers: bearer(token) })
    if (isKnown) await ask('right')
    const answers = await Promise.all(Array.from({ length: 40 }, () => ask('wrong')))
    expect(answers.find(({ status }) => status === 429).headers).toHaveProperty('retry-after')
    // Time earns an attempt now and then, which a wrong token uses up.
    const [, right] = await Promise.all([ask('wrong'), ask('right')])
    expect(right.status).toBe(isKnown ? 200 : 429)
  }
})

// The packed runtime, in each of its homes, on each path that loads a library on first use.
// test/packages/first-use.test.ts reads these titles.
import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import { generate } from 'selfsigned'
import { describe, expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { documentWith } from '../support/compile.js'
import { filesIn, scratch, writeFiles } from '../support/files.js'
import { legacyHttpClient } from '../support/hosting.js'
import { ADA, startGuardedApi } from '../support/openid.js'
import { visit } from '../support/person.js'
import { node, startServer, unpack } from '../support/unpacked.js'

const { root, bins } = await unpack()

const file = { type: 'string', format: 'binary' }
const code = { name: 'code', in: 'query', schema: { type: 'string', pattern: '^(a+)+$' } }
const upload = { content: { 'multipart/form-data': { schema: { type: 'object', properties: { file } } } } }
const successCriteria = [
  { type: 'regex', context: '$statusCode', condition: '^2' },
  { type: 'jsonpath', context: '$response.body', condition: '$[?@.id]' },
]
const steps = [{ stepId: 'list', operationId: 'listPets', successCriteria }]
writeFiles(root, {
  'openapi.json': documentWith({
    '/pets': {
      get: { operationId: 'listPets', parameters: [code] },
      post: { operationId: 'add', requestBody: upload },
    },
    '/me': { get: { operationId: 'me' } },
  }),
  'x-cli.config.mjs': "export default { openapi: 'openapi.json', writes: { maxPerHour: 1000 } }",
  'flow.json': { arazzo: '1.0.1', workflows: [{ workflowId: 'check', steps }] },
  'cli.json': {
    tools: [
      { name: 'show', command: 'node', subcommand: ['-p', '"v: [1]"'], output: 'yaml' },
      { name: 'print', command: 'node', argv: ['-p', '1'], filename: 'one.csv' },
    ],
  },
})
const sources = ['openapi.json', '--workflow', 'flow.json', '--cli-tools', 'cli.json']
await node(root, [bins.x, 'emit', ...sources, '--format', 'anthropic', '--out', 'skill'])
const skill = path.join(root, 'skill')

const PETS = [{ id: 'p1' }]
const petsBackend = () => backend(() => ({ json: PETS }))

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return server.address().port
}

describe.each([
  ['x', [bins.x, 'serve', '--skill', skill], [bins.x, 'api', '--skill', skill]],
  ['x-cli-serve', [bins['x-cli-serve'], '--skill', skill], [bins['x-cli-serve'], 'api', '--skill', skill]],
  ["a skill's own", [path.join(skill, 'scripts/x-cli-serve.mjs')], [path.join(skill, 'scripts/api.mjs')]],
])('%s', (_, serve, shell) => {
  const api = ({ url }, words, { cwd = scratch(), ...options } = {}) =>
    node(cwd, [...shell, ...words, '--base-url', url], options)
  const call = async (target, words, options) => JSON.parse((await api(target, ['call', ...words], options)).stdout)

  test('a search', async () => {
    expect((await api(await backend(), ['search', 'listing', 'pets'])).stdout).toContain('listPets')
  })

  test('the mock', async () => {
    await expect(api(await backend(), ['call', 'me', '--mock'])).resolves.toMatchObject({ exitCode: 0 })
  })

  test('a script, in the sandbox', async () => {
    const input = 'const pets: object[] = await api.listPets({})\nreturn pets.length'
    expect((await api(await petsBackend(), ['run'], { input })).stdout).toBe('1')
  })

  test('a pattern that could backtrack: re2js in patterns.ts', async () => {
    const target = await petsBackend()
    expect(await call(target, ['listPets', 'code=aaa'])).toEqual(PETS)
    await expect(call(target, ['listPets', `code=${'a'.repeat(50)}!`])).rejects.toThrow('INVALID_ARGUMENTS')
  })

  test("a workflow's criteria: re2js in criteria.ts, json-p3 in jsonpath.ts", async () => {
    expect(await call(await petsBackend(), ['check'])).toEqual(PETS)
  })

  test('a CLI tool that prints YAML: execa in spawn.ts, signal-exit in spawn.ts', async () => {
    expect(await call(await backend(), ['show'])).toEqual({ v: [1] })
  })

  test('an upload: mrmime in uploads.ts', async () => {
    const target = await backend()
    await call(target, ['add', 'body.file=@rex.png'], { cwd: scratch({ 'rex.png': 'pixels' }) })
    expect(target.seen[0].text).toMatch(/content-type: image\/png/i)
  })

  test('a download: mrmime in download-name.ts', async () => {
    const target = await backend(() => ({ headers: { 'content-type': 'application/pdf' }, body: '%PDF-\0' }))
    const downloads = scratch()
    await api(target, ['call', 'me', '--downloads', downloads])
    expect(filesIn(downloads)).toEqual([expect.stringMatching(/\.pdf$/)])
  })

  test('the file of a program: mrmime in command.ts', async () => {
    expect(await call(await backend(), ['print', '--downloads', scratch()])).toMatchObject({
      type: 'text/csv',
      size: 2,
    })
  })

  test('an event stream: eventsource-parser in stream.ts', async () => {
    const target = await backend(() => ({ headers: { 'content-type': 'text/event-stream' }, body: 'data: 7\n\n' }))
    expect(JSON.stringify(await call(target, ['me']))).toMatch(/^\[.*7.*\]$/)
  })

  test('a session from a YAML auth file: tough-cookie in cookies.ts', async () => {
    const target = await backend(() => ({ headers: { 'set-cookie': 'sid=abc; Path=/' } }))
    const cwd = scratch({ 'auth.yaml': 'token:\n  kind: session\n  request: { url: /login }' })
    await call(target, ['me', '--auth', 'auth.yaml'], { cwd })
    expect(target.seen.at(-1)).toMatchObject({ url: '/me', headers: { cookie: 'sid=abc' } })
  })

  test('a login and its refresh: atomically in private-file.ts, proper-lockfile in token-store.ts', async () => {
    const { idp, api: target, files, expire } = await startGuardedApi()
    const cwd = scratch({ 'auth.json': { token: { ...files['auth.json'].token, issuer: idp.issuer } } })
    const flags = ['--auth', 'auth.json']
    const login = api(target, ['login', '--no-browser', ...flags], { cwd })
    await visit(/http:\S+/.exec(String(await once(login.stderr, 'data')))[0], ADA)
    await login
    await call(target, ['me', ...flags], { cwd })
    expire()
    expect([(await call(target, ['me', ...flags], { cwd })).user, idp.refreshes]).toEqual(['ada', 1])
  })

  test('a counter that has expired: proper-lockfile in sweep.ts', async () => {
    const [target, store] = [await backend(), scratch({ 'store-v1/writes/old.jsonl': '{"expiresAt":1}' })]
    await api(target, ['call', 'add', 'body.file=@rex.png', '--store', store], {
      cwd: scratch({ 'rex.png': 'pixels' }),
    })
    expect(filesIn(store).filter((name) => name.endsWith('.jsonl'))).toEqual([expect.stringMatching(/[\da-f]{64}/)])
  })

  test('HTTPS through a proxy: https-proxy-agent in route.ts', async () => {
    const extensions = [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }]
    const { cert, private: key } = await generate(undefined, { keyType: 'ec', algorithm: 'sha256', extensions })
    const port = await portOf(https.createServer({ cert, key }, (_req, res) => res.end('tunnelled')))
    const tunnels = []
    const proxy = http.createServer().on('connect', (req, socket) => {
      tunnels.push(req.url)
      const onward = net.connect(port, '127.0.0.1').on('error', () => {})
      socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n')
      socket.pipe(onward).pipe(socket)
    })
    const address = `http://127.0.0.1:${await portOf(proxy)}`
    const env = { https_proxy: address, HTTPS_PROXY: address, no_proxy: '', NO_PROXY: '' }
    const cwd = scratch({ 'ca.pem': cert })
    const { stdout } = await api({ url: `https://127.0.0.1:${port}` }, ['call', 'me', '--ca', 'ca.pem'], { cwd, env })
    expect([stdout, tunnels]).toEqual([expect.stringContaining('tunnelled'), [`127.0.0.1:${port}`]])
  })

  test("MCP 2026-07-28 on stdio, with the skill's pages: tinyglobby in folder-pages.ts", async () => {
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
    const args = [...serve, '--mcp', '--base-url', (await backend()).url]
    const env = { X_CLI_HOME: scratch() }
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }))
    onTestFinished(() => client.close())
    const { contents } = await client.readResource({ uri: 'skill://test-api/SKILL.md' })
    expect(contents[0].text).toContain('scripts/api.mjs')
  })

  test('MCP over HTTP, behind a JWT', async () => {
    const { publicKey, privateKey } = await generateKeyPair('ES256')
    const cwd = scratch({ 'keys.json': { keys: [await exportJWK(publicKey)] } })
    const [issuer, audience] = ['https://127.0.0.1/issuer', 'https://127.0.0.1/mcp']
    const flags = ['--jwt-issuer', issuer, '--jwt-jwks', 'keys.json', '--public-url', audience, '--base-url']
    const { url } = await startServer(cwd, [...serve, '--mcp', '--http', ':0', ...flags, (await petsBackend()).url])
    const claims = new SignJWT({ iss: issuer, aud: audience, sub: 'ada' }).setExpirationTime('5m')
    const token = await claims.setProtectedHeader({ alg: 'ES256' }).sign(privateKey)
    const client = await legacyHttpClient(url, { authorization: `Bearer ${token}` })
    expect((await client.callTool({ name: 'listPets' })).content[0].text).toContain('p1')
  })
})

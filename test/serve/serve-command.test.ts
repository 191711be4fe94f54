import { once } from 'node:events'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { backend, listen } from '../support/backend.js'
import { emit, rpcPeer, serveBin } from '../support/commands.js'
import { fixture, readJson, repoRoot, scratch } from '../support/files.js'
import { getPet, holdingBackend, petstoreSkill, toolCall } from '../support/hosting.js'

const run = (args, options) => execa(process.execPath, [serveBin, ...args], { reject: false, input: '', ...options })
const lines = (...messages) => messages.map((message) => JSON.stringify({ jsonrpc: '2.0', ...message })).join('\n')
const answersIn = (stdout) => stdout.split('\n').map((line) => JSON.parse(line))
const rpcCall = (petId, id) => ({ ...getPet(petId, id), method: 'tool.call' })

test('--help and --version go to stdout', async () => {
  const [help, version] = await Promise.all([run(['--help']), run(['--version'])])
  expect([help.exitCode, version.exitCode]).toEqual([0, 0])
  expect(help.stdout).toMatch(/--skill <dir>.*--base-url.*Examples:/s)
  expect(version.stdout).toBe(readJson(repoRoot, 'packages/x-cli-serve/package.json').version)
})

test.each([
  [[], '--skill'],
  [['-s', '.', '--mpc'], 'Did you mean --mcp?'],
  [['-s', '.', '--mcp', '--http', 'http://localhost'], '[HOST]:PORT'],
  [['-s', '.', '--http', ':0'], '--mcp or --agentic'],
  [['-s', '.', '--http-token', 't'], '--http-token needs --http'],
  [['-s', '.', '--mcp', '--http', '0.0.0.0:0'], 'must authenticate'],
  [['-s', '.', '--mcp', '--http', ':0', '--http-token', ''], 'not empty'],
  [['-s', '.', '--mcp', '--http', ':0', '--jwt-scope', 'read'], '--jwt-issuer'],
  [['-s', '.', '--mcp', '--http', ':0', '--http-token', 't', '--credential-header', 'authorization'], 'cannot be'],
])('%j is bad usage', async (args, words) => {
  expect(await run(args)).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringContaining(words) })
})

test('a folder without a skill and a port in use are bad input', async () => {
  const taken = `:${new URL(await listen(() => {})).port}`
  const [empty, busy] = await Promise.all([
    run(['-s', scratch()]),
    run(['-s', await petstoreSkill(), '--mcp', '--http', taken]),
  ])
  expect(empty).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('ir.json') })
  expect(busy).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Cannot listen') })
})

test("a skill's own runtime answers piped requests in order, from any folder, and exits 0", async () => {
  const api = await backend(({ url }) => ({ json: { url } }))
  const runtime = path.join(await emit(fixture('petstore/openapi.yaml'), '--format', 'mcp'), 'scripts/x-cli-serve.mjs')
  const input = lines(
    rpcCall('p1', 1),
    { id: 2, method: 'search', params: { query: 'read one order', limit: 1 } },
    { id: 3, method: 'describe', params: { id: 'pet__post__pets' } },
    { id: 4, method: 'call', params: { endpoint_id: 'pet__get__pets', query: { limit: '2' }, select: ['url'] } },
  )
  const { stdout } = await execa(process.execPath, [runtime, '--base-url', api.url], { input, cwd: scratch() })
  expect(answersIn(stdout)).toMatchObject([
    { id: 1, result: { data: { url: '/pets/p1' }, error: null } },
    { id: 2, result: { results: [{ path: '/orders/{orderId}' }] } },
    { id: 3, result: { schema: expect.stringContaining('name') } },
    { id: 4, result: { status: 200, body: { url: '/pets?limit=2' } } },
  ])
})

test('MCP answers all that was piped in, faulty lines and repeated ids too, and exits 0', async () => {
  const api = await backend()
  const input = `{oops\n${lines({ id: 9, method: 'tools/list', params: [] }, getPet('a', 1), getPet('b', 1))}`
  const { stdout, exitCode } = await run(['-s', await petstoreSkill(), '--mcp', '--base-url', api.url], { input })
  expect(exitCode).toBe(0)
  expect(answersIn(stdout)).toMatchObject([
    { id: null, error: { code: -32700 } },
    { id: 9, error: { code: -32600 } },
    { id: 1, result: { isError: false } },
    { id: 1, result: { isError: false } },
  ])
})

test.each([
  ['tool.call', []],
  ['tools/call', ['--mcp']],
])('%s keeps the digits of large integers, both ways', async (method, args) => {
  const api = await backend(() => ({ body: '{"total":18446744073709551615}' }))
  const peer = rpcPeer(await petstoreSkill(), [...args, '--base-url', api.url])
  const request = { ...toolCall('Supply Orders__get__orders_orderId', { orderId: 'ID' }), method }
  const { raw } = await peer.send(JSON.stringify(request).replace('"ID"', '9007199254740993'))
  expect(api.seen[0].url).toBe('/orders/9007199254740993')
  expect(raw).toContain(':18446744073709551615}')
})

test('with stdout closed, the server cancels its calls and ends quietly', async () => {
  const api = await holdingBackend()
  const { child, stderr } = rpcPeer(await petstoreSkill(), ['--mcp', '--base-url', api.url])
  child.stdin.write(`${lines(getPet('slow', 1))}\n`)
  await expect.poll(() => api.held.length).toBe(1)
  child.stdout.destroy()
  child.stdin.write(`${lines({ id: 2, method: 'ping' })}\n`)
  expect([(await once(child, 'close'))[0], stderr()]).toEqual([0, ''])
})

test('SIGTERM ends a JSON-RPC server in the middle of a call', async () => {
  const api = await holdingBackend()
  const { child } = rpcPeer(await petstoreSkill(), ['--base-url', api.url, '--timeout', '600'])
  child.stdin.write(`${lines(rpcCall('slow', 1))}\n`)
  await expect.poll(() => api.held.length).toBe(1)
  child.kill('SIGTERM')
  expect(await once(child, 'close')).toEqual([0, null])
})

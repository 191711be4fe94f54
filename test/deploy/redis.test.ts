import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import tls from 'node:tls'
import { createClient } from '@redis/client'
import { openStore } from '@x-cli/serve/store/open'
import { execa } from 'execa'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { testStore } from '../store/conformance.js'
import { backend } from '../support/backend.js'
import { emit, envelopeOf, serveBin } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { desk } from '../support/desk.js'
import { fixture, repoRoot, scratch } from '../support/files.js'
import { hosted, send, toolCall } from '../support/hosting.js'
import { createCertificate, installValkey, PASSWORD, startValkey } from './servers.js'

beforeAll(installValkey)

describe('the store in Valkey', () =>
  testStore(async () => {
    const { url } = await startValkey()
    const stores = [openStore(url), openStore(url)]
    for (const store of stores) onTestFinished(store.close)
    return stores
  }))

const RECORD = { id: '1', tenantId: 'a' }
const skillWith = async (writes) => scratch({ '.x-cli/ir.json': await irOf(desk(), { writes }) })

async function startReplica(skill, api, store, flags = [], env = {}) {
  const args = ['--mcp', '--base-url', api.url, '--http-token', 'ann', '--http-token', 'bob', ...flags]
  const replica = await hosted(skill, args, { env: { ...process.env, ...env, X_CLI_STORE: store } })
  const post = (body, token = 'ann') => send(replica.url, { body, headers: { authorization: `Bearer ${token}` } })
  const call = async (name, args, token) => envelopeOf((await post(toolCall(name, args), token)).json.result).error
  const write = (token) => call('updateCustomer', { ...RECORD, body: { name: 'Ada' } }, token)
  return { ...replica, post, write, read: () => call('getCustomer', RECORD) }
}

test("replicas share each caller's maxPerHour", async () => {
  const [{ url }, api, skill] = await Promise.all([startValkey(), backend(), skillWith({ maxPerHour: 5 })])
  const replicas = await Promise.all([0, 1].map(() => startReplica(skill, api, url)))
  const errors = await Promise.all(Array.from({ length: 12 }, (_, n) => replicas[n % 2].write()))
  expect(errors.flatMap((error) => error?.code ?? [])).toEqual(Array(7).fill('NOT_ALLOWED'))
  expect([await replicas[0].write('bob'), api.seen.length]).toEqual([null, 6])
})

test('replicas share the rate limit, and count each message of a batch', async () => {
  const [{ url }, api, skill] = await Promise.all([startValkey(), backend(), skillWith()])
  const [one, other] = await Promise.all([0, 1].map(() => startReplica(skill, api, url, ['--rate-limit', '4'])))
  const batch = [1, 2, 3].map((id) => toolCall('getCustomer', RECORD, id))
  expect([(await one.post(batch)).status, (await other.post(batch)).status, api.seen.length]).toEqual([200, 429, 3])
})

test('while Valkey is down, hangs or is full, reads go on and a write is refused, until it is back', async () => {
  const [valkey, api, skill] = await Promise.all([startValkey(), backend(), skillWith({ maxPerHour: 99 })])
  const replica = await startReplica(skill, api, valkey.url, ['--rate-limit', '999'])
  async function limitMemory(bytes) {
    const client = await createClient({ url: valkey.url }).connect()
    await client.configSet('maxmemory', bytes).finally(() => client.destroy())
  }
  const faults = [
    [/ECONNREFUSED/, valkey.kill, valkey.start],
    [/no answer in 2 s/, () => valkey.signal('SIGSTOP'), () => valkey.signal('SIGCONT')],
    [/OOM/, () => limitMemory('1'), () => limitMemory('0')],
  ]
  expect(await replica.write()).toBe(null)
  for (const [cause, begin, end] of faults) {
    await begin()
    expect(await replica.read()).toBe(null)
    expect(await replica.write()).toMatchObject({ code: 'STORE_UNAVAILABLE', message: expect.stringMatching(cause) })
    await end()
    expect(await replica.write()).toBe(null)
  }
  expect(api.seen.filter(({ method }) => method === 'PATCH')).toHaveLength(4)
  expect(replica.logs).toContainEqual(expect.objectContaining({ event: 'store_unavailable' }))
  expect(JSON.stringify(replica.logs)).not.toContain('w0rd')
  replica.child.kill('SIGTERM')
  expect(await replica.exited).toBe(0)
})

test('the shell client counts in Valkey, and never prints a password', async () => {
  const [{ url }, api, skill] = await Promise.all([startValkey(), backend(), skillWith({ maxPerHour: 1 })])
  const words = [
    'api',
    '--skill',
    skill,
    '--base-url',
    api.url,
    'call',
    'updateCustomer',
    'id=1',
    'tenantId=a',
    'body.name=A',
  ]
  const write = (store) =>
    execa(process.execPath, [serveBin, ...words, '--store', store], { reject: false, cwd: skill })
  expect(await write(url)).toMatchObject({ exitCode: 0 })
  for (const [store, message] of [
    [url, /NOT_ALLOWED/],
    [url.replace('w0rd', 'w0rd2'), /STORE_UNAVAILABLE.*WRONGPASS/],
    [url.replace(encodeURIComponent(PASSWORD), PASSWORD), /Percent-encode/],
    [url.replace('//', ''), /must be a folder, or redis:/],
  ]) {
    const { stdout, stderr } = await write(store)
    expect(stderr).toMatch(message)
    expect(stdout + stderr).not.toContain('w0rd')
  }
})

test("the library's entry connects, and lets its process end", async () => {
  const [{ url }, skill] = await Promise.all([startValkey(), irOf(desk(), { writes: { maxPerHour: 1 } })])
  const program = `const { createRuntime } = await import('x-cli-serve/runtime')
    const runtime = createRuntime({ ...${JSON.stringify({ skill, store: url })}, fetch: () => Response.json({}) })
    console.log((await runtime.call('refund', ${JSON.stringify(RECORD)})).error?.code)`
  const run = () => execa(process.execPath, ['--input-type=module'], { input: program, cwd: path.dirname(serveBin) })
  expect([(await run()).stdout, (await run()).stdout]).toEqual(['undefined', 'NOT_ALLOWED'])
})

test("a skill's own runtime says how to get the client, and works with it", async () => {
  const [{ url }, api] = await Promise.all([startValkey(), backend()])
  const scripts = path.join(await emit(fixture('petstore/openapi.yaml'), '--format', 'mcp'), 'scripts')
  const args = ['x-cli-serve.mjs', 'api', 'call', 'getPets', '--base-url', api.url, '--store', url]
  const call = () => execa(process.execPath, args, { reject: false, cwd: scripts })
  expect(await call()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('dist/x-cli-redis.mjs') })
  fs.cpSync(path.join(repoRoot, 'packages/x-cli-serve/dist/x-cli-redis.mjs'), path.join(scripts, 'x-cli-redis.mjs'))
  expect(await call()).toMatchObject({ exitCode: 0 })
})

test('rediss:// needs a trusted certificate for its host, and connects again after a restart', async () => {
  const certificate = await createCertificate()
  const [valkey, api, skill] = await Promise.all([startValkey(certificate), backend(), skillWith({ maxPerHour: 2 })])
  const trust = { NODE_EXTRA_CA_CERTS: certificate.cert }
  for (const [url, env, cause] of [
    [valkey.url, {}, /self-signed certificate/],
    [valkey.url.replace('localhost', '127.0.0.1'), trust, /does not match certificate/],
    [valkey.url.replace('rediss', 'redis'), trust, /Redis at localhost/],
  ]) {
    const error = await (await startReplica(skill, api, url, [], env)).write()
    expect(error).toMatchObject({ code: 'STORE_UNAVAILABLE', message: expect.stringMatching(cause) })
    expect(error.message).not.toContain('w0rd')
  }
  const replica = await startReplica(skill, api, valkey.url, [], trust)
  expect(await replica.write()).toBe(null)
  await valkey.kill()
  await valkey.start()
  expect([await replica.write(), (await replica.write()).code, api.seen.length]).toEqual([null, 'NOT_ALLOWED', 2])
  replica.child.kill('SIGTERM')
  expect(await replica.exited).toBe(0)
})

test('rediss:// names its host to the server, and its connection lets the process end', async () => {
  const names = []
  const server = tls.createServer({ SNICallback: (name, done) => names.push(name) && done(new Error('enough')) })
  onTestFinished(() => void server.close())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  await expect(openStore(`rediss://localhost:${server.address().port}`).read('a')).rejects.toThrow('Redis at')
  expect(names).toEqual(['localhost'])

  const certificate = await createCertificate()
  const [{ url }, api, skill] = await Promise.all([startValkey(certificate), backend(), skillWith({ maxPerHour: 1 })])
  const words = ['api', '--skill', skill, '--base-url', api.url, '--store', url, 'call', 'refund', 'id=1', 'tenantId=a']
  await execa(process.execPath, [serveBin, ...words], { env: { NODE_EXTRA_CA_CERTS: certificate.cert }, cwd: skill })
  expect(api.seen).toHaveLength(1)
})

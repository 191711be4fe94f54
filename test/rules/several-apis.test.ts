import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { serveCatalogue } from '../support/catalogue.js'
import { serveBin, x } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { desk } from '../support/desk.js'
import { scratch } from '../support/files.js'

const apis = { users: { openapi: 'desk.json' }, billing: { openapi: 'desk.json' } }
const at = { id: 'c1', tenantId: 't' }
const bearer = (secret) => ({ token: { kind: 'bearer', bearer: secret } })

async function serve(options = {}, document = desk()) {
  const ir = await irOf(undefined, { name: 'ops', apis }, { 'desk.json': document })
  const hosts = { users: await backend(), billing: await backend() }
  const baseUrls = { users: hosts.users.url, billing: hosts.billing.url }
  const catalogue = await serveCatalogue(ir, { baseUrls, env: {}, retries: 0, ...options })
  const call = async (api, context = {}) => (await catalogue.call(`${api}.getCustomer`, at, context)).envelope
  return { call, hosts, ir }
}

const authFile = (data) => path.join(scratch({ 'auth.yaml': data }), 'auth.yaml')

test.each([
  ['the auth file', () => ({ authFile: authFile({ apis: { billing: bearer('b-secret') } }) }), {}],
  ['a variable', () => ({ env: { X_CLI_OPS_BILLING_TOKEN: 'b-secret', X_CLI_OPS_TOKEN: 'for-none' } }), {}],
  ['--auth-bearer', () => ({ authBearer: ['billing=b-secret'] }), {}],
  ['--auth-header', () => ({ authHeaders: ['billing:Authorization=Bearer b-secret'] }), {}],
  ['--extra-header', () => ({ extraHeaders: { 'billing:Authorization': 'Bearer b-secret' } }), {}],
  ['a function', () => ({ authOf: ({ api }) => (api === 'billing' ? bearer('b-secret') : undefined) }), {}],
  ['a function that lists them', () => ({ authOf: () => ({ apis: { billing: bearer('b-secret') } }) }), {}],
  ['the caller', () => ({}), { credentials: { billing: 'b-secret' } }],
])('a credential from %s reaches its own API alone', async (_, optionsOf, context) => {
  const { call, hosts } = await serve(optionsOf())
  expect([(await call('users', context)).error, (await call('billing', context)).error]).toEqual([null, null])
  expect([hosts.users, hosts.billing].map(({ seen }) => seen[0].headers.authorization)).toEqual([
    undefined,
    'Bearer b-secret',
  ])
})

test.each([
  [{ baseUrl: 'http://127.0.0.1:1' }, '--base-url users=URL'],
  [{ baseUrls: { biling: 'http://127.0.0.1:1' } }, 'Did you mean "billing"?'],
  [{ authBearer: ['dG9rZW4='] }, '--auth-bearer users=TOKEN'],
  [{ authHeaders: ['X-Key=1'] }, '--auth-header users:KEY=VALUE'],
  [{ extraHeaders: { 'X-Api-Key': '1' } }, '--extra-header users:KEY=VALUE'],
])('%j names no API, and is refused', async (options, words) => {
  await expect(serve(options)).rejects.toThrow(words)
})

test('a credential that names no API is sent to none', async () => {
  const shared = await serve({ authFile: authFile(bearer('a-secret')) })
  expect((await shared.call('users')).error.message).toContain('must stand under "apis"')
  const own = await serve()
  expect((await own.call('users', { credential: 'a-secret' })).error.code).toBe('AUTH_FAILED')
  expect([...shared.hosts.users.seen, ...own.hosts.users.seen]).toEqual([])
})

test('an API that has no address, or whose login is down, leaves the other working', async () => {
  const up = await backend()
  const down = await backend(() => ({ status: 503 }))
  const login = { token: { kind: 'login', request: { url: '/login' }, response: { token_path: 'token' } } }
  for (const [options, code] of [
    [{ baseUrls: { users: up.url } }, 'NO_BASE_URL'],
    [
      { baseUrls: { users: up.url, billing: down.url }, authFile: authFile({ apis: { billing: login } }) },
      'AUTH_FAILED',
    ],
  ]) {
    const { call } = await serve(options)
    expect([(await call('billing')).error.code, (await call('users')).error]).toEqual([code, null])
  }
})

test.each([
  ['is refused', {}, {}, 'AUTH_FAILED'],
  ['is called with the entry {}', { users: {} }, {}, undefined],
  ['is called with a credential from elsewhere', {}, { X_CLI_OPS_USERS_KEY: 'u-secret' }, undefined],
])('an API that needs a credential, and has none in the auth file, %s', async (_, entry, env, code) => {
  const document = { ...desk(), security: [{ key: [] }] }
  document.components = { ...document.components, securitySchemes: { key: { type: 'http', scheme: 'bearer' } } }
  const { call, hosts } = await serve(
    { authFile: authFile({ apis: { billing: bearer('b-secret'), ...entry } }), env },
    document,
  )
  expect([(await call('users')).error?.code, hosts.users.seen.length]).toEqual([code, code ? 0 : 1])
})

test('a built skill works with its own auth.example.yaml, from the shell', async () => {
  const config = `export default ${JSON.stringify({ name: 'ops', apis, formats: ['anthropic'], client: 'client' })}`
  const cwd = scratch({ 'desk.json': desk(), 'x-cli.config.mjs': config })
  await x(['emit'], { cwd, reject: true })
  const skill = path.join(cwd, 'dist/skills/anthropic/ops')
  const host = await backend()
  const flags = ['--base-url', `billing=${host.url}`, '--auth', path.join(skill, 'auth.example.yaml')]
  const env = { X_CLI_OPS_USERS_TOKEN: 'u-secret', X_CLI_OPS_BILLING_TOKEN: 'b-secret' }
  await execa(
    process.execPath,
    [path.join(skill, 'scripts/api.mjs'), 'call', 'billing.getCustomer', 'id=c1', 'tenantId=t', ...flags],
    { env },
  )
  expect(host.seen[0]).toMatchObject({ url: '/customers/c1?tenantId=t', headers: { authorization: 'Bearer b-secret' } })
  expect(fs.existsSync(path.join(cwd, 'client/billing/index.ts'))).toBe(true)
})

test('two skills on one command line are refused, with the way to join them', async () => {
  const { exitCode, stderr } = await execa(process.execPath, [serveBin, '--skill', 'a', '--skill', 'b'], {
    reject: false,
  })
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('"apis"')])
})

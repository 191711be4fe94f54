// People log in at a real OpenID provider, which rotates refresh tokens and ends a login whose token is used twice.
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { x } from '../support/commands.js'
import { filesIn, scratch } from '../support/files.js'
import { ADA, startGuardedApi } from '../support/openid.js'
import { visit } from '../support/person.js'

async function open(token) {
  const { idp, api, files, expire } = await startGuardedApi(token)
  const cwd = scratch(files)
  await x(['emit', 'openapi.json', '--format', 'mcp', '--out', 'skill'], { cwd, reject: true })
  const env = { X_CLI_HOME: path.join(cwd, 'state') }
  const flags = ['--auth', 'auth.json', '--base-url', api.url]
  const shell = (...words) =>
    execa('node', ['skill/scripts/api.mjs', ...words.toSpliced(1, 0, ...flags)], { cwd, env, reject: false })
  async function logIn(person = (url) => visit(url, ADA), ...words) {
    const running = shell('login', '--no-browser', ...words)
    const [said] = await once(running.stderr, 'data')
    await person(/http:\S+/.exec(String(said))[0])
    return running
  }
  return { idp, api, cwd, env, flags, shell, logIn, expire, me: (...words) => shell('call', 'me', ...words) }
}

test('a login lasts across processes, is private, belongs to one account and backend, and is revoked by logout', async () => {
  const { idp, api, env, shell, logIn, me } = await open()
  expect((await me()).stderr).toMatch(/LOGIN_REQUIRED.*node \S+api\.mjs login --auth \S+auth\.json --base-url http/)
  expect((await logIn()).stdout).toBe('Logged in.')
  expect(JSON.parse((await me()).stdout)).toEqual({ user: 'ada', echo: '[redacted]' })
  expect((await shell('status')).stdout).toContain('Logged in')
  const logins = path.join(env.X_CLI_HOME, 'logins')
  const modes = filesIn(logins).map((file) => fs.statSync(path.join(logins, file)).mode & 0o777)
  if (process.platform !== 'win32') expect(modes).toEqual([0o600])

  const other = await backend()
  expect((await me('--account', 'work')).stderr).toContain('LOGIN_REQUIRED')
  expect((await me('--base-url', other.url)).stderr).toContain('LOGIN_REQUIRED')
  expect([other.seen, api.seen.length]).toEqual([[], 1])

  expect((await shell('logout')).stdout).toContain('revoked')
  expect(await idp.provider.AccessToken.find(api.seen[0].headers.authorization.slice(7))).toBeUndefined()
  expect([(await shell('status')).exitCode, filesIn(logins)]).toEqual([1, []])
})

test('a rotating token survives twenty calls at once, a kill during the refresh, and a provider that is down', async () => {
  const { idp, logIn, me, expire } = await open()
  await logIn()
  await me()
  expire()
  const calls = await Promise.all(Array.from({ length: 20 }, () => me()))
  expect([calls.filter(({ exitCode }) => exitCode !== 0).map(({ stderr }) => stderr), idp.refreshes]).toEqual([[], 1])

  expire()
  const doomed = me()
  // The provider has spent the token by now, and its reply is still to come.
  idp.onRefresh = async () => {
    doomed.kill('SIGKILL')
    await doomed
  }
  expect((await doomed).signal).toBe('SIGKILL')
  expect([(await me()).stderr, idp.refreshes]).toEqual(['', 2])

  expire()
  idp.isDown = true
  expect((await me()).stderr).toMatch(/AUTH_FAILED.*503/)
  idp.isDown = false
  expect((await me()).stderr).toBe('')
}, 180_000)

test('a refresh that is refused, even under status 200, ends the login, and status says so', async () => {
  const { idp, shell, logIn, me, expire } = await open()
  await logIn(undefined, '--device')
  expect((await me()).exitCode).toBe(0)
  expire()
  idp.onRefresh = async (context) => {
    context.body = { error: 'bad_refresh_token' }
  }
  for (const _ of [1, 2]) expect((await me()).stderr).toMatch(/LOGIN_REQUIRED: The login has ended.*bad_refresh_token/)
  expect(idp.refreshes).toBe(1)
  expect(await shell('status')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('has ended') })
})

test('a denial, a wrong state, a timeout and a taken port each say what happened', async () => {
  const { idp, logIn } = await open()
  const deny = (url) => visit(url, ADA, (next) => (/interaction\/[^/]+$/.test(next) ? `${next}/abort` : next))
  const forge = (url) => fetch(`${new URL(url).searchParams.get('redirect_uri')}?code=c&state=other`)
  const taken = await open({ redirect_uri: `${idp.issuer}/callback` })
  const outcomes = [
    await logIn(deny),
    await logIn(forge),
    await logIn(() => {}, '--login-timeout', '1.5'),
    await taken.shell('login'),
  ]
  expect(outcomes.map(({ exitCode, stderr }) => [exitCode, stderr.split('\n').at(-1)])).toEqual(
    [/was denied/, /wrong "state"/, /timed out/, /is taken/].map((words) => [1, expect.stringMatching(words)]),
  )
})

test('over MCP, a client that can open a page logs in during the call, and another is given the command', async () => {
  const { cwd, env, flags } = await open()
  async function callWith(capabilities) {
    const client = new Client({ name: 'test', version: '1' }, { capabilities })
    if (capabilities.elicitation) {
      client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
        void visit(params.url, ADA)
        return { action: 'accept' }
      })
    }
    const args = ['skill/scripts/x-cli-serve.mjs', '--mcp', ...flags]
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }))
    onTestFinished(() => client.close())
    return JSON.parse((await client.callTool({ name: 'me', arguments: {} })).content[0].text)
  }
  expect((await callWith({})).error.code).toBe('LOGIN_REQUIRED')
  expect((await callWith({ elicitation: { url: {} } })).data.user).toBe('ada')
})

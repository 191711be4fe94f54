import { Client as ModernClient } from '@modelcontextprotocol/client'
import { StdioClientTransport as ModernStdio } from '@modelcontextprotocol/client/stdio'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { expect, onTestFinished, test } from 'vitest'
import { guardedSkill } from '../support/login.js'
import { ADA } from '../support/openid.js'
import { visit } from '../support/person.js'

const deny = (url) => visit(url, ADA, (next) => (/interaction\/[^/]+$/.test(next) ? `${next}/abort` : next))

test('a rotating token survives twenty calls at once, a kill during the refresh, and a provider that is down', async () => {
  const { idp, logIn, me, expire } = await guardedSkill()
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
  const { idp, shell, logIn, me, expire } = await guardedSkill()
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
  const { idp, logIn } = await guardedSkill()
  const forge = (url) => fetch(`${new URL(url).searchParams.get('redirect_uri')}?code=c&state=other`)
  const taken = await guardedSkill({ redirect_uri: `${idp.issuer}/callback` })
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
  const { cwd, env, flags } = await guardedSkill()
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

test('under MCP 2026-07-28, a denial that comes before the repeat ends the call, and the next call logs in', async () => {
  const { cwd, env, flags } = await guardedSkill()
  const options = { capabilities: { elicitation: { url: {} } }, versionNegotiation: { mode: { pin: '2026-07-28' } } }
  const client = new ModernClient({ name: 'test', version: '1' }, options)
  const visits = [deny, (url) => visit(url, ADA)]
  client.setRequestHandler('elicitation/create', async ({ params }) => {
    await visits.shift()(params.url)
    return { action: 'accept' }
  })
  const args = ['skill/scripts/x-cli-serve.mjs', '--mcp', ...flags]
  await client.connect(new ModernStdio({ command: process.execPath, args, cwd, env }))
  onTestFinished(() => client.close())
  const callMe = async () => JSON.parse((await client.callTool({ name: 'me', arguments: {} })).content[0].text)
  expect((await callMe()).error.message).toContain('was denied')
  expect((await callMe()).data.user).toBe('ada')
})

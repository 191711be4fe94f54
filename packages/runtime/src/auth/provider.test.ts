import { openTokenStore } from '@x-cli/serve/login/token-store'
import { pause } from '@x-cli/util'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
import { failureOf, openBackend } from '../../../../test/support/open-backend.js'

const OPENID = '/realm/.well-known/openid-configuration'
const OAUTH = '/.well-known/oauth-authorization-server/realm'
const RESOURCE = 'https://api.example.com/'
const TIMEOUT_MS = 543_210
const GRANTED = { json: { access_token: 'granted-token', refresh_token: 'refresh-token' } }
const PENDING = { status: 400, json: { error: 'authorization_pending' } }
const readForm = ({ text }) => Object.fromEntries(new URLSearchParams(text))

/** A provider that gives `replies` at its token endpoint in turn, and a client that logs in there. */
async function start({ at = OPENID, issuer = (url) => `${url}/realm`, device, replies = [], token }) {
  const idp = await backend(({ url, socket }) => {
    const [authorization_endpoint, token_endpoint] = [`${idp.url}/page`, `${idp.url}/token`]
    const endpoints = { authorization_endpoint, token_endpoint, device_authorization_endpoint: `${idp.url}/device` }
    if (url === at) return { json: { issuer: issuer(idp.url), ...endpoints } }
    const code = { device_code: 'd', user_code: 'U', verification_uri: `${idp.url}/enter`, expires_in: 60 }
    if (url === '/device') return { json: { ...code, interval: 0.002, ...device } }
    if (url !== '/token') return { status: 404 }
    const reply = replies.shift() ?? GRANTED
    return reply === 'drop' ? void socket.destroy() : reply
  })
  const api = await backend(() => ({ status: api.refusals-- > 0 ? 401 : 200 }))
  const client = { kind: 'oauth2', grant: 'device_code', client_id: 'my-app', issuer: `${idp.url}/realm`, ...token }
  const auth = JSON.stringify({ token: client })
  const { backend: opened, send } = await openBackend({ baseUrl: api.url, auth, loginTimeoutMs: TIMEOUT_MS })
  const { account } = await opened.authenticator()
  async function logIn() {
    const { url, done } = await account.logIn()
    const { redirect_uri, state } = Object.fromEntries(new URL(url).searchParams)
    if (redirect_uri) await fetch(`${redirect_uri}?code=c&state=${state}`)
    await done
    return url
  }
  return { idp, api, send, logIn, sentTo: (path) => idp.seen.filter(({ url }) => url === path) }
}

test.each(['authorization_code', 'device_code'])('%s and its refresh name one resource and client', async (grant) => {
  const token = { grant, client_secret: 'a_b-c', params: { resource: RESOURCE, prompt: 'login' } }
  const { api, send, logIn, sentTo } = await start({ token })
  await logIn()
  api.refusals = 1
  expect((await send()).status).toBe(200)
  const sent = sentTo('/token').map((request) => [request.headers.authorization, readForm(request)])
  const basic = `Basic ${btoa('my-app:a_b-c')}`
  expect(sent).toEqual([
    [basic, expect.objectContaining({ grant_type: expect.stringContaining(grant), resource: RESOURCE })],
    [basic, { grant_type: 'refresh_token', refresh_token: 'refresh-token', resource: RESOURCE }],
  ])
})

describe('discovery', () => {
  test.each([
    [{ at: OPENID }, 'openid offline_access'],
    [{ issuer: (url) => `${url}/realm/` }, 'openid offline_access'],
    [{ issuer: (url) => `${url}/{tenantid}` }, 'openid offline_access'],
    [{ at: OAUTH }, undefined],
  ])('finds the provider of %o', async (settings, scope) => {
    const { logIn, sentTo } = await start(settings)
    await logIn()
    expect(readForm(sentTo('/device')[0]).scope).toBe(scope)
  })

  test.each([
    [OPENID, () => 'https://other.example.com/realm'],
    [OPENID, (url) => `${url}/other`],
    [OAUTH, (url) => url],
  ])('uses nothing at %s that names another issuer', async (at, issuer) => {
    const { idp, logIn } = await start({ at, issuer })
    expect((await failureOf(logIn())).message).toContain(`for the issuer "${issuer(idp.url)}" and not ${idp.url}/realm`)
    expect(idp.seen.map(({ url }) => url)).toEqual([OPENID, OAUTH])
  })
})

describe('a device login', () => {
  test('goes on after a dropped poll, a 503, a 429 and a wait under status 200', async () => {
    const replies = ['drop', PENDING, { status: 503, body: '<p>Down' }, { status: 429 }, { json: PENDING.json }]
    const { api, send, logIn, sentTo } = await start({ replies })
    await logIn()
    await send()
    expect([sentTo('/token').length, api.seen[0].headers.authorization]).toEqual([6, 'Bearer granted-token'])
  })

  test('takes verification_url, nulls, and a token with no type', async () => {
    const page = {
      verification_uri: undefined,
      verification_url: 'http://127.0.0.1/go',
      verification_uri_complete: null,
    }
    const json = { access_token: 'plain-token', refresh_token: null, expires_in: null, scope: ['a'] }
    const { api, send, logIn } = await start({ device: { ...page, interval: '0.002' }, replies: [{ json }] })
    expect(await logIn()).toBe('http://127.0.0.1/go')
    await send()
    expect(api.seen[0].headers.authorization).toBe('Bearer plain-token')
  })

  test.each([
    ['access_denied', 'was denied'],
    ['expired_token', 'not entered in time'],
    ['invalid_client', 'invalid_client'],
  ])('ends at %s', async (error, words) => {
    const { logIn, sentTo } = await start({ replies: [{ status: 400, json: { error } }] })
    expect([(await failureOf(logIn())).message, sentTo('/token').length]).toEqual([expect.stringContaining(words), 1])
  })

  test("waits as long as Retry-After says, and names the provider's failure when its time is up", async () => {
    const { logIn, sentTo } = await start({ replies: [{ status: 503, headers: { 'retry-after': '60' } }] })
    const timers = vi.spyOn(globalThis, 'setTimeout')
    onTestFinished(() => timers.mockRestore())
    const failure = failureOf(logIn())
    await expect.poll(() => sentTo('/token').length).toBe(1)
    // A client that ignored the header would poll again meanwhile, and be granted its token.
    await pause(30)
    const [expire] = timers.mock.calls.find(([, ms]) => ms === TIMEOUT_MS)
    expire()
    expect((await failure).message).toMatch(/timed out.*answered 503/)
  })
})

test('a login that an earlier release stored is found under the same key', async () => {
  const api = await backend()
  const auth = 'token: { kind: oauth2, token_url: /token, client_id: a, refresh_token: r0 }'
  const headers = { 'content-type': 'application/x-www-form-urlencoded' }
  const body = { grant_type: 'refresh_token', refresh_token: '$refresh_token', client_id: 'a' }
  const request = { url: '/token', isLink: true, method: 'POST', headers, body }
  const slot = { in: 'header', name: 'authorization', prefix: 'Bearer' }
  const paths = { path: 'access_token', expiresInPath: 'expires_in', refreshTokenPath: 'refresh_token', slot }
  const key = JSON.stringify([`${api.url}/`, 'default', request, 'r0', paths, null, []])
  await openTokenStore({}).write(key, JSON.stringify({ version: 1, current: { id: '1', token: 'kept' } }))
  await (await openBackend({ baseUrl: api.url, auth })).send()
  expect(api.seen.map(({ headers }) => headers.authorization)).toEqual(['Bearer kept'])
})

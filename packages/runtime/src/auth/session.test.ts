import { afterEach, expect, test, vi } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
import { failureOf, openBackend } from '../../../../test/support/open-backend.js'

afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllEnvs()
})

const LOGIN = 'token: { kind: login, request: { body: { username: ada, password: pw1 } } }'
const fifty = (call) => Promise.all(Array.from({ length: 50 }, call))
const formOf = ({ text }) => Object.fromEntries(new URLSearchParams(text))

function skip(seconds) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + seconds * 1000 })
}

/** Gives the tokens t1, t2, … at any path but /things, which accepts only the latest, until it is revoked. */
async function issuing(auth, { answer = (token) => ({ json: { access_token: token } }), ...options } = {}) {
  const state = { count: 0, revoked: 0 }
  const api = await backend((request) => {
    if (request.url !== '/things') return answer(`t${++state.count}`, request)
    const isValid = request.headers.authorization === `Bearer t${state.count}` && state.count > state.revoked
    return { status: isValid ? 200 : 401 }
  })
  const revoke = () => Object.assign(state, { revoked: state.count })
  const urls = () => api.seen.map(({ url }) => url)
  return { ...api, state, revoke, urls, ...(await openBackend({ baseUrl: api.url, auth, ...options })) }
}

test("reads the Rust x-cli's login file", async () => {
  const auth = `version: 1
token:
  kind: login
  request:
    url: /session
    method: POST
    headers: {}
    body: { username: ada, password: example }
  response: { token_path: data.access_token, expires_in_path: data.expires_in, refresh_token_path: data.refresh_token }
  refresh: { on_401: true, proactive: false }`
  const { send, seen, urls } = await issuing(auth, {
    answer: (token) => ({ json: { data: { access_token: token, expires_in: 1 } } }),
  })
  await send()
  skip(10)
  expect((await send()).status).toBe(200)
  expect(urls()).toEqual(['/session', '/things', '/things'])
  expect(seen[0]).toMatchObject({
    text: '{"username":"ada","password":"example"}',
    headers: { 'content-type': 'application/json' },
  })
})

test('fifty first calls cause one login, and so do fifty 401s', async () => {
  const { send, state, revoke } = await issuing(LOGIN)
  await fifty(() => send())
  expect(state.count).toBe(1)
  revoke()
  const replies = await fifty(() => send('create', { body: {} }))
  expect([state.count, new Set(replies.map(({ status }) => status))]).toEqual([2, new Set([200])])
})

test('fifty 401s share a login that fails, and the next call tries again', async () => {
  const answer = (token) => (token === 't2' ? { status: 500 } : { json: { access_token: token } })
  const { send, state, revoke } = await issuing(LOGIN, { answer })
  await send()
  revoke()
  const errors = await fifty(() => failureOf(send()))
  expect([state.count, new Set(errors.map(({ code }) => code))]).toEqual([2, new Set(['AUTH_FAILED'])])
  expect((await send()).status).toBe(200)
})

test.each([
  [true, ['/login', '/things', '/login', '/things']],
  [false, ['/login', '/things']],
])('with on_401 %s, a lasting 401 is the reply', async (flag, expected) => {
  const auth = `token: { kind: login, refresh: { on_401: ${flag} } }`
  const { send, urls } = await issuing(auth, { answer: () => ({ json: { access_token: 'wrong' } }) })
  expect([(await send()).status, urls()]).toEqual([401, expected])
})

test.each([
  [{ status: 401, json: { message: 'pw1 is wrong' } }, /\/login answered 401\. It said: "\[redacted\] is wrong"/],
  [{ json: { code: 500, msg: '密码错误' } }, /no token at "access_token"\. It said: "密码错误"\. Fields: code, msg\./],
  [{ body: 'the-token-itself' }, /no token at "access_token"\.$/],
])('explains a failed login without its secrets', async (reply, message) => {
  const { send, urls } = await issuing(LOGIN, { answer: () => reply })
  expect(await failureOf(send())).toMatchObject({ code: 'AUTH_FAILED', message: expect.stringMatching(message) })
  expect(urls()).toEqual(['/login'])
})

test('a cancelled caller does not cancel the login that another waits for', async () => {
  const controller = new AbortController()
  const answer = (token) => {
    controller.abort()
    return { json: { access_token: token } }
  }
  const { send } = await issuing(LOGIN, { answer })
  const [error, reply] = await Promise.all([failureOf(send('list', {}, { signal: controller.signal })), send()])
  expect([error.code, reply.status]).toEqual(['CANCELLED', 200])
})

const jwt = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.c2ln`

test.each([
  ['seconds', () => ({ expires_in: '600' })],
  ['a date', () => ({ expires_in: new Date(Date.now() + 600_000).toISOString() })],
  ['a Unix time', () => ({ expires_in: Date.now() / 1000 + 600 })],
  ["a JWT's claims", () => ({ access_token: jwt({ iat: 1000, exp: 1600 }) })],
])('renews ahead of an expiry given as %s', async (_name, fields) => {
  const api = await backend(() => ({ json: { access_token: 't', ...fields() } }))
  const { send } = await openBackend({ baseUrl: api.url, auth: LOGIN })
  for (const seconds of [0, 400, 160]) {
    skip(seconds)
    await send()
  }
  expect(api.seen.map(({ url }) => url)).toEqual(['/login', '/things', '/things', '/login', '/things'])
})

test('refreshes with the refresh token, and logs in when that is refused', async () => {
  const auth =
    'token: { kind: login, refresh: { request: { url: /refresh, headers: { Authorization: Bearer $refresh_token } } } }'
  const answer = (token) =>
    token === 't3' ? { status: 401 } : { json: { access_token: token, refresh_token: `r-${token}` } }
  const { send, seen, revoke } = await issuing(auth, { answer })
  for (let call = 0; call < 3; call++) {
    expect((await send()).status).toBe(200)
    revoke()
  }
  expect(seen.filter(({ url }) => url !== '/things').map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ['/login', undefined],
    ['/refresh', 'Bearer r-t1'],
    ['/refresh', 'Bearer r-t2'],
    ['/login', undefined],
  ])
})

test("OAuth client credentials go to the provider, and the backend's other credentials do not", async () => {
  const provider = await backend(() => ({ json: { access_token: 'granted' } }))
  const api = await backend()
  const auth = `headers: { X-Key: k }
token: { kind: oauth2, token_url: '${provider.url}/token', client_id: app, client_secret: 's:1', scopes: [a, b], params: { audience: x } }`
  await (await openBackend({ baseUrl: api.url, auth })).send()
  expect(formOf(provider.seen[0])).toEqual({ grant_type: 'client_credentials', scope: 'a b', audience: 'x' })
  expect(provider.seen[0].headers.authorization).toBe(`Basic ${btoa('app:s%3A1')}`)
  expect(provider.seen[0].headers['x-key']).toBeUndefined()
  expect(api.seen[0].headers).toMatchObject({ authorization: 'Bearer granted', 'x-key': 'k' })
})

test('an OAuth refresh token is replaced by its successor', async () => {
  const auth = 'token: { kind: oauth2, token_url: /token, client_id: app, refresh_token: r0 }'
  const answer = (token) => ({ json: { access_token: token, refresh_token: `r-${token}` } })
  const { send, seen, revoke } = await issuing(auth, { answer })
  await send()
  revoke()
  expect((await send()).status).toBe(200)
  expect(seen.filter(({ url }) => url === '/token').map(formOf)).toEqual(
    ['r0', 'r-t1'].map((refresh_token) => ({ grant_type: 'refresh_token', refresh_token, client_id: 'app' })),
  )
})

test("a client in the environment uses the document's token URL, and outlives a rebuild", async () => {
  vi.stubEnv('X_CLI_TEST_API_OAUTH_CLIENT_ID', 'app')
  vi.stubEnv('X_CLI_TEST_API_OAUTH_CLIENT_SECRET', 'secret')
  const oauth = { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token', scopes: {} } } }
  const document = { components: { securitySchemes: { oauth } }, security: [{ oauth: [] }] }
  const { send, urls, backend: opened, ir } = await issuing(undefined, { document })
  await send()
  opened.update(structuredClone(ir))
  expect([(await send()).status, urls()]).toEqual([200, ['/token', '/things', '/things']])
})

test('fetches a CSRF token after the login, keeps its cookie, and renews both when it is refused', async () => {
  let issued = 0
  const api = await backend(({ url, headers }) => {
    if (url === '/login') return { json: { access_token: 't' } }
    if (url === '/csrf')
      return { json: { result: `c${++issued}` }, headers: { 'set-cookie': `session=s${issued}; HttpOnly` } }
    return headers['x-csrftoken'] === 'c2' ? {} : { status: 400, json: { message: 'The CSRF token has expired.' } }
  })
  const auth = `${LOGIN}\ncsrf: { request: { url: /csrf }, token_path: result, header: X-CSRFToken }`
  expect((await (await openBackend({ baseUrl: api.url, auth })).send('create', { body: {} })).status).toBe(200)
  expect(api.seen[1].headers.authorization).toBe('Bearer t')
  expect(api.seen.at(-1).headers).toMatchObject({ cookie: 'session=s2', authorization: 'Bearer t' })
})

test('logs in by a form that needs a CSRF cookie and redirects, and hides the session cookie', async () => {
  const sid = '0123456789abcdef0123'
  const api = await backend(({ url, headers }) => {
    if (url === '/csrf' && !headers.cookie) return { headers: { 'set-cookie': 'XSRF=a%3D' } }
    if (url === '/login') return { status: 302, headers: { location: '/home', 'set-cookie': [`sid=${sid}`, 'XSRF=b'] } }
    return { json: { cookie: headers.cookie } }
  })
  const auth = `token:
  kind: session
  request: { headers: { Content-Type: application/x-www-form-urlencoded }, body: { user: ada, password: a&b } }
csrf: { request: { url: /csrf }, cookie: XSRF, header: X-XSRF, before_login: true }`
  const { body } = await (await openBackend({ baseUrl: api.url, auth })).send()
  expect(api.seen[1]).toMatchObject({
    text: 'user=ada&password=a%26b',
    headers: { 'x-xsrf': 'a=', cookie: 'XSRF=a%3D' },
  })
  expect(api.seen.at(-1).headers).toMatchObject({ 'x-xsrf': 'b', cookie: expect.stringContaining(`sid=${sid}`) })
  expect(body.cookie).toContain('sid=[redacted]')
})

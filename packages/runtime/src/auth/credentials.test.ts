import { afterEach, expect, test, vi } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
import { scratch } from '../../../../test/support/files.js'
import { failureOf, openBackend } from '../../../../test/support/open-backend.js'

afterEach(() => vi.unstubAllEnvs())

const SECRET = 'sk+live/0123456789'
const basic = (text) => `Basic ${Buffer.from(text).toString('base64')}`
const securedBy = (securitySchemes) => ({
  components: { securitySchemes },
  security: Object.keys(securitySchemes).map((name) => ({ [name]: [] })),
})
const key = (location, name) => ({ type: 'apiKey', in: location, name })
const BASIC = { type: 'http', scheme: 'basic' }

async function requestWith(options, parts, context) {
  const api = await backend()
  await (await openBackend({ baseUrl: api.url, ...options })).send('list', parts, context)
  return { ...api.seen[0].headers, url: api.seen[0].url }
}

test.each([
  ['{ kind: bearer, bearer: t }', { authorization: 'Bearer t' }],
  ['{ kind: bearer, bearer: Bearer t }', { authorization: 'Bearer t' }],
  ['{ kind: basic, username: 阿达, password: 007 }', { authorization: basic('阿达:007') }],
  ["{ kind: basic, username: key, password: '' }", { authorization: basic('key:') }],
  ['{ kind: api_key, name: Authorization, prefix: token, value: t }', { authorization: 'token t' }],
  ['{ kind: api_key, name: X-Key, prefix: key=, value: t }', { 'x-key': 'key=t' }],
  ['{ kind: api_key, in: query, name: key, value: a&b }', { url: '/things?key=a%26b' }],
  ['{ kind: api_key, in: cookie, name: sid, value: t }', { cookie: 'sid=t' }],
])('sends the token %s', async (token, sent) => {
  expect(await requestWith({ auth: `version: 1\ntoken: ${token}` })).toMatchObject(sent)
})

test('the file wins over the flags, and they over the environment', async () => {
  vi.stubEnv('X_CLI_TEST_API_TOKEN', 'env\n')
  const flags = { authBearer: ['first', 'flag'], authHeaders: ['X-Team=a=b'] }
  const skillDir = scratch({ 'auth.yaml': 'token: { kind: bearer, bearer: skill }' })
  const auth = 'token: { kind: bearer, bearer: given }'
  const sources = [{}, flags, { ...flags, skillDir }, { ...flags, skillDir, auth }]
  const sent = await Promise.all(sources.map((options) => requestWith(options)))
  expect(sent.map(({ authorization }) => authorization)).toEqual(
    ['env', 'flag', 'skill', 'given'].map((name) => `Bearer ${name}`),
  )
  expect(sent[3]['x-team']).toBe('a=b')
})

test("takes variables named after the document's schemes, for the operations that name them", async () => {
  vi.stubEnv('X_CLI_TEST_API_API_KEY', 'k')
  vi.stubEnv('X_CLI_TEST_API_BASIC_AUTH_USERNAME', 'ada')
  vi.stubEnv('X_CLI_TEST_API_BASIC_AUTH_PASSWORD', 'pw')
  const document = securedBy({ apiKey: key('query', 'key'), 'basic-auth': BASIC })
  const api = await backend()
  const { backend: opened, endpoint } = await openBackend({ baseUrl: api.url, document })
  for (const security of [[{ apiKey: [] }], [{ 'basic-auth': [] }], []])
    await opened.send({ ...endpoint('list'), security }, {})
  expect(api.seen.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ['/things?key=k', undefined],
    ['/things', basic('ada:pw')],
    ['/things', undefined],
  ])
  expect((await opened.authenticator()).envNames()).toContain('X_CLI_TEST_API_BASIC_AUTH_PASSWORD')
})

test('arguments cannot override a credential', async () => {
  const auth = 'headers: { X-Key: k }\nquery: { api_key: k }\ncookies: { sid: k }'
  const sent = await requestWith(
    { auth, authBearer: ['t'] },
    {
      headers: { AUTHORIZATION: 'evil', 'x-key': 'evil', X_Key: 'evil', Cookie: 'sid=evil; a=1' },
      query: { api_key: 'evil', API_KEY: 'evil', 'api_key[]': 'evil', q: 1 },
      cookies: { sid: 'evil' },
    },
  )
  expect(sent).toMatchObject({
    authorization: 'Bearer t',
    'x-key': 'k',
    cookie: 'a=1; sid=k',
    url: '/things?q=1&api_key=k',
  })
  expect(JSON.stringify(sent)).not.toContain('evil')
})

test('no credential and no body follows a redirect to another origin', async () => {
  const other = await backend()
  const api = await backend(({ url }) => ({ status: 307, headers: { location: `${other.url}${url}&sig=1` } }))
  const auth = 'headers: { X-Key: hidden }\nquery: { key: hidden }\ncookies: { sid: hidden }'
  const { send } = await openBackend({
    baseUrl: api.url,
    auth,
    authBearer: ['hidden'],
    extraHeaders: { via: 'hidden' },
  })
  expect((await send('list', { headers: { 'X-Own': 'hidden' } })).status).toBe(200)
  expect((await send('create', { body: 'hidden' })).status).toBe(307)
  expect(other.seen.map(({ url }) => url)).toEqual(['/things?sig=1'])
  expect(JSON.stringify(other.seen)).not.toContain('hidden')
})

test.each(['application/json', 'text/plain', 'application/jsonl'])('redacts what %s echoes', async (type) => {
  const api = await backend(({ url, headers }) => ({
    headers: { 'content-type': type, link: `<${url}>; rel="next"` },
    json: { url, headers, [SECRET]: [`bad key ${SECRET}.`] },
  }))
  const auth = `token: { kind: basic, username: ada, password: ${SECRET} }\nquery: { key: ${SECRET} }`
  const reply = JSON.stringify(await (await openBackend({ baseUrl: api.url, auth })).send())
  expect(reply).toContain('bad key [redacted].')
  expect(reply).not.toContain('0123456789')
  expect(reply).not.toContain(basic(`ada:${SECRET}`).slice(6))
})

test('a password that is a common word, or a setting, spoils no data', async () => {
  const json = {
    type: 'application/json',
    user: 'admin',
    note: 'ask the admin',
    tenant: 'acme-corp-2000',
    password: 'admin',
  }
  const api = await backend(() => ({ json }))
  const auth = 'token: { kind: basic, username: admin, password: admin }'
  const { send } = await openBackend({
    baseUrl: api.url,
    auth,
    authHeaders: ['X-Tenant=acme-corp-2000'],
    extraHeaders: { Accept: 'application/json' },
  })
  expect((await send()).body).toEqual({ ...json, password: '[redacted]' })
})

test.each([
  [{}, 'ada', { authorization: 'Bearer ada' }],
  [{ a: key('query', 'key'), b: key('header', 'X-Key') }, 'ada', { 'x-key': 'ada', url: '/things' }],
  [{ a: key('query', 'key') }, 'Bearer ada', { url: '/things?key=ada' }],
  [{ a: key('cookie', 'sid') }, 'ada', { cookie: 'sid=ada' }],
  [{ a: BASIC, b: key('header', 'Authorization') }, 'token ada', { authorization: 'token ada' }],
  [{ a: key('header', 'X-Key'), b: BASIC }, 'ada:pw', { authorization: basic('ada:pw') }],
])("under %j, places a caller's own %j", async (schemes, credential, placed) => {
  const options = {
    document: securedBy(schemes),
    authBearer: ['shared'],
    authHeaders: ['X-Key=shared'],
    extraHeaders: { via: 'x' },
  }
  const sent = await requestWith(options, {}, { credential })
  expect(sent).toMatchObject({ ...placed, via: 'x' })
  expect(JSON.stringify(sent)).not.toContain('shared')
})

test('callers share no cookies or tokens, and do not see their own echoed', async () => {
  const api = await backend(({ url, headers }) => ({
    headers: { 'set-cookie': `sid=${headers.authorization?.at(-1) ?? 'own'}` },
    json: url === '/login' ? { access_token: 'own' } : { seen: headers.authorization },
  }))
  const { send } = await openBackend({ baseUrl: api.url, auth: 'token: { kind: login }' })
  await send('list', {}, { credential: 'credential-of-a' })
  await send()
  expect((await send('list', {}, { credential: 'credential-of-b' })).body).toEqual({ seen: '[redacted]' })
  expect(api.seen.map(({ headers }) => [headers.authorization, headers.cookie])).toEqual([
    ['Bearer credential-of-a', undefined],
    [undefined, undefined],
    ['Bearer own', 'sid=own'],
    ['Bearer credential-of-b', undefined],
  ])
})

test.each([{ authBearer: [`${SECRET}\nx`] }, { authHeaders: [SECRET] }])(
  'refuses a bad flag without quoting it',
  async (flags) => {
    const { message } = await failureOf(openBackend(flags))
    expect(message).toMatch(/^--auth-/)
    expect(message).not.toContain(SECRET)
  },
)

test("a login's settings are not taken out of replies", async () => {
  const api = await backend(() => ({ json: { access_token: 'own', mail: 'ada@corp.example', note: SECRET } }))
  const auth = `token: { kind: login, request: { body: { domain: corp.example, senha: ${SECRET} } } }`
  const { send } = await openBackend({ baseUrl: api.url, auth })
  expect((await send()).body).toMatchObject({ mail: 'ada@corp.example', note: '[redacted]' })
})

import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
import { serveCatalogue } from '../../../../test/support/catalogue.js'
import { irOf } from '../../../../test/support/compile.js'
import { scratch } from '../../../../test/support/files.js'
import { failureOf, openBackend } from '../../../../test/support/open-backend.js'

const password = (text) => JSON.stringify({ token: { kind: 'login', request: { body: { password: text } } } })
const logins = ({ seen }) => seen.filter(({ url }) => url === '/login' || url === '/token')
const form = ({ text }) => Object.fromEntries(new URLSearchParams(text))

function pass(ms) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms })
  onTestFinished(() => vi.useRealTimers())
}

describe('each call in a process of its own', () => {
  const call = async (api, auth, name) => (await openBackend({ baseUrl: api.url, auth, retries: 0 })).send(name)

  test('shares one password login, cookies included', async () => {
    const login = { json: { access_token: 'token-number-1' }, headers: { 'set-cookie': 'sid=a-long-session-cookie' } }
    const api = await backend(({ url }) => (url === '/login' ? login : { json: { echo: 'a-long-session-cookie' } }))
    await call(api, password('right'))
    expect((await call(api, password('right'))).body).toEqual({ echo: '[redacted]' })
    expect(logins(api)).toHaveLength(1)
    expect(api.seen.at(-1).headers).toMatchObject({
      authorization: 'Bearer token-number-1',
      cookie: 'sid=a-long-session-cookie',
    })
  })

  test('tries a wrong password once, waits longer each time, and takes a corrected one at once', async () => {
    const api = await backend(({ url, text }) =>
      url === '/login' && !text.includes('right')
        ? { status: 401, json: { message: 'Bad password' } }
        : { json: { access_token: 't' } },
    )
    await failureOf(call(api, password('wrong')))
    expect((await failureOf(call(api, password('wrong')))).message).toMatch(
      /Bad password.*not tried again for (29|30) s/,
    )
    expect(logins(api)).toHaveLength(1)
    pass(31_000)
    await failureOf(call(api, password('wrong')))
    expect((await failureOf(call(api, password('wrong')))).message).toContain('for 60 s')
    expect((await call(api, password('right'))).status).toBe(200)
    expect(logins(api)).toHaveLength(3)
  })

  test("honours a login's Retry-After", async () => {
    const api = await backend(() => ({ status: 429, headers: { 'retry-after': '600' } }))
    await failureOf(call(api, password('right')))
    pass(590_000)
    await failureOf(call(api, password('right')))
    expect(logins(api)).toHaveLength(1)
  })

  test('logs in once more for an operation that always answers 401, and then no more', async () => {
    const api = await backend(({ url }) => (url === '/login' ? { json: { access_token: 't' } } : { status: 401 }))
    for (const _ of Array(5)) expect((await call(api, password('right'))).status).toBe(401)
    expect(logins(api)).toHaveLength(2)
  })

  test("uses the successor of the file's refresh token, and the old access token while a refresh fails", async () => {
    let count = 0
    const api = await backend((request) => {
      if (request.url !== '/token') return {}
      if (count === 2 || form(request).refresh_token !== `refresh-${count}`) return { status: 400 }
      return { json: { access_token: `access-${++count}`, refresh_token: `refresh-${count}`, expires_in: 3600 } }
    })
    const auth = 'token: { kind: oauth2, token_url: /token, client_id: a, refresh_token: refresh-0 }'
    for (const _ of Array(3)) {
      await call(api, auth)
      pass(3550_000)
    }
    const sent = api.seen.flatMap(({ headers }) => headers.authorization ?? [])
    expect(sent).toEqual(['Bearer access-1', 'Bearer access-2', 'Bearer access-2'])
  })
})

test("a caller's token is exchanged for one of its own, and never passed on", async () => {
  const api = await backend((request) => ({
    json: { access_token: `for-${form(request).subject_token?.slice(0, 2)}` },
  }))
  const auth =
    'token: { kind: oauth2, grant: token_exchange, token_url: /token, client_id: a, params: { audience: shop } }'
  const { send } = await openBackend({ baseUrl: api.url, auth })
  for (const subjectToken of ['ada-jwt', 'bo-jwt', 'ada-jwt']) await send('list', {}, { subjectToken })
  expect(api.seen.flatMap(({ headers }) => headers.authorization ?? [])).toEqual(
    ['ad', 'bo', 'ad'].map((who) => `Bearer for-${who}`),
  )
  expect(logins(api).map(form)[0]).toMatchObject({
    grant_type: 'urn:ietf:params:oauth:grant-type:token-exchange',
    audience: 'shop',
  })
  expect((await failureOf(send())).message).toContain("needs the caller's own token")
  expect(logins(api)).toHaveLength(2)
})

describe('credentials from the environment', () => {
  const key = (name) => ({ type: 'apiKey', in: 'header', name })

  test('go as one alternative, and only where they are asked for', async () => {
    const api = await backend(() => ({ json: { access_token: 'granted' } }))
    const oauth = { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token', scopes: {} } } }
    const document = { components: { securitySchemes: { oauth, a: key('a'), b: key('b'), unset: key('c') } } }
    const names = ['OAUTH_CLIENT_ID', 'OAUTH_CLIENT_SECRET', 'A', 'B']
    const env = Object.fromEntries(names.map((name) => [`X_CLI_TEST_API_${name}`, 'set']))
    const { backend: opened, endpoint } = await openBackend({ baseUrl: api.url, document, env })
    async function sentFor(...alternatives) {
      const security = alternatives.map((all) => Object.fromEntries(all.map((name) => [name, []])))
      await opened.send({ ...endpoint('list'), security }, {})
      return ['authorization', 'a', 'b'].filter((name) => api.seen.at(-1).headers[name])
    }
    expect([await sentFor(), await sentFor(['b'], ['oauth']), logins(api)]).toEqual([[], ['b'], []])
    expect(await sentFor(['unset', 'a'], ['oauth', 'b'], ['a'])).toEqual(['authorization', 'b'])
    expect(await sentFor([], ['unset', 'a'])).toEqual(['a'])
  })

  test("of a service that a document pulls in go to that service's host alone", async () => {
    const [main, second] = [await backend(), await backend()]
    const documentOf = (title, paths, servers) => ({
      openapi: '3.1.0',
      info: { title, version: '1' },
      servers,
      security: [{ [title]: [] }],
      components: { securitySchemes: { [title]: key(title) } },
      paths,
    })
    const root = scratch({
      'shop.json': documentOf('shop', { '/a': { get: {} }, '/b': { $ref: 'bank.json#/paths/~1b' } }, [
        { url: main.url },
      ]),
      'bank.json': documentOf('bank', { '/b': { servers: [{ url: second.url }], get: {} } }),
    })
    const env = { X_CLI_SHOP_SHOP: 'shop-secret', X_CLI_SHOP_BANK: 'bank-secret' }
    const catalogue = await serveCatalogue(await irOf(`${root}/shop.json`), { env })
    for (const name of ['GET /a', 'GET /b']) await catalogue.call(name, {})
    expect([main, second].map(({ seen: [{ headers }] }) => [headers.shop, headers.bank])).toEqual([
      ['shop-secret', undefined],
      [undefined, 'bank-secret'],
    ])
  })
})

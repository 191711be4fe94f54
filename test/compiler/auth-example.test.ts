import { authExample } from '@x-cli/compiler/emit/auth-example'
import { authVariables } from '@x-cli/ir'
import { afterEach, expect, test, vi } from 'vitest'
import { backend } from '../support/backend.js'
import { documentWith, irOf } from '../support/compile.js'
import { openBackend } from '../support/open-backend.js'

afterEach(() => vi.unstubAllEnvs())

const withSchemes = (securitySchemes) => ({ components: { securitySchemes } })
const flows = { clientCredentials: { tokenUrl: '/token', scopes: { read: '' } } }

test.each([
  [undefined, { authorization: 'Bearer v' }],
  [{ type: 'http', scheme: 'basic' }, { authorization: `Basic ${btoa('v:v')}` }],
  [{ type: 'apiKey', in: 'header', name: 'X-Key', description: 'a\ntoken: {}\u2028b' }, { 'x-key': 'v' }],
  [{ type: 'apiKey', in: 'query', name: `\${HOME}"` }, { url: '/things?%24%7BHOME%7D%22=v' }],
  [{ type: 'oauth2', flows }, { authorization: 'Bearer granted' }],
])('the example for %j works as it stands', async (scheme, sent) => {
  const document = withSchemes(scheme ? { main: scheme } : {})
  const ir = await irOf(documentWith({ '/a': { get: {} } }, document))
  for (const { name } of authVariables(ir)) vi.stubEnv(name, 'v')
  const api = await backend(() => ({ json: { access_token: 'granted' } }))
  await (await openBackend({ baseUrl: api.url, document, auth: authExample(ir) })).send()
  expect({ ...api.seen.at(-1).headers, url: api.seen.at(-1).url }).toMatchObject(sent)
})

test('schemes whose names fold together, or are not ASCII, get variables of their own', () => {
  const bearer = { type: 'http', scheme: 'bearer' }
  const security_schemes = { apiKey: bearer, 'api-key': bearer, 令牌: bearer, 密钥: bearer }
  expect(authVariables({ name: 'pet-store', security_schemes }).map(({ name }) => name)).toEqual(
    ['API_KEY', 'API_KEY_2', 'AUTH', 'AUTH_4'].map((end) => `X_CLI_PET_STORE_${end}`),
  )
})

// A real OpenID provider that rotates refresh tokens, and an API that takes its access tokens.
import { once } from 'node:events'
import http from 'node:http'
import Provider from 'oidc-provider'
import { onTestFinished, vi } from 'vitest'
import { backend } from './backend.js'
import { documentWith } from './compile.js'

// The provider warns of each setting that is fit only for development.
for (const level of ['warn', 'info', 'error']) vi.spyOn(console, level).mockImplementation(() => {})

export const ADA = { login: 'ada', password: 'any' }

async function startProvider() {
  const server = http.createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const issuer = `http://127.0.0.1:${server.address().port}`
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'agent',
        application_type: 'native',
        token_endpoint_auth_method: 'none',
        redirect_uris: ['http://127.0.0.1/callback'],
        grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'],
      },
    ],
    features: { deviceFlow: { enabled: true }, revocation: { enabled: true } },
    rotateRefreshToken: true,
  })
  const idp = { issuer, provider, refreshes: 0, onRefresh: async (_context) => {} }
  provider.use(async (context, next) => {
    if (idp.isDown) return context.throw(503)
    await next()
    if (context.body?.device_code) context.body.interval = 0.1
    if (context.oidc?.params?.grant_type !== 'refresh_token') return
    idp.refreshes++
    await idp.onRefresh(context)
  })
  server.on('request', provider.callback())
  return idp
}

/** `files` are its document, with the operation `me`, and an auth file. `expire` ends the access tokens seen so far. */
export async function startGuardedApi(token = {}) {
  const idp = await startProvider()
  const expired = new Set()
  const api = await backend(async ({ headers }) => {
    const bearer = headers.authorization?.slice('Bearer '.length) ?? ''
    const found = !expired.has(bearer) && (await idp.provider.AccessToken.find(bearer))
    return found ? { json: { user: found.accountId, echo: bearer } } : { status: 401 }
  })
  const sso = { type: 'openIdConnect', openIdConnectUrl: `${idp.issuer}/.well-known/openid-configuration` }
  const files = {
    'openapi.json': documentWith(
      { '/me': { get: { operationId: 'me' } } },
      { security: [{ sso: [] }], components: { securitySchemes: { sso } } },
    ),
    'auth.json': { token: { kind: 'oauth2', grant: 'authorization_code', client_id: 'agent', ...token } },
  }
  const expire = () => {
    for (const { headers } of api.seen) expired.add(headers.authorization.slice('Bearer '.length))
  }
  return { idp, api, files, expire }
}

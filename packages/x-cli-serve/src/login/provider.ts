// An OAuth provider, in the terms of oauth4webapi.
import { CallError } from '@x-cli/ir'
import type { UserClient, UserTokens } from '@x-cli/runtime'
import { isRecord, messageOf } from '@x-cli/util'
import * as oauth from 'oauth4webapi'

type Fetcher = (request: Request) => Promise<Response>

export interface Provider {
  server: oauth.AuthorizationServer
  client: oauth.Client
  clientAuth: oauth.ClientAuth
  options: oauth.HttpRequestOptions<'GET' | 'POST', URLSearchParams | undefined>
  /** What every first request of a login asks for. */
  parameters: Record<string, string>
  tokensOf(response: oauth.TokenEndpointResponse): UserTokens
}

export const loginFailure = (message: string): CallError => new CallError('AUTH_FAILED', message)

export async function providerOf(user: UserClient, fetcher: Fetcher): Promise<Provider> {
  const { urls, clientSecret, inBody, scopes = [] } = user
  const found = urls.discovery ? await discover(urls.discovery, fetcher) : undefined
  const token = urls.token ?? found?.token_endpoint
  if (!token) throw loginFailure('The provider names no token endpoint. Give "token_url" in the auth file.')
  const server = {
    ...found,
    issuer: found?.issuer ?? new URL(token).origin,
    token_endpoint: token,
    authorization_endpoint: urls.authorization ?? found?.authorization_endpoint,
    device_authorization_endpoint: urls.device ?? found?.device_authorization_endpoint,
  }
  // Providers refuse a scope that they do not know, and not all know this one.
  const asked = scopes.filter(
    (scope) => scope !== 'offline_access' || (found?.scopes_supported?.includes(scope) ?? true),
  )
  const withSecret = inBody ? oauth.ClientSecretPost : oauth.ClientSecretBasic
  return {
    server,
    client: { client_id: user.clientId },
    clientAuth: clientSecret === undefined ? oauth.None() : withSecret(clientSecret),
    options: {
      [oauth.allowInsecureRequests]: true,
      [oauth.customFetch]: async (url, init) => conforming(await fetcher(new Request(url, init))),
    },
    parameters: { ...(asked.length > 0 && { scope: asked.join(' ') }), ...user.params },
    tokensOf: ({ access_token, refresh_token, expires_in }) => ({
      accessToken: access_token,
      refreshToken: refresh_token,
      expiresIn: expires_in,
      refreshUrl: urls.refresh ?? token,
      revocationUrl: urls.revocation ?? found?.revocation_endpoint,
    }),
  }
}

async function discover(url: string, fetcher: Fetcher): Promise<oauth.AuthorizationServer> {
  const response = await fetcher(new Request(url, { headers: { accept: 'application/json' } }))
  const found: unknown = await response.json().catch(() => undefined)
  if (response.ok && isRecord(found) && typeof found.issuer === 'string') return found as oauth.AuthorizationServer
  throw loginFailure(`${url} answered ${response.status}, with no OpenID configuration.`)
}

/** Some providers refuse under status 200. An ID token is dropped, since nothing here reads who the user is. */
async function conforming(response: Response): Promise<Response> {
  const body: unknown = await response
    .clone()
    .json()
    .catch(() => undefined)
  if (!isRecord(body)) return response
  const { id_token: _, ...rest } = body
  return Response.json(rest, { status: response.ok && typeof body.error === 'string' ? 400 : response.status })
}

const REASONS: Record<string, string> = {
  access_denied: 'The login was denied',
  expired_token: 'The login timed out, since the code was not entered in time',
}

/** Whatever went wrong in a login, in words for the user. */
export function explained(error: unknown): CallError {
  if (error instanceof CallError) return error
  if (!(error instanceof oauth.ResponseBodyError || error instanceof oauth.AuthorizationResponseError)) {
    return loginFailure(`The login failed: ${messageOf(error)}.`)
  }
  const said = [error.error, error.error_description].filter(Boolean).join(': ').slice(0, 300)
  return loginFailure(`${REASONS[error.error] ?? 'The provider refused the login'} (${JSON.stringify(said)}).`)
}

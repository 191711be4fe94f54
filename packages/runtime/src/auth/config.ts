import { FORM_TYPE } from '@x-cli/wire'
import type { UserClient } from '../core/login.js'
import { BASIC, BEARER, basicCredential, type CredentialLocation, type Placement, place } from '../net/placement.js'

/** Stands for the current refresh token in a refresh request. */
export const REFRESH_TOKEN = '$refresh_token'

/** A request that the runtime makes on its own account. */
export interface AuthRequest {
  /** A relative one is appended to the base URL. */
  url: string
  /** Resolve a relative `url` as a link instead, which is how OpenAPI reads a token URL. */
  isLink?: boolean
  method: string
  /** By lower-case name. */
  headers: Record<string, string>
  body?: unknown
}

/** A request to an OAuth provider's token endpoint. A relative `url` is a link from the base URL. */
export interface TokenRequest {
  client: OAuthClient
  url: string
  /** `grant_type`, and the other fields but the client's own. */
  form: Record<string, string>
}

export type SessionRequest = AuthRequest | TokenRequest

export interface CsrfConfig {
  /** Absent where the login itself sets the cookie. */
  request?: AuthRequest
  from: { in: 'body' | 'header' | 'cookie'; name: string }
  header: string
  beforeLogin: boolean
}

/** Credentials that are fetched, and expire. */
export interface SessionConfig {
  login?: SessionRequest
  refresh?: SessionRequest
  refreshToken?: string
  /** Absent where cookies alone carry the session. */
  token?: { path: string; expiresInPath: string; refreshTokenPath: string; slot: CredentialLocation }
  csrf?: CsrfConfig
  /** Set where only a person can log in. */
  user?: UserClient
  /** Set where each caller's own token is exchanged for one: the login for that token. */
  loginAs?: (subjectToken: string) => TokenRequest
  /** The other credentials, which the login carries too and so may depend on. */
  beside?: Placement[]
  on401: boolean
  proactive: boolean
}

/** What one source (the file, the flags or the environment) says. */
export interface AuthConfig {
  placements: Placement[]
  session?: SessionConfig
  secrets: string[]
  /** Whether it says who the caller is, and not only which headers to add. */
  identifies: boolean
}

export type OAuthClient = Pick<UserClient, 'clientId' | 'clientSecret' | 'inBody' | 'scopes' | 'params'>

export const DEFAULT_TOKEN = {
  path: 'access_token',
  expiresInPath: 'expires_in',
  refreshTokenPath: 'refresh_token',
  slot: BEARER,
}

/** Some APIs take their key as the user name, with an empty password. */
export function basicConfig(username: string, password: string): AuthConfig {
  const basic = basicCredential(username, password)
  return { placements: [place(BASIC, basic)], secrets: [basic, password || username], identifies: true }
}

/**
 * What tells a provider who the client is. RFC 6749 section 2.3.1 has both parts of a Basic header escaped. Gitea does
 * not unescape them, so `-` and `_` are left as they are, which every provider reads alike.
 */
export function identifyClient({ clientId, clientSecret, inBody }: OAuthClient): {
  basic?: string
  fields: Record<string, string>
} {
  if (clientSecret === undefined) return { fields: { client_id: clientId } }
  if (inBody) return { fields: { client_id: clientId, client_secret: clientSecret } }
  return { basic: basicCredential(encodeURIComponent(clientId), encodeURIComponent(clientSecret)), fields: {} }
}

/** A stored login is filed under its request in this form, so any change here would lose it. */
export function toStoreKey(request: SessionRequest | undefined): AuthRequest | undefined {
  if (!request || !('client' in request)) return request
  const { basic, fields } = identifyClient(request.client)
  const headers = { 'content-type': FORM_TYPE, ...(basic && { authorization: `Basic ${basic}` }) }
  return { url: request.url, isLink: true, method: 'POST', headers, body: { ...request.form, ...fields } }
}

function tokenRequest(client: OAuthClient, url: string, grant: Record<string, string>): TokenRequest {
  const { scopes = [], params } = client
  return { client, url, form: { ...grant, ...(scopes.length > 0 && { scope: scopes.join(' ') }), ...params } }
}

/**
 * A person has granted scopes already, perhaps fewer than were asked for, so this names none. It repeats `resource`,
 * which RFC 8707 section 2.2 reads in every grant.
 */
export function userTokenRequest(client: OAuthClient, url: string, grant: Record<string, string>): TokenRequest {
  const resource = client.params?.resource
  return { client, url, form: { ...grant, ...(resource && { resource }) } }
}

const REFRESH_GRANT = { grant_type: 'refresh_token', refresh_token: REFRESH_TOKEN }

function withSession(client: OAuthClient, session: Partial<SessionConfig>, secret?: string): AuthConfig {
  const secrets = [client.clientSecret, identifyClient(client).basic, secret].filter((one) => one !== undefined)
  return {
    placements: [],
    session: { token: DEFAULT_TOKEN, on401: true, proactive: true, ...session },
    secrets,
    identifies: true,
  }
}

/** OAuth 2's client credentials and refresh token grants, as a login and its refresh. */
export function oauthConfig(
  client: OAuthClient,
  { tokenUrl, refreshUrl, refreshToken }: { tokenUrl: string; refreshUrl?: string | null; refreshToken?: string },
): AuthConfig {
  const login = refreshToken ? undefined : tokenRequest(client, tokenUrl, { grant_type: 'client_credentials' })
  const refresh = tokenRequest(client, refreshUrl ?? tokenUrl, REFRESH_GRANT)
  return withSession(client, { login, refresh, refreshToken }, refreshToken)
}

/** The address of its refresh is kept with the tokens. */
export const userConfig = (user: UserClient): AuthConfig =>
  withSession(user, { user, refresh: userTokenRequest(user, '', REFRESH_GRANT) })

/** RFC 8693. Without a token of its own, it takes that of each caller. */
export function exchangeConfig(client: OAuthClient, tokenUrl: string, subjectToken: string | undefined): AuthConfig {
  const loginAs = (subject_token: string): TokenRequest =>
    tokenRequest(client, tokenUrl, {
      grant_type: 'urn:ietf:params:oauth:grant-type:token-exchange',
      subject_token,
      subject_token_type: 'urn:ietf:params:oauth:token-type:access_token',
    })
  return withSession(client, subjectToken ? { login: loginAs(subjectToken) } : { loginAs }, subjectToken)
}

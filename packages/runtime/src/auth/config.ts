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

export interface CsrfConfig {
  /** Absent where the login itself sets the cookie. */
  request?: AuthRequest
  from: { in: 'body' | 'header' | 'cookie'; name: string }
  header: string
  beforeLogin: boolean
}

/** Credentials that are fetched, and expire. */
export interface SessionConfig {
  login?: AuthRequest
  refresh?: AuthRequest
  refreshToken?: string
  /** Absent where cookies alone carry the session. */
  token?: { path: string; expiresInPath: string; refreshTokenPath: string; slot: CredentialLocation }
  csrf?: CsrfConfig
  /** Set where only a person can log in. */
  user?: UserClient
  /** Set where each caller's own token is exchanged for one: the login for that token. */
  loginAs?: (subjectToken: string) => AuthRequest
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

const basicOf = ({ clientId, clientSecret, inBody }: OAuthClient): string | undefined =>
  clientSecret === undefined || inBody
    ? undefined
    : basicCredential(encodeURIComponent(clientId), encodeURIComponent(clientSecret))

/** A form that the client sends to its provider, in its own name. */
export function clientRequest(client: OAuthClient, url: string, form: Record<string, string>): AuthRequest {
  const basic = basicOf(client)
  return {
    url,
    isLink: true,
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded', ...(basic && { authorization: `Basic ${basic}` }) },
    body: { ...form, ...(!basic && { client_id: client.clientId, client_secret: client.clientSecret }) },
  }
}

function tokenRequest(client: OAuthClient, url: string, grant: Record<string, string>): AuthRequest {
  const { scopes = [], params } = client
  return clientRequest(client, url, { ...grant, ...(scopes.length > 0 && { scope: scopes.join(' ') }), ...params })
}

const REFRESH_GRANT = { grant_type: 'refresh_token', refresh_token: REFRESH_TOKEN }

function withSession(client: OAuthClient, session: Partial<SessionConfig>, secret?: string): AuthConfig {
  const secrets = [client.clientSecret, basicOf(client), secret].filter((one) => one !== undefined)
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

/** A refresh names no scopes, since the person may have granted fewer than were asked for. Its address is kept with the tokens. */
export const userConfig = (user: UserClient): AuthConfig =>
  withSession(user, { user, refresh: clientRequest(user, '', REFRESH_GRANT) })

/** RFC 8693. Without a token of its own, it takes that of each caller. */
export function exchangeConfig(client: OAuthClient, tokenUrl: string, subjectToken: string | undefined): AuthConfig {
  const loginAs = (subject_token: string): AuthRequest =>
    tokenRequest(client, tokenUrl, {
      grant_type: 'urn:ietf:params:oauth:grant-type:token-exchange',
      subject_token,
      subject_token_type: 'urn:ietf:params:oauth:token-type:access_token',
    })
  return withSession(client, subjectToken ? { login: loginAs(subjectToken) } : { loginAs }, subjectToken)
}

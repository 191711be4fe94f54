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

interface OAuthClient {
  tokenUrl: string
  clientId: string
  clientSecret?: string
  /** Whether the secret goes in the body, and not in a Basic header. */
  inBody?: boolean
  scopes?: string[]
  params?: Record<string, string>
  refreshToken?: string
}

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

/** OAuth 2's client credentials and refresh token grants, as a login and its refresh. */
export function oauthConfig(client: OAuthClient): AuthConfig {
  const { clientId, clientSecret, refreshToken, scopes = [] } = client
  const usesBasic = clientSecret !== undefined && !client.inBody
  const basic = usesBasic ? basicCredential(encodeURIComponent(clientId), encodeURIComponent(clientSecret)) : undefined
  const request = (grant: Record<string, string>): AuthRequest => ({
    url: client.tokenUrl,
    isLink: true,
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded', ...(basic && { authorization: `Basic ${basic}` }) },
    body: {
      ...grant,
      ...(scopes.length > 0 && { scope: scopes.join(' ') }),
      ...(!usesBasic && { client_id: clientId, client_secret: clientSecret }),
      ...client.params,
    },
  })
  const session = {
    login: refreshToken ? undefined : request({ grant_type: 'client_credentials' }),
    refresh: request({ grant_type: 'refresh_token', refresh_token: REFRESH_TOKEN }),
    refreshToken,
    token: DEFAULT_TOKEN,
    on401: true,
    proactive: true,
  }
  const secrets = [clientSecret, basic, refreshToken].filter((secret) => secret !== undefined)
  return { placements: [], session, secrets, identifies: true }
}

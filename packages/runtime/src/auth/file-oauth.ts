// `kind: oauth2` in an auth file. What it leaves out is taken from the document.
import type { Ir, SecurityScheme } from '@x-cli/ir'
import type { UserClient } from '../core/login.js'
import { type AuthConfig, exchangeConfig, type OAuthClient, oauthConfig, userConfig } from './config.js'
import { renewalOf, urlOf } from './file-session.js'
import { secretsAmong } from './flags.js'
import type { Section } from './section.js'

const GRANTS = ['client_credentials', 'refresh_token', 'authorization_code', 'device_code', 'token_exchange'] as const
const LOOPBACK = /^http:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(\/[^?#]*)?$/

export const OAUTH_KEYS = [
  ...['grant', 'client_id', 'client_secret', 'client_auth', 'scopes', 'params', 'refresh_token', 'subject_token'],
  ...['issuer', 'authorization_url', 'device_url', 'token_url', 'refresh_url', 'revocation_url', 'redirect_uri'],
]

type OAuthScheme = Extract<SecurityScheme, { type: 'oauth2' }>

export function oauthOf(token: Section, ir: Ir): AuthConfig {
  const params = token.texts('params')
  const config = configOf(token, ir, {
    clientId: token.required('client_id'),
    clientSecret: token.text('client_secret'),
    inBody: token.choice('client_auth', ['basic', 'body']) === 'body',
    scopes: token.words('scopes'),
    params: Object.fromEntries(params),
  })
  const secrets = secretsAmong(params.map(([name, value]) => ({ in: 'query', name, value })))
  const session = config.session && { ...config.session, ...renewalOf(token) }
  return { ...config, session, secrets: [...config.secrets, ...secrets] }
}

function configOf(token: Section, ir: Ir, client: OAuthClient): AuthConfig {
  const grant = token.choice('grant', GRANTS)
  const schemes = Object.values(ir.security_schemes).filter((scheme) => scheme.type === 'oauth2')
  if (grant === 'authorization_code' || grant === 'device_code')
    return userConfig(userOf(token, ir, schemes, { ...client, grant }))
  const documented = schemes.find((scheme) => scheme.token_url)
  const tokenUrl = urlOf(token, 'token_url', documented?.token_url ?? undefined)
  if (grant === 'token_exchange') return exchangeConfig(client, tokenUrl, token.text('subject_token'))
  const refreshToken = grant === 'refresh_token' ? token.required('refresh_token') : token.text('refresh_token')
  if (!refreshToken) token.required('client_secret')
  const refreshUrl = urlOf(token, 'refresh_url', (!token.has('token_url') && documented?.refresh_url) || tokenUrl)
  return oauthConfig(client, { tokenUrl, refreshUrl, refreshToken })
}

function userOf(token: Section, ir: Ir, schemes: OAuthScheme[], client: Omit<UserClient, 'urls'>): UserClient {
  const given = (key: string): string | undefined => (token.has(key) ? urlOf(token, key, undefined) : undefined)
  const issuer = given('issuer')
  // A provider that the file names is not mixed with the document's.
  const usesDocument = !issuer && !token.has('token_url')
  const flow = usesDocument ? schemes.find(({ user_flow }) => user_flow)?.user_flow : undefined
  const openId =
    usesDocument && !flow ? Object.values(ir.security_schemes).find(({ type }) => type === 'openIdConnect') : undefined
  const documented = openId?.type === 'openIdConnect' ? openId.discovery_url : undefined
  const urls = {
    discovery: issuer ? `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration` : documented,
    authorization:
      given('authorization_url') ??
      flow?.authorization_url ??
      schemes.find((one) => one.user_flow)?.user_flow?.authorization_url,
    device: given('device_url') ?? flow?.device_url,
    token: given('token_url') ?? flow?.token_url,
    refresh: given('refresh_url') ?? flow?.refresh_url,
    revocation: given('revocation_url'),
  }
  if (issuer && !token.has('authorization_url')) urls.authorization = undefined
  if (!urls.discovery && !urls.token)
    throw token.error('issuer', 'is missing, and the document names no provider. Give it, or "token_url"')
  const redirectUri = token.text('redirect_uri')
  if (redirectUri && !LOOPBACK.test(redirectUri))
    throw token.error('redirect_uri', 'must be on this machine, as http://127.0.0.1:8400/callback is')
  const usual = urls.discovery ? [...new Set(['openid', 'offline_access', ...scopesAsked(ir)])] : flow?.scopes
  return { ...client, scopes: token.has('scopes') ? client.scopes : usual, redirectUri, urls }
}

/** The scopes that the operations ask of OpenID Connect. */
const scopesAsked = (ir: Ir): string[] =>
  Object.values(ir.endpoints).flatMap(({ security = [] }) =>
    security.flatMap((requirement) =>
      Object.entries(requirement).flatMap(([name, scopes]) =>
        ir.security_schemes[name]?.type === 'openIdConnect' ? scopes : [],
      ),
    ),
  )

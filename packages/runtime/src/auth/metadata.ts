// What a provider says of itself, by OpenID Connect Discovery or RFC 8414.
import { CallError } from '@x-cli/ir'
import type { AuthorizationServer } from 'oauth4webapi'
import { shorten } from '../reply/shrink.js'
import { type Asker, fetchAnswer, textAt } from './ask.js'

const OAUTH_PATH = '/.well-known/oauth-authorization-server'
const WELL_KNOWN = /\/\.well-known\/(openid-configuration|oauth-authorization-server)/
const MAX_ISSUER_LENGTH = 200

export type Metadata = AuthorizationServer & { isOpenId: boolean }

/** Tries this address, and then the one that RFC 8414 gives the same issuer. */
export async function fetchMetadata(address: string, asker: Asker): Promise<Metadata> {
  const { origin, pathname } = new URL(address)
  const issuerPath = WELL_KNOWN.test(pathname) ? pathname.replace(WELL_KNOWN, '').replace(/\/$/, '') : undefined
  const faults: string[] = []
  for (const url of new Set([address, ...(issuerPath === undefined ? [] : [origin + OAUTH_PATH + issuerPath])])) {
    const { status, body, summary } = await fetchAnswer('The discovery', { url, method: 'GET', headers: {} }, asker)
    const issuer = status === 200 ? textAt(body, 'issuer') : undefined
    if (issuer && isIssuerAt(issuer, origin, issuerPath))
      return { ...(body as AuthorizationServer), isOpenId: !url.includes(OAUTH_PATH) }
    const named = issuer && `for the issuer ${JSON.stringify(shorten(issuer, MAX_ISSUER_LENGTH))}`
    faults.push(`${summary}, ${named ? `${named} and not ${origin}${issuerPath ?? ''}` : 'with no configuration'}.`)
  }
  const remedy = 'In the auth file, give the right "issuer", or "authorization_url" and "token_url" in its place.'
  throw new CallError('AUTH_FAILED', `${faults.join(' ')} ${remedy}`)
}

/**
 * RFC 8414 section 3.3: a configuration that names another issuer must not be used. A final slash does not count, since
 * both forms have one address. An address that is not a well-known one tells only the issuer's origin.
 */
function isIssuerAt(issuer: string, origin: string, path: string | undefined): boolean {
  const named = URL.parse(issuer)
  if (named?.origin !== origin) return false
  // Microsoft Entra's `common` and `organizations` name their issuer with this placeholder.
  const namedPath = named.pathname.replace(/\/$/, '').replace(/^\/%7Btenantid%7D/, `/${path?.split('/')[1]}`)
  return path === undefined || namedPath === path
}

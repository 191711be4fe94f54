import fs from 'node:fs'
import { type Catalogue, readRoles } from '@x-cli/runtime'
import { isHidden, isLoopback, missingToken, Refusal } from '@x-cli/runtime/http'
import { decodeTextFile, InputError, messageOf, UsageError } from '@x-cli/util'
import {
  createLocalJWKSet,
  createRemoteJWKSet,
  customFetch,
  errors,
  type JWTPayload,
  type JWTVerifyGetKey,
  jwtVerify,
} from 'jose'
import type { HostFlags, ServeFlags } from '../flags.js'
import { fetchOnce } from '../network/network.js'
import { loadTls, type TlsSettings } from '../network/tls.js'
import type { Verifier } from './access.js'
import { log } from './log.js'
import { listToolScopes, ToolScopes } from './tool-scopes.js'

const METADATA_PATH = '/.well-known/oauth-protected-resource'
/** RFC 6749's grammar. A document may name any text as a scope, and a header cannot hold that. */
const SCOPE_TOKEN = /^[!#-[\]-~]+$/
const CLOCK_TOLERANCE_SECONDS = 5
const KEYS_TIMEOUT_MS = 5000

/** Makes the server an OAuth protected resource: it takes only tokens that its issuer made for it. */
export async function createJwtVerifier(flags: HostFlags & Pick<ServeFlags, 'ca'>): Promise<Verifier> {
  const { jwtIssuer: issuer, jwtJwks, publicUrl, jwtAudience: audience = publicUrl, jwtScope: scopes = [] } = flags
  if (!issuer || !jwtJwks || !publicUrl) {
    throw new UsageError('JWT validation needs all of --jwt-issuer, --jwt-jwks and --public-url.')
  }
  if (flags.jwtUnscoped && !flags.jwtToolScopes) throw new UsageError('--jwt-unscoped needs --jwt-tool-scopes.')
  const toolScopes = flags.jwtToolScopes && new ToolScopes(flags.jwtUnscoped)
  const keys = keysAt(jwtJwks, await loadTls({ caFile: flags.ca }))
  const rules = { issuer, audience, requiredClaims: ['exp'], clockTolerance: CLOCK_TOLERANCE_SECONDS }
  const { origin, pathname } = new URL(publicUrl)
  const metadataPath = METADATA_PATH + pathname.replace(/\/$/, '')
  const bearer = `Bearer resource_metadata="${origin}${metadataPath}"`
  // A client asks for just what the challenge names, and without the tools' scopes it would see no tools.
  const challenge = bearer + scopeHint(flags.jwtToolScopes ? [] : scopes)

  function lacking(missing: string[], wanted: string[], code?: string): Refusal {
    const names = missing.map((scope) => JSON.stringify(scope)).join(' and ')
    const headers = { 'www-authenticate': `${bearer}${scopeHint(wanted)}, error="insufficient_scope"` }
    return new Refusal(403, `The token lacks the scope ${names}.`, headers, code)
  }

  const supported = (catalogue: Catalogue): string[] => [
    ...new Set([...scopes, ...(toolScopes ? listToolScopes(catalogue) : [])]),
  ]
  const document = (catalogue: Catalogue): object => ({
    resource: publicUrl,
    authorization_servers: [issuer],
    bearer_methods_supported: ['header'],
    ...(supported(catalogue).length > 0 && { scopes_supported: supported(catalogue) }),
  })
  return {
    metadata: { paths: [metadataPath, METADATA_PATH], document },
    async verify(token) {
      if (token === undefined) throw missingToken(challenge)
      const { payload } = await jwtVerify(token, keys, rules).catch((error) => {
        throw refusalOf(error, challenge)
      })
      const granted = scopesOf(payload)
      const missing = scopes.filter((scope) => !granted.includes(scope))
      if (missing.length > 0) throw lacking(missing, scopes)
      const permits = toolScopes?.permit(granted)
      const roles = readRoles(payload, flags.jwtRolesClaim ?? 'roles')
      return { subject: payload.sub, claims: payload, subjectToken: token, permits, roles }
    },
    check: (catalogue) => toolScopes?.check(catalogue),
    scopeRefusal(caller, catalogue, name) {
      if (!toolScopes || !isHidden(catalogue, name, caller)) return undefined
      const closed = toolScopes.explainClosed(catalogue, name, caller)
      if (closed) return new Refusal(403, closed, {}, 'NOT_ALLOWED')
      const granted = scopesOf(caller.claims ?? {})
      const missing = toolScopes.findMissing(catalogue, name, caller, granted)
      if (missing.length === 0) return undefined
      // The new token replaces the old one, so it must keep what that could do.
      const wanted = supported(catalogue).filter((scope) => granted.includes(scope) || missing.includes(scope))
      return lacking(missing, wanted, 'NOT_ALLOWED')
    },
  }
}

function scopeHint(scopes: string[]): string {
  const names = scopes.filter((scope) => SCOPE_TOKEN.test(scope))
  return names.length > 0 ? `, scope="${names.join(' ')}"` : ''
}

function keysAt(source: string, { ca }: TlsSettings): JWTVerifyGetKey {
  if (!/^https?:\/\//i.test(source)) return keysInFile(source)
  const url = URL.parse(source)
  if (url && (url.protocol === 'https:' || isLoopback(url.hostname))) {
    return createRemoteJWKSet(url, {
      async [customFetch](address, { headers }) {
        const response = await fetchOnce(new Request(address, { headers }), { ca }, KEYS_TIMEOUT_MS)
        if (response.status !== 200) throw new Error(`The issuer answered ${response.status}.`)
        return response
      },
    })
  }
  throw new UsageError('--jwt-jwks takes an https URL or a file: keys that come in the clear could be forged.')
}

function keysInFile(file: string): JWTVerifyGetKey {
  try {
    return createLocalJWKSet(JSON.parse(decodeTextFile(fs.readFileSync(file))))
  } catch (error) {
    const fault = error instanceof SyntaxError ? 'it is not JSON' : messageOf(error)
    throw new InputError(`${file}: cannot read a JSON Web Key Set, {"keys": [...]}: ${fault}`)
  }
}

/** Issuers write `scope` or `scp`, as text or as a list. */
function scopesOf({ scope, scp }: JWTPayload): string[] {
  return [scope, scp].flat().flatMap((names) => (typeof names === 'string' ? names.split(' ') : []))
}

/** An issuer that cannot be reached is no reason to send the caller for a new token. */
function refusalOf(error: unknown, challenge: string): Refusal {
  const issuerFaults = ['ERR_JOSE_GENERIC', 'ERR_JWKS_INVALID']
  if (error instanceof errors.JOSEError && !issuerFaults.includes(error.code)) {
    const headers = { 'www-authenticate': `${challenge}, error="invalid_token"` }
    return new Refusal(401, `The token is not valid: ${error.message}.`, headers)
  }
  log('error', 'keys_unavailable', { message: messageOf(error) })
  return new Refusal(503, "The issuer's keys cannot be fetched. Try again shortly.", { 'retry-after': '5' })
}

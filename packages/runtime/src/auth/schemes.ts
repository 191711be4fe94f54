// Credentials that the document's security schemes place: those in the environment, and each caller's own.

import type { Endpoint, Ir, SecurityScheme } from '@x-cli/ir'
import { authVariables, CallError, isBasic, usableSchemes } from '@x-cli/ir'
import { InputError, toBase64, utf8Bytes } from '@x-cli/util'
import type { Environment } from '../core/options.js'
import { BASIC, BEARER, type CredentialLocation, flawOf, type Placement, place } from '../net/placement.js'
import { type AuthConfig, basicConfig, oauthConfig } from './config.js'
import { checked } from './flags.js'

const AUTHORIZATION: CredentialLocation = { in: 'header', name: 'authorization' }

function slotOf(scheme: SecurityScheme): CredentialLocation {
  if (scheme.type === 'apiKey') return { in: scheme.location, name: scheme.name }
  if (scheme.type !== 'http') return BEARER
  return { ...BEARER, prefix: scheme.scheme.replace(/^./, (letter) => letter.toUpperCase()) }
}

/** The names of an operation's schemes, in the document's order. Where the document does not say, all of them. */
function schemeNames(ir: Ir, { security }: Endpoint): string[] {
  const all = usableSchemes(ir).map(([name]) => name)
  const named = security?.flatMap((alternative) => Object.keys(alternative)) ?? all
  return named.length > 0 && !named.some((name) => all.includes(name)) ? all : named
}

/** What the `X_CLI_` variables hold, by scheme. */
export function readEnvironment(ir: Ir, env: Environment): Map<string, AuthConfig> {
  const variables = authVariables(ir)
  const configs = new Map<string, AuthConfig>()
  for (const [schemeName, scheme] of usableSchemes(ir)) {
    const own = variables.filter((variable) => variable.scheme === schemeName)
    const set = own.filter(({ name }) => env[name])
    if (set.length === 0) continue
    const values = Object.fromEntries(set.map(({ name, part }) => [part, env[name]]))
    const config = configOf(scheme, values)
    const pair = own.slice(-2).map(({ name }) => name)
    if (!config) throw new InputError(`Set both of ${pair.join(' and ')}, or neither.`)
    for (const placement of config.placements) checked(placement, set[0]?.name as string)
    configs.set(schemeName, config)
  }
  return configs
}

function configOf(scheme: SecurityScheme, values: Record<string, string | undefined>): AuthConfig | undefined {
  const { token, username, password = '', client_id: clientId, client_secret: clientSecret } = values
  if (token) return { placements: [place(slotOf(scheme), token)], secrets: [token.trim()], identifies: true }
  if (username) return basicConfig(username, password)
  if (scheme.type !== 'oauth2' || !scheme.token_url || !clientId || !clientSecret) return undefined
  return oauthConfig({ clientId, clientSecret }, { tokenUrl: scheme.token_url, refreshUrl: scheme.refresh_url })
}

/**
 * Of the schemes that have credentials, those to send: the first alternative that they meet, or else the first that
 * they meet in part. An open operation gets none.
 */
export function chosenSchemes(ir: Ir, endpoint: Endpoint, available: string[]): string[] {
  if (available.length === 0) return []
  const alternatives = (endpoint.security ?? []).map(Object.keys).filter((names) => names.length > 0)
  const isDefined = (name: string): boolean => usableSchemes(ir).some(([known]) => known === name)
  const has = (name: string): boolean => available.includes(name) || ir.security_schemes[name]?.type === 'mutualTLS'
  if (alternatives.flat().some(isDefined)) {
    const usable = alternatives.filter((names) => names.some((name) => available.includes(name)))
    return usable.find((names) => names.every(has)) ?? usable[0] ?? []
  }
  return endpoint.security && alternatives.length === 0 ? [] : available.filter((name) => maySendTo(ir, endpoint, name))
}

/** Where the document does not say, a scheme goes to a server unless only the operations of other servers ask for it. */
function maySendTo(ir: Ir, { server }: Endpoint, scheme: string): boolean {
  const hostOf = (url: string | null | undefined): string | undefined =>
    URL.parse(url ?? '')?.origin ?? URL.parse(ir.base_url ?? '')?.origin
  const asking = Object.values(ir.endpoints).filter(({ security }) =>
    security?.some((names) => Object.hasOwn(names, scheme)),
  )
  return asking.length === 0 || asking.some((other) => hostOf(other.server) === hostOf(server))
}

/** Puts one caller's credential where the scheme that fits it best says. */
export function placeCredential(ir: Ir, endpoint: Endpoint, given: string): Placement {
  const credential = given.trim()
  const named = schemeNames(ir, endpoint)
  const usable = usableSchemes(ir)
  const own = usable.filter(([name]) => named.includes(name))
  const schemes = (own.length > 0 ? own : usable).map(([, scheme]) => scheme)
  const placement = placeAmong(schemes, credential)
  const flaw = flawOf(placement)
  if (flaw) throw new CallError('AUTH_FAILED', `Your credential ${flaw}.`)
  return placement
}

function placeAmong(schemes: SecurityScheme[], credential: string): Placement {
  const usesAuthorization = schemes.some((scheme) => slotOf(scheme).name.toLowerCase() === AUTHORIZATION.name)
  const hasPrefix = /^[A-Za-z][\w-]* \S+$/.test(credential)
  if (hasPrefix && usesAuthorization) return place(AUTHORIZATION, credential)
  if (credential.includes(':') && schemes.some(isBasic)) return place(BASIC, toBase64(utf8Bytes(credential)))
  const best = schemes.reduce((chosen, scheme) => (rank(scheme) < rank(chosen) ? scheme : chosen))
  return place(slotOf(best), credential.replace(/^Bearer /i, ''))
}

function rank(scheme: SecurityScheme): number {
  if (scheme.type === 'apiKey') return scheme.location === 'header' ? 1 : 2
  return isBasic(scheme) ? 3 : 0
}

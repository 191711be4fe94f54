import { percentDecode, splitOnce, toBase64, utf8Bytes } from '@x-cli/util'
import type { Outgoing } from '../core/transport.js'
import type { Reply } from '../core/types.js'

/** Where in a request a credential goes. */
export interface CredentialLocation {
  in: 'header' | 'query' | 'cookie'
  name: string
  /** A word to put before the credential, such as `Bearer`. */
  prefix?: string
}

export interface Placement {
  in: CredentialLocation['in']
  name: string
  value: string
}

/** What one call authenticates with. */
export interface Grant {
  /** Of two for one slot, the later wins. */
  placements(request: Outgoing): Placement[]
  keepCookies?(request: Outgoing, cookies: string[]): void
  /** A new grant, if this reply says that this one has expired. */
  renewAfter?(reply: Reply): Promise<Grant | undefined>
}

export const BEARER: CredentialLocation = { in: 'header', name: 'authorization', prefix: 'Bearer' }
export const BASIC: CredentialLocation = { ...BEARER, prefix: 'Basic' }

export const fixedGrant = (placements: Placement[]): Grant => ({ placements: () => placements })

export const basicCredential = (username: string, password: string): string =>
  toBase64(utf8Bytes(`${username}:${password}`))

/** A credential that already begins with the prefix does not get it twice. */
export function place(slot: CredentialLocation, credential: string): Placement {
  const word = slot.prefix ?? ''
  const prefix = /[A-Za-z\d]$/.test(word) ? `${word} ` : word
  const text = credential.trim()
  const value = text.toLowerCase().startsWith(prefix.toLowerCase()) ? text : prefix + text
  return { in: slot.in, name: slot.in === 'header' ? slot.name.toLowerCase() : slot.name, value }
}

/** Why a placement cannot be sent, in words that do not quote it. */
export function flawOf({ in: location, name, value }: Placement): string | undefined {
  if (location === 'query') return undefined
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return `has a name that no ${location} can have`
  if (/[^\t -~]/.test(value)) return `holds a line break or a character outside ASCII, which a ${location} cannot carry`
  return location === 'cookie' && value.includes(';') ? 'holds a semicolon, which a cookie cannot carry' : undefined
}

/** Whatever the arguments put in a credential's slot is dropped, also under a name that a server would fold into it. */
export function withCredentials(request: Outgoing, placements: Placement[]): Outgoing {
  if (placements.length === 0) return request
  const headers = { ...request.headers }
  const query = new Map<string, string>()
  const cookies = new Map<string, string>()
  const ownCookies = placements.findLast((found) => found.in === 'header' && found.name === 'cookie')?.value
  for (const pair of ownCookies?.split(/;\s*/) ?? []) cookies.set(nameOf(pair), pair)
  for (const { in: location, name, value } of placements) {
    if (location === 'query') query.set(nameOf(name), `${encodeURIComponent(name)}=${encodeURIComponent(value)}`)
    else if (location === 'cookie') cookies.set(nameOf(name), `${name}=${value}`)
    else if (name !== 'cookie') setHeader(headers, name, value)
  }
  if (cookies.size > 0) headers.cookie = replacePairs(headers.cookie?.split(/;\s*/) ?? [], cookies).join('; ')
  return { ...request, headers, target: query.size > 0 ? replaceQuery(request.target, query) : request.target }
}

/** For a redirect to another origin, whose address may repeat the query that it answers. */
export function withoutQueryCredentials(request: Outgoing, placements: Placement[]): Outgoing {
  const values = placements.filter((placement) => placement.in === 'query').map(({ value }) => value)
  if (values.length === 0) return request
  const [path, query] = splitOnce(request.target, '?')
  const kept = listPairs(query).filter((pair) => !values.includes(percentDecode(pair.slice(pair.indexOf('=') + 1))))
  return { ...request, target: kept.length > 0 ? `${path}?${kept.join('&')}` : path }
}

function setHeader(headers: Record<string, string>, name: string, value: string): void {
  for (const other in headers) if (other.includes('_') && nameOf(other) === nameOf(name)) delete headers[other]
  headers[name] = value
}

const listPairs = (query: string): string[] => (query ? query.split('&') : [])

function replaceQuery(target: string, credentials: Map<string, string>): string {
  const [path, query] = splitOnce(target, '?')
  return `${path}?${replacePairs(listPairs(query), credentials).join('&')}`
}

const replacePairs = (pairs: string[], credentials: Map<string, string>): string[] => [
  ...pairs.filter((pair) => !credentials.has(nameOf(pair))),
  ...credentials.values(),
]

const nameOf = (pair: string): string =>
  percentDecode(pair.replace(/=.*/, '')).replace(/\[.*/, '').trim().toLowerCase().replace(/[-. ]/g, '_')

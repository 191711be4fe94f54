import type { RequestParts } from '@x-cli/ir'
import { ArgumentError, fieldOf } from './values.js'

/** A token or an API key, or a user name and password for Basic. */
export type ApiCredential = string | { username: string; password: string }

type MaybeCredential = ApiCredential | null | undefined

/** A function is asked before each call, so it can renew a token. An empty credential is not sent. */
export type CredentialSource = MaybeCredential | (() => MaybeCredential | Promise<MaybeCredential>)

export type Auth = CredentialSource | Record<string, CredentialSource>

/** Where a security scheme's credential goes. `prefix` is the scheme's word in an Authorization header. */
export interface Placement {
  part: 'headers' | 'query' | 'cookies'
  name: string
  prefix?: string
}

const BEARER: Placement = { part: 'headers', name: 'authorization', prefix: 'Bearer' }

/**
 * The credentials of one call, as parts of its request. `security` lists the operation's alternatives, each the names
 * of schemes that go together. Where the document says nothing, any scheme will do.
 */
export async function credentialParts(
  auth: Auth,
  security: string[][] | undefined,
  placements: Record<string, Placement>,
): Promise<RequestParts> {
  const choices = security ?? Object.keys(placements).map((name) => [name])
  if (!auth || security?.flat().length === 0) return {}
  if (typeof auth === 'object' && !('username' in auth && 'password' in auth)) {
    return namedCredentials(auth as Record<string, CredentialSource>, choices, placements)
  }
  const credential = await credentialFrom(auth as CredentialSource)
  if (!credential) return {}
  const offered = choices.flat().flatMap((name) => fieldOf(placements, name) ?? [])
  return placeCredentials([[likeliestPlacement(credential, offered), credential]])
}

const credentialFrom = async (source: CredentialSource): Promise<MaybeCredential> =>
  typeof source === 'function' ? source() : source

async function namedCredentials(
  sources: Record<string, CredentialSource>,
  choices: string[][],
  placements: Record<string, Placement>,
): Promise<RequestParts> {
  const unknown = Object.keys(sources).find((name) => !fieldOf(placements, name))
  if (unknown !== undefined)
    throw new ArgumentError(`auth names "${unknown}", which is no security scheme of this API.`)
  const isHeld = (name: string): boolean => Boolean(fieldOf(sources, name))
  const chosen =
    choices.find((names) => names.length > 0 && names.every(isHeld)) ?? choices.find((names) => names.some(isHeld))
  const placed: [Placement, ApiCredential][] = []
  for (const name of chosen ?? []) {
    const [placement, credential] = [fieldOf(placements, name), await credentialFrom(fieldOf(sources, name))]
    if (placement && credential) placed.push([placement, credential])
  }
  return placeCredentials(placed)
}

/** A lone token is a bearer token where one is taken, and goes into a URL only as a last resort. */
function likeliestPlacement(credential: ApiCredential, offered: Placement[]): Placement {
  if (typeof credential !== 'string') return { ...BEARER, prefix: 'Basic' }
  const forTokens = offered.filter(({ prefix }) => prefix !== 'Basic')
  return (
    forTokens.find(({ prefix }) => prefix) ??
    forTokens.find(({ name }) => name === BEARER.name) ??
    forTokens.find(({ part }) => part === 'headers') ??
    forTokens[0] ??
    offered[0] ??
    BEARER
  )
}

function placeCredentials(placed: [Placement, ApiCredential][]): RequestParts {
  const parts: RequestParts = {}
  for (const [{ part, name, prefix }, credential] of placed) {
    const text = typeof credential === 'string' ? credential : `${credential.username}:${credential.password}`
    const token = prefix === 'Basic' ? btoa(String.fromCharCode(...new TextEncoder().encode(text))) : text
    parts[part] = { ...parts[part], [name]: prefix ? `${prefix} ${token}` : token }
  }
  return parts
}

import { createHash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import type { CallContext, Catalogue } from '@x-cli/runtime'
import { isLoopback, missingToken, Refusal } from '@x-cli/runtime/http'
import { mapValues, UsageError } from '@x-cli/util'
import type { HostFlags } from '../flags.js'
import { limitFailures } from './failed-logins.js'

export type Caller = Pick<
  CallContext,
  'permits' | 'roles' | 'credential' | 'credentials' | 'subject' | 'claims' | 'subjectToken' | 'hostToken'
>

/** Decides on a request's bearer token. `verify` throws a Refusal. */
export interface Verifier {
  verify(token: string | undefined): Caller | Promise<Caller>
  /** The token is a fixed secret, not a signature. */
  isGuessable?: boolean
  /** Throws a UsageError where the flags cannot guard this skill. */
  check?(catalogue: Catalogue): void
  /** Says which scopes a caller lacks for a tool, where that is what stands in the way. */
  scopeRefusal?(caller: Caller, catalogue: Catalogue, name: string): Refusal | undefined
  /** The protected-resource metadata of RFC 9728, and the paths that serve it. */
  metadata?: { paths: string[]; document(catalogue: Catalogue): object }
}

export interface Access extends Pick<Verifier, 'metadata' | 'check' | 'scopeRefusal'> {
  /** Takes the token and the credential out of the request, so that nothing later can forward them. */
  identify(req: IncomingMessage): Promise<Caller>
}

const TOKEN_VARIABLE = 'X_CLI_HTTP_TOKEN'

export async function createAccess(flags: HostFlags): Promise<Access> {
  const verifier = await chooseVerifier(flags)
  const { credentialHeader = {} } = flags
  const headers = (typeof credentialHeader === 'string' ? [credentialHeader] : Object.values(credentialHeader)).map(
    (name) => name.toLowerCase(),
  )
  if (!verifier && !isLoopback(flags.http.host)) {
    const remedy = `give --http-token (or ${TOKEN_VARIABLE}) or --jwt-issuer, or listen on :${flags.http.port}`
    throw new UsageError(`Other machines can reach ${flags.http.host}, so callers must authenticate: ${remedy}.`)
  }
  if (verifier && headers.includes('authorization')) {
    throw new UsageError("--credential-header cannot be Authorization: that holds the caller's token for this server.")
  }
  if (!headers.every((name) => /^[\w-]+$/.test(name))) {
    throw new UsageError("--credential-header takes a header's name alone, such as X-Backend-Token.")
  }
  const verify = verifier && limitFailures(verifier)
  return {
    metadata: verifier?.metadata,
    check: verifier?.check,
    scopeRefusal: verifier?.scopeRefusal,
    async identify(req) {
      // An empty credential sends none, so leaving the header out does not borrow the server's own.
      const sent = new Map([...new Set(headers)].map((name) => [name, takeHeader(req, name)]))
      const read = (name: string): string => sent.get(name.toLowerCase()) ?? ''
      const own =
        typeof credentialHeader === 'string'
          ? { credential: read(credentialHeader) }
          : headers.length > 0 && { credentials: mapValues(credentialHeader, read) }
      const token = /^Bearer +(\S+)$/i.exec(takeHeader(req, 'authorization') ?? '')?.[1]
      return { ...(await verify?.(token, req.socket.remoteAddress ?? '')), ...own }
    },
  }
}

function takeHeader({ headers }: IncomingMessage, name: string): string | undefined {
  const value = headers[name]
  if (value === undefined) return undefined
  delete headers[name]
  return String(value)
}

async function chooseVerifier(flags: HostFlags): Promise<Verifier | undefined> {
  const fromEnvironment = process.env[TOKEN_VARIABLE]
  // CLI tools inherit the environment.
  delete process.env[TOKEN_VARIABLE]
  const tokens = flags.httpToken ?? (fromEnvironment === undefined ? undefined : [fromEnvironment])
  if (!Object.keys(flags).some((name) => name.startsWith('jwt'))) return tokens && tokenVerifier(tokens)
  if (tokens) throw new UsageError(`Give either a fixed token (--http-token, ${TOKEN_VARIABLE}) or the --jwt flags.`)
  const { createJwtVerifier } = await import('./jwt.js')
  return createJwtVerifier(flags)
}

/** Digests have one length, so comparing them shows nothing of a token's. */
const digest = (token: string): Buffer => createHash('sha256').update(token).digest()

function tokenVerifier(given: string[]): Verifier {
  // A secret made from a file often ends in a line break.
  const tokens = given.map((token) => token.trim())
  if (!tokens.every((token) => /^[!-~]+$/.test(token))) {
    throw new UsageError(`The token of --http-token or ${TOKEN_VARIABLE} must be ASCII, not empty and without spaces.`)
  }
  const digests = tokens.map(digest)
  return {
    isGuessable: true,
    verify(token) {
      if (token === undefined) throw missingToken('Bearer')
      const offered = digest(token)
      if (digests.some((known) => timingSafeEqual(known, offered))) return { hostToken: offered.toString('hex') }
      throw new Refusal(401, 'The bearer token is wrong.', { 'www-authenticate': 'Bearer error="invalid_token"' })
    },
  }
}

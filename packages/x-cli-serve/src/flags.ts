import { InvalidArgumentError } from 'commander'
import type { NodeOptions } from './platform/options.js'

export interface Address {
  host: string
  port: number
}

/** One value, or in a skill with several APIs, one for each by its name. */
export type ByApi = string | Record<string, string>

/** The flags that only `--http` gives a meaning. */
export interface HostFlags {
  http: Address
  httpToken?: string[]
  jwtIssuer?: string
  jwtJwks?: string
  jwtAudience?: string
  jwtScope?: string[]
  jwtToolScopes?: true
  jwtUnscoped?: string[]
  jwtRolesClaim?: string
  publicUrl?: string
  allowHost?: string[]
  allowOrigin?: string[]
  credentialHeader?: ByApi
  maxBodyBytes?: number
  maxConcurrent?: number
  rateLimit?: number
  drainTimeout?: number
  quiet?: true
}

type SameName = 'authBearer' | 'files' | 'readOnly' | 'include' | 'exclude' | 'validate' | 'retries'
type SameNameToo = 'maxReplyBytes' | 'maxReplyChars' | 'confirm' | 'relates' | 'lean' | 'dryRun' | 'roles'

/** The command line, as Commander names it. */
export interface ServeFlags extends Pick<NodeOptions, SameName | SameNameToo>, Omit<HostFlags, 'http'> {
  skill: string
  baseUrl?: ByApi
  mcp?: true
  agentic?: true
  http?: Address
  tools?: 'auto' | 'all' | 'search'
  maxSchemaBytes?: number
  watch: boolean
  mock?: true
  scripts?: boolean
  scriptTimeout?: number
  scriptCalls?: number
  scriptMemory?: number
  projectFiles?: string
  allowCliTools?: true
  denyCliTools?: true
  auth?: string
  account?: string
  loginTimeout?: number
  authHeader?: string[]
  extraHeader?: string[]
  downloads?: string | false
  timeout?: number
  ca?: string
  cert?: string
  key?: string
  log?: string
  audit?: string
  store?: string
  journal?: boolean
}

const MAX_PORT = 65_535
/** Node's timers fire at once beyond 2^31 milliseconds. */
const MAX_SECONDS = 2_000_000

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]

export const commaList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(/[,，]/).map((name) => name.trim()),
]

/** Reads `VALUE`, of which the last wins, or `NAME=VALUE` for each API. */
export function byApi(text: string, earlier?: ByApi): ByApi {
  const [, name, value = text] = /^([a-z][\w-]*)=(.*)$/is.exec(text) ?? []
  if (earlier !== undefined && (typeof earlier === 'string') !== (name === undefined)) {
    throw new InvalidArgumentError("Begin every one with its API's name and =, or none.")
  }
  return name === undefined ? value : { ...(earlier as object), [name]: value }
}

export function wholeNumber(least: number, most = Number.POSITIVE_INFINITY): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new InvalidArgumentError(`Give a whole number, ${least} ${Number.isFinite(most) ? `to ${most}` : 'or more'}.`)
  }
}

export function seconds(text: string): number {
  const value = Number(text)
  if (value > 0 && value <= MAX_SECONDS) return value
  throw new InvalidArgumentError('Give a number of seconds, such as 30 or 0.5.')
}

export function httpUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text
  throw new InvalidArgumentError('Give a URL that begins with http:// or https://.')
}

export function address(text: string): Address {
  const [, ipv6, name, port] = /^(?:(?:\[([^\]]+)\]|([^:/[\]]*)):)?(\d+)$/.exec(text) ?? []
  if (port && Number(port) <= MAX_PORT) return { host: ipv6 || name || '127.0.0.1', port: Number(port) }
  throw new InvalidArgumentError('Give [HOST]:PORT, such as :8080, 0.0.0.0:8080 or [::1]:8080.')
}

// Where jobs run: on a mock, or at addresses that the user gave.

import { type Ir, listMcpApis, sendsNoRequests } from '@x-cli/ir'
import type { CallContext } from '@x-cli/runtime'
import { type ByApi, httpUrl } from '@x-cli/serve'
import type { NodeOptions } from '@x-cli/serve/serving'
import { ifPossible, own, UsageError } from '@x-cli/util'
import { removeUrlSecrets } from '../setup/base-urls.js'

export interface BackendFlags {
  /** Without it, jobs run on a mock. */
  baseUrl?: ByApi
  /** A credentials file. */
  auth?: string
  /** A built skill's folder, where `auth.yaml` may lie. */
  skill?: string
  allowCliTools?: boolean
  /** Tokens that were typed in the inspector. They replace the configured ones. */
  credentials?: Pick<CallContext, 'credential' | 'credentials'>
}

/** The runtime's options for reaching the backend. */
export function toBackendOptions({ baseUrl, auth, skill }: BackendFlags, ir: Ir): NodeOptions {
  if (baseUrl === undefined) return { mock: true }
  // For a skill that is only an MCP server, the flag just says that this is no mock.
  if (sendsNoRequests(ir)) return {}
  return { ...(typeof baseUrl === 'object' ? { baseUrls: baseUrl } : { baseUrl }), authFile: auth, skillDir: skill }
}

/**
 * The addresses for a person to read, without any password. Throws a UsageError unless every API has one, since the
 * runtime would fall back to the document's server, which may be production.
 */
export function describeAddresses(irs: Ir[], baseUrl: ByApi, allowCliTools = false): string {
  const [ir, ...others] = new Set(irs)
  if (others.length > 0) throw new UsageError('--base-url is the address of one skill. Name the job files of one.')
  const apis = Object.keys(ir?.apis ?? {})
  if (apis.length === 0 && typeof baseUrl !== 'string')
    throw new UsageError('The skill has one API, so give --base-url a URL alone.')
  const servers = ir ? listMcpApis(ir) : []
  const unmoved = servers.find((api) => typeof baseUrl !== 'string' && own(baseUrl, api))
  if (unmoved) throw new UsageError(`${unmoved} is an MCP server, and --base-url does not replace its "mcp.url".`)
  const missing = apis.filter(
    (api) => !servers.includes(api) && (typeof baseUrl === 'string' ? apis.length > 1 : !own(baseUrl, api)),
  )
  if (missing.length > 0) {
    const flags = missing.map((api) => `--base-url ${api}=URL`).join(' ')
    throw new UsageError(`Each API needs its own address, and the document's server is never used. Give ${flags}.`)
  }
  const addresses =
    typeof baseUrl === 'string'
      ? [showAddress(baseUrl)]
      : Object.entries(baseUrl).map(([api, url]) => `${showAddress(url)} (${api})`)
  const called = allowCliTools ? servers.map((api) => `the configured MCP server${api && ` (${api})`}`) : []
  return [...addresses, ...called].join(', ')
}

export function announceWrites(jobs: { ir: Ir }[], baseUrl: ByApi, allowCliTools?: boolean): string {
  const irs = jobs.map(({ ir }) => ir)
  return `Jobs will write to ${describeAddresses(irs, baseUrl, allowCliTools)}, and then undo that.`
}

function showAddress(url: string): string {
  if (!ifPossible(() => httpUrl(url)))
    throw new UsageError('--base-url takes a URL that begins with http:// or https://.')
  return removeUrlSecrets(url)
}

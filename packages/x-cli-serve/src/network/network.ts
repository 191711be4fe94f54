import type { Agent } from 'node:http'
import type { RequestOptions } from 'node:https'
import { isIP } from 'node:net'
import type { SecureContext } from 'node:tls'
import { urlToHttpOptions } from 'node:url'
import { CallError } from '@x-cli/ir'
import { isWebUrl, type Network, type Outgoing, urlOf } from '@x-cli/runtime'
import { proxyFor } from '@x-cli/util'
import { decompressed } from './decompress.js'
import { CONNECT_TIMEOUT_MS, sendRequest } from './request.js'
import type { TlsSettings } from './tls.js'

/** Servers disagree on what `deflate` means, so it is not asked for. */
const ACCEPTED_ENCODINGS = 'gzip, br'
/** Apache and Node close an idle connection after five seconds, and a write that is sent just then cannot be repeated. */
const IDLE_MS = 4000

/** The options that the requests of one pool of connections share. */
type Pool = { agent: Agent; secureContext?: SecureContext }

/** Keep-alive connections, opened on first use. */
export function createNetwork(tls: TlsSettings): Network {
  const pools = new Map<string, Promise<Pool>>()
  return {
    async send(request, pending) {
      const { tunnel, isAnonymous, ...options } = routeRequest(request)
      const key = [options.protocol, isAnonymous, tunnel].join(' ')
      if (!pools.has(key)) pools.set(key, createPool(options, isAnonymous ? { ca: tls.ca } : tls, tunnel))
      const incoming = await sendRequest({ ...options, ...(await pools.get(key)) }, request.body, pending)
      const encoding = incoming.headers['content-encoding']
      return encoding ? { ...incoming, body: await decompressed(incoming.body, encoding) } : incoming
    },
    async close() {
      await Promise.allSettled([...pools.values()].map(async (pool) => (await pool).agent.destroy()))
    },
  }
}

/** Where a request goes first: to its origin, through a tunnel, or to a proxy that passes it on. */
function routeRequest(request: Outgoing): RequestOptions & { tunnel?: URL; isAnonymous: boolean } {
  const { method, target, foreign = false } = request
  const origin = new URL(request.origin)
  const proxy = findProxy(origin)
  // A range of a compressed body could not be decompressed.
  const headers = { ...request.headers, 'accept-encoding': request.headers.range ? 'identity' : ACCEPTED_ENCODINGS }
  // Most proxies refuse a tunnel to a plain HTTP port, so only HTTPS is tunnelled.
  const isForwarded = proxy && origin.protocol === 'http:'
  const { protocol, hostname, port, auth } = urlToHttpOptions(isForwarded ? proxy : origin)
  const common = { protocol, hostname, port, method }
  if (!isForwarded) return { ...common, path: target, headers, tunnel: proxy, isAnonymous: foreign }
  const login = auth && { 'proxy-authorization': `Basic ${Buffer.from(auth).toString('base64')}` }
  // Node would check the proxy's certificate against the Host header.
  const servername = isIP(hostname as string) ? '' : (hostname as string)
  const forwarded = { host: origin.host, ...headers, ...login }
  return { ...common, path: urlOf(request), headers: forwarded, servername, isAnonymous: true }
}

function findProxy(origin: URL): URL | undefined {
  const proxy = proxyFor(origin, process.env)
  if (!proxy) return undefined
  if (isWebUrl(proxy)) return new URL(proxy)
  // The value is not quoted, since it may hold the proxy's password.
  throw new CallError('CONNECTION_FAILED', 'HTTPS_PROXY and HTTP_PROXY must be URLs such as http://proxy:3128.')
}

async function createPool({ protocol }: RequestOptions, tls: TlsSettings, tunnel?: URL): Promise<Pool> {
  const options = { keepAlive: true, timeout: IDLE_MS }
  if (protocol === 'http:') return { agent: new (await import('node:http')).Agent(options) }
  const secureContext = (await import('node:tls')).createSecureContext(tls)
  if (!tunnel) return { secureContext, agent: new (await import('node:https')).Agent(options) }
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  // This agent's timeout also bounds the wait for the tunnel.
  return { secureContext, agent: new HttpsProxyAgent(tunnel, { ...options, timeout: CONNECT_TIMEOUT_MS, ca: tls.ca }) }
}

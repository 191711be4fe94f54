import type { Agent, ClientRequest } from 'node:http'
import { isIP } from 'node:net'
import { urlToHttpOptions } from 'node:url'
import { CallError } from '@x-cli/ir'
import { isWebUrl, type Outgoing } from '@x-cli/runtime'
import { proxyFor } from '@x-cli/util'
import type { TlsSettings } from './tls.js'

export const CONNECT_TIMEOUT_MS = 10_000
/** Apache and Node close an idle connection after five seconds, and a write that is sent just then cannot be repeated. */
const AGENT_OPTIONS = { keepAlive: true, timeout: 4000 }

/** The way to one origin: straight, through a proxy's tunnel, or to a proxy that passes requests on. */
export interface Route {
  agent: Agent
  isSecure: boolean
  begin(method: string, target: string, headers: Outgoing['headers']): ClientRequest
}

export async function openRoute(origin: URL, tls: TlsSettings): Promise<Route> {
  const proxy = findProxy(origin)
  // Most proxies refuse a tunnel to a plain HTTP port, so only HTTPS is tunnelled.
  if (!proxy || origin.protocol === 'https:') return connectTo(origin, tls, { tunnel: proxy })
  const { auth, hostname } = urlToHttpOptions(proxy)
  // Node would check the proxy's certificate against the Host header, which names the backend.
  const route = await connectTo(proxy, { ca: tls.ca }, { servername: hostname && !isIP(hostname) ? hostname : '' })
  const login = auth && { 'proxy-authorization': `Basic ${Buffer.from(auth).toString('base64')}` }
  const begin: Route['begin'] = (method, target, headers) =>
    route.begin(method, origin.origin + target, { host: origin.host, ...headers, ...login })
  return { ...route, begin }
}

function findProxy(origin: URL): URL | undefined {
  const proxy = proxyFor(origin, process.env)
  if (!proxy) return undefined
  if (isWebUrl(proxy)) return new URL(proxy)
  // The value is not quoted, since it may hold the proxy's password.
  throw new CallError('CONNECTION_FAILED', 'HTTPS_PROXY and HTTP_PROXY must be URLs such as http://proxy:3128.')
}

async function connectTo(
  url: URL,
  tls: TlsSettings,
  { tunnel, servername }: { tunnel?: URL; servername?: string },
): Promise<Route> {
  const isSecure = url.protocol === 'https:'
  const { protocol, hostname, port } = urlToHttpOptions(url)
  const client = await (isSecure ? import('node:https') : import('node:http'))
  const agent = tunnel ? await createTunnelAgent(tunnel, tls) : new client.Agent(AGENT_OPTIONS)
  const secure = isSecure && { servername, secureContext: (await import('node:tls')).createSecureContext(tls) }
  const begin: Route['begin'] = (method, path, headers) =>
    client.request({ protocol, hostname, port, agent, method, path, headers, ...secure })
  return { agent, isSecure, begin }
}

async function createTunnelAgent(proxy: URL, { ca }: TlsSettings): Promise<Agent> {
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  // This agent's timeout also bounds the wait for the tunnel.
  return new HttpsProxyAgent(proxy, { ...AGENT_OPTIONS, timeout: CONNECT_TIMEOUT_MS, ca })
}

import ipaddr from 'ipaddr.js'

type Environment = Record<string, string | undefined>

const DEFAULT_PORTS: Record<string, string> = { 'http:': '80', 'https:': '443' }

const variable = (env: Environment, name: string): string | undefined => env[name] || env[name.toUpperCase()]

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` choose for a URL. */
export function proxyFor(url: URL, env: Environment): string | undefined {
  const proxy = (url.protocol === 'https:' && variable(env, 'https_proxy')) || variable(env, 'http_proxy')
  const exceptions =
    variable(env, 'no_proxy')
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? []
  if (!proxy || exceptions.some((exception) => covers(exception, url))) return undefined
  return proxy.includes('://') ? proxy : `http://${proxy}`
}

/** An exception is `*`, a range in CIDR form, or an address or a domain with an optional port. */
function covers(exception: string, { hostname, port, protocol }: URL): boolean {
  if (exception === '*') return true
  const host = withoutBrackets(hostname).replace(/\.$/, '')
  const [, name = exception, wantedPort] = /^(\[.*\]|[^:]*):(\d+)$/.exec(exception) ?? []
  if (wantedPort && wantedPort !== (port || DEFAULT_PORTS[protocol])) return false
  if (ipaddr.isValid(host)) return isInRange(ipaddr.parse(host), withoutBrackets(name))
  return `.${host}`.endsWith(`.${name.replace(/^\*?\.|\.$/g, '')}`)
}

function isInRange(address: ipaddr.IPv4 | ipaddr.IPv6, range: string): boolean {
  const cidr = range.includes('/') ? range : `${range}/${address.kind() === 'ipv4' ? 32 : 128}`
  if (!ipaddr.isValidCIDR(cidr)) return false
  const [network, bits] = ipaddr.parseCIDR(cidr)
  return network.kind() === address.kind() && address.match(network, bits)
}

const withoutBrackets = (host: string): string => host.replace(/[[\]]/g, '')

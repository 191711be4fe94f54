import type { Incoming } from './exchange.js'

type Arrival = Pick<Incoming, 'header' | 'localAddress'>

export interface Allowed {
  /** Host names, without a port. */
  hosts?: readonly string[]
  /** Each as browsers send it: `https://app.example.com`. */
  origins?: readonly string[]
}

/** For a name or an address, as a URL or a socket writes it. */
export const isLoopback = (host: string): boolean =>
  /^(localhost|.+\.localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host)

/**
 * Says why a request must be refused: it names a host that is not ours, as in DNS rebinding, or a page of another
 * origin made it.
 */
export function refuseForeign(req: Arrival, allowed: Allowed = {}): string | undefined {
  const [origin, site, mode] = ['origin', 'sec-fetch-site', 'sec-fetch-mode'].map(req.header)
  const host = (req.header('host') ?? req.header(':authority') ?? '').toLowerCase()
  const name = host.replace(/:\d+$/, '')
  if (!isLoopback(name) && !allowed.hosts?.includes(name) && !isOwnAddress(name, req)) {
    return `The host ${JSON.stringify(name)} is not allowed.`
  }
  if (origin !== undefined) {
    const isOurs = origin === `http://${host}` || origin === `https://${host}` || allowed.origins?.includes(origin)
    return isOurs ? undefined : `The origin ${JSON.stringify(origin)} is not allowed.`
  }
  // Browsers send no Origin for an image or a script.
  const isEmbedded = (site === 'cross-site' || site === 'same-site') && mode !== 'navigate'
  return isEmbedded ? 'A page of another origin may not make this request.' : undefined
}

function isOwnAddress(name: string, { localAddress }: Arrival): boolean {
  return localAddress !== undefined && (name === localAddress.replace(/^::ffff:/, '') || name === `[${localAddress}]`)
}

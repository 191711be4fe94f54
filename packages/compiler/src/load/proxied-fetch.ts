import { proxyFor } from '@x-cli/util'
import { Agent, Pool, ProxyAgent, fetch as undiciFetch } from 'undici'

/** No proxy can reach the backend that runs on the developer's own machine. */
const THIS_MACHINE = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/

/** Reads one reply. The proxy is chosen anew for each redirect. */
export async function withProxiedFetch<Result>(work: (fetcher: typeof fetch) => Promise<Result>): Promise<Result> {
  const dispatcher = new Agent({
    factory(origin, options) {
      const url = new URL(origin)
      const uri = THIS_MACHINE.test(url.hostname) ? undefined : proxyFor(url, process.env)
      if (!uri) return new Pool(origin, options)
      // The error of a bad address would quote the proxy's password.
      if (!URL.canParse(uri)) throw new Error('HTTPS_PROXY and HTTP_PROXY must be URLs such as http://proxy:3128')
      // Most proxies refuse a tunnel to a plain HTTP port, so only HTTPS is tunnelled.
      return new ProxyAgent({ uri, proxyTunnel: false })
    },
  })
  try {
    return await work((url, init) => undiciFetch(url as string, { ...(init as object), dispatcher }) as never)
  } finally {
    await dispatcher.destroy()
  }
}

import type { Network } from '@x-cli/runtime'
import { decompressed } from './decompress.js'
import { sendRequest } from './request.js'
import { openRoute, type Route } from './route.js'
import type { TlsSettings } from './tls.js'

/** Keep-alive connections, opened on first use. */
export function createNetwork(tls: TlsSettings): Network {
  const routes = new Map<string, Promise<Route>>()
  return {
    async send(request, pending) {
      const { origin, foreign = false } = request
      const key = `${origin} ${foreign}`
      const route = routes.get(key) ?? openRoute(new URL(origin), foreign ? { ca: tls.ca } : tls)
      routes.set(key, route)
      const incoming = await sendRequest(await route, request, pending)
      const encoding = incoming.headers['content-encoding']
      return encoding ? { ...incoming, body: await decompressed(incoming.body, encoding) } : incoming
    },
    async close() {
      await Promise.allSettled([...routes.values()].map(async (route) => (await route).agent.destroy()))
    },
  }
}

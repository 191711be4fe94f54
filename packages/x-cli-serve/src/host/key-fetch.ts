import { asFetch } from '@x-cli/runtime'
import type { FetchImplementation } from 'jose'
import { createNetwork } from '../network/network.js'
import type { TlsSettings } from '../network/tls.js'

const TIMEOUT_MS = 5000

/** Fetches an issuer's keys by the way that backend requests take: through the proxy, and trusting the private CA. */
export const keyFetch =
  ({ ca }: TlsSettings): FetchImplementation =>
  async (url, { method, headers }) => {
    // Keys are fetched minutes apart, so no connection is kept.
    const network = createNetwork({ ca })
    try {
      const response = await asFetch(network.send, TIMEOUT_MS)(new Request(url, { method, headers }))
      if (response.status !== 200) throw new Error(`The issuer answered ${response.status}.`)
      return response
    } finally {
      await network.close()
    }
  }

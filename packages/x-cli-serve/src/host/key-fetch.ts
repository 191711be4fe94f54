import { buffer } from 'node:stream/consumers'
import { addressOf, PendingRequest } from '@x-cli/runtime'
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
    const pending = new PendingRequest(TIMEOUT_MS)
    try {
      const request = { ...addressOf(new URL(url)), method, headers: Object.fromEntries(headers), body: undefined }
      const { status, body } = await network.send(request, pending)
      if (status !== 200) throw new Error(`The issuer answered ${status}.`)
      return new Response(new Uint8Array(await buffer(body)))
    } finally {
      pending.end()
      await network.close()
    }
  }

import { asFetch } from '@x-cli/runtime'
import { createNetwork } from '../network/network.js'
import type { TlsSettings } from '../network/tls.js'

/** Sends a small request as backend requests are sent, through the proxy and with the private CA. It keeps no connection. */
export function fetchOnce(request: Request, tls: TlsSettings, timeoutMs: number): Promise<Response> {
  const network = createNetwork(tls)
  return asFetch(network.send, timeoutMs)(request).finally(() => void network.close())
}

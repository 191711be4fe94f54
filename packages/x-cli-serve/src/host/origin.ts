import type { IncomingMessage } from 'node:http'
import { type Allowed, refuseForeign as refuse } from '@x-cli/runtime/http'

export { isLoopback } from '@x-cli/runtime/http'

/** Says why a request names a host or an origin that is not allowed. */
export const refuseForeign = ({ headers, socket }: IncomingMessage, allowed?: Allowed): string | undefined =>
  refuse({ header: (name) => headers[name]?.toString(), localAddress: socket.localAddress }, allowed)

import { VERSION } from '@x-cli/util'
import type { BackendOptions } from '../core/options.js'
import type { Send } from '../core/transport.js'
import { sendByFetch } from './fetch-transport.js'
import type { Servers } from './servers.js'

export const DEFAULT_TIMEOUT_MS = 30_000
/** Node's timers fire at once beyond this. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1
const DEFAULT_RETRIES = 2

export const USER_AGENT = `x-cli/${VERSION}`

/** The way to the backend, which calls and logins share. */
export interface Connection {
  servers: Servers
  send: Send
  timeoutMs: number
  retries: number
}

export function openConnection(servers: Servers, options: BackendOptions): Connection {
  const network = options.platform?.network?.send ?? sendByFetch((request) => fetch(request))
  const own = options.fetch && sendByFetch(options.fetch)
  return {
    servers,
    send: (request, pending) => (own && servers.isBackend(request.origin) ? own : network)(request, pending),
    timeoutMs: Math.min(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS),
    retries: options.retries ?? DEFAULT_RETRIES,
  }
}

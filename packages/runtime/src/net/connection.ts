import { createNetwork } from '@x-cli/serve/network/network'
import { loadTls } from '@x-cli/serve/network/tls'
import { VERSION } from '@x-cli/util'
import type { BackendOptions } from '../core/types.js'
import { sendInProcess } from './fetch-transport.js'
import type { Servers } from './servers.js'
import type { Send } from './transport.js'

const DEFAULT_TIMEOUT_MS = 30_000
/** Node's timers fire at once beyond this. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1
const DEFAULT_RETRIES = 2

export const USER_AGENT = `x-cli/${VERSION}`

/** The way to the backend, which calls and logins share. */
export interface Connection {
  servers: Servers
  send: Send
  timeoutMs: number
  retries: number
  close(): Promise<void>
}

export async function openConnection(servers: Servers, options: BackendOptions): Promise<Connection> {
  const network = createNetwork(await loadTls(options))
  const inProcess = options.fetch && sendInProcess(options.fetch)
  return {
    servers,
    send: (request, pending) =>
      (inProcess && servers.isBackend(request.origin) ? inProcess : network.send)(request, pending),
    timeoutMs: Math.min(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, LONGEST_TIMEOUT_MS),
    retries: options.retries ?? DEFAULT_RETRIES,
    close: network.close,
  }
}

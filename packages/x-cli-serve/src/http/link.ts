import { VERSION } from '@x-cli/ir/version'
import type { BackendOptions } from '../catalogue/types.js'
import { sendInProcess } from './in-process.js'
import { createNetwork } from './network.js'
import type { Servers } from './servers.js'
import { loadTls } from './tls.js'
import type { Send } from './transport.js'

const DEFAULT_TIMEOUT_MS = 30_000
/** Node's timers fire at once beyond this. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1
const DEFAULT_RETRIES = 2

export const USER_AGENT = `x-cli/${VERSION}`

/** The way to the backend, which calls and logins share. */
export interface Link {
  servers: Servers
  send: Send
  timeoutMs: number
  retries: number
  close(): Promise<void>
}

export async function openLink(servers: Servers, options: BackendOptions): Promise<Link> {
  const network = createNetwork(await loadTls(options))
  const inProcess = options.fetch && sendInProcess(options.fetch)
  return {
    servers,
    send: (request, flight) =>
      (inProcess && servers.isBackend(request.origin) ? inProcess : network.send)(request, flight),
    timeoutMs: Math.min(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, LONGEST_TIMEOUT_MS),
    retries: options.retries ?? DEFAULT_RETRIES,
    close: network.close,
  }
}

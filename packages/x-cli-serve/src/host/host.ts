import { once } from 'node:events'
import http from 'node:http'
import net from 'node:net'
import type { ServedSkill } from '@x-cli/runtime'
import { pause } from '@x-cli/util'
import type { HostFlags, ServeFlags } from '../flags.js'
import { locateStore } from '../store/location.js'
import { openStore } from '../store/open.js'
import { createAccess } from './access.js'
import { type App, createApp } from './app.js'
import { HTTP_DEFAULTS } from './defaults.js'
import { listen } from './exchange.js'
import { Guard } from './guard.js'
import { log } from './log.js'

const SERVER_TIMES = {
  /** For a request to arrive whole, so that a trickling one cannot hold its place. */
  requestTimeout: 30_000,
  connectionsCheckingInterval: 5_000,
  /** Longer than proxies keep an idle connection, so that none sends on one that is being closed. */
  keepAliveTimeout: 75_000,
}
/** While draining, how long an idle connection may still bring a request that was already on its way. */
const IDLE_GRACE_MS = 500
const POLL_MS = 50

/** Checks the flags at once, and returns what serves a skill over HTTP until it is stopped. */
export async function prepareHost(
  flags: ServeFlags & HostFlags,
): Promise<(skill: ServedSkill, stop: AbortSignal) => Promise<void>> {
  const access = await createAccess(flags)
  return async (skill, stop) => {
    access.check?.(skill.catalogue)
    const app = await createApp(skill, flags)
    const shared = locateStore(flags.store) instanceof URL ? openStore(flags.store) : undefined
    const guard = new Guard(app, access, flags, shared)
    const server = http.createServer(SERVER_TIMES, (req, res) => guard.handle(req, res))
    const origin = await listen(server, flags.http)
    server.on('error', (error) => log('error', 'accept_failed', { message: error.message }))
    log('info', 'listening', { url: origin + app.entryPath, skill: skill.catalogue.ir.name })
    if (!stop.aborted) await once(stop, 'abort')
    await drain(server, guard, app, flags.drainTimeout ?? HTTP_DEFAULTS.drainSeconds)
    await shared?.close()
  }
}

async function drain(server: http.Server, guard: Guard, app: App, seconds: number): Promise<void> {
  const closed = once(server, 'close')
  // The HTTP server's own close() would also cut idle connections, on which a proxy may just be sending.
  net.Server.prototype.close.call(server)
  guard.drain()
  log('info', 'draining', { calls: guard.callsInFlight })
  const sweep = setInterval(() => {
    if (guard.callsInFlight === 0) app.close?.()
    server.closeIdleConnections()
  }, IDLE_GRACE_MS)
  let isLate = false
  const deadline = setTimeout(() => {
    isLate = true
    log('warn', 'drain_timeout', { calls: guard.callsInFlight })
    server.closeAllConnections()
  }, seconds * 1000)
  await closed
  // A call may outlast its connection.
  while (guard.callsInFlight > 0 && !isLate) await pause(POLL_MS)
  clearInterval(sweep)
  clearTimeout(deadline)
  app.close?.()
  log('info', 'stopped')
}

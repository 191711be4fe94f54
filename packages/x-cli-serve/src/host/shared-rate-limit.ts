import type { Store } from '@x-cli/runtime'
import { messageOf } from '@x-cli/util'
import { digest } from '../login/private-file.js'
import { log } from './log.js'
import { createRateLimit, MINUTE_MS, refuseRate } from './rate-limit.js'

/** A store that hangs would otherwise delay every read. */
const PAUSE_MS = 10_000

/** Counts a caller's requests to all replicas of a skill. Without a store, or while it is down, each counts its own. */
export function shareRateLimit(perMinute: number, skill: string, store?: Store): (caller: string) => Promise<void> {
  const chargeHere = createRateLimit(perMinute)
  let pausedUntil = 0
  return async (caller) => {
    chargeHere(caller)
    if (!store || perMinute === 0 || Date.now() < pausedUntil) return
    const count = await store.count(`requests/${digest(`${skill} ${caller}`)}`, 1, MINUTE_MS).catch((error) => {
      if (Date.now() >= pausedUntil) log('warn', 'store_unavailable', { message: messageOf(error) })
      pausedUntil = Date.now() + PAUSE_MS
      return 0
    })
    if (count > perMinute) throw refuseRate(`${perMinute} requests`, MINUTE_MS)
  }
}

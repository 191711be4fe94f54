import { Refusal } from '@x-cli/runtime/http'

export const MINUTE_MS = 60_000

/**
 * Lets each caller make a minute's requests at once, and then as many as time earns. The returned function throws a
 * Refusal. For each caller it keeps one number: the time by which all requests so far are paid for.
 */
export function createRateLimit(
  perMinute: number,
  now = (): number => performance.now(),
  counted = 'requests',
): (caller: string) => void {
  if (perMinute === 0) return () => {}
  const costMs = MINUTE_MS / perMinute
  const paidUntil = new Map<string, number>()
  let nextSweep = 0
  return (caller) => {
    const time = now()
    if (time >= nextSweep) {
      for (const [other, until] of paidUntil) if (until <= time) paidUntil.delete(other)
      nextSweep = time + MINUTE_MS
    }
    const until = Math.max(paidUntil.get(caller) ?? time, time) + costMs
    const waitMs = until - time - MINUTE_MS
    // Less than half a microsecond is a rounding error.
    if (waitMs < 0.0005) return void paidUntil.set(caller, until)
    throw refuseRate(`${perMinute} ${counted}`, waitMs)
  }
}

export function refuseRate(limit: string, waitMs: number): Refusal {
  const wait = Math.ceil(waitMs / 1000)
  const message = `More than the limit of ${limit} a minute. Try again in ${wait} s.`
  return new Refusal(429, message, { 'retry-after': String(wait) })
}

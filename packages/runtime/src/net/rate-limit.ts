// The headers by which a backend says that its quota is spent: draft-ietf-httpapi-ratelimit-headers, and `X-RateLimit-*`.

/** A reset past this many seconds is a time since 1970, as GitHub's is, and no delay. */
const MAX_DELAY_SECONDS = 1e9
const MAX_EPOCH_SECONDS = 1e12
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

/** How long until the next request may be sent. Nothing while some quota is left. */
export function rateLimitWaitMs(headers: Record<string, string>): number | undefined {
  // The server's own clock says how far off its reset is.
  const now = Date.parse(headers.date ?? '') || Date.now()
  const waits = listQuotas(headers).flatMap(({ left, reset }) => (left === 0 && reset ? parseReset(reset, now) : []))
  const known = waits.filter((ms) => !Number.isNaN(ms))
  return known.length > 0 ? Math.max(0, ...known) : undefined
}

/** How many more requests may be sent before that wait. Infinite where no header says. */
export const countSpareCalls = (headers: Record<string, string>): number =>
  Math.min(...listQuotas(headers).map(({ left }) => left))

function listQuotas(headers: Record<string, string>): { left: number; reset: string | undefined }[] {
  const field = headers.ratelimit ?? ''
  // Since draft 8 it lists policies, as `"day";r=0;t=30`. In draft 7 it is `limit=9, remaining=0, reset=30`.
  const policies = /\bremaining=/.test(field) ? [field] : field.split(',')
  const quotas = policies.map((policy) => ({
    left: Number(/\b(?:r|remaining)=(\d+)/.exec(policy)?.[1]),
    reset: /\b(?:t|reset)=([\d.]+)/.exec(policy)?.[1],
  }))
  for (const [name, value] of Object.entries(headers)) {
    if (!/^(x-)?rate-?limit-remaining/.test(name)) continue
    const reset = headers[name.replace('remaining', 'reset-after')] ?? headers[name.replace('remaining', 'reset')]
    quotas.push({ left: Number.parseFloat(value), reset })
  }
  return quotas.filter(({ left }) => left >= 0)
}

function parseReset(reset: string, now: number): number {
  if (/^([\d.]+(ms|s|m|h))+$/.test(reset)) {
    const parts = [...reset.matchAll(/([\d.]+)(ms|s|m|h)/g)]
    return parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0)
  }
  if (!/^[\d.]+$/.test(reset)) return Date.parse(reset) - now
  const count = Number(reset)
  if (count < MAX_DELAY_SECONDS) return count * 1000
  return (count < MAX_EPOCH_SECONDS ? count * 1000 : count) - now
}

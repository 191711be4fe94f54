// The headers by which a backend says that its quota is spent: draft-ietf-httpapi-ratelimit-headers, and `X-RateLimit-*`.

/** A reset past this many seconds is a time since 1970, as GitHub's is, and no delay. */
const MAX_DELAY_SECONDS = 1e9
const MAX_EPOCH_SECONDS = 1e12
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

/** How long until the next request may be sent. Nothing while some quota is left. */
export function rateLimitWaitMs(headers: Record<string, string>): number | undefined {
  // The server's own clock says how far off its reset is.
  const now = Date.parse(headers.date ?? '') || Date.now()
  const waits = listSpentResets(headers).map((reset) => parseReset(reset, now))
  const known = waits.filter((ms) => !Number.isNaN(ms))
  return known.length > 0 ? Math.max(0, ...known) : undefined
}

function listSpentResets(headers: Record<string, string>): string[] {
  const field = headers.ratelimit ?? ''
  // Since draft 8 it lists policies, as `"day";r=0;t=30`. In draft 7 it is `limit=9, remaining=0, reset=30`.
  const policies = /\bremaining=/.test(field) ? [field] : field.split(',')
  const resets = policies.map((policy) =>
    /\b(r|remaining)=0\b/.test(policy) ? /\b(?:t|reset)=([\d.]+)/.exec(policy)?.[1] : undefined,
  )
  for (const [name, value] of Object.entries(headers)) {
    if (!/^(x-)?rate-?limit-remaining/.test(name) || Number.parseFloat(value) !== 0) continue
    resets.push(headers[name.replace('remaining', 'reset-after')] ?? headers[name.replace('remaining', 'reset')])
  }
  return resets.filter((reset) => reset !== undefined)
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

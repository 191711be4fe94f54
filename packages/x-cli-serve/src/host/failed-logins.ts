import { Refusal } from '@x-cli/runtime/http'
import type { Caller, Verifier } from './access.js'
import { createRateLimit } from './rate-limit.js'

const FAILURES_A_MINUTE = 20
const MAX_KNOWN_ADDRESSES = 10_000

/**
 * Answers 429 to an address that sends too many bad tokens. Where a token could be guessed, the next one is not even
 * checked, unless that address has authenticated before: one broken client behind a proxy must not lock out the rest.
 */
export function limitFailures(verifier: Verifier): (token: string | undefined, address: string) => Promise<Caller> {
  const charge = createRateLimit(FAILURES_A_MINUTE, undefined, 'failed authentications')
  const known = new Set<string>()
  return async (token, address) => {
    // A request without a token is how a client finds out where to log in.
    if (token === undefined) return verifier.verify(token)
    const paysFirst = verifier.isGuessable && !known.has(address)
    if (paysFirst) charge(address)
    try {
      const caller = await verifier.verify(token)
      if (paysFirst) known.add(address)
      if (known.size > MAX_KNOWN_ADDRESSES) known.delete(known.values().next().value as string)
      return caller
    } catch (error) {
      if (!paysFirst && error instanceof Refusal && error.status === 401) charge(address)
      throw error
    }
  }
}

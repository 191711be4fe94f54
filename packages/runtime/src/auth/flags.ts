import { InputError, percentDecode } from '@x-cli/util'
import { holdsSecret } from '../core/secrets.js'
import { BEARER, flawOf, type Placement, place } from '../net/placement.js'
import { type AuthConfig, basicConfig } from './config.js'

/** Throws for a placement that cannot be sent, naming where it came from. */
export function checked(placement: Placement, source: string): Placement {
  const flaw = flawOf(placement)
  if (flaw) throw new InputError(`${source} ${flaw}.`)
  return placement
}

export const secretsAmong = (placements: Placement[]): string[] =>
  placements.flatMap(({ name, value }) => {
    if (name === 'cookie') return value.split(/;\s*/).map((pair) => pair.slice(pair.indexOf('=') + 1))
    return holdsSecret(name) ? [value] : []
  })

/** `--auth-bearer`, of which the last wins, or else the user and password in the base URL. */
export function identityFlags(bearers: string[], baseUrl: string | undefined): AuthConfig {
  if (bearers.some((token) => token.trim() === '')) throw new InputError('--auth-bearer is empty.')
  const tokens = bearers.map((token) => checked(place(BEARER, token), '--auth-bearer'))
  const { username = '', password = '' } = baseUrl ? new URL(baseUrl) : {}
  const basic = username ? basicConfig(percentDecode(username), percentDecode(password)) : undefined
  const placements = [...(basic?.placements ?? []), ...tokens]
  return {
    placements,
    secrets: [...(basic?.secrets ?? []), ...secretsAmong(tokens)],
    identifies: placements.length > 0,
  }
}

export function headerFlags(entries: string[]): Placement[] {
  return entries.map((entry) => {
    const [, name, value] = /^\s*([^=:\s]+)\s*[=:](.*)$/s.exec(entry) ?? []
    if (name === undefined || value === undefined) throw new InputError('--auth-header takes KEY=VALUE.')
    return checked(place({ in: 'header', name }, value), '--auth-header')
  })
}

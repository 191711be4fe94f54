import { fromBase64, ifPossible, utf8Text } from '@x-cli/util'

/** A token is renewed this long before it expires, or after four fifths of a shorter life. */
const RENEWAL_MARGIN_MS = 60_000
/** No token lives 30 years, so a larger number is a point in time: in seconds, or a thousand times that. */
const MAX_LIFE_SECONDS = 1e9

/** How long a token lives, by what the login's reply says or else by the token's own `exp`. */
export function lifetimeMs(stated: string | undefined, token: string): number | undefined {
  const life = stated === undefined ? jwtLifetimeMs(token) : statedLifetimeMs(stated)
  return life > 0 ? life : undefined
}

/** When a token with this life left is renewed, and when it is of no more use. */
export function timesOf(life: number | undefined): { renewAt?: number; expiresAt?: number } {
  if (life === undefined) return {}
  const expiresAt = Date.now() + life
  return { renewAt: expiresAt - Math.min(RENEWAL_MARGIN_MS, life / 5), expiresAt }
}

function statedLifetimeMs(stated: string): number {
  const number = Number(stated)
  if (Number.isNaN(number)) return Date.parse(stated) - Date.now()
  if (number < MAX_LIFE_SECONDS) return number * 1000
  return (number < MAX_LIFE_SECONDS * 1000 ? number * 1000 : number) - Date.now()
}

function jwtLifetimeMs(token: string): number {
  // Counting from `iat` makes it right even where the two machines' clocks differ.
  const claims = ifPossible(() => JSON.parse(utf8Text(fromBase64(token.split('.')[1] ?? ''))))
  return (claims?.exp - (claims?.iat ?? Date.now() / 1000)) * 1000
}

import type { SerializedCookieJar } from 'tough-cookie'
import type { Secrets } from '../core/secrets.js'
import { type Outgoing, urlOf } from '../core/transport.js'
import type { Placement } from '../net/placement.js'

/** Of a backend that keeps inventing cookies, only this many are kept. */
const MAX_COOKIES = 50
/** A shorter cookie is a setting, such as a language. */
const MIN_SECRET_LENGTH = 16

/** The cookies of one login. */
export interface Cookies {
  readonly isEmpty: boolean
  /** For `createCookies` to begin with. */
  serialize(): string | undefined
  placements(request: Outgoing): Placement[]
  keep(request: Outgoing, headers: string[]): void
}

export async function createCookies(secrets: Secrets, serialized?: string): Promise<Cookies> {
  const { Cookie, CookieJar } = await import('tough-cookie')
  const kept = serialized ? (JSON.parse(serialized) as { jar: SerializedCookieJar; known: string[] }) : undefined
  const jar = kept ? CookieJar.deserializeSync(kept.jar) : new CookieJar()
  const known = kept?.known ?? []
  for (const [at, { value = '' }] of kept?.jar.cookies.entries() ?? []) {
    if (value.length >= MIN_SECRET_LENGTH) secrets.rotate(`kept cookie ${at}`, value)
  }
  return {
    get isEmpty() {
      return known.length === 0
    },
    serialize: () => (known.length > 0 ? JSON.stringify({ jar: jar.serializeSync(), known }) : undefined),
    placements(request) {
      if (known.length === 0) return []
      // The jar lists the most specific cookie first, and of two placements the later wins.
      return jar
        .getCookiesSync(urlOf(request))
        .map(({ key, value }): Placement => ({ in: 'cookie', name: key, value }))
        .reverse()
    },
    keep(request, headers) {
      for (const header of headers) {
        const cookie = Cookie.parse(header)
        if (!cookie) continue
        const identity = [cookie.key, cookie.domain, cookie.path].join(';')
        if (!known.includes(identity) && known.length < MAX_COOKIES) known.push(identity)
        const slot = known.indexOf(identity)
        if (slot < 0) continue
        jar.setCookieSync(cookie, urlOf(request), { ignoreError: true })
        if (cookie.value.length >= MIN_SECRET_LENGTH) secrets.rotate(`cookie ${slot}`, cookie.value)
      }
    },
  }
}

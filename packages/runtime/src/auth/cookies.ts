import type { Secrets } from '../core/secrets.js'
import { type Outgoing, urlOf } from '../core/transport.js'
import type { Placement } from '../net/placement.js'

/** Of a backend that keeps inventing cookies, only this many are kept. */
const MAX_COOKIES = 50
/** A shorter cookie is a setting, such as a language. */
const LEAST_SECRET_LENGTH = 16

/** The cookies of one login. */
export interface Cookies {
  readonly isEmpty: boolean
  placements(request: Outgoing): Placement[]
  keep(request: Outgoing, headers: string[]): void
}

export async function createCookies(secrets: Secrets): Promise<Cookies> {
  const { Cookie, CookieJar } = await import('tough-cookie')
  const jar = new CookieJar()
  const known: string[] = []
  return {
    get isEmpty() {
      return known.length === 0
    },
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
        if (cookie.value.length >= LEAST_SECRET_LENGTH) secrets.rotate(`cookie ${slot}`, cookie.value)
      }
    },
  }
}

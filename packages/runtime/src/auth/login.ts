import { CallError } from '@x-cli/ir'
import { percentDecode } from '@x-cli/util'
import type { Secrets } from '../core/secrets.js'
import type { Connection } from '../net/connection.js'
import { type CredentialLocation, flawOf, type Grant, type Placement, place } from '../net/placement.js'
import { type Answer, ask, textAt, withRefreshToken } from './ask.js'
import type { AuthRequest, SessionConfig } from './config.js'
import { type Cookies, createCookies } from './cookies.js'
import { lifetimeMs } from './lifetime.js'

/** A token is renewed this long before it expires, or after four fifths of a shorter life. */
const RENEWAL_MARGIN_MS = 60_000

/** What one login or refresh yields: a token, cookies and a CSRF token. */
export class Login {
  refreshToken: string | undefined
  readonly #config: SessionConfig
  readonly #connection: Connection
  readonly #secrets: Secrets
  #cookies: Cookies | undefined
  #token: Placement | undefined
  #csrf: Placement | undefined
  #renewAt = Number.POSITIVE_INFINITY

  constructor(config: SessionConfig, connection: Connection, secrets: Secrets, refreshToken: string | undefined) {
    this.#config = config
    this.#connection = connection
    this.#secrets = secrets
    this.refreshToken = refreshToken
  }

  get isDue(): boolean {
    return Date.now() >= this.#renewAt
  }

  expire(): void {
    this.#renewAt = 0
  }

  /** Refreshes where it can, and otherwise logs in. Throws AUTH_FAILED. */
  async start(fixed: Placement[], previous: Login | undefined): Promise<void> {
    const { login, csrf } = this.#config
    if (!(await this.#refresh(fixed, previous))) {
      this.#cookies = await createCookies(this.#secrets)
      if (csrf?.beforeLogin) await this.#fetchCsrf(fixed)
      if (login) this.#takeToken(await this.#ask('The login', login, fixed))
    }
    await this.#fetchCsrf(fixed)
  }

  grant(fixed: Placement[]): Grant {
    return {
      placements: (request) => {
        const cookies = this.#cookies?.placements(request) ?? []
        const own = [this.#token, this.#csrfAmong(cookies)].filter((placement) => placement !== undefined)
        return [...cookies, ...fixed, ...own]
      },
      keepCookies: (request, cookies) => this.#cookies?.keep(request, cookies),
    }
  }

  async #refresh(fixed: Placement[], previous: Login | undefined): Promise<boolean> {
    const { login, refresh } = this.#config
    // Without a refresh token, a refresh request can still rest on the cookies of the previous login.
    const request = refresh && (previous || !login) && withRefreshToken(refresh, this.refreshToken)
    if (!request) return false
    this.#cookies = previous ? previous.#cookies : await createCookies(this.#secrets)
    try {
      this.#takeToken(await this.#ask('The token refresh', request, fixed))
      return true
    } catch (error) {
      if (!login) throw error
      this.refreshToken = undefined
      return false
    }
  }

  #takeToken(answer: Answer): void {
    const { token: paths, proactive } = this.#config
    if (!paths) {
      if (!this.#cookies?.isEmpty) return
      throw new CallError('AUTH_FAILED', `${answer.summary}, but set no cookie.${answer.said}`)
    }
    const token = textAt(answer.body, paths.path)
    this.#token = this.#placeFetched(paths.slot, token, answer, `no token at "${paths.path}"`)
    this.refreshToken = textAt(answer.body, paths.refreshTokenPath) ?? this.refreshToken
    if (this.refreshToken) this.#secrets.rotate('refresh', this.refreshToken)
    const life = proactive && lifetimeMs(textAt(answer.body, paths.expiresInPath), token as string)
    if (life) this.#renewAt = Date.now() + life - Math.min(RENEWAL_MARGIN_MS, life / 5)
  }

  async #fetchCsrf(fixed: Placement[]): Promise<void> {
    const { csrf } = this.#config
    if (!csrf?.request) return
    const answer = await this.#ask('The CSRF request', csrf.request, fixed)
    const { in: source, name } = csrf.from
    if (source === 'cookie') return
    const token = source === 'body' ? textAt(answer.body, name) : answer.headers[name.toLowerCase()]
    this.#csrf = this.#placeFetched({ in: 'header', name: csrf.header }, token, answer, `no token at "${name}"`)
  }

  /** A token in a cookie is read at each request, since backends replace it as they go. */
  #csrfAmong(cookies: Placement[]): Placement | undefined {
    const { csrf } = this.#config
    if (csrf?.from.in !== 'cookie') return this.#csrf
    const cookie = cookies.find(({ name }) => name === csrf.from.name)
    return cookie && place({ in: 'header', name: csrf.header }, percentDecode(cookie.value))
  }

  #placeFetched(slot: CredentialLocation, token: string | undefined, answer: Answer, lack: string): Placement {
    if (!token) throw new CallError('AUTH_FAILED', `${answer.summary}, with ${lack}.${answer.said}${answer.fields}`)
    this.#secrets.rotate(slot.name, token)
    const placement = place(slot, token)
    const flaw = flawOf(placement)
    if (flaw) throw new CallError('AUTH_FAILED', `${answer.summary}, but its token ${flaw}.`)
    return placement
  }

  #ask(purpose: string, request: AuthRequest, fixed: Placement[]): Promise<Answer> {
    return ask(purpose, request, { connection: this.#connection, secrets: this.#secrets, grant: this.grant(fixed) })
  }
}

import { stringifyJson } from '@x-cli/wire'
import type { Secrets } from '../core/secrets.js'
import type { Reply } from '../core/types.js'
import type { Connection } from '../net/connection.js'
import { type Grant, type Placement, place } from '../net/placement.js'
import type { SessionConfig } from './config.js'
import { Login } from './login.js'

const CSRF_STATUSES = new Set([400, 403, 419, 422])

/** One login at a time, shared by every call. */
export class Session {
  readonly #config: SessionConfig
  readonly #connection: Connection
  readonly #secrets: Secrets
  #refreshToken: string | undefined
  #current: Login | undefined
  #pending: Promise<Login> | undefined
  /** What came of renewing each login, so that refusals which arrive late share it, even where it failed. */
  readonly #renewals = new WeakMap<Login, Promise<Login>>()

  constructor(config: SessionConfig, connection: Connection, secrets: Secrets) {
    this.#config = config
    this.#connection = connection
    this.#secrets = secrets
    this.#refreshToken = config.refreshToken
  }

  /** `fixed` are the other credentials, which the session's own requests carry too. */
  grant(fixed: Placement[]): Grant | Promise<Grant> {
    const login = this.#current
    if (login && !this.#pending && !login.isDue) return this.#grantOf(login, fixed)
    return this.#renew(fixed).then((renewed) => this.#grantOf(renewed, fixed))
  }

  outline(): Placement[] {
    const { token, csrf } = this.#config
    const slots = [token?.slot, csrf && { in: 'header' as const, name: csrf.header }]
    return slots.flatMap((slot) => (slot ? [place(slot, '')] : []))
  }

  #grantOf(login: Login, fixed: Placement[]): Grant {
    return {
      ...login.grant(fixed),
      renewAfter: (reply) => {
        if (!this.#hasExpired(reply)) return undefined
        login.expire()
        const renewal = this.#renewals.get(login) ?? this.#renew(fixed)
        return renewal.then((renewed) => renewed.grant(fixed))
      },
    }
  }

  #renew(fixed: Placement[]): Promise<Login> {
    if (this.#pending) return this.#pending
    const previous = this.#current
    const login = new Login(this.#config, this.#connection, this.#secrets, this.#refreshToken)
    this.#pending = login
      .start(fixed, previous)
      .then(() => {
        this.#current = login
        return login
      })
      .finally(() => {
        this.#pending = undefined
        // A refresh token may be good for one use only, so its successor is kept even if a later step failed.
        this.#refreshToken = login.refreshToken
      })
    if (previous) this.#renewals.set(previous, this.#pending)
    return this.#pending
  }

  #hasExpired({ status, body }: Reply): boolean {
    if (status === 401) return this.#config.on401
    return this.#config.csrf !== undefined && CSRF_STATUSES.has(status) && /[cx]srf/i.test(stringifyJson(body))
  }
}

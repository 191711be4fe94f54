import { own } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { TokenStore } from '../core/login.js'
import type { BackendOptions } from '../core/options.js'
import type { Reply } from '../core/types.js'
import { type Grant, type Placement, place } from '../net/placement.js'
import { toStoreKey } from './config.js'
import { isUnauthenticated } from './expiry.js'
import { Login, type LoginContext } from './login.js'
import { isUsable, renew } from './renew.js'
import { memoryStore, readState, type SessionState, writeState } from './state.js'

const CSRF_STATUSES = new Set([400, 403, 419, 422])
/** For this long, an operation that refused a fresh login causes no other. */
const ALWAYS_REFUSED_MS = 5 * 60_000
/** A person may log out, or in as another, from another process. */
const REREAD_MS = 1000

export type SessionOptions = Pick<BackendOptions, 'account' | 'loginCommand'> & { store?: TokenStore }

/** One login at a time, shared by every call, and through the store by every process. */
export class Session {
  readonly context: LoginContext
  readonly #options: SessionOptions
  readonly #store: TokenStore
  #current: Login | undefined
  #readAt = 0
  #pending: Promise<Login> | undefined
  /** What came of renewing each login, so that refusals which arrive late share it, even where it failed. */
  readonly #renewals = new WeakMap<Login, Promise<Login>>()

  constructor(context: LoginContext, options: SessionOptions = {}) {
    this.context = context
    this.#options = options
    this.#store = options.store ?? memoryStore()
  }

  /** `fixed` are the other credentials, which the session's own requests carry too. */
  grant(fixed: Placement[], operation: string): Grant | Promise<Grant> {
    const login = this.#current
    const isKnown = !this.context.config.user || Date.now() - this.#readAt < REREAD_MS
    if (login && isKnown && !this.#pending && !login.isDue) return this.#grantOf(login, fixed, operation)
    return this.#renew(fixed).then((renewed) => this.#grantOf(renewed, fixed, operation))
  }

  outline(): Placement[] {
    const { token, csrf } = this.context.config
    const slots = [token?.slot, csrf && { in: 'header' as const, name: csrf.header }]
    return slots.flatMap((slot) => (slot ? [place(slot, '')] : []))
  }

  state(): Promise<SessionState> {
    return readState(this.#store, this.#key)
  }

  /** Replaces what is kept, or with nothing removes it. Gives what was kept before. */
  replace(state: SessionState | undefined): Promise<SessionState> {
    return this.#store.withLock(this.#key, async () => {
      const before = await this.state()
      await (state ? writeState(this.#store, this.#key, state) : this.#store.write(this.#key, undefined))
      this.#current = undefined
      return before
    })
  }

  /** What is kept is never used for another backend, provider, client or account, or after the credentials change. */
  get #key(): string {
    const { config, connection } = this.context
    const { user, login, refresh, refreshToken, token, csrf } = config
    const who = user
      ? [user.urls.discovery ?? user.urls.token, user.urls.token, user.clientId]
      : [toStoreKey(login ?? refresh), refreshToken, token, csrf, config.beside]
    return stringifyJson([connection.servers.address, this.#options.account ?? 'default', ...who])
  }

  #grantOf(login: Login, fixed: Placement[], operation: string): Grant {
    return {
      ...login.grant(fixed),
      renewAfter: async (reply) => {
        if (!this.#hasExpired(reply)) return undefined
        if (Date.now() < (own((await this.state()).alwaysRefused, operation) ?? 0)) return undefined
        const renewed = await (this.#renewals.get(login) ?? this.#renew(fixed, login))
        const renewAfter = async (again: Reply): Promise<undefined> => {
          if (again.status === reply.status && this.#hasExpired(again)) await this.#noteAlwaysRefused(operation)
        }
        return { ...renewed.grant(fixed), renewAfter }
      },
    }
  }

  #renew(fixed: Placement[], refused?: Login): Promise<Login> {
    // One that is under way may be about to hand back the very credentials that were refused.
    const earlier = this.#pending
    if (earlier && !refused) return earlier
    const pending = (earlier ?? Promise.resolve())
      .then(() => this.#fetch(fixed, refused))
      .finally(() => {
        if (this.#pending === pending) this.#pending = undefined
      })
    this.#pending = pending
    if (refused) this.#renewals.set(refused, pending)
    return pending
  }

  async #fetch(fixed: Placement[], refused: Login | undefined): Promise<Login> {
    const [store, key, known] = [this.#store, this.#key, this.#current]
    this.#current = undefined
    const state = await this.state()
    if (state.refreshToken) this.context.secrets.rotate('refresh', state.refreshToken)
    const { loginCommand } = this.#options
    const howToLogIn = loginCommand ? `Have the user run: ${loginCommand}` : 'This host cannot log a person in.'
    const login = isUsable(state, refused?.id)
      ? await Login.from(this.context, state.current)
      : await store.withLock(key, () => renew({ ...this.context, store, key, fixed, refused: refused?.id, howToLogIn }))
    // This process's own has the newer cookies.
    this.#current = known?.id === login.id ? known : login
    this.#readAt = Date.now()
    return this.#current
  }

  #noteAlwaysRefused(operation: string): Promise<void> {
    return this.#store.withLock(this.#key, async () => {
      const state = await this.state()
      const alwaysRefused = { ...state.alwaysRefused, [operation]: Date.now() + ALWAYS_REFUSED_MS }
      if (state.current) await writeState(this.#store, this.#key, { ...state, alwaysRefused })
    })
  }

  #hasExpired(reply: Reply): boolean {
    const { status, body } = reply
    const { on401, csrf } = this.context.config
    if (isUnauthenticated(reply)) return on401
    return csrf !== undefined && CSRF_STATUSES.has(status) && /[cx]srf/i.test(stringifyJson(body))
  }
}

import { CallError } from '@x-cli/ir'
import { percentDecode } from '@x-cli/util'
import type { Secrets } from '../core/secrets.js'
import type { Connection } from '../net/connection.js'
import { type CredentialLocation, flawOf, type Grant, type Placement, place } from '../net/placement.js'
import { type Answer, ask, textAt } from './ask.js'
import type { SessionConfig, SessionRequest } from './config.js'
import { type Cookies, createCookies } from './cookies.js'
import { lifetimeMs, timesOf } from './lifetime.js'
import type { Credentials } from './state.js'

export interface LoginContext {
  config: SessionConfig
  connection: Connection
  secrets: Secrets
}

/** What one login or refresh yields: a token, cookies and a CSRF token. */
export class Login {
  /** The one that came with the token, if any did. */
  refreshToken: string | undefined
  readonly #context: LoginContext
  readonly #cookies: Cookies | undefined
  #kept: Credentials

  private constructor(context: LoginContext, kept: Credentials, cookies: Cookies | undefined) {
    this.#context = context
    this.#kept = kept
    this.#cookies = cookies
    if (kept.token) context.secrets.rotate('token', kept.token)
    if (kept.csrf) context.secrets.rotate('csrf', kept.csrf)
  }

  /** Without an id, it is a new one that has at most the cookies of another. */
  static async from(context: LoginContext, kept: Partial<Credentials> = {}): Promise<Login> {
    const cookies = context.config.user ? undefined : await createCookies(context.secrets, kept.cookies)
    return new Login(context, { id: crypto.randomUUID(), ...kept }, cookies)
  }

  get id(): string {
    return this.#kept.id
  }

  get credentials(): Credentials {
    return { ...this.#kept, cookies: this.#cookies?.serialize() }
  }

  get isDue(): boolean {
    return Date.now() >= (this.#kept.renewAt ?? Number.POSITIVE_INFINITY)
  }

  /** Each throws AUTH_FAILED. `fixed` are the other credentials, which the login's own requests carry too. */
  async logIn(fixed: Placement[]): Promise<void> {
    const { login, csrf } = this.#context.config
    if (csrf?.beforeLogin) await this.fetchCsrf(fixed)
    if (login) await this.fetchToken('The login', login, fixed)
  }

  async fetchToken(
    purpose: string,
    request: SessionRequest,
    fixed: Placement[],
    send?: Connection['send'],
  ): Promise<void> {
    this.#takeToken(await this.#ask(purpose, request, fixed, send))
  }

  async fetchCsrf(fixed: Placement[]): Promise<void> {
    const { csrf } = this.#context.config
    if (!csrf?.request) return
    const answer = await this.#ask('The CSRF request', csrf.request, fixed)
    const { in: source, name } = csrf.from
    if (source === 'cookie') return
    const token = source === 'body' ? textAt(answer.body, name) : answer.headers[name.toLowerCase()]
    this.#kept.csrf = this.#checked('csrf', { in: 'header', name: csrf.header }, token, answer, name)
  }

  grant(fixed: Placement[]): Grant {
    const location = this.#context.config.token?.slot
    return {
      placements: (request) => {
        const { token } = this.#kept
        const cookies = this.#cookies?.placements(request) ?? []
        const own = [location && token ? place(location, token) : undefined, this.#csrfAmong(cookies)]
        return [...cookies, ...fixed, ...own.filter((placement) => placement !== undefined)]
      },
      keepCookies: (request, cookies) => this.#cookies?.keep(request, cookies),
    }
  }

  #takeToken(answer: Answer): void {
    const { token: paths, proactive } = this.#context.config
    if (!paths) {
      if (!this.#cookies?.isEmpty) return
      throw new CallError('AUTH_FAILED', `${answer.summary}, but set no cookie.${answer.said}`, {
        status: answer.status,
      })
    }
    const token = this.#checked('token', paths.slot, textAt(answer.body, paths.path), answer, paths.path)
    this.refreshToken = textAt(answer.body, paths.refreshTokenPath) || undefined
    const life = proactive ? lifetimeMs(textAt(answer.body, paths.expiresInPath), token) : undefined
    this.#kept = { ...this.#kept, token, ...timesOf(life) }
  }

  /** A token in a cookie is read at each request, since backends replace it as they go. */
  #csrfAmong(cookies: Placement[]): Placement | undefined {
    const { csrf } = this.#context.config
    if (!csrf) return undefined
    const cookie = csrf.from.in === 'cookie' && cookies.find(({ name }) => name === csrf.from.name)
    const token = cookie ? percentDecode(cookie.value) : this.#kept.csrf
    return token === undefined ? undefined : place({ in: 'header', name: csrf.header }, token)
  }

  #checked(
    kind: string,
    location: CredentialLocation,
    token: string | undefined,
    answer: Answer,
    path: string,
  ): string {
    const refusal = (fault: string): CallError =>
      new CallError('AUTH_FAILED', `${answer.summary}, ${fault}`, { status: answer.status })
    if (!token) throw refusal(`with no token at "${path}".${answer.said}${answer.fields}`)
    this.#context.secrets.rotate(kind, token)
    const flaw = flawOf(place(location, token))
    if (flaw) throw refusal(`but its token ${flaw}.`)
    return token
  }

  async #ask(purpose: string, request: SessionRequest, fixed: Placement[], send?: Connection['send']): Promise<Answer> {
    const { connection, secrets } = this.#context
    const asker = { connection: send ? { ...connection, send } : connection, secrets, grant: this.grant(fixed) }
    if ('client' in request) return (await import('./oauth.js')).requestToken(purpose, request, asker)
    return ask(purpose, request, asker)
  }
}

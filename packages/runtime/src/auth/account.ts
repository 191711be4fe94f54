// Logging in and out of a session, and saying how it stands.
import { CallError } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import { onAbort } from '../core/abort.js'
import type { Elicit } from '../core/elicitation.js'
import type { BeginLogin, LoginAttempt, UserClient } from '../core/login.js'
import { fixedGrant, type Placement } from '../net/placement.js'
import { standingRefusal } from './backoff.js'
import { isUsable } from './renew.js'
import type { Session } from './session.js'

export interface AccountStatus {
  isLoggedIn: boolean
  /** Sentences, without a secret. */
  text: string
}

/** An attempt whose `done` resolves once the tokens are kept. */
export type StartedLogin = Omit<LoginAttempt<unknown>, 'tokens'> & { done: Promise<void> }

interface SharedLogin {
  /** Stands for the question, so that a yes to one attempt's page is none to another's. */
  key: string
  started: Promise<StartedLogin>
}

export class Account {
  readonly #session: Session
  readonly #fixed: Placement[]
  readonly #beginLogin: BeginLogin | undefined
  /** Calls that need a login at the same time share one. */
  #shared: SharedLogin | undefined
  /** The last of those that has ended. */
  #ended: SharedLogin | undefined

  constructor(session: Session, fixed: Placement[], beginLogin: BeginLogin | undefined) {
    this.#session = session
    this.#fixed = fixed
    this.#beginLogin = beginLogin
  }

  get isPersonal(): boolean {
    return this.#session.context.config.user !== undefined
  }

  /** Starts a person's login. Any other kind is made at once, whatever refusal stands, and gives nothing. */
  async logIn(grant?: UserClient['grant']): Promise<StartedLogin | undefined> {
    const { user } = this.#session.context.config
    if (user && this.#beginLogin) return this.#start({ ...user, grant: grant ?? user.grant }, this.#beginLogin)
    const { refreshToken } = await this.#session.state()
    await this.#session.replace({ refreshToken })
    await this.#session.grant(this.#fixed, '')
    return undefined
  }

  /** Has the client send its user to the provider. False where it cannot, or the user will not. */
  async logInThrough(elicit: Elicit, signal: AbortSignal | undefined): Promise<boolean> {
    const { config, connection } = this.#session.context
    if (!config.user || !this.#beginLogin) return false
    // A client of MCP 2026-07-28 repeats the call with its answer, and by then the user may have denied the login.
    const earlier = this.#ended && (await elicit.recall?.(this.#ended.key))
    if (earlier && earlier.action !== 'accept') return false
    const shared = (earlier && this.#ended) || this.#share(config.user, this.#beginLogin)
    const { url, userCode, done, cancel } = await shared.started
    const message = `Log in to ${connection.servers.ir.title}${userCode ? ` with the code ${userCode}` : ''}.`
    const answer = await elicit({ mode: 'url', url, message, key: shared.key })
    if (answer?.action !== 'accept') {
      cancel()
      return false
    }
    // The login goes on if the call is cancelled, so that the next call finds it done.
    await new Promise((resolve, reject) => {
      done.then(resolve, reject)
      if (signal) onAbort(signal, () => reject(new CallError('CANCELLED', 'The call was cancelled.')))
    })
    return true
  }

  /** Forgets the tokens, and has the provider revoke them where it can. Says what came of that. */
  async logOut(): Promise<string> {
    const { config, connection, secrets } = this.#session.context
    const { current, refreshToken, revocationUrl } = await this.#session.replace(undefined)
    if (!current && !refreshToken) return 'Nobody was logged in.'
    const { user } = config
    if (!user || !revocationUrl)
      return 'Logged out. The provider names no way to revoke the tokens, so they last until they expire.'
    const { revokeToken } = await import('./oauth.js')
    try {
      for (const [token_type_hint, token] of Object.entries({
        refresh_token: refreshToken,
        access_token: current?.token,
      })) {
        if (!token) continue
        secrets.rotate(token_type_hint, token)
        const request = { client: user, url: revocationUrl, form: { token, token_type_hint } }
        await revokeToken(request, { connection, secrets, grant: fixedGrant([]) })
      }
      return 'Logged out, and the tokens are revoked.'
    } catch (error) {
      return `Logged out here, but a token may still be valid. ${messageOf(error)}`
    }
  }

  /** By what is kept. It sends nothing. */
  async status(): Promise<AccountStatus> {
    const state = await this.#session.state()
    const { current, refreshToken, ended } = state
    const refusal = standingRefusal(state.refusal)?.message
    if (isUsable(state, undefined, 'expiresAt') || (refreshToken && !refusal)) {
      const until = current?.expiresAt ? ` until ${new Date(current.expiresAt).toISOString()}` : ''
      return {
        isLoggedIn: true,
        text: refreshToken ? 'Logged in. The token renews itself.' : `Logged in${until}. ${ended ?? ''}`.trim(),
      }
    }
    const next = this.isPersonal ? '' : ' The next call logs in by itself.'
    const why =
      refusal ??
      (ended && `The login has ended. ${ended}`) ??
      `${current ? 'The login has expired.' : 'Not logged in.'}${next}`
    return { isLoggedIn: false, text: why }
  }

  #share(client: UserClient, beginLogin: BeginLogin): SharedLogin {
    if (this.#shared) return this.#shared
    const shared = { key: `login ${crypto.randomUUID()}`, started: this.#start(client, beginLogin) }
    const end = (): void => {
      this.#ended = shared
      this.#shared = undefined
    }
    shared.started.then(({ done }) => done).then(end, end)
    this.#shared = shared
    return shared
  }

  async #start(client: UserClient, beginLogin: BeginLogin): Promise<StartedLogin> {
    const { openProvider } = await import('./provider.js')
    const { tokens, ...attempt } = await beginLogin(client, await openProvider(client, this.#session.context))
    const done = tokens.then(async (state) => void (await this.#session.replace(state)))
    // Whoever started it may have stopped waiting.
    done.catch(() => {})
    return { ...attempt, done }
  }
}

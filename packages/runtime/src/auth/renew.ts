// Gets new credentials for a session. It runs under the store's lock, so that a rotating token is used only once.
import { CallError } from '@x-cli/ir'
import { messageOf, utf8Bytes } from '@x-cli/util'
import type { TokenStore } from '../core/login.js'
import type { Send } from '../core/transport.js'
import type { Placement } from '../net/placement.js'
import { withRefreshToken } from './ask.js'
import { isPassing, refusalAfter, standingRefusal } from './backoff.js'
import { Login, type LoginContext } from './login.js'
import { readState, type SessionState, writeState } from './state.js'

export interface Renewal extends LoginContext {
  store: TokenStore
  key: string
  fixed: Placement[]
  /** The id of the credentials that the backend has refused. */
  refused?: string
  /** Ends a sentence: how a person logs in. */
  howToLogIn: string
}

export const isUsable = (
  { current }: SessionState,
  refused?: string,
  until: 'renewAt' | 'expiresAt' = 'renewAt',
): boolean =>
  current !== undefined && current.id !== refused && Date.now() < (current[until] ?? Number.POSITIVE_INFINITY)

/** Throws AUTH_FAILED, or LOGIN_REQUIRED where only a person can help. */
export async function renew(renewal: Renewal): Promise<Login> {
  const { store, key, refused } = renewal
  let state = await readState(store, key)
  const save = (change: SessionState): Promise<void> => {
    state = { ...state, ...change }
    return writeState(store, key, state)
  }
  // Another process may have done it while this one waited for the lock.
  if (isUsable(state, refused)) return Login.from(renewal, state.current)
  const standing = standingRefusal(state.refusal)
  try {
    if (standing) throw standing
    const login = (await refreshed(renewal, state, save)) ?? (await loggedIn(renewal, state))
    // A refresh token may be good for one use only, so its successor is saved before anything else can fail.
    if (login.refreshToken) await save({ refreshToken: login.refreshToken })
    await login.fetchCsrf(renewal.fixed)
    await save({ current: login.credentials, refusal: undefined })
    return login
  } catch (error) {
    const isForPerson = error instanceof CallError && error.code === 'LOGIN_REQUIRED'
    const refusal = standing || isForPerson ? undefined : refusalAfter(error, state.refusal)
    if (refusal) await save({ refusal })
    // A renewal comes early, so the old token may have some time left.
    if (isUsable(state, refused, 'expiresAt')) return Login.from(renewal, state.current)
    if (state.current && state.current.id === refused)
      await save({ current: { ...state.current, renewAt: 0, expiresAt: 0 } })
    throw error
  }
}

/** Undefined where there is no way to refresh, or the refresh is refused and there is another way in. */
async function refreshed(
  renewal: Renewal,
  state: SessionState,
  save: (change: SessionState) => Promise<void>,
): Promise<Login | undefined> {
  const { login: credentials, refresh, user, refreshToken: configured } = renewal.config
  const token = state.refreshToken ?? configured
  if (token) renewal.secrets.rotate('refresh', token)
  // Without a refresh token, a refresh request can still rest on the cookies of the previous login.
  const request =
    refresh && (state.current || token) && withRefreshToken({ ...refresh, url: state.refreshUrl ?? refresh.url }, token)
  if (!request) return undefined
  const login = await Login.from(renewal, { cookies: state.current?.cookies })
  try {
    await login.fetchToken(
      'The token refresh',
      request,
      renewal.fixed,
      credentials ? undefined : survivingSend(renewal),
    )
    return login
  } catch (error) {
    if (isPassing(error) ? !credentials : !credentials && !user) throw error
    if (!isPassing(error)) await save({ refreshToken: undefined, ...(user && { ended: messageOf(error) }) })
    return undefined
  }
}

/** Where a refresh token is the only way in, its successor must not die with this process. */
function survivingSend({ store: { sendOnce }, key, connection }: Renewal): Send | undefined {
  if (!sendOnce) return undefined
  return async (request, pending) => {
    pending.sent = true
    const { status, headers, text } = await sendOnce(key, request, connection.timeoutMs)
    async function* chunks(): AsyncGenerator<Uint8Array> {
      yield utf8Bytes(text)
    }
    return { status, headers, cookies: [], body: Object.assign(chunks(), { destroy() {} }) }
  }
}

async function loggedIn(renewal: Renewal, { ended, current }: SessionState): Promise<Login> {
  if (renewal.config.user) {
    const why = ended ? `The login has ended. ${ended}` : current ? 'The login has expired.' : 'Nobody is logged in.'
    throw new CallError('LOGIN_REQUIRED', `${why} ${renewal.howToLogIn}`)
  }
  const login = await Login.from(renewal)
  await login.logIn(renewal.fixed)
  return login
}

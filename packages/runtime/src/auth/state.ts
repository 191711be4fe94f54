// What is kept of a login, in memory or between processes.
import { ifPossible, isRecord } from '@x-cli/util'
import pLimit from 'p-limit'
import type { TokenStore } from '../core/login.js'

/** One login's or one refresh's yield. Times are in milliseconds since 1970. */
export interface Credentials {
  /** Tells one from its successor, even where the token stays the same. */
  id: string
  token?: string
  csrf?: string
  cookies?: string
  renewAt?: number
  expiresAt?: number
}

export interface SessionState {
  current?: Credentials
  refreshToken?: string
  /** Of a person's login, as the provider named them. */
  refreshUrl?: string
  revocationUrl?: string
  /** Why a person must log in again. */
  ended?: string
  /** The last refusal, which stands for every call until its time is up. */
  refusal?: { message: string; data?: Record<string, unknown>; until: number; count: number }
  /** By operation: until when its 401 says nothing of the login, since it refused a fresh one too. */
  alwaysRefused?: Record<string, number>
}

const VERSION = 1

/** A file that cannot be read is as good as none: the worst that follows is one more login. */
export async function readState(store: TokenStore, key: string): Promise<SessionState> {
  const text = await store.read(key)
  const data: unknown = ifPossible(() => JSON.parse(text ?? '{}'))
  return isRecord(data) && data.version === VERSION ? data : {}
}

export const writeState = (store: TokenStore, key: string, state: SessionState): Promise<void> =>
  store.write(key, JSON.stringify({ ...state, version: VERSION }))

/** For one session, where the platform keeps nothing. */
export function memoryStore(): TokenStore {
  let kept: string | undefined
  const inTurn = pLimit(1)
  return {
    read: async () => kept,
    async write(_key, text) {
      kept = text
    },
    withLock: (_key, work) => inTurn(work),
  }
}

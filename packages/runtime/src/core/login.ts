// What logins need of the platform: a place that outlasts the process, and a way to a person's browser.
import type { AuthorizationServer, DeviceAuthorizationResponse } from 'oauth4webapi'
import type { Outgoing } from './transport.js'

/** A whole reply, as text. */
export interface KeptReply {
  status: number
  headers: Record<string, string>
  text: string
}

/** Several processes may share it. A key may hold a password, so it is never written down as it is. */
export interface TokenStore {
  read(key: string): Promise<string | undefined>
  write(key: string, text: string | undefined): Promise<void>
  withLock<Result>(key: string, work: () => Promise<Result>): Promise<Result>
  /**
   * Sends a request that can be made only once, as the use of a rotating token is. If this process is killed meanwhile,
   * the next that asks the same gets the reply. It is kept until `write`.
   */
  sendOnce?(key: string, request: Outgoing, timeoutMs: number): Promise<KeptReply>
}

/** An OAuth client that acts for a person. Each address is absolute. */
export interface UserClient {
  grant: 'authorization_code' | 'device_code'
  clientId: string
  clientSecret?: string
  /** Whether the secret goes in the body, and not in a Basic header. */
  inBody?: boolean
  scopes?: string[]
  params?: Record<string, string>
  redirectUri?: string
  urls: Partial<Record<'discovery' | 'authorization' | 'device' | 'token' | 'refresh' | 'revocation', string>>
}

/** The provider at which a person logs in. Its requests throw AUTH_FAILED, with any `oauth_error` in the data. */
export interface LoginProvider<Tokens> {
  server: AuthorizationServer
  /** What the first request of a login asks for. */
  parameters: Record<string, string>
  requestDeviceCode(): Promise<DeviceAuthorizationResponse>
  /** `grant` has `grant_type` and the fields of that grant. */
  requestTokens(grant: Record<string, string>): Promise<Tokens>
}

export interface LoginAttempt<Tokens> {
  /** Where the person goes. */
  url: string
  /** What the person types there, in the device flow. */
  userCode?: string
  /** Rejects with AUTH_FAILED for a denial or a timeout. */
  tokens: Promise<Tokens>
  cancel(): void
}

export type BeginLogin = <Tokens>(client: UserClient, provider: LoginProvider<Tokens>) => Promise<LoginAttempt<Tokens>>

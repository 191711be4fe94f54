// The two ways in which a person logs in. What proves an attempt stays in the process that started it.
import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { CallError } from '@x-cli/ir'
import { type BeginLogin, isPassing, type LoginAttempt, type LoginProvider, type UserClient } from '@x-cli/runtime'
import * as oauth from 'oauth4webapi'
import { explainFailure, loginFailure } from './failure.js'

const DEFAULT_REDIRECT = 'http://127.0.0.1:0/callback'
const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code'
const DEFAULT_POLL_MS = 5000
const MAX_BACKOFF_MS = 30_000

type Started<Tokens> = Omit<LoginAttempt<Tokens>, 'cancel'>

export const beginLoginWithin =
  (timeoutMs: number): BeginLogin =>
  async (user, provider) => {
    const stop = new AbortController()
    const late = loginFailure(`The login timed out: nobody finished it within ${timeoutMs / 1000} s.`)
    const timer = setTimeout(() => stop.abort(late), timeoutMs)
    const failed = (error: unknown): never => {
      clearTimeout(timer)
      throw explainFailure(error)
    }
    const flow = user.grant === 'device_code' ? byDevice : byBrowser
    const started = await flow(provider, stop.signal, user).catch(failed)
    const tokens = started.tokens.catch(failed).finally(() => clearTimeout(timer))
    return { ...started, tokens, cancel: () => stop.abort(loginFailure('The login was cancelled.')) }
  }

/** The authorization code flow, with PKCE, answered on a loopback port. */
async function byBrowser<Tokens>(
  provider: LoginProvider<Tokens>,
  signal: AbortSignal,
  user: UserClient,
): Promise<Started<Tokens>> {
  const { server, parameters } = provider
  const client = { client_id: user.clientId }
  if (!server.authorization_endpoint)
    throw loginFailure('The provider names no page to log in. Give "authorization_url" in the auth file.')
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()]
  const { listener, redirectUri } = await listen(user.redirectUri ?? DEFAULT_REDIRECT)
  const url = new URL(server.authorization_endpoint)
  const query = {
    // OpenID gives a refresh token only where consent is asked for.
    ...(parameters.scope?.split(' ').includes('offline_access') && { prompt: 'consent' }),
    ...parameters,
    response_type: 'code',
    client_id: client.client_id,
    redirect_uri: redirectUri,
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  }
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value)

  async function exchange(answer: URLSearchParams): Promise<Tokens> {
    // Without discovery, the issuer's name is not known.
    if (!user.urls.discovery) answer.delete('iss')
    const code = oauth.validateAuthResponse(server, client, answer, state).get('code')
    if (!code) throw loginFailure('The browser came back with no code.')
    return provider.requestTokens({
      grant_type: 'authorization_code',
      code,
      redirect_uri: redirectUri,
      code_verifier: verifier,
    })
  }

  const tokens = new Promise<Tokens>((resolve, reject) => {
    if (signal.aborted) reject(signal.reason)
    signal.addEventListener('abort', () => reject(signal.reason))
    listener.on('request', (req, res) => {
      const tell = (status: number, text: string): Promise<unknown> =>
        new Promise((sent) =>
          res
            .writeHead(status, { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' })
            .end(text, () => sent(undefined)),
        )
      const { pathname, searchParams } = URL.parse(req.url ?? '/', redirectUri) ?? url
      if (pathname !== new URL(redirectUri).pathname || searchParams.size === 0) return void tell(404, 'Not found.')
      const answered = searchParams.get('state') === state ? exchange(searchParams) : Promise.reject(wrongState())
      answered.then(
        (got) => tell(200, 'You are logged in. You can close this page.').then(() => resolve(got)),
        (error) => tell(400, explainFailure(error).message).then(() => reject(error)),
      )
    })
  })
  return { url: url.href, tokens: tokens.finally(() => listener.close().closeAllConnections()) }
}

const wrongState = (): Error =>
  loginFailure('The browser came back with a wrong "state", so its answer belongs to another login. Start again.')

/** A provider may want the address exactly as it was registered, so it is sent as it was given. */
async function listen(address: string): Promise<{ listener: http.Server; redirectUri: string }> {
  const { hostname, port } = new URL(address)
  const listener = http.createServer()
  try {
    await once(listener.listen(Number(port), hostname.replace(/[[\]]/g, '')), 'listening')
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
    throw isTaken ? loginFailure(`The port of ${address} is taken. End what uses it, or change "redirect_uri".`) : error
  }
  const chosen = (listener.address() as AddressInfo).port
  return {
    listener,
    redirectUri: Number(port) ? address : address.replace(/^(http:\/\/(?:\[.*?\]|[^:/]+))(:0)?/, `$1:${chosen}`),
  }
}

/** The device flow, for a machine without a browser. */
async function byDevice<Tokens>(provider: LoginProvider<Tokens>, signal: AbortSignal): Promise<Started<Tokens>> {
  if (!provider.server.device_authorization_endpoint)
    throw loginFailure('The provider offers no device login. If it has one, give "device_url" in the auth file.')
  const device = await provider.requestDeviceCode()

  /** RFC 8628 section 3.5: a poll that gets no answer is repeated, after twice the wait. */
  async function poll(): Promise<Tokens> {
    let intervalMs = device.interval ? device.interval * 1000 : DEFAULT_POLL_MS
    let waitMs = intervalMs
    let outage = ''
    for (;;) {
      await sleep(waitMs, undefined, { signal }).catch(() => {
        throw loginFailure(`${signal.reason.message} ${outage}`.trim())
      })
      try {
        return await provider.requestTokens({ grant_type: DEVICE_GRANT, device_code: device.device_code })
      } catch (error) {
        if (!(error instanceof CallError)) throw error
        const { oauth_error: code, retry_after_ms: askedMs = 0 } = error.data ?? {}
        const isPending = code === 'authorization_pending' || code === 'slow_down'
        if (!isPending && !isPassing(error)) throw error
        if (code === 'slow_down') intervalMs += DEFAULT_POLL_MS
        outage = isPending ? '' : error.message
        waitMs = Math.max(intervalMs, Number(askedMs), isPending ? 0 : Math.min(waitMs * 2, MAX_BACKOFF_MS))
      }
    }
  }
  return {
    url: device.verification_uri_complete ?? device.verification_uri,
    userCode: device.user_code,
    tokens: poll(),
  }
}

// The two ways in which a person logs in. What proves an attempt stays in the process that started it.
import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import type { BeginLogin, LoginAttempt, UserClient, UserTokens } from '@x-cli/runtime'
import * as oauth from 'oauth4webapi'
import { explained, loginFailure, type Provider, providerOf } from './provider.js'

const DEFAULT_REDIRECT = 'http://127.0.0.1:0/callback'
const DEFAULT_POLL_SECONDS = 5

type Started = Omit<LoginAttempt, 'cancel'>

export const beginLoginWithin =
  (timeoutMs: number): BeginLogin =>
  async (user, fetcher) => {
    const stop = new AbortController()
    const late = loginFailure(`The login timed out: nobody finished it within ${timeoutMs / 1000} s.`)
    const timer = setTimeout(() => stop.abort(late), timeoutMs)
    const failed = (error: unknown): never => {
      clearTimeout(timer)
      throw explained(stop.signal.reason ?? error)
    }
    const flow = user.grant === 'device_code' ? byDevice : byBrowser
    const started = await providerOf(user, fetcher)
      .then((provider) => flow(provider, stop.signal, user))
      .catch(failed)
    const tokens = started.tokens.catch(failed).finally(() => clearTimeout(timer))
    return { ...started, tokens, cancel: () => stop.abort(loginFailure('The login was cancelled.')) }
  }

/** The authorization code flow, with PKCE, answered on a loopback port. */
async function byBrowser(provider: Provider, signal: AbortSignal, user: UserClient): Promise<Started> {
  const { server, client, clientAuth, options, parameters } = provider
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

  async function exchange(answer: URLSearchParams): Promise<UserTokens> {
    // Without discovery, the issuer's name is not known.
    if (!user.urls.discovery) answer.delete('iss')
    const checked = oauth.validateAuthResponse(server, client, answer, state)
    const response = await oauth.authorizationCodeGrantRequest(
      server,
      client,
      clientAuth,
      checked,
      redirectUri,
      verifier,
      options,
    )
    return provider.tokensOf(await oauth.processAuthorizationCodeResponse(server, client, response))
  }

  const tokens = new Promise<UserTokens>((resolve, reject) => {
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
        (error) => tell(400, explained(error).message).then(() => reject(error)),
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
async function byDevice(provider: Provider, signal: AbortSignal): Promise<Started> {
  const { server, client, clientAuth, options, parameters } = provider
  if (!server.device_authorization_endpoint)
    throw loginFailure('The provider offers no device login. If it has one, give "device_url" in the auth file.')
  const response = await oauth.deviceAuthorizationRequest(server, client, clientAuth, parameters, options)
  const device = await oauth.processDeviceAuthorizationResponse(server, client, response)
  async function poll(): Promise<UserTokens> {
    for (let seconds = device.interval ?? DEFAULT_POLL_SECONDS; ; ) {
      await sleep(seconds * 1000, undefined, { signal })
      const answer = await oauth.deviceCodeGrantRequest(server, client, clientAuth, device.device_code, options)
      try {
        return provider.tokensOf(await oauth.processDeviceCodeResponse(server, client, answer))
      } catch (error) {
        const code = error instanceof oauth.ResponseBodyError ? error.error : undefined
        if (code === 'slow_down') seconds += DEFAULT_POLL_SECONDS
        else if (code !== 'authorization_pending') throw error
      }
    }
  }
  return {
    url: device.verification_uri_complete ?? device.verification_uri,
    userCode: device.user_code,
    tokens: poll(),
  }
}

// A client's requests to its OAuth provider. oauth4webapi writes them, and they travel as every login's request does.

import { isRecord } from '@x-cli/util'
import { FORM_TYPE } from '@x-cli/wire'
import * as oauth from 'oauth4webapi'
import { USER_AGENT } from '../net/connection.js'
import { type Answer, type Asker, fetchAnswer, locate, textAt, toRefusal } from './ask.js'
import { identifyClient, type TokenRequest } from './config.js'

type Post = (
  server: oauth.AuthorizationServer,
  client: oauth.Client,
  authenticate: oauth.ClientAuth,
  options: oauth.HttpRequestOptions<'POST', URLSearchParams>,
) => Promise<Response>

/** For every grant, and for a refresh. */
export function requestToken(purpose: string, request: TokenRequest, asker: Asker): Promise<Answer> {
  const { grant_type = '', ...fields } = request.form
  return send(purpose, request, asker, (server, client, authenticate, options) =>
    oauth.genericTokenEndpointRequest(server, client, authenticate, grant_type, fields, options),
  )
}

export function revokeToken(request: TokenRequest, asker: Asker): Promise<Answer> {
  const { token = '', ...additionalParameters } = request.form
  return send('The revocation', request, asker, (server, client, authenticate, options) =>
    oauth.revocationRequest(server, client, authenticate, token, { ...options, additionalParameters }),
  )
}

export async function requestDeviceCode(
  request: TokenRequest,
  asker: Asker,
): Promise<oauth.DeviceAuthorizationResponse> {
  const { body } = await send('The device login', request, asker, (server, client, authenticate, options) =>
    oauth.deviceAuthorizationRequest(server, client, authenticate, request.form, options),
  )
  // Google says `verification_url`, as the drafts of RFC 8628 did. Others write null for no value, or a number as text.
  const conforming = {
    ...(isRecord(body) && body),
    verification_uri: textAt(body, 'verification_uri') ?? textAt(body, 'verification_url'),
    verification_uri_complete: textAt(body, 'verification_uri_complete') || undefined,
    interval: Number(textAt(body, 'interval')) || undefined,
  }
  const client = { client_id: request.client.clientId }
  return oauth.processDeviceAuthorizationResponse({ issuer: request.url }, client, Response.json(conforming))
}

/** Throws for a refusal, which GitHub gives under status 200. */
async function send(purpose: string, { client, url }: TokenRequest, asker: Asker, post: Post): Promise<Answer> {
  const { href } = locate(url, true, asker.connection)
  const server = { issuer: href, token_endpoint: href, revocation_endpoint: href, device_authorization_endpoint: href }
  const { basic, fields } = identifyClient(client)
  const authenticate: oauth.ClientAuth = (_server, _client, form, headers) => {
    if (basic) headers.set('authorization', `Basic ${basic}`)
    for (const [name, value] of Object.entries(fields)) form.set(name, value)
  }
  let answer!: Answer
  await post(server, { client_id: client.clientId }, authenticate, {
    headers: { 'user-agent': USER_AGENT },
    [oauth.allowInsecureRequests]: true,
    // The library would refuse replies that real providers give, such as one with no `token_type`, so it gets none.
    async [oauth.customFetch](_url, { method, headers, body }) {
      const request = { url: href, method, headers: { ...headers, 'content-type': FORM_TYPE } }
      answer = await fetchAnswer(purpose, { ...request, body: Object.fromEntries(body) }, asker)
      return new Response()
    },
  })
  const code = textAt(answer.body, 'error')
  const isGranted = textAt(answer.body, 'access_token') ?? textAt(answer.body, 'device_code')
  if (answer.status < 400 && (isGranted || !code)) return answer
  throw toRefusal(answer, code && /^\w{1,50}$/.test(code) ? { oauth_error: asker.secrets.redact(code) } : {})
}

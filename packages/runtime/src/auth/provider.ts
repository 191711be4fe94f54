// The provider at which a person logs in: its addresses, and the requests of a login.
import { CallError } from '@x-cli/ir'
import { mapValues } from '@x-cli/util'
import type { LoginProvider, UserClient } from '../core/login.js'
import { fixedGrant } from '../net/placement.js'
import { locate } from './ask.js'
import { userTokenRequest } from './config.js'
import { Login, type LoginContext } from './login.js'
import { fetchMetadata, type Metadata } from './metadata.js'
import { requestDeviceCode } from './oauth.js'
import type { SessionState } from './state.js'

export async function openProvider(user: UserClient, context: LoginContext): Promise<LoginProvider<SessionState>> {
  const asker = { ...context, grant: fixedGrant([]) }
  const urls = mapValues(user.urls, (url) => url && locate(url, true, context.connection).href)
  const found = urls.discovery ? await fetchMetadata(urls.discovery, asker) : undefined
  const tokenUrl = urls.token ?? found?.token_endpoint
  if (!tokenUrl)
    throw new CallError('AUTH_FAILED', 'The provider names no token endpoint. Give "token_url" in the auth file.')
  const server = {
    ...found,
    issuer: found?.issuer ?? new URL(tokenUrl).origin,
    authorization_endpoint: urls.authorization ?? found?.authorization_endpoint,
    device_authorization_endpoint: urls.device ?? found?.device_authorization_endpoint,
  }
  const scope = chooseScopes(user, found).join(' ')
  const parameters = { ...(scope && { scope }), ...user.params }
  return {
    server,
    parameters,
    requestDeviceCode: () =>
      requestDeviceCode({ client: user, url: server.device_authorization_endpoint ?? '', form: parameters }, asker),
    async requestTokens(grant) {
      const login = await Login.from(context)
      await login.fetchToken('The login', userTokenRequest(user, tokenUrl, grant), [])
      return {
        current: login.credentials,
        refreshToken: login.refreshToken,
        refreshUrl: urls.refresh ?? tokenUrl,
        revocationUrl: urls.revocation ?? found?.revocation_endpoint,
      }
    },
  }
}

/** Providers refuse a scope that they do not know. Not all know `offline_access`, and only OpenID's know `openid`. */
function chooseScopes({ scopes = [] }: UserClient, found: Metadata | undefined): string[] {
  if (!found) return scopes
  const doubtful = found.isOpenId ? ['offline_access'] : ['offline_access', 'openid']
  return scopes.filter(
    (scope) => !doubtful.includes(scope) || (found.scopes_supported?.includes(scope) ?? found.isOpenId),
  )
}

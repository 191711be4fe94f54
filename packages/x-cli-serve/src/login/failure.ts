import { CallError } from '@x-cli/ir'
import { messageOf, own } from '@x-cli/util'
import { AuthorizationResponseError } from 'oauth4webapi'

const REASONS: Record<string, string> = {
  access_denied: 'The login was denied',
  expired_token: 'The login timed out, since the code was not entered in time',
}

export const loginFailure = (message: string): CallError => new CallError('AUTH_FAILED', message)

/** Whatever went wrong in a login, in words for the user. */
export function explainFailure(error: unknown): CallError {
  if (error instanceof AuthorizationResponseError) {
    const said = [error.error, error.error_description].filter(Boolean).join(': ').slice(0, 300)
    return loginFailure(`${own(REASONS, error.error) ?? 'The provider refused the login'} (${JSON.stringify(said)}).`)
  }
  if (!(error instanceof CallError)) return loginFailure(`The login failed: ${messageOf(error)}.`)
  const reason = own(REASONS, String(error.data?.oauth_error))
  return reason ? loginFailure(`${reason}. ${error.message}`) : error
}

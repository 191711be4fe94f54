import { CallError, type Endpoint } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { publicCall } from './middleware.js'
import type { Stage } from './stage.js'

/** Asks the owner's function for this caller's credentials. An empty credential sends none. */
export const callerAuthStage: Stage<Endpoint> = ({ options: { authOf, mock } }, next) => {
  if (!authOf || mock) return next
  return async (call) => {
    if (call.context.credential !== undefined) return next(call)
    const given = (await authOf(publicCall(call))) ?? ''
    return next({
      ...call,
      context: { ...call.context, ...(typeof given === 'string' ? { credential: given } : { auth: given }) },
    })
  }
}

/** With several APIs, picks the caller's credential for this one. */
export const apiCredentialStage: Stage<Endpoint> = ({ ir }, next) => {
  const names = Object.keys(ir.apis ?? {})
  return async (call) => {
    const { tool, context } = call
    const { credential, credentials } = context
    if (!credential && !credentials) return next(call)
    const unknown = Object.keys(credentials ?? {}).find((name) => !names.includes(name))
    if (unknown !== undefined) {
      throw new CallError('AUTH_FAILED', `A caller's credential is for "${unknown}", which is no API of this skill.`)
    }
    if (credentials) return next({ ...call, context: { ...context, credential: own(credentials, tool.api ?? '') } })
    if (names.length < 2) return next(call)
    const remedy = `Give one for each, as in --credential-header ${tool.api}=NAME.`
    throw new CallError(
      'AUTH_FAILED',
      `The caller's credential names no API, so it could reach the wrong host. ${remedy}`,
    )
  }
}

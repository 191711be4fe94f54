import { publicCall } from './middleware.js'
import type { Stage } from './stage.js'

/** Asks the owner's function for this caller's credentials. An empty credential sends none. */
export const callerAuthStage: Stage = ({ options: { authOf } }, next) => {
  if (!authOf) return next
  return async (call) => {
    if (call.tool.kind !== 'endpoint' || call.context.credential !== undefined) return next(call)
    const own = (await authOf(publicCall(call))) ?? ''
    return next({
      ...call,
      context: { ...call.context, ...(typeof own === 'string' ? { credential: own } : { auth: own }) },
    })
  }
}

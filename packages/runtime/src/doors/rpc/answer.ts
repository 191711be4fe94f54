import { messageOf } from '@x-cli/util'
import type { CallContext, Catalogue } from '../../core/types.js'
import { asMessage, errorResponse, idOf } from './message.js'
import { methodNamed } from './methods.js'

/** Runs one JSON-RPC message. A notification gets no answer, so its failure goes to `warn`. */
export async function answerRpc(
  catalogue: Catalogue,
  value: unknown,
  context: CallContext,
  warn: (message: string) => void,
): Promise<object | undefined> {
  let isNotification = false
  try {
    const { id, method, params } = asMessage(value)
    isNotification = id === undefined
    const result = await methodNamed(method)(catalogue, params, { ...context, door: 'rpc' })
    return isNotification ? undefined : { jsonrpc: '2.0', id, result }
  } catch (error) {
    if (!isNotification) return errorResponse(idOf(value), error)
    warn(`A message without "id" gets no answer, and this one failed: ${messageOf(error)}`)
    return undefined
  }
}

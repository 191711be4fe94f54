// Passing through the SDK would add a tenth to an older client's call on stdio, and double one over HTTP. So a call with
// nothing unusual about it goes straight to the handler that the SDK would call.
import { isRecord } from '@x-cli/util'
import type { CallContext } from '../../core/types.js'
import type { Message } from '../rpc/message.js'
import { type CallParams, callTool } from './call.js'
import type { Asker } from './elicit.js'
import type { McpService } from './service.js'
import type { Send } from './transport.js'

export type PlainCall = Message & { params: CallParams }

const CALL_PARAMS = new Set(['name', 'arguments', '_meta'])

export const isToken = (value: unknown): boolean => typeof value === 'string' || Number.isSafeInteger(value)

export function isPlainCall(message: Message): message is PlainCall {
  const { id, method, params } = message
  if (method !== 'tools/call' || !isToken(id) || !isRecord(params)) return false
  const { name, arguments: args = {}, _meta: meta = {} } = params
  const hasSoundMeta = isRecord(meta) && (meta.progressToken === undefined || isToken(meta.progressToken))
  const isPlain = Object.keys(params).every((key) => CALL_PARAMS.has(key))
  return typeof name === 'string' && isRecord(args) && hasSoundMeta && isPlain
}

/** A cancelled call gets no response. */
export async function answerPlainCall(
  service: McpService,
  { id, params }: PlainCall,
  caller: CallContext,
  { signal, send, asker }: { signal: AbortSignal; send: Send; asker?: Asker },
): Promise<object | undefined> {
  const notify = async (notification: object): Promise<void> => send({ jsonrpc: '2.0', ...notification })
  const outcome = await callTool(service, params, { _meta: params._meta, signal, notify }, caller, asker).then(
    (result) => ({ result }),
    ({ code, message }) => ({ error: { code, message } }),
  )
  return signal.aborted ? undefined : { jsonrpc: '2.0', id, ...outcome }
}

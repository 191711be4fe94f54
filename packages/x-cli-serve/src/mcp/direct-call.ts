// An SDK's server costs more to build and to pass through than a call does. So over HTTP a plainly sound tools/call is
// answered here, and every other message, each faulty one included, by its generation's SDK.
import { isRecord } from '@x-cli/util'
import { disconnectSignal } from '../host/disconnect.js'
import { sendJson } from '../host/refusal.js'
import { encodeMessage, type Message } from '../rpc/message.js'
import { sendEvent } from './event-stream.js'
import type { Post } from './generation.js'
import { type CallParams, callTool, type Service } from './service.js'

const PLAIN_PARAMS = new Set(['name', 'arguments', '_meta'])

const isToken = (value: unknown): boolean => typeof value === 'string' || Number.isSafeInteger(value)

/** The parameters of a tools/call that has nothing unusual about it. */
export function plainCallOf({ id, method, params }: Message): CallParams | undefined {
  if (method !== 'tools/call' || !isToken(id) || !isRecord(params)) return undefined
  const { name, arguments: args = {}, _meta: meta = {} } = params
  const hasSoundMeta = isRecord(meta) && (meta.progressToken === undefined || isToken(meta.progressToken))
  const isPlain = Object.keys(params).every((key) => PLAIN_PARAMS.has(key))
  return typeof name === 'string' && isRecord(args) && hasSoundMeta && isPlain ? (params as CallParams) : undefined
}

/** Answers in JSON, or as an event stream once there is progress to report. `stamp` is added to the result. */
export async function answerCall(service: Service, post: Post, params: CallParams, stamp?: object): Promise<void> {
  const { req, res, message, caller } = post
  async function notify(notification: object): Promise<void> {
    if (res.writableEnded || res.closed || !req.headers.accept?.includes('text/event-stream')) return
    sendEvent(res, { jsonrpc: '2.0', ...notification })
  }
  const outcome = await callTool(service, params, { ...caller, signal: disconnectSignal(res) }, notify).then(
    (result) => ({ result: { ...result, ...stamp } }),
    ({ code, message }) => ({ error: { code, message } }),
  )
  const answer = { jsonrpc: '2.0', id: message.id, ...outcome }
  if (!res.headersSent) return sendJson(res, 200, encodeMessage(answer))
  sendEvent(res, answer)
  res.end()
}

// Revisions up to 2025-11-25 over HTTP. The SDK's handler for them passes no cancellation on, and always streams.
import type { CallContext } from '../../core/types.js'
import { EventStream } from '../http/event-stream.js'
import { type Incoming, jsonAnswer, type Outgoing } from '../http/exchange.js'
import { Refusal } from '../http/refusal.js'
import { asMessage, encodeMessage, type Message } from '../rpc/message.js'
import { answerBatch } from './batch.js'
import { createServer } from './server.js'
import { cancelledId, isResponse, LEGACY_REVISIONS, type McpService, negotiatedBy } from './service.js'
import { ParsedTransport, type Send } from './transport.js'

type Post = { request: Incoming; caller: CallContext; notify: Send; left: Promise<void> }
export type LegacyEndpoint = (request: Incoming, body: Message | unknown[], caller: CallContext) => Promise<Outgoing>

/**
 * A handshake is given a random id, which its client sends back. Nothing is stored under it, so any replica takes any id.
 * It only says whose request a cancellation names.
 */
const SESSION_HEADER = 'mcp-session-id'

export function createLegacyEndpoint(service: McpService): LegacyEndpoint {
  // A promise, unlike a signal, may be settled from another request under workerd.
  const cancellers = new Map<string, () => void>()

  /** Each request gets a server of its own, which cannot ask the user, since the answer might reach another replica. */
  async function answerOne(value: unknown, post: Post): Promise<object | undefined> {
    if (isResponse(value)) return undefined
    const message = asMessage(value)
    if (message.id === undefined) return void cancellers.get(callKey(post, cancelledId(message)) ?? '')?.()
    const key = callKey(post, message.id)
    let cancel = (): void => {}
    const cancelled = new Promise<void>((resolve) => {
      cancel = resolve
    })
    if (key) cancellers.set(key, cancel)
    try {
      const transport = new ParsedTransport(post.notify)
      await createServer(service, post.caller).connect(transport)
      Promise.race([post.left, cancelled]).then(() => transport.close())
      return await transport.deliver(message)
    } finally {
      if (key && cancellers.get(key) === cancel) cancellers.delete(key)
    }
  }

  return async (request, body, caller) => {
    checkRevision(request.header('mcp-protocol-version'))
    const answer = await respond(request, (notify, left) => {
      const post = { request, caller, notify, left }
      return Array.isArray(body) ? answerBatch(body, (value) => answerOne(value, post)) : answerOne(body, post)
    })
    if (Array.isArray(body) || !negotiatedBy(body)) return answer
    return { ...answer, headers: { ...answer.headers, [SESSION_HEADER]: crypto.randomUUID() } }
  }
}

/** Undefined for a caller without a session id, who cancels by disconnecting. */
function callKey({ request, caller }: Post, id: unknown): string | undefined {
  const session = request.header(SESSION_HEADER)
  return session ? JSON.stringify([session, caller.subject, typeof id, String(id)]) : undefined
}

function checkRevision(revision: string | undefined): void {
  if (revision === undefined || LEGACY_REVISIONS.includes(revision)) return
  throw new Refusal(400, `Unsupported MCP-Protocol-Version. Use one of ${LEGACY_REVISIONS.join(', ')}.`)
}

/** Answers in JSON, or as an event stream once there is progress to report. */
function respond(
  request: Incoming,
  run: (notify: Send, left: Promise<void>) => Promise<object | undefined>,
): Promise<Outgoing> {
  let leave = (): void => {}
  const left = new Promise<void>((resolve) => {
    leave = resolve
  })
  if (request.signal.aborted) leave()
  else request.signal.addEventListener('abort', () => leave())
  return new Promise((resolve, reject) => {
    let stream: EventStream | undefined
    function notify(notification: object): void {
      if (!request.header('accept')?.includes('text/event-stream')) return
      stream ??= new EventStream(leave)
      stream.send(notification)
      resolve(stream.answer)
    }
    function finish(response: object | undefined): void {
      if (response && stream) stream.send(response)
      else resolve(response ? jsonAnswer(200, encodeMessage(response)) : { status: 202, headers: {}, body: null })
      stream?.end()
    }
    run(notify, left).then(finish, reject)
  })
}

// Revisions up to 2025-11-25 over HTTP. The SDK's handler for them passes no cancellation on, and always streams.
import { CallError } from '@x-cli/ir'
import { onAbort } from '../../core/abort.js'
import type { CallContext } from '../../core/types.js'
import { EventStream } from '../http/event-stream.js'
import { type Incoming, jsonAnswer, type Outgoing } from '../http/exchange.js'
import { Refusal } from '../http/refusal.js'
import { asMessage, encodeMessage, type Message } from '../rpc/message.js'
import { answerBatch } from './batch.js'
import { type Asking, askThrough } from './elicit.js'
import { Questions } from './questions.js'
import { createServer } from './server.js'
import { cancelledId, isResponse, LEGACY_REVISIONS, type McpService, negotiatedBy } from './service.js'
import { createSessionId, readCapability, SESSION_HEADER } from './session-id.js'
import { ParsedTransport } from './transport.js'

interface Post {
  request: Incoming
  caller: CallContext
  session: string
  notify(message: object): void
  /** Settles when the connection is lost. These revisions forbid taking that for a cancellation. */
  waitForLeave(): Promise<void>
}

export interface LegacyEndpoint {
  /** `body` is a message, a response or a batch. */
  answer(request: Incoming, body: unknown, caller: CallContext): Promise<Outgoing>
  /** Cancels the calls in flight. */
  close(): void
}

const NO_STREAM =
  "This call needs the user's confirmation, and was not run. The client can be asked only if its Accept header has text/event-stream."

export function createLegacyEndpoint(service: McpService): LegacyEndpoint {
  // A promise, unlike a signal, may be settled from another request under workerd.
  const running = new Map<() => void, string | undefined>()
  const questions = new Questions(service)

  function chooseAsking(post: Post, cancelled: Promise<void>): Asking | undefined {
    const capability = readCapability(post.session)
    if (!capability) return undefined
    return askThrough(capability, (question) => {
      if (!takesStream(post.request)) throw new CallError('CONFIRMATION_REQUIRED', NO_STREAM, { rule: 'confirm' })
      const answer = questions.ask(question, post, {
        send: post.notify,
        withdrawn: Promise.race([post.waitForLeave(), cancelled]),
      })
      post.request.onWait?.(answer)
      return answer
    })
  }

  /** Each request gets a server of its own. */
  async function answerOne(value: unknown, post: Post): Promise<object | undefined> {
    if (isResponse(value)) return void (await questions.answer(value as object, post))
    const message = asMessage(value)
    if (message.id === undefined) {
      const named = formatCallKey(post, cancelledId(message))
      for (const [cancel, key] of running) if (named && key === named) cancel()
      return undefined
    }
    let cancel = (): void => {}
    const cancelled = new Promise<void>((resolve) => {
      cancel = resolve
    })
    running.set(cancel, formatCallKey(post, message.id))
    try {
      const transport = new ParsedTransport(post.notify)
      await createServer(service, post.caller, chooseAsking(post, cancelled)).connect(transport)
      cancelled.then(() => transport.close())
      return await transport.deliver(message)
    } finally {
      running.delete(cancel)
    }
  }

  return {
    async answer(request, body, caller) {
      checkRevision(request.header('mcp-protocol-version'))
      const answer = await respond(request, (notify, waitForLeave) => {
        const post = { request, caller, session: request.header(SESSION_HEADER) ?? '', notify, waitForLeave }
        return Array.isArray(body) ? answerBatch(body, (value) => answerOne(value, post)) : answerOne(body, post)
      })
      if (!negotiatedBy(body as Message)) return answer
      return { ...answer, headers: { ...answer.headers, [SESSION_HEADER]: createSessionId(body as Message) } }
    },
    close() {
      for (const cancel of running.keys()) cancel()
    },
  }
}

/** Undefined for a caller without a session id, whose calls nothing tells from another's. */
const formatCallKey = ({ session, caller }: Post, id: unknown): string | undefined =>
  session ? JSON.stringify([session, caller.subject, typeof id, String(id)]) : undefined

const takesStream = ({ header }: Incoming): boolean => header('accept')?.includes('text/event-stream') === true

function checkRevision(revision: string | undefined): void {
  if (revision === undefined || LEGACY_REVISIONS.includes(revision)) return
  throw new Refusal(400, `Unsupported MCP-Protocol-Version. Use one of ${LEGACY_REVISIONS.join(', ')}.`)
}

/** Answers in JSON, or as an event stream once there is progress to report or a question to ask. */
function respond(
  request: Incoming,
  run: (notify: Post['notify'], waitForLeave: Post['waitForLeave']) => Promise<object | undefined>,
): Promise<Outgoing> {
  let leave = (): void => {}
  const left = new Promise<void>((resolve) => {
    leave = resolve
  })
  function waitForLeave(): Promise<void> {
    onAbort(request.watchCaller(), leave)
    return left
  }
  return new Promise((resolve, reject) => {
    let stream: EventStream | undefined
    let hasEnded = false
    function notify(message: object): void {
      if (hasEnded || !takesStream(request)) return
      stream ??= new EventStream(leave)
      stream.send(message)
      resolve({ ...stream.answer, finished })
    }
    function finish(response: object | undefined): void {
      hasEnded = true
      if (response && stream) stream.send(response)
      else resolve(response ? jsonAnswer(200, encodeMessage(response)) : { status: 202, headers: {}, body: null })
      stream?.end()
    }
    const finished = run(notify, waitForLeave).then(finish, reject)
  })
}

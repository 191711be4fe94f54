import { isRecord } from '@x-cli/util'
import { decodeLine, type LinePeer } from '../rpc/lines.js'
import { asMessage, errorResponse, type Id, idOf, type Message } from '../rpc/message.js'
import { type Connection, claimedRevision, isResponse, type Send } from './generation.js'
import type { Service } from './service.js'

/** Runs calls concurrently. Resolves when the input has ended and all that was read is answered. */
export async function serveMcpStdio(service: Service, peer: LinePeer): Promise<void> {
  const unanswered = new Unanswered()
  const send: Send = (message) => {
    if (message.method === undefined) unanswered.settle(message.id)
    return peer.send(message)
  }
  let connection: Connection | undefined
  const unsubscribe = service.skill.onChange(() => connection?.announceNewTools())
  for await (const line of peer.lines) {
    let value: unknown
    try {
      value = decodeLine(line)
      if (isResponse(value)) continue
      const message = asMessage(value)
      connection ??= await connectFor(message, service, send)
      unanswered.note(message)
      connection.receive(message)
    } catch (error) {
      await send(errorResponse(idOf(value), error))
    }
  }
  await unanswered.none(peer.gone)
  unsubscribe()
  await connection?.close()
}

/** The first message shows the client's generation, and only that one's SDK is loaded. */
async function connectFor(first: Message, service: Service, send: Send): Promise<Connection> {
  const { connect } = claimedRevision(first) === undefined ? await import('./legacy.js') : await import('./modern.js')
  return connect(service, send)
}

/** The requests that still wait for an answer. A piped script may give several of them one id. */
class Unanswered {
  readonly #counts = new Map<unknown, number>()
  #onNone?: () => void

  note({ id, method, params }: Message): void {
    if (method === 'notifications/cancelled' && isRecord(params)) this.settle(params.requestId as Id)
    // A subscription lasts as long as the connection.
    if (id !== undefined && method !== 'subscriptions/listen') this.#counts.set(id, (this.#counts.get(id) ?? 0) + 1)
  }

  settle(id: Id | undefined): void {
    const count = this.#counts.get(id) ?? 0
    if (count > 1) this.#counts.set(id, count - 1)
    else this.#counts.delete(id)
    if (this.#counts.size === 0) this.#onNone?.()
  }

  none(gone: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      this.#onNone = resolve
      gone.addEventListener('abort', () => resolve())
      if (gone.aborted || this.#counts.size === 0) resolve()
    })
  }
}

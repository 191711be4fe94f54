import { EventStream } from '../http/event-stream.js'
import type { Outgoing } from '../http/exchange.js'
import { Refusal } from '../http/refusal.js'

/** For each generation of MCP. */
export const MAX_CHANGE_STREAMS = 1024

/** The GET streams on which clients of revisions up to 2025-11-25 hear that the tools have changed. */
export class ChangeStreams {
  readonly #open = new Set<EventStream>()

  open(): Outgoing {
    if (this.#open.size >= MAX_CHANGE_STREAMS) {
      throw new Refusal(503, `The server is at its limit of ${MAX_CHANGE_STREAMS} streams. Calls work without one.`)
    }
    const stream: EventStream = new EventStream(() => this.#open.delete(stream))
    this.#open.add(stream)
    return { ...stream.answer, isSubscription: true }
  }

  announceNewTools(): void {
    for (const stream of this.#open) stream.send({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' })
  }

  close(): void {
    for (const stream of this.#open) stream.end()
  }
}

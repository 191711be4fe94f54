import { encodeMessage } from '../rpc/message.js'
import type { Outgoing } from './exchange.js'

/** Proxies close a stream that stays silent for a minute. */
const HEARTBEAT_MS = 25_000
const HEADERS = { 'content-type': 'text/event-stream', 'cache-control': 'no-cache', 'x-accel-buffering': 'no' }
const utf8 = new TextEncoder()

/** Server-sent events, each a JSON-RPC message. `onEnd` is called once, whichever side ends it. */
export class EventStream {
  readonly answer: Outgoing
  readonly #heartbeat = setInterval(() => this.#write(':\n\n'), HEARTBEAT_MS)
  readonly #onEnd: (() => void) | undefined
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined

  constructor(onEnd?: () => void) {
    this.#onEnd = onEnd
    const body = new ReadableStream<Uint8Array>({
      start: (controller) => {
        this.#controller = controller
      },
      cancel: () => this.#release(),
    })
    this.answer = { status: 200, headers: HEADERS, body }
  }

  send(message: object): void {
    this.#write(`event: message\ndata: ${encodeMessage(message)}\n\n`)
  }

  end(): void {
    this.#controller?.close()
    this.#release()
  }

  #write(text: string): void {
    this.#controller?.enqueue(utf8.encode(text))
  }

  #release(): void {
    if (!this.#controller) return
    this.#controller = undefined
    clearInterval(this.#heartbeat)
    this.#onEnd?.()
  }
}

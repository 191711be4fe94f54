import type { ServerResponse } from 'node:http'
import { Refusal } from '../host/refusal.js'
import { encodeMessage } from '../rpc/message.js'

/** For each generation. */
export const MAX_CHANGE_STREAMS = 1024
/** Proxies close a stream that stays silent for a minute. */
const HEARTBEAT_MS = 25_000

function openEventStream(res: ServerResponse): void {
  res.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache', 'x-accel-buffering': 'no' })
  res.flushHeaders()
  const heartbeat = setInterval(() => res.writableEnded || res.write(':\n\n'), HEARTBEAT_MS).unref()
  res.on('close', () => clearInterval(heartbeat))
}

/** The first event turns the response into a stream. */
export function sendEvent(res: ServerResponse, message: object): void {
  if (!res.headersSent) openEventStream(res)
  res.write(`event: message\ndata: ${encodeMessage(message)}\n\n`)
}

/** The GET streams on which clients of revisions up to 2025-11-25 hear that the tools have changed. */
export class ChangeStreams {
  readonly #open = new Set<ServerResponse>()

  add(res: ServerResponse): void {
    if (this.#open.size >= MAX_CHANGE_STREAMS) {
      throw new Refusal(503, `The server is at its limit of ${MAX_CHANGE_STREAMS} streams. Calls work without one.`)
    }
    openEventStream(res)
    this.#open.add(res)
    res.on('close', () => this.#open.delete(res))
  }

  announceNewTools(): void {
    for (const res of this.#open) sendEvent(res, { jsonrpc: '2.0', method: 'notifications/tools/list_changed' })
  }

  close(): void {
    for (const res of this.#open) res.end()
    this.#open.clear()
  }
}

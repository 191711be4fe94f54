// Node's requests and responses, as the doors take and give them.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { Incoming, Outgoing } from '@x-cli/runtime/http'
import { readBody } from './body.js'
import { disconnectSignal } from './disconnect.js'

export function nodeIncoming(req: IncomingMessage, res: ServerResponse): Incoming {
  return {
    method: req.method ?? 'GET',
    target: req.url ?? '/',
    header: (name) => req.headers[name]?.toString(),
    localAddress: req.socket.localAddress,
    read: (maxBytes) => readBody(req, maxBytes),
    signal: disconnectSignal(res),
  }
}

/** Resolves when the answer is sent, or has become a stream of notifications. */
export async function sendAnswer(res: ServerResponse, answer: Outgoing): Promise<void> {
  const { status, headers, body, isSubscription } = answer
  if (body === null || typeof body === 'string') {
    const closing = status === 413 && { connection: 'close' }
    res.writeHead(status, { ...headers, ...closing, 'content-length': Buffer.byteLength(body ?? '') }).end(body ?? '')
    return
  }
  res.writeHead(status, headers).flushHeaders()
  // It fails only when the caller leaves, and then cancels the stream.
  const sent = pipeline(Readable.fromWeb(body as never), res).catch(() => {})
  if (!isSubscription) await sent
}

// Node's requests and responses, as the doors take and give them.

import { once } from 'node:events'
import type { IncomingMessage, Server, ServerResponse } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import {
  type Allowed,
  bodyTooLarge,
  type Incoming,
  type Outgoing,
  Refusal,
  refuseForeign as refuse,
} from '@x-cli/runtime/http'
import { InputError } from '@x-cli/util'
import type { Address } from '../flags.js'

export function nodeIncoming(req: IncomingMessage, res: ServerResponse): Incoming {
  return {
    method: req.method ?? 'GET',
    target: req.url ?? '/',
    header: (name) => req.headers[name]?.toString(),
    localAddress: req.socket.localAddress,
    read: (maxBytes) => readBody(req, maxBytes),
    watchCaller: () => disconnectSignal(res),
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

/** Throws a Refusal as soon as the body is known to be too large. The rest is discarded, so that the caller can read why. */
export function readBody(req: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = (): void => reject(bodyTooLarge(maxBytes))
    if (Number(req.headers['content-length']) > maxBytes) return tooLarge()
    if (req.readableEnded) return resolve(Buffer.alloc(0))
    const chunks: Buffer[] = []
    let length = 0
    const onData = (chunk: Buffer): void => {
      length += chunk.length
      if (length <= maxBytes) return void chunks.push(chunk)
      chunks.length = 0
      req.off('data', onData)
      tooLarge()
    }
    req.on('data', onData).on('end', () => resolve(Buffer.concat(chunks)))
    req.on('error', () => reject(new Refusal(400, 'The body broke off.')))
  })
}

/** Aborts when the caller goes away before its answer. */
export function disconnectSignal(res: ServerResponse): AbortSignal {
  const controller = new AbortController()
  const onClose = (): unknown => res.writableEnded || controller.abort()
  if (res.closed) onClose()
  else res.once('close', onClose)
  return controller.signal
}

/** Says why a request names a host or an origin that is not allowed. */
export const refuseForeign = ({ headers, socket }: IncomingMessage, allowed?: Allowed): string | undefined =>
  refuse({ header: (name) => headers[name]?.toString(), localAddress: socket.localAddress }, allowed)

/** For an origin that has passed the check. True when the request was a preflight, and is now answered. */
export function answerCors({ method, headers }: IncomingMessage, res: ServerResponse): boolean {
  if (headers.origin === undefined) return false
  res.setHeader('access-control-allow-origin', headers.origin).setHeader('vary', 'origin')
  res.setHeader('access-control-expose-headers', 'www-authenticate, retry-after, mcp-session-id')
  const wantedMethod = headers['access-control-request-method']
  if (method !== 'OPTIONS' || wantedMethod === undefined) return false
  res.setHeader('access-control-allow-methods', wantedMethod)
  res.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '')
  res.writeHead(204).end()
  return true
}

/** Resolves to the server's origin. Port 0 takes a free one. */
export async function listen(server: Server, { host, port }: Address): Promise<string> {
  const name = isIPv6(host) ? `[${host}]` : host
  await once(server.listen(port, host), 'listening').catch((error: Error) => {
    throw new InputError(`Cannot listen on ${name}:${port}: ${error.message}. Choose another address or port.`)
  })
  return `http://${name}:${(server.address() as AddressInfo).port}`
}

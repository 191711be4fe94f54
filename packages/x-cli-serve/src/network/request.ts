import type { ClientRequest, IncomingMessage } from 'node:http'
import { pipeline } from 'node:stream'
import type { Incoming, Outgoing, PendingRequest } from '@x-cli/runtime'
import { CONNECT_TIMEOUT_MS, type Route } from './route.js'

/** Servers disagree on what `deflate` means, so it is not asked for. */
const ACCEPTED_ENCODINGS = 'gzip, br'

type NodeIncoming = Incoming & { body: IncomingMessage }

/** Resolves when the reply's head has come. The pending request keeps the time, for the whole call. */
export function sendRequest(route: Route, outgoing: Outgoing, pending: PendingRequest): Promise<NodeIncoming> {
  const { method, target, headers, body: given } = outgoing
  if (pending.reason) throw pending.reason
  // Node would write the headers in a string's encoding, where they must be Latin-1.
  const body = typeof given === 'string' ? Buffer.from(given) : given
  // A range of a compressed body could not be decompressed.
  const encodings = headers.range ? 'identity' : ACCEPTED_ENCODINGS
  const request = route.begin(method, target, { 'accept-encoding': encodings, ...headers })
  if (body) request.setHeader('content-length', body instanceof Blob ? body.size : body.length)
  noteWhenSent(request, route.isSecure, pending)
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined
    function fail(error: Error): void {
      reject(error)
      // Node takes a reply that has no length for complete, even if its connection broke.
      if (!response?.complete) (response ?? request).destroy(error)
    }
    pending.onStop(fail)
    request.on('error', fail)
    request.on('close', () => response ?? reject(new Error('The connection closed without a reply')))
    // The tunnel's agent would give the proxy's refusal as the backend's reply.
    request.on('proxyConnect', ({ statusCode }) => {
      if (statusCode !== 200) fail(new Error(`The proxy answered ${statusCode} when asked for a tunnel`))
    })
    request.on('response', (received) => {
      // The reply may break before anyone reads it; the reader still gets the error.
      response = received.on('error', () => {})
      resolve(toIncoming(response))
    })
    if (body instanceof Blob) return void pipeline(body.stream(), request, () => {})
    // Given to `end`, a body makes Node decode a Content-Disposition header once more.
    if (body) request.write(body)
    request.end()
  })
}

/** Until the connection stands, the backend has received nothing, so even a write can be tried again. */
function noteWhenSent(request: ClientRequest, isSecure: boolean, pending: PendingRequest): void {
  request.once('socket', (socket) => {
    if (request.reusedSocket) {
      pending.sent = true
      return
    }
    const giveUp = (): unknown =>
      request.destroy(Object.assign(new Error('No connection was made in time'), { code: 'ETIMEDOUT' }))
    const timer = setTimeout(giveUp, CONNECT_TIMEOUT_MS).unref()
    socket.once(isSecure ? 'secureConnect' : 'connect', () => {
      clearTimeout(timer)
      pending.sent = true
    })
  })
}

function toIncoming(response: IncomingMessage): NodeIncoming {
  const received = response.headersDistinct
  const cookies = received['set-cookie'] ?? []
  const headers: Record<string, string> = {}
  for (const name in received) {
    if (name === 'set-cookie') continue
    const values = received[name] ?? []
    headers[name] = name === 'content-type' ? (values.at(-1) as string) : values.join(', ')
  }
  return { status: response.statusCode as number, headers, cookies, body: response }
}

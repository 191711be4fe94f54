import { Readable } from 'node:stream'
import type { ReadableStream } from 'node:stream/web'
import type { BackendOptions } from '../core/types.js'
import { type Send, urlOf } from './transport.js'

/** Hands requests to a fetch-style handler. As from `fetch` itself, its reply's body is taken to be decompressed. */
export function sendInProcess(handler: NonNullable<BackendOptions['fetch']>): Send {
  return async (request, pending) => {
    if (pending.reason) throw pending.reason
    const { method, body } = request
    const controller = new AbortController()
    pending.onStop((reason) => controller.abort(reason))
    const headers = new Headers(request.headers)
    if (body !== undefined)
      headers.set('content-length', String(body instanceof Blob ? body.size : Buffer.byteLength(body)))
    const sent = new Request(urlOf(request), { method, headers, body, redirect: 'manual', signal: controller.signal })
    pending.sent = true
    const response = await pending.waitFor(Promise.resolve(handler(sent)))
    const stream = response.body ? Readable.fromWeb(response.body as ReadableStream) : Readable.from([])
    stream.on('error', () => {})
    pending.onStop((reason) => stream.destroy(reason))
    const { 'set-cookie': _, 'content-encoding': __, ...received } = Object.fromEntries(response.headers)
    return { status: response.status, headers: received, cookies: response.headers.getSetCookie(), body: stream }
  }
}

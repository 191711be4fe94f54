import { utf8Bytes } from '@x-cli/util'
import type { BackendOptions } from '../core/options.js'
import type { PendingRequest } from '../core/pending-request.js'
import { type Incoming, type Send, urlOf } from '../core/transport.js'

/** Sends through `fetch`, or a handler like it. As from `fetch` itself, a reply's body is taken to be decompressed. */
export function sendByFetch(handler: NonNullable<BackendOptions['fetch']>): Send {
  return async (request, pending) => {
    if (pending.reason) throw pending.reason
    const { method, body } = request
    const controller = new AbortController()
    pending.onStop((reason) => controller.abort(reason))
    const headers = new Headers(request.headers)
    if (body !== undefined) headers.set('content-length', String(sizeOf(body)))
    const sent = new Request(urlOf(request), { method, headers, body, redirect: 'manual', signal: controller.signal })
    const wasSent = pending.sent
    pending.sent = true
    const response = await pending.waitFor(Promise.resolve(handler(sent))).catch((error) => {
      // Node's fetch says only "fetch failed", and keeps the reason here.
      const reason = error?.cause?.code ? error.cause : error
      if (reason?.code === 'ECONNREFUSED' || reason?.code === 'ENOTFOUND') pending.sent = wasSent
      throw reason
    })
    const { 'set-cookie': _, ...received } = Object.fromEntries(response.headers)
    const cookies = response.headers.getSetCookie()
    return { status: response.status, headers: received, cookies, body: bodyOf(response, pending) }
  }
}

const sizeOf = (body: string | Blob | Uint8Array): number =>
  body instanceof Blob ? body.size : (typeof body === 'string' ? utf8Bytes(body) : body).length

function bodyOf({ body }: Response, pending: PendingRequest): Incoming['body'] {
  const reader = body?.getReader()
  const destroy = (): void => void reader?.cancel().catch(() => {})
  pending.onStop(destroy)
  return {
    destroy,
    async *[Symbol.asyncIterator]() {
      try {
        while (reader) {
          const { done, value } = await reader.read()
          if (pending.reason) throw pending.reason
          if (done) return
          yield value
        }
      } finally {
        destroy()
      }
    },
  }
}

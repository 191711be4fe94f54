import { PendingRequest } from '../core/pending-request.js'
import { addressOf, type Send } from '../core/transport.js'
import { readBytes } from './body.js'

const MAX_REPLY_BYTES = 4 * 1024 ** 2

/** For libraries that take a `fetch`, so that their small requests go the way of every other, through proxies too. */
export const asFetch =
  (send: Send, timeoutMs: number) =>
  async (request: Request): Promise<Response> => {
    const pending = new PendingRequest(timeoutMs, request.signal)
    try {
      const { method, url } = request
      const outgoing = { ...addressOf(new URL(url)), method, headers: Object.fromEntries(request.headers) }
      const { status, headers, body } = await send({ ...outgoing, body: (await request.text()) || undefined }, pending)
      const bytes = (await readBytes(body, MAX_REPLY_BYTES)) as Uint8Array<ArrayBuffer>
      return new Response(bytes.length > 0 ? bytes : null, { status, headers })
    } finally {
      pending.end()
    }
  }

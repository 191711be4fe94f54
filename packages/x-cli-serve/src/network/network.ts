import { once } from 'node:events'
import { pipeline, type Readable, type Transform } from 'node:stream'
import { CallError } from '@x-cli/ir'
import { asFetch, type Network } from '@x-cli/runtime'
import { sendRequest } from './request.js'
import { openRoute, type Route } from './route.js'
import type { TlsSettings } from './tls.js'

const MAX_ENCODINGS = 3
const KNOWN_ENCODING = /^(x-gzip|gzip|deflate|br|zstd)$/

/** Keep-alive connections, opened on first use. */
export function createNetwork(tls: TlsSettings): Network {
  const routes = new Map<string, Promise<Route>>()
  return {
    async send(request, pending) {
      const { origin, foreign = false } = request
      const key = `${origin} ${foreign}`
      const route = routes.get(key) ?? openRoute(new URL(origin), foreign ? { ca: tls.ca } : tls)
      routes.set(key, route)
      const incoming = await sendRequest(await route, request, pending)
      const encoding = incoming.headers['content-encoding']
      return encoding ? { ...incoming, body: await decompress(incoming.body, encoding) } : incoming
    },
    async close() {
      await Promise.allSettled([...routes.values()].map(async (route) => (await route).agent.destroy()))
    },
  }
}

/** Sends a small request as backend requests are sent, through the proxy and with the private CA. It keeps no connection. */
export function fetchOnce(request: Request, tls: TlsSettings, timeoutMs: number): Promise<Response> {
  const network = createNetwork(tls)
  return asFetch(network.send, timeoutMs)(request).finally(() => void network.close())
}

/** The body with its content encodings undone. It is inflated only as fast as it is read, so a bound stops a bomb. */
async function decompress(body: Readable, contentEncoding: string): Promise<Readable> {
  const encodings = contentEncoding
    .split(',')
    .map((name) => name.trim().toLowerCase())
    .filter((name) => KNOWN_ENCODING.test(name))
  if (encodings.length > MAX_ENCODINGS) {
    body.destroy()
    throw new CallError('REPLY_TOO_LARGE', `The reply is compressed more than ${MAX_ENCODINGS} times over.`)
  }
  const { createBrotliDecompress, createUnzip } = await import('node:zlib')
  // A decoder takes the empty body of a HEAD or a 304 for a stream that was cut.
  if (await isEmpty(body)) return body
  if (encodings.includes('zstd')) {
    body.destroy()
    throw new CallError('UNEXPECTED_REPLY', 'The reply is compressed with zstd. Ask for gzip, br or identity.')
  }
  const createDecoder = (encoding: string): Transform => (encoding === 'br' ? createBrotliDecompress() : createUnzip())
  return encodings.reduceRight<Readable>(
    (source, encoding) => pipeline(source, createDecoder(encoding), () => {}),
    body,
  )
}

async function isEmpty(body: Readable): Promise<boolean> {
  if (body.destroyed) return true
  if (body.readableLength === 0) await Promise.race([once(body, 'readable'), once(body, 'close')]).catch(() => {})
  return body.readableLength === 0
}

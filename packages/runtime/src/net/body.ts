import { pipeline, type Readable, type Transform } from 'node:stream'
import { CallError } from '@x-cli/ir'
import { decodeBody } from '@x-cli/wire'
import type { Incoming } from './transport.js'

/** Deeper JSON is returned as text, since writing it out again would overflow the stack. */
const MAX_DEPTH = 256
const MAX_ENCODINGS = 3
const KNOWN_ENCODING = /^(x-gzip|gzip|deflate|br)$/

/** The body with its content encodings undone. It is inflated only as fast as it is read, so a bound stops a bomb. */
export async function decompressed({ headers, body }: Incoming): Promise<Readable> {
  const encodings = (headers['content-encoding'] ?? '')
    .split(',')
    .map((name) => name.trim().toLowerCase())
    .filter((name) => KNOWN_ENCODING.test(name))
  if (encodings.length === 0) return body
  if (encodings.length > MAX_ENCODINGS) {
    body.destroy()
    throw new CallError('REPLY_TOO_LARGE', `The reply is compressed more than ${MAX_ENCODINGS} times over.`)
  }
  const { constants, createBrotliDecompress, createUnzip } = await import('node:zlib')
  // With these flushes, the empty body of a HEAD or a 304 is no error.
  const decoderOf = (encoding: string): Transform =>
    encoding === 'br'
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })
  return encodings.reduceRight<Readable>((source, encoding) => pipeline(source, decoderOf(encoding), () => {}), body)
}

export function readBytes(body: Readable, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (body.errored) return reject(body.errored)
    const chunks: Buffer[] = []
    let size = 0
    body.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size > maxBytes) body.destroy(tooLarge(maxBytes))
      else chunks.push(chunk)
    })
    body.on('end', () => resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks)))
    body.on('error', reject)
  })
}

export const tooLarge = (maxBytes: number): CallError =>
  new CallError(
    'REPLY_TOO_LARGE',
    `The reply is larger than ${maxBytes} bytes. Ask for less, or raise the server's --max-reply-bytes.`,
  )

export function decodeValue(bytes: Buffer, type: string | undefined): unknown {
  const value = decodeBody(bytes, type)
  return bytes.length > 2 * MAX_DEPTH && nestsBeyond(value, MAX_DEPTH) ? bytes.toString() : value
}

function nestsBeyond(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (depth === 0) return true
  for (const inner of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof inner === 'object' && nestsBeyond(inner, depth - 1)) return true
  }
  return false
}

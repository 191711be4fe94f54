import { pipeline, type Readable, type Transform } from 'node:stream'
import { CallError } from '@x-cli/ir'

const MAX_ENCODINGS = 3
const KNOWN_ENCODING = /^(x-gzip|gzip|deflate|br)$/

/** The body with its content encodings undone. It is inflated only as fast as it is read, so a bound stops a bomb. */
export async function decompressed(body: Readable, contentEncoding: string): Promise<Readable> {
  const encodings = contentEncoding
    .split(',')
    .map((name) => name.trim().toLowerCase())
    .filter((name) => KNOWN_ENCODING.test(name))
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

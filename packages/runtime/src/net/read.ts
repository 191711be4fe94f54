import { isUtf8 } from 'node:buffer'
import { Readable } from 'node:stream'
import { bodyKind } from '@x-cli/wire'
import type { Secrets } from '../core/secrets.js'
import type { Reply } from '../core/types.js'
import { decodeValue, decompressed, readBytes } from './body.js'
import type { Downloads } from './download.js'
import { readStream } from './stream.js'
import type { Incoming } from './transport.js'

/** Credentials, and what describes the connection or the bytes on it and not the reply. */
const HIDDEN_HEADER =
  /^(authorization|proxy-authorization|cookie|set-cookie2|connection|keep-alive|transfer-encoding|content-encoding)$/

interface Reading {
  maxBytes: number
  secrets: Secrets
  downloads: Downloads
  /** The request's path and query, from which a download may take its name. */
  target: string
}

/** A reply of any kind, with every known secret taken out. */
export async function readReply(incoming: Incoming, reading: Reading): Promise<Reply> {
  const { status } = incoming
  const { maxBytes, secrets } = reading
  const headers = visibleHeaders(incoming.headers, secrets)
  const type = incoming.headers['content-type']
  const kind = bodyKind(type)
  const stream = incoming.headers['content-encoding'] ? await decompressed(incoming) : incoming.body
  const isAttachment = kind !== 'json' && /^\s*attachment/i.test(headers['content-disposition'] ?? '')
  const download = async (content: Readable): Promise<Reply> => ({
    status,
    headers,
    ...(await reading.downloads.receive(content, headers, reading.target)),
  })
  if (status < 300 && (kind === 'binary' || isAttachment)) return download(stream)
  if (status < 300 && (kind === 'events' || kind === 'lines')) {
    const { items, truncated } = await readStream(stream, type as string, maxBytes)
    return { status, headers, body: secrets.redactValue(items), ...(truncated && { truncated }) }
  }
  const bytes = await readBytes(stream, maxBytes)
  if (status < 300 && isNoText(bytes, type)) return download(Readable.from([bytes]))
  // An error is there to be read, whatever its label.
  const body = decodeValue(bytes, kind === 'binary' ? undefined : type)
  return { status, headers, body: secrets.redactValue(body) }
}

/** Decoding would spoil a file that has no label, or that of text. Only UTF-16 text holds zero bytes. */
const isNoText = (bytes: Buffer, type: string | undefined): boolean =>
  (!type || (bytes.includes(0) && !/utf-16/i.test(type))) && !isUtf8(bytes)

function visibleHeaders(received: Record<string, string>, secrets: Secrets): Record<string, string> {
  const headers: Record<string, string> = {}
  for (const name in received) {
    if (!HIDDEN_HEADER.test(name)) headers[name] = secrets.redactField(name, received[name] as string)
  }
  if (received['content-encoding']) delete headers['content-length']
  return headers
}

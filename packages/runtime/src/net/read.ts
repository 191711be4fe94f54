import { CallError, type Endpoint, type ReplyForm, replyFormOf, responseFor, type Schemas } from '@x-cli/ir'
import { extend, ifPossible, utf8Text } from '@x-cli/util'
import { bodyKind, type Expectation, essenceOf, judgeReply, type OnUnparsed } from '@x-cli/wire'
import type { Secrets } from '../core/secrets.js'
import type { Incoming, Outgoing } from '../core/transport.js'
import { MAX_BEGINNING, type Reply } from '../core/types.js'
import { type Chunks, decodeValue, readBytes } from './body.js'
import { type DownloadOptions, receiveFile } from './download.js'
import { isBadCompression } from './faults.js'
import { readStream } from './stream.js'

/** Credentials, and what describes the connection or the bytes on it and not the reply. */
const HIDDEN_HEADER =
  /^(authorization|proxy-authorization|cookie|set-cookie2|connection|keep-alive|transfer-encoding|content-encoding)$/

interface Reading extends DownloadOptions {
  secrets: Secrets
  formOf?(status: number): ReplyForm | undefined
  /** With this, a 2xx is judged. */
  expected?: Expectation
  /** Gets the body before its secrets are taken out. */
  onBody?: ((body: unknown) => void) | undefined
}

/** What the document says of each status, unless the call asked for a format of its own. */
export function replyForms(endpoint: Endpoint, { headers }: Outgoing, schemas: Schemas): Reading['formOf'] {
  if (headers.accept !== endpoint.accept) return undefined
  return (status) => {
    const response = responseFor(endpoint, status)
    return response && replyFormOf(response, schemas)
  }
}

/** A reply of any kind, judged, and with every known secret taken out. */
export async function readReply(incoming: Incoming, reading: Reading): Promise<Reply> {
  const { status, headers } = incoming
  const { expected, secrets } = reading
  let first: Uint8Array | undefined
  const keepFirst = (chunk: Uint8Array): void => {
    first ??= chunk
  }
  let unparsed: string | undefined
  const stream = headers['content-encoding'] ? watchChunks(incoming.body, keepFirst) : incoming.body
  const reply = await readContent(incoming, stream, reading, (text) => {
    unparsed ??= text
  }).catch((error) => {
    if (!isBadCompression(error)) throw error
    const isText = first && bodyKind(headers['content-type']) !== 'binary'
    const text = isText ? secrets.redact(utf8Text(first as Uint8Array)).slice(0, MAX_BEGINNING) : ''
    // The cut may run through a secret, whose first half would not be recognised.
    const beginning = text.replace(/[^\s",]*$/, '')
    const message = 'The reply ends too early, or is not compressed as its Content-Encoding says.'
    throw new CallError('UNEXPECTED_REPLY', message, { status, beginning })
  })
  if (reply.isFile && !expected?.unwrap) return reply
  const form = reading.formOf?.(status)
  const { body, fault, isInDoubt } = expected ? judgeReply(reply, extend(expected, { form }), unparsed) : reply
  reading.onBody?.(body)
  return { ...reply, body: secrets.redactValue(body), ...(fault && { fault }), ...(isInDoubt && { isInDoubt }) }
}

async function* watchChunks(body: Chunks, onChunk: (chunk: Uint8Array) => void): AsyncGenerator<Uint8Array> {
  for await (const chunk of body) {
    onChunk(chunk)
    yield chunk
  }
}

async function readContent(
  incoming: Incoming,
  stream: AsyncIterable<Uint8Array>,
  reading: Reading,
  onUnparsed: OnUnparsed,
): Promise<Reply> {
  const { status } = incoming
  const { maxBytes, secrets } = reading
  const headers = visibleHeaders(incoming.headers, secrets)
  const type = incoming.headers['content-type']
  const kind = bodyKind(type)
  const isAttachment = kind !== 'json' && /^\s*attachment/i.test(headers['content-disposition'] ?? '')
  const download = async (content: Chunks): Promise<Reply> => ({
    status,
    headers,
    isFile: true,
    ...(await receiveFile(content, headers, reading)),
  })
  const form = reading.formOf?.(status)
  const isFile = isAttachment || (kind === 'binary' && !mayBeMislabelled(incoming, form, maxBytes))
  if (status < 300 && isFile) return download(stream)
  if (status < 300 && (kind === 'events' || kind === 'lines')) {
    const { items, truncated } = await readStream(stream, type as string, maxBytes, onUnparsed)
    return { status, headers, body: items, ...(truncated && { truncated }) }
  }
  const bytes = await readBytes(stream, maxBytes)
  if (status < 300 && isNoText(bytes, type)) return download([bytes])
  // An error is there to be read, whatever its label.
  const body =
    kind === 'binary' && status >= 300 ? decodeValue(bytes, undefined) : decodeValue(bytes, type, form, onUnparsed)
  if (body instanceof Uint8Array) return download([bytes])
  return { status, headers, body }
}

/** JSON from a store of files, or the text of a batch. It is read whole, and is a file after all if it is neither. */
function mayBeMislabelled({ headers }: Incoming, form: ReplyForm | undefined, maxBytes: number): boolean {
  const essence = essenceOf(headers['content-type'] ?? '')
  if (form === 'text') return essence.startsWith('multipart/')
  return form === 'json' && essence.endsWith('/octet-stream') && Number(headers['content-length']) <= maxBytes
}

/** Decoding would spoil a file that has no label, or that of text. Only UTF-16 text holds zero bytes. */
const isNoText = (bytes: Uint8Array, type: string | undefined): boolean =>
  (!type || (bytes.includes(0) && !/utf-16/i.test(type))) && !isUtf8(bytes)

const isUtf8 = (bytes: Uint8Array): boolean =>
  ifPossible(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes)) !== undefined

export function visibleHeaders(received: Record<string, string>, secrets: Secrets): Record<string, string> {
  const headers: Record<string, string> = {}
  for (const name in received) {
    if (!HIDDEN_HEADER.test(name)) headers[name] = secrets.redactField(name, received[name] as string)
  }
  if (received['content-encoding']) delete headers['content-length']
  return headers
}

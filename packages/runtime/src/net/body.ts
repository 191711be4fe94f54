import { CallError, type ReplyForm } from '@x-cli/ir'
import { concatBytes, utf8Text } from '@x-cli/util'
import { decodeBody, type OnUnparsed } from '@x-cli/wire'

export const DEFAULT_MAX_REPLY_BYTES = 32 * 1024 ** 2
/** Deeper JSON is returned as text, since writing it out again would overflow the stack. */
const MAX_DEPTH = 256

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>

export async function readBytes(
  body: Chunks,
  maxBytes: number,
  refusal: (maxBytes: number) => Error = tooLarge,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body) {
    size += chunk.length
    if (size > maxBytes) throw refusal(maxBytes)
    chunks.push(chunk)
  }
  return concatBytes(chunks)
}

export const tooLarge = (maxBytes: number): CallError =>
  new CallError(
    'REPLY_TOO_LARGE',
    `The reply is larger than ${maxBytes} bytes. Ask for less, or raise the server's --max-reply-bytes.`,
  )

export function decodeValue(
  bytes: Uint8Array,
  type: string | undefined,
  form?: ReplyForm,
  onUnparsed?: OnUnparsed,
): unknown {
  const value = decodeBody(bytes, type, form, onUnparsed)
  if (value === bytes || bytes.length <= 2 * MAX_DEPTH || !nestsBeyond(value, MAX_DEPTH)) return value
  const text = utf8Text(bytes)
  onUnparsed?.(text)
  return text
}

function nestsBeyond(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (depth === 0) return true
  for (const inner of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof inner === 'object' && nestsBeyond(inner, depth - 1)) return true
  }
  return false
}

import type { ReplyForm } from '@x-cli/ir'
import { parseJson } from './json.js'
import { type BodyKind, charsetOf, kindOf } from './media-type.js'

export type OnUnparsed = (text: string) => void

/** A reply with no media type counts as text. */
export const bodyKind = (contentType: string | null | undefined): BodyKind =>
  contentType ? kindOf(contentType) : 'text'

/**
 * Null for no bytes, the value of JSON, the items of JSON lines, text, or else the bytes themselves.
 * `form` is what the document says that it holds. What should be JSON but does not parse comes back as text, and is
 * reported to `onUnparsed`.
 */
export function decodeBody(
  bytes: Uint8Array,
  contentType: string | null | undefined,
  form?: ReplyForm,
  onUnparsed?: OnUnparsed,
): unknown {
  if (bytes.length === 0) return null
  const kind = bodyKind(contentType)
  if (kind === 'binary') return (form && despiteLabel(bytes, form)) ?? bytes
  const text = decoderFor(contentType).decode(bytes)
  if (kind === 'json') return jsonOrText(text, onUnparsed)
  if (kind === 'lines') return splitRecords(text).map((record) => jsonOrText(record, onUnparsed))
  return readAs(text, form ?? (contentType ? 'text' : 'structure'), onUnparsed)
}

const readAs = (text: string, form: ReplyForm, onUnparsed?: OnUnparsed): unknown =>
  form === 'json' || (form === 'structure' && /^\s*[[{]/.test(text)) ? jsonOrText(text, onUnparsed) : text

/** What bytes hold, if it is what the document says. */
function despiteLabel(bytes: Uint8Array, form: ReplyForm): unknown {
  try {
    const value = readAs(new TextDecoder('utf-8', { fatal: true }).decode(bytes), form)
    return typeof value === 'string' && form !== 'text' ? undefined : value
  } catch {
    return undefined
  }
}

function decoderFor(contentType: string | null | undefined): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(charsetOf(contentType ?? ''))
  } catch {
    // The backend has acted by now, so a charset that nobody knows must not lose its reply.
    return new TextDecoder()
  }
}

function splitRecords(text: string): string[] {
  const separator = text.startsWith('\x1e') ? '\x1e' : '\n'
  return text.split(separator).filter((record) => record.trim() !== '')
}

function jsonOrText(text: string, onUnparsed?: OnUnparsed): unknown {
  try {
    return parseJson(text)
  } catch {
    onUnparsed?.(text)
    return text
  }
}

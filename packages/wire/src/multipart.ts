// Written by hand because FormData cannot give a part a content type without making it a file.
import type { FieldEncoding, PartsEncoding } from '@x-cli/ir'
import { itemsOfField, styleOf } from './form.js'
import { essenceOf, kindOf } from './media-type.js'
import { verbatim } from './percent.js'
import { isNested, leavesOf, styledPairs } from './styles.js'
import {
  ArgumentError,
  type Bytes,
  fieldOf,
  givenEntries,
  holdsBytes,
  isBytes,
  isFields,
  isGiven,
  jsonOf,
  textOf,
} from './values.js'
import type { Writers } from './writers.js'

interface Part {
  /** Outside a form, the parts of a list have none. */
  name: string | undefined
  content: string | Bytes
  type?: string | undefined
  filename?: string | undefined
  headers?: FieldEncoding['headers'] | undefined
}

const UNKNOWN_TYPE = 'application/octet-stream'
const BOUNDARY_PARAMETER = /\s*;\s*boundary=[^;]*/i

/** A part for each field of an object, or for each item of a list. A string is the whole body. */
export function multipartBody(
  value: unknown,
  declared: string,
  how: PartsEncoding,
  writers: Writers,
): { body: string | Blob; type: string } {
  if (typeof value === 'string' && writers.multipartText) return writers.multipartText(value, declared)
  const essence = essenceOf(declared).replace('*', 'form-data')
  const [parts, type] = writers.arrangeParts?.(value, essence, declared, how, writers) ?? [
    namedParts(listFields(value), how, writers),
    essence,
  ]
  const boundary = `x-cli-${crypto.getRandomValues(new Uint32Array(4)).join('')}`
  const chunks = parts.flatMap((part, index) => [
    `--${boundary}\r\n${writeHead(part, index, writers)}\r\n`,
    part.content,
    '\r\n',
  ])
  return { body: new Blob([...chunks, `--${boundary}--\r\n`]), type: `${type}; boundary=${boundary}` }
}

/** A body that the caller wrote out, such as OData's `$batch`. Its own boundary counts, and its lines must end in CRLF. */
export function multipartText(text: string, declared: string): { body: string; type: string } {
  const boundary = /^--([\w'()+,./:=? -]*[\w'()+,./:=?-])[ \t]*\r?$/m.exec(text)?.[1]
  if (!boundary) throw new ArgumentError('must be multipart text, with a line "--BOUNDARY" before each part')
  const stated = /;\s*boundary="?([^;"]*)/i.exec(declared)?.[1]?.trim()
  const written = /^[\w'+.-]+$/.test(boundary) ? boundary : `"${boundary}"`
  const type = stated === boundary ? declared : `${declared.replace(BOUNDARY_PARAMETER, '')}; boundary=${written}`
  return { body: text.includes('\r\n') ? text : text.replaceAll('\n', '\r\n'), type }
}

function listFields(value: unknown): [string, unknown][] {
  if (!isFields(value)) throw new ArgumentError('must be an object of multipart fields')
  return givenEntries(value)
}

const namedParts = (fields: [string, unknown][], { encoding }: PartsEncoding, writers: Writers): Part[] =>
  fields.flatMap(([name, field]) => fieldParts(name, field, fieldOf(encoding, name) ?? {}, writers))

/** The parts and the media type of a list, or of a body that is no form. Nothing for a form's fields. */
export function arrangeParts(
  value: unknown,
  essence: string,
  declared: string,
  how: PartsEncoding,
  writers: Writers,
): [Part[], string] | undefined {
  const isForm = essence === 'multipart/form-data'
  const listed = Array.isArray(value) && how.item_encoding ? listedParts(value, how, isForm, writers) : undefined
  if (isForm) return listed && [listed, essence]
  const order = Object.keys(how.encoding ?? {})
  const place = (name: string): number => (order.includes(name) ? order.indexOf(name) : order.length)
  const parts =
    listed ??
    namedParts(
      listFields(value).sort(([a], [b]) => place(a) - place(b)),
      how,
      writers,
    )
  const type = declared.replace(BOUNDARY_PARAMETER, '')
  // RFC 2387 demands the type of the first part.
  const lacksType = essence === 'multipart/related' && !/;\s*type=/i.test(type)
  return [parts, lacksType ? `${type}; type="${essenceOf(parts[0]?.type ?? 'text/plain')}"` : type]
}

/** A form's parts need names. Where the document gives none, an object has its own, and a file is `file`. */
function listedParts(
  items: unknown[],
  { prefix_encoding, item_encoding }: PartsEncoding,
  isForm: boolean,
  writers: Writers,
): Part[] {
  return items.flatMap((item, index) => {
    if (!isGiven(item)) throw new ArgumentError('must not hold null, which no part can be')
    const how = prefix_encoding?.[index] ?? item_encoding ?? {}
    if (!isForm || how.headers?.['Content-Disposition']) return toPart(undefined, item, how, writers)
    return isFields(item) ? namedParts(givenEntries(item), {}, writers) : toPart('file', item, how, writers)
  })
}

/** Nothing where the field has no style, or holds files that its style cannot write. */
export function styledParts(name: string, value: unknown, how: FieldEncoding, writers: Writers): Part[] | undefined {
  const style = styleOf(how)
  if (style && isNested(style)) return leavesOf(name, value, style).map(([key, leaf]) => toPart(key, leaf, {}, writers))
  if (!style || holdsBytes(value)) return undefined
  return styledPairs(name, value, style, verbatim).map(([key, content]) => ({ name: key, content }))
}

function fieldParts(name: string, value: unknown, how: FieldEncoding, writers: Writers): Part[] {
  const items = how.content_type?.startsWith('multipart/') ? [value] : itemsOfField(value, how.content_type)
  return writers.styledParts?.(name, value, how, writers) ?? items.map((item) => toPart(name, item, how, writers))
}

function toPart(name: string | undefined, value: unknown, how: FieldEncoding, writers: Writers): Part {
  const { content_type: declared, headers } = how
  const stated = declared
    ?.split(',')
    .find((type) => !type.includes('*'))
    ?.trim()
  if (isBytes(value)) {
    const filename = ('name' in value && typeof value.name === 'string' && value.name) || name
    return { name, content: value, filename, type: typeOfFile(value) ?? stated ?? UNKNOWN_TYPE, headers }
  }
  if (stated?.startsWith('multipart/')) {
    const { body, type } = multipartBody(value, stated, how, writers)
    return { name, content: body, type, headers }
  }
  const plain = name === undefined ? 'text/plain; charset=utf-8' : undefined
  const type = stated ?? (isFields(value) || Array.isArray(value) ? 'application/json' : plain)
  const isJson = kindOf(type ?? '') === 'json'
  if (typeof value === 'string' && (!isJson || isJsonStructure(value))) return { name, content: value, type, headers }
  const content = isJson ? jsonOf(value) : (writers.textAs ?? textOf)(value, type ?? '', writers)
  return { name, content, type, headers }
}

/** Such a string in a JSON part is that JSON, already written. Any other is a JSON string. */
function isJsonStructure(text: string): boolean {
  try {
    return typeof (JSON.parse(text) ?? '') === 'object'
  } catch {
    return false
  }
}

/** A file's own media type, where it says something. */
export function typeOfFile(file: Bytes): string | undefined {
  return file instanceof Blob && file.type !== '' && file.type !== UNKNOWN_TYPE ? file.type : undefined
}

function writeHead(part: Part, index: number, writers: Writers): string {
  const { name, filename, type, headers } = part
  const disposition =
    name === undefined
      ? (headers?.['Content-Disposition'] ?? (filename && 'attachment'))
      : `form-data; name=${quoted(name)}`
  const file = filename === undefined || /filename=/i.test(disposition ?? '') ? '' : `; filename=${quoted(filename)}`
  const lines = [
    disposition && `Content-Disposition: ${disposition}${file}`,
    type && `Content-Type: ${type}`,
    ...(writers.writePartHeaders?.(part, index) ?? []),
  ]
  return lines.flatMap((line) => (line ? `${line.replace(/[\r\n]/g, ' ')}\r\n` : [])).join('')
}

/** The other headers that the document gives a part. */
export function writePartHeaders({ name, filename, headers = {} }: Part, index: number): string[] {
  const { 'Content-Disposition': _, ...others } = headers
  return Object.entries(others).map(([header, value]) => {
    const label = encodeURI(filename ?? name ?? `part${index + 1}`)
    return `${header}: ${value ?? (/^content-id$/i.test(header) ? `<${label}>` : label)}`
  })
}

/** As browsers escape them; and a last backslash would escape the closing quote. */
const quoted = (text: string): string => `"${text.replace(/["\r\n]|\\$/g, encodeURIComponent)}"`

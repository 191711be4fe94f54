// Written by hand because FormData cannot give a part a content type without making it a file.
import type { FieldEncoding, PartsEncoding } from '@x-cli/ir'
import { textAs } from './content.js'
import { itemsOfField, styleOf } from './form.js'
import { essenceOf, kindOf } from './media-type.js'
import { verbatim } from './percent.js'
import { isNested, leavesOf, styledPairs } from './styles.js'
import { ArgumentError, type Bytes, fieldOf, givenEntries, holdsBytes, isBytes, isFields, isGiven } from './values.js'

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

/** A part for each field of an object, or for each item of a list. */
export function multipartBody(value: unknown, declared: string, how: PartsEncoding): { body: Blob; type: string } {
  const essence = essenceOf(declared).replace('*', 'form-data')
  const isForm = essence === 'multipart/form-data'
  const isList = Array.isArray(value) && how.item_encoding !== undefined
  const parts = isList ? listedParts(value, how, isForm) : namedParts(value, how, isForm)
  const boundary = `x-cli-${crypto.getRandomValues(new Uint32Array(4)).join('')}`
  const chunks = parts.flatMap((part, index) => [`--${boundary}\r\n${headOf(part, index)}\r\n`, part.content, '\r\n'])
  let type = isForm ? essence : declared.replace(BOUNDARY_PARAMETER, '')
  // RFC 2387 demands the type of the first part.
  if (essence === 'multipart/related' && !/;\s*type=/i.test(type)) {
    type += `; type="${essenceOf(parts[0]?.type ?? 'text/plain')}"`
  }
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

function namedParts(value: unknown, { encoding }: PartsEncoding, isForm: boolean): Part[] {
  if (!isFields(value)) throw new ArgumentError('must be an object of multipart fields')
  const order = isForm ? [] : Object.keys(encoding ?? {})
  const place = (name: string): number => (order.includes(name) ? order.indexOf(name) : order.length)
  return givenEntries(value)
    .sort(([a], [b]) => place(a) - place(b))
    .flatMap(([name, field]) => partsOf(name, field, fieldOf(encoding, name) ?? {}))
}

/** A form's parts need names. Where the document gives none, an object has its own, and a file is `file`. */
function listedParts(items: unknown[], { prefix_encoding, item_encoding }: PartsEncoding, isForm: boolean): Part[] {
  return items.flatMap((item, index) => {
    if (!isGiven(item)) throw new ArgumentError('must not hold null, which no part can be')
    const how = prefix_encoding?.[index] ?? item_encoding ?? {}
    if (!isForm || how.headers?.['Content-Disposition']) return partOf(undefined, item, how)
    return isFields(item) ? namedParts(item, {}, isForm) : partOf('file', item, how)
  })
}

function partsOf(name: string, value: unknown, how: FieldEncoding): Part[] {
  const style = styleOf(how)
  if (style && isNested(style)) return leavesOf(name, value, style).map(([key, leaf]) => partOf(key, leaf, {}))
  if (style && !holdsBytes(value)) {
    return styledPairs(name, value, style, verbatim).map(([key, content]) => ({ name: key, content }))
  }
  const items = how.content_type?.startsWith('multipart/') ? [value] : itemsOfField(value, how.content_type)
  return items.map((item) => partOf(name, item, how))
}

function partOf(name: string | undefined, value: unknown, how: FieldEncoding): Part {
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
    const { body, type } = typeof value === 'string' ? multipartText(value, stated) : multipartBody(value, stated, how)
    return { name, content: body, type, headers }
  }
  const plain = name === undefined ? 'text/plain; charset=utf-8' : undefined
  const type = stated ?? (isFields(value) || Array.isArray(value) ? 'application/json' : plain)
  const isWritten = typeof value === 'string' && (kindOf(type ?? 'text/plain') !== 'json' || isJsonStructure(value))
  const content = isWritten ? value : textAs(value, type ?? 'text/plain')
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

function headOf({ name, filename, type, headers = {} }: Part, index: number): string {
  const { 'Content-Disposition': stated, ...others } = headers
  const disposition = name === undefined ? (stated ?? (filename && 'attachment')) : `form-data; name=${quoted(name)}`
  const file = filename === undefined || /filename=/i.test(disposition ?? '') ? '' : `; filename=${quoted(filename)}`
  const lines = [disposition && `Content-Disposition: ${disposition}${file}`, type && `Content-Type: ${type}`]
  for (const [header, value] of Object.entries(others)) {
    const label = encodeURI(filename ?? name ?? `part${index + 1}`)
    lines.push(`${header}: ${value ?? (/^content-id$/i.test(header) ? `<${label}>` : label)}`)
  }
  return lines.flatMap((line) => (line ? `${line.replace(/[\r\n]/g, ' ')}\r\n` : [])).join('')
}

/** As browsers escape them; and a last backslash would escape the closing quote. */
const quoted = (text: string): string => `"${text.replace(/["\r\n]|\\$/g, encodeURIComponent)}"`

// Written by hand because FormData cannot give a part a content type without making it a file.
import type { Serialization } from '@x-cli/ir'
import { type Encoding, itemsOfField, styleOf } from './form.js'
import { essenceOf } from './media-type.js'
import { verbatim } from './percent.js'
import { bracketed, styledPairs } from './styles.js'
import { ArgumentError, type Bytes, fieldOf, givenEntries, holdsBytes, isBytes, isFields, textAs } from './values.js'

interface Part {
  name: string
  content: string | Bytes
  type?: string | undefined
  filename?: string
}

const UNKNOWN_TYPE = 'application/octet-stream'

export function multipartBody(value: unknown, declared: string, encoding: Encoding): { body: Blob; type: string } {
  if (!isFields(value)) throw new ArgumentError('must be an object of multipart fields')
  const parts = givenEntries(value).flatMap(([name, field]) => partsOf(name, field, fieldOf(encoding, name) ?? {}))
  const boundary = `x-cli-${crypto.getRandomValues(new Uint32Array(4)).join('')}`
  const chunks = parts.flatMap((part) => [`--${boundary}\r\n${headOf(part)}\r\n`, part.content, '\r\n'])
  const type = essenceOf(declared).replace('*', 'form-data')
  return { body: new Blob([...chunks, `--${boundary}--\r\n`]), type: `${type}; boundary=${boundary}` }
}

function partsOf(name: string, value: unknown, how: Serialization): Part[] {
  const style = styleOf(how)
  if (style?.style === 'deepObject') return bracketed(name, value).map(([key, leaf]) => partOf(key, leaf, undefined))
  if (style && !holdsBytes(value)) {
    return styledPairs(name, value, style, verbatim).map(([key, content]) => ({ name: key, content }))
  }
  return itemsOfField(value, how.content_type).map((item) => partOf(name, item, how.content_type))
}

function partOf(name: string, value: unknown, declared: string | undefined): Part {
  const choices = (declared?.split(',') ?? []).map((type) => type.trim()).filter((type) => !type.includes('*'))
  if (isBytes(value)) {
    const filename = ('name' in value && typeof value.name === 'string' && value.name) || name
    return { name, content: value, filename, type: typeOfFile(value) ?? choices[0] ?? UNKNOWN_TYPE }
  }
  const type = choices[0] ?? (isFields(value) || Array.isArray(value) ? 'application/json' : undefined)
  // A string in a JSON part is that JSON, already written.
  const content = typeof value === 'string' ? value : textAs(value, type ?? 'text/plain')
  return { name, content, type }
}

/** A file's own media type, where it says something. */
export function typeOfFile(file: Bytes): string | undefined {
  return file instanceof Blob && file.type !== '' && file.type !== UNKNOWN_TYPE ? file.type : undefined
}

function headOf({ name, filename, type }: Part): string {
  const file = filename === undefined ? '' : `; filename=${quoted(filename)}`
  const typeLine = type ? `Content-Type: ${type.replace(/[\r\n]/g, ' ')}\r\n` : ''
  return `Content-Disposition: form-data; name=${quoted(name)}${file}\r\n${typeLine}`
}

/** As browsers escape them; and a last backslash would escape the closing quote. */
const quoted = (text: string): string => `"${text.replace(/["\r\n]|\\$/g, encodeURIComponent)}"`

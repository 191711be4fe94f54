import type { HttpOperation, RequestParts, Serialization } from '@x-cli/ir'
import { refuseEmptyParameter } from './empty.js'
import { kindOf } from './media-type.js'
import { encodeStrictly, verbatim } from './percent.js'
import { styledPairs, styledText } from './styles.js'
import { ArgumentError, givenEntries, named } from './values.js'

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/
const CONTROL_CHARACTER = /[^\t -~\u0080-\uffff]/
/** These frame and route a request, so only the transport sets them. */
const TRANSPORT_HEADER = /^(?:host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/

/** The headers that arguments give, by lower-case name. */
export function writeHeaders(operation: HttpOperation, parts: RequestParts): Map<string, string> {
  const { params } = operation
  const headers = new Map<string, string>()
  for (const [name, value] of givenEntries(parts.headers)) {
    const key = name.toLowerCase()
    if (!TOKEN.test(name)) throw new ArgumentError(`${JSON.stringify(name)} is not a valid header name.`)
    if (TRANSPORT_HEADER.test(key)) continue
    const how = params.find((param) => param.location === 'header' && param.name.toLowerCase() === key) ?? {}
    const text = named(`Header "${name}"`, () => headerValue(name, value, how))
    headers.set(key, text)
  }
  const cookies = givenEntries(parts.cookies).flatMap(([name, value]) => {
    const how = params.find((param) => param.location === 'cookie' && param.name === name)
    return named(`Cookie "${name}"`, () => {
      refuseEmptyParameter(operation, how, name, value)
      return cookiePieces(name, value, how ?? {})
    })
  })
  if (cookies.length > 0) headers.set('cookie', [headers.get('cookie') ?? [], cookies].flat().join('; '))
  return headers
}

function headerValue(name: string, value: unknown, how: Serialization): string {
  const text = styledText(name, value, how, verbatim)
  const isJson = how.content_type !== undefined && kindOf(how.content_type) === 'json'
  return headerBytes(isJson ? text.replace(/[^ -~]/g, escapeInJson) : text)
}

const escapeInJson = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

function cookiePieces(name: string, value: unknown, how: Serialization): string[] {
  const pairs = styledPairs(name, value, how, how.style === 'cookie' ? verbatim : encodeStrictly)
  return pairs.map(([key, text]) => {
    if (text.includes(';')) throw new ArgumentError('must not hold a semicolon')
    return `${TOKEN.test(key) ? key : encodeStrictly(key)}=${headerBytes(text)}`
  })
}

/** HTTP clients take a header as one character for each byte. Text beyond Latin-1 goes as its UTF-8 bytes. */
function headerBytes(text: string): string {
  if (CONTROL_CHARACTER.test(text)) throw new ArgumentError('must not hold a line break or another control character')
  if (!/[\u0100-\uffff]/.test(text)) return text
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('')
}

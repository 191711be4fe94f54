import type { HttpOperation, RequestParts, Serialization } from '@x-cli/ir'
import { refuseEmptyParameter } from './empty.js'
import { encodeStrictly, verbatim } from './percent.js'
import { simpleText, styledPairs } from './styles.js'
import { ArgumentError, givenEntries, named } from './values.js'
import type { Writers } from './writers.js'

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/
const CONTROL_CHARACTER = /[^\t -~\u0080-\uffff]/
/** These frame and route a request, so only the transport sets them. */
const TRANSPORT_HEADER = /^(?:host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/

/** The headers that arguments give, by lower-case name. */
export function writeHeaders(operation: HttpOperation, parts: RequestParts, writers: Writers): Map<string, string> {
  const { writeCookies, writeContent, styledText = simpleText } = writers
  const { params } = operation
  const headers = new Map<string, string>()
  for (const [name, value] of givenEntries(parts.headers)) {
    const key = name.toLowerCase()
    if (!TOKEN.test(name)) throw new ArgumentError(`${JSON.stringify(name)} is not a valid header name.`)
    if (TRANSPORT_HEADER.test(key)) continue
    const how = params.find((param) => param.location === 'header' && param.name.toLowerCase() === key)
    const text = named(`Header "${name}"`, () =>
      headerBytes(styledText(name, writeContent?.(how, value, writers) ?? value, how ?? {}, verbatim)),
    )
    headers.set(key, text)
  }
  const cookies = writeCookies?.(operation, parts, writers) ?? []
  if (cookies.length > 0) headers.set('cookie', [headers.get('cookie') ?? [], cookies].flat().join('; '))
  return headers
}

export function writeCookies(operation: HttpOperation, parts: RequestParts, writers: Writers): string[] {
  return givenEntries(parts.cookies).flatMap(([name, value]) => {
    const how = operation.params.find((param) => param.location === 'cookie' && param.name === name)
    return named(`Cookie "${name}"`, () => {
      refuseEmptyParameter(operation, how, name, value)
      return cookiePieces(name, writers.writeContent?.(how, value, writers) ?? value, how ?? {})
    })
  })
}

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

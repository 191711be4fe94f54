// OpenAPI's table of styles. Values are encoded first and delimiters added after, so data never becomes a delimiter.
// A value with a `content_type` arrives here as its text.
import type { ParamStyle, Serialization } from '@x-cli/ir'
import { type Encode, encodeKeepingReserved, encodeStrictly, verbatim } from './percent.js'
import { givenEntries, isFields, isGiven, textOf } from './values.js'

type Pair = [name: string, text: string]

const DELIMITERS: Partial<Record<ParamStyle, string>> = { spaceDelimited: ' ', pipeDelimited: '|', tabDelimited: '\t' }

export function delimiterOf(style: ParamStyle, encode: Encode = verbatim): string {
  const delimiter = DELIMITERS[style]
  return delimiter ? encode(delimiter) : ','
}

const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value.filter(isGiven) : [value])

/** An array's items, or an object's keys and values in turn. */
function flatTexts(value: unknown, encode: Encode): string[] {
  const items = isFields(value) ? givenEntries(value).flat() : itemsOf(value)
  return items.map((item) => encode(textOf(item)))
}

/** A value in a path or a header, in the default style. */
export const simpleText: typeof styledText = (_name, value, _how, encode) => flatTexts(value, encode).join()

/** A value in a path or a header: the simple, label and matrix styles. */
export function styledText(name: string, value: unknown, how: Serialization, encode: Encode): string {
  if (how.content_type) return encode(textOf(value))
  const { style = 'simple', explode = false } = how
  if (style === 'matrix') {
    const pairs = styledPairs(name, value, { explode }, encode)
    return pairs.map(([key, text]) => `;${encode(key)}${text && '='}${text}`).join('')
  }
  const texts =
    explode && isFields(value)
      ? givenEntries(value).map(([key, field]) => `${encode(key)}=${encode(textOf(field))}`)
      : flatTexts(value, encode)
  if (style === 'label') return `.${texts.join(explode ? '.' : ',')}`
  return texts.join(delimiterOf(style, encode))
}

/** A value in a query, a form or a cookie. Texts come back encoded, and names as they are. */
export function styledPairs(name: string, value: unknown, how: Serialization, encode: Encode): Pair[] {
  if (how.content_type) return [[name, encode(textOf(value))]]
  const { style = 'form', explode = style === 'form' || style === 'cookie' } = how
  if (isNested(how)) return leavesOf(name, value, how).map(([key, leaf]) => [key, encode(textOf(leaf))])
  if (!explode) return [[name, flatTexts(value, encode).join(delimiterOf(style, encode))]]
  const entries: [string, unknown][] = isFields(value) ? givenEntries(value) : [[name, value]]
  return entries.flatMap(([key, field]) => itemsOf(field).map((item): Pair => [key, encode(textOf(item))]))
}

export const isNested = ({ style, dotted }: Serialization): boolean => style === 'deepObject' || dotted === true

/** Every leaf of a value, named as in `order[lines][0][sku]`, or with dots as in `order.lines[0].sku`. */
export function leavesOf(name: string, value: unknown, how: Serialization): [string, unknown][] {
  if (!isFields(value) && !Array.isArray(value)) return [[name, value]]
  const nameOf = (key: string): string =>
    how.dotted && isFields(value) && !/[.[\]]/.test(key) ? `${name}.${key}` : `${name}[${key}]`
  return givenEntries(value).flatMap(([key, inner]) => leavesOf(nameOf(key), inner, how))
}

/** The `name=value` pieces of one parameter or field, to be joined by `&`. */
export function queryPieces(name: string, value: unknown, how: Serialization): string[] {
  const encode = how.allow_reserved ? encodeKeepingReserved : encodeStrictly
  return styledPairs(name, value, how, encode).map(([key, text]) => `${encodeName(key)}=${text}`)
}

/** Names such as OData's `$filter` stay as documents write them. */
const encodeName: Encode = (name) => encodeStrictly(name).replaceAll('%24', '$')

import { essenceOf, kindOf } from './media-type.js'
import { ArgumentError, isFields, jsonOf, textOf } from './values.js'
import type { Writers } from './writers.js'

const RISON = /[/+](?:x-)?rison$/
const MARKUP = /(?:xml|csv)$/

/** Whether `textAs` gives anything but JSON or plain text. */
export const hasOwnSyntax = (contentType: string): boolean =>
  kindOf(contentType) === 'lines' || [RISON, MARKUP].some((types) => types.test(essenceOf(contentType)))

/** A parameter, a part or a body as the text of a media type. */
export function textAs(value: unknown, contentType: string, writers: Writers): string {
  const essence = essenceOf(contentType)
  const kind = kindOf(essence)
  if (kind === 'json') return jsonOf(value)
  if (writers.risonOf && RISON.test(essence)) return writers.risonOf(value)
  if (!isFields(value) && !Array.isArray(value)) return textOf(value)
  if (kind === 'lines') {
    const start = essence.endsWith('json-seq') ? '\x1e' : ''
    return (Array.isArray(value) ? value : [value]).map((item) => `${start}${jsonOf(item)}\n`).join('')
  }
  if (MARKUP.test(essence)) throw new ArgumentError(`is sent as ${essence}, so give that text as one string`)
  return textOf(value)
}

/** The same for a field of a query or a form. */
export function queryTextAs(name: string, value: unknown, contentType: string, writers: Writers): string {
  const text = textAs(value, contentType, writers)
  return name === 'q' && kindOf(contentType) === 'json' ? escapeDelimiters(text) : text
}

/** Flask-AppBuilder, and so Superset, decodes the JSON in its `q` twice. Any server reads these escapes as the same text. */
const escapeDelimiters = (json: string): string =>
  json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\+/g, (token) =>
    token === '+' ? '' : token.replace(/[&+%]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`),
  )

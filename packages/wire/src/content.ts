import { essenceOf, kindOf } from './media-type.js'
import { risonOf } from './rison.js'
import { ArgumentError, isFields, jsonOf, textOf } from './values.js'

/** A parameter, a part or a body as the text of a media type. */
export function textAs(value: unknown, contentType: string): string {
  const essence = essenceOf(contentType)
  const kind = kindOf(essence)
  if (kind === 'json') return jsonOf(value)
  if (/[/+](?:x-)?rison$/.test(essence)) return risonOf(value)
  if (!isFields(value) && !Array.isArray(value)) return textOf(value)
  if (kind === 'lines') {
    const start = essence.endsWith('json-seq') ? '\x1e' : ''
    return (Array.isArray(value) ? value : [value]).map((item) => `${start}${jsonOf(item)}\n`).join('')
  }
  if (/(?:xml|csv)$/.test(essence)) throw new ArgumentError(`is sent as ${essence}, so give that text as one string`)
  return textOf(value)
}

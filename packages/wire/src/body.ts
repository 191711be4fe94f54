import type { HttpBody } from '@x-cli/ir'
import { formText } from './form.js'
import { essenceOf, FORM_TYPE, kindOf } from './media-type.js'
import { multipartBody, typeOfFile } from './multipart.js'
import { ArgumentError, type Bytes, isBytes, jsonOf, textOf } from './values.js'

interface WrittenBody {
  body: string | Bytes
  type: string
}

/** Undefined where there is nothing to send. Only JSON has a null. */
export function writeBody(value: unknown, declared: HttpBody | null): WrittenBody | undefined {
  if (value === undefined) return undefined
  const type = concreteType(declared?.content_type ?? 'application/json', value)
  const essence = essenceOf(type)
  const kind = kindOf(type)
  if (value === null && (kind !== 'json' || !declared)) return undefined
  if (essence.startsWith('multipart/')) return multipartBody(value, type, declared?.encoding)
  if (isBytes(value)) return { body: value, type }
  if (essence === FORM_TYPE) return { body: formText(value, declared?.encoding), type: labelled(type, '') }
  const body = kind === 'json' ? jsonOf(value) : plainBody(value, essence)
  return { body, type: labelled(type, body) }
}

/** A range such as `image/*` cannot be sent, so the value decides. */
function concreteType(declared: string, value: unknown): string {
  if (!declared.includes('*') || declared.startsWith('multipart/')) return declared
  if (isBytes(value)) return typeOfFile(value) ?? 'application/octet-stream'
  const isText = declared.startsWith('text/') || (typeof value === 'string' && !declared.includes('json'))
  return isText ? 'text/plain' : 'application/json'
}

function plainBody(value: unknown, essence: string): string {
  if (typeof value !== 'object') return textOf(value)
  if (kindOf(essence) === 'lines') {
    const start = essence.endsWith('json-seq') ? '\x1e' : ''
    return (Array.isArray(value) ? value : [value]).map((item) => `${start}${jsonOf(item)}\n`).join('')
  }
  if (/(?:xml|csv)$/.test(essence)) throw new ArgumentError(`is sent as ${essence}, so give that text as one string`)
  return textOf(value)
}

/** Text always leaves as UTF-8. The label says so where it named a charset, or where a reader would assume another. */
function labelled(type: string, text: string): string {
  if (/charset=/i.test(type)) return type.replace(/charset=(?!"?utf-8)[^;]*/i, 'charset=utf-8')
  return type.startsWith('text/') && /\P{ASCII}/u.test(text) ? `${type}; charset=utf-8` : type
}

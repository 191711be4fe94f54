import type { BodyFormat, HttpOperation } from '@x-cli/ir'
import { alternativeFor } from './body-format.js'
import { textAs } from './content.js'
import { withEmptyFields } from './empty.js'
import { formText } from './form.js'
import { essenceOf, FORM_TYPE, kindOf } from './media-type.js'
import { multipartBody, multipartText, typeOfFile } from './multipart.js'
import { type Bytes, isBytes, jsonOf } from './values.js'

interface WrittenBody {
  body: string | Bytes
  type: string
}

const UNDECLARED_BODY: BodyFormat = { content_type: 'application/json' }

/** Undefined where there is nothing to send. Only JSON has a null. */
export function writeBody(value: unknown, operation: HttpOperation): WrittenBody | undefined {
  const declared = operation.request_body
  if (value === undefined) return undefined
  const format = alternativeFor(value, declared?.alternatives) ?? declared ?? UNDECLARED_BODY
  const type = concreteType(format, value)
  const essence = essenceOf(type)
  if (value === null && (kindOf(type) !== 'json' || !declared || format.verbatim)) return undefined
  const isForm = essence.startsWith('multipart/') || (essence === FORM_TYPE && !isBytes(value))
  if (isForm) return writeFormBody(value, type, format, operation)
  if (isBytes(value)) return { body: value, type }
  const body = format.verbatim && typeof value === 'string' ? value : textAs(value, type)
  return { body, type: labelled(type, body) }
}

/** The same where the body is plain `application/json`, or is not declared. */
export function writeJsonBody(value: unknown, { request_body }: HttpOperation): WrittenBody | undefined {
  if (value === undefined || (value === null && !request_body)) return undefined
  return { body: isBytes(value) ? value : jsonOf(value), type: 'application/json' }
}

function writeFormBody(value: unknown, type: string, format: BodyFormat, operation: HttpOperation): WrittenBody {
  const filled = withEmptyFields(value, format, operation)
  if (essenceOf(type) === FORM_TYPE) return { body: formText(filled, format.encoding), type: labelled(type, '') }
  return typeof value === 'string' ? multipartText(value, type) : multipartBody(filled, type, format)
}

/** A range such as `image/*` cannot be sent, so the value decides. */
function concreteType({ content_type: declared, verbatim, file_types }: BodyFormat, value: unknown): string {
  if (value instanceof Blob && file_types?.includes(essenceOf(value.type))) return value.type
  if (!declared.includes('*') || declared.startsWith('multipart/')) return declared
  if (isBytes(value)) return typeOfFile(value) ?? 'application/octet-stream'
  if (verbatim && typeof value === 'string' && /^\s*(?:\{[\s\S]*\}|\[[\s\S]*\])\s*$/.test(value))
    return 'application/json'
  const isText = declared.startsWith('text/') || (typeof value === 'string' && !declared.includes('json'))
  return isText ? 'text/plain' : 'application/json'
}

/** Text always leaves as UTF-8. The label says so where it named a charset, or where a reader would assume another. */
function labelled(type: string, text: string): string {
  if (/charset=/i.test(type)) return type.replace(/charset=(?!"?utf-8)[^;]*/i, 'charset=utf-8')
  return type.startsWith('text/') && /\P{ASCII}/u.test(text) ? `${type}; charset=utf-8` : type
}

// One writer for each kind of body, so that a client's bundle holds only those of its operations.
import type { BodyAlternative, BodyFormat, HttpOperation } from '@x-cli/ir'
import { alternativeFor } from './body-format.js'
import { textAs } from './content.js'
import { withEmptyFields } from './empty.js'
import { formText } from './form.js'
import { essenceOf, FORM_TYPE, kindOf } from './media-type.js'
import { multipartBody, typeOfFile } from './multipart.js'
import { type Bytes, isBytes, jsonOf } from './values.js'
import type { Writers } from './writers.js'

/** Gives nothing for a null that the format cannot hold. Only a declared JSON body has a null. */
export type WriteBody = (
  value: unknown,
  format: BodyFormat,
  operation: HttpOperation,
  writers: Writers,
) => { body: string | Bytes; type: string } | undefined

export const UNDECLARED_BODY: BodyFormat = { content_type: 'application/json' }

const writeJsonBody: WriteBody = (value, format) =>
  value === null && format === UNDECLARED_BODY
    ? undefined
    : { body: isBytes(value) ? value : jsonOf(value), type: format.content_type }

const writeFormBody: WriteBody = (value, format, operation, writers) => {
  if (value === null) return undefined
  if (isBytes(value)) return { body: value, type: format.content_type }
  const body = formText(withEmptyFields(value, format, operation), format.encoding, writers)
  return { body, type: labelled(format.content_type, '') }
}

const writeMultipartBody: WriteBody = (value, format, operation, writers) =>
  value === null
    ? undefined
    : multipartBody(withEmptyFields(value, format, operation), format.content_type, format, writers)

/** A file, a text, or a value in any other media type. */
const writeContentBody: WriteBody = (value, format, _operation, writers) => {
  const type = concreteType(format, value)
  if (value === null && (kindOf(type) !== 'json' || format.verbatim)) return undefined
  if (isBytes(value)) return { body: value, type }
  const body = format.verbatim && typeof value === 'string' ? value : textAs(value, type, writers)
  return { body, type: labelled(type, body) }
}

const BODY_WRITERS = { writeJsonBody, writeFormBody, writeMultipartBody, writeContentBody }

/** A client names the writer in its source. */
export function nameBodyWriter({ content_type, verbatim, file_types }: BodyFormat): keyof typeof BODY_WRITERS {
  const essence = essenceOf(content_type)
  if (essence.startsWith('multipart/')) return 'writeMultipartBody'
  if (essence === FORM_TYPE) return 'writeFormBody'
  return content_type === 'application/json' && !verbatim && !file_types ? 'writeJsonBody' : 'writeContentBody'
}

/** Writes a value in the format that suits it. `findWriter` also gets an alternative's index, or -1 for the main format. */
export const chooseFormat =
  (findWriter: (format: BodyFormat, at: number) => WriteBody): WriteBody =>
  (value, main, operation, writers) => {
    const alternatives = operation.request_body?.alternatives
    const format = alternativeFor(value, alternatives) ?? main
    return findWriter(format, (alternatives ?? []).indexOf(format as BodyAlternative))(
      value,
      format,
      operation,
      writers,
    )
  }

export const writeAnyBody = /* @__PURE__ */ chooseFormat((format) => BODY_WRITERS[nameBodyWriter(format)])

/** A range such as `image/*` cannot be sent, so the value decides. */
function concreteType({ content_type: declared, verbatim, file_types }: BodyFormat, value: unknown): string {
  if (value instanceof Blob && file_types?.includes(essenceOf(value.type))) return value.type
  if (!declared.includes('*')) return declared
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

// Which TypeScript type a body has, by its media type and schema.

import type { BodyFormat, RequestBody, Response } from '@x-cli/ir'
import { isFile, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { essenceOf, FORM_TYPE, kindOf } from '@x-cli/wire'
import { isMultipart } from '../../openapi/media-types.js'

export const UPLOAD = 'Blob | Uint8Array'
export const DOWNLOAD = 'Blob'

type Format = BodyFormat & { schema: Schema }

/** A body's media types, the main one first. */
export const formatsOf = (body: RequestBody): Format[] => [
  body,
  ...(body.alternatives ?? []).flatMap(({ schema, ...format }) => (schema ? { ...format, schema } : [])),
]

/** Under a range such as `application/*`, a schema that says what it holds stands for JSON. */
const isJsonInRange = (contentType: string, schema: Schema | null, schemas: Schemas): boolean =>
  /^(?:\*|application)\/\*/.test(contentType) && schema !== null && shapeOf(schema, schemas).types.size > 0

/** A type where the media type decides it, or else the schema to render. */
export function requestContent(body: Format, schemas: Schemas): string | Schema {
  const { content_type, schema } = body
  const essence = essenceOf(content_type)
  const kind = kindOf(essence)
  if (isMultipart(essence) || essence === FORM_TYPE || body.verbatim) return schema
  if (isFile(resolve(schema, schemas))) return kind === 'text' ? `string | ${UPLOAD}` : UPLOAD
  if (kind === 'json' || kind === 'lines' || isJsonInRange(essence, schema, schemas)) return schema
  if (kind === 'binary') return `string | ${UPLOAD}`
  return /(?:xml|csv)$/.test(essence) || shapeOf(schema, schemas).types.size === 0 ? 'string' : schema
}

export function responseContent({ status, content_type, schema }: Response, schemas: Schemas): string | Schema {
  if ([204, 205, 304].includes(status)) return 'null'
  if (schema && isFile(resolve(schema, schemas))) return DOWNLOAD
  if (content_type === null) return schema ?? 'unknown'
  if (isMultipart(content_type) && schema?.type === 'string') return `string | ${DOWNLOAD}`
  const kind = kindOf(content_type)
  if (kind === 'events') return 'ReadableStream<Uint8Array>'
  if (kind === 'text') return 'string'
  if (kind === 'json' || isJsonInRange(content_type, schema, schemas)) return schema ?? 'unknown'
  if (kind === 'binary') return content_type.startsWith('*') ? 'unknown' : DOWNLOAD
  return schema && shapeOf(schema, schemas).types.has('array') ? schema : { type: 'array', items: schema ?? {} }
}

/** The type of a reply in a format that the call chose, of which the schema says nothing. */
export function chosenContent(type: string): string {
  const types = {
    json: 'unknown',
    lines: 'unknown[]',
    events: 'ReadableStream<Uint8Array>',
    text: 'string',
    binary: DOWNLOAD,
  }
  return types[kindOf(type)]
}

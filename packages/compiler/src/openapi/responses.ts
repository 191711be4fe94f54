import { isFile, type Response, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { cached, memoize } from '@x-cli/util'
import { kindOf } from '@x-cli/wire'
import { at, type DocNode, fieldsOf, membersOf } from '../load/doc-node.js'
import { contentOf, fileSchema, type Media, schemaOf, swaggerTypes } from './content.js'
import { convertOnce } from './equal-parts.js'
import { isForm, isJson, isOpen, isTextual, JSON_TYPE } from './media-types.js'
import { withOrigin } from './origins.js'
import { type Reader, wordSet } from './reader.js'
import { replyExamples } from './reply-examples.js'
import type { SchemaStore } from './schema/store.js'
import { isIntegerList, isStreamObject } from './uploads.js'

const RESPONSE_KEYS = wordSet('description summary headers content links schema examples')

export interface ListedResponse extends Pick<Response, 'status' | 'range'> {
  node: DocNode
  /** Whether it was reached by a reference. */
  isShared: boolean
}

export function listResponses(operation: DocNode, reader: Reader): ListedResponse[] {
  return reader.entries(at(operation, 'responses')).flatMap((listed) => {
    const parsed = parseStatus(listed.key.trim())
    if (!parsed) {
      reader.warnAtKey('bad-status', `"${listed.key}" is not a status, a range such as 2XX, or "default".`, listed)
      return []
    }
    const node = reader.object(listed)
    return { status: parsed.status, range: parsed.range, node, isShared: node.value !== listed.value }
  })
}

function parseStatus(key: string): Pick<Response, 'status' | 'range'> | undefined {
  if (/^default$/i.test(key)) return { status: 0 }
  if (/^[1-5]xx$/i.test(key)) return { status: Number(key[0]) * 100, range: true }
  return /^[1-9]\d\d$/.test(key) ? { status: Number(key) } : undefined
}

export function successesOf<Item extends { status: number }>(responses: Item[]): Item[] {
  const successes = responses.filter(({ status }) => status >= 200 && status < 300)
  return successes.length > 0 ? successes : responses.filter(({ status }) => status === 0)
}

export function readResponses(operation: DocNode, listed: ListedResponse[], schemas: SchemaStore): Response[] {
  const produces = swaggerTypes(operation, 'produces', schemas.reader)
  return listed.map((response) => readResponse(response, produces, schemas))
}

const withStatus = memoize((response: Response) => cached((status: number): Response => ({ ...response, status })))

function readResponse(listed: ListedResponse, produces: string[], schemas: SchemaStore): Response {
  const { status, range, isShared } = listed
  const convert = (): Response => convertResponse(listed, produces, schemas)
  // Relates take one schema object for one kind of record, and replies that only look alike may be of two kinds.
  const isOwn = status < 300 && !(isShared && produces.length === 0)
  // In Swagger, a shared response's media type is each operation's own.
  const response = isOwn
    ? convert()
    : withStatus(convertOnce(listed, `${isShared} ${produces}`, schemas, convert))(status)
  return range ? { ...response, range } : response
}

function convertResponse(
  { node, status, isShared }: ListedResponse,
  produces: string[],
  schemas: SchemaStore,
): Response {
  const { reader } = schemas
  reader.checkKeys(node, RESPONSE_KEYS)
  const media = contentOf(node, reader)[0] ?? swaggerMedia(node, produces)
  const declared = media && (schemaOf(media, schemas, isShared ? 'Response' : undefined) ?? impliedSchema(media.type))
  const schema = declared && isDownload(media.type, declared, schemas.named) ? fileSchema() : declared
  const isSwaggerFile = schema && media?.node === node && isFile(resolve(schema, schemas.named))
  const type = isSwaggerFile ? (produces.find((candidate) => !isJson(candidate)) ?? '*/*') : media?.type
  const response: Response = {
    status,
    description: reader.prose(at(node, 'description')) ?? reader.prose(at(node, 'summary')),
    content_type: type ?? null,
    schema: schema ?? null,
  }
  const headers = membersOf(reader.object(at(node, 'headers'), 'warn'))
  if (headers.length > 0) response.headers = headers.map(({ key }) => key.toLowerCase())
  const examples = replyExamples(node, media, schemas)
  if (examples.length > 0) response.examples = examples
  return schemas.keepsOrigins ? withOrigin(response, node, reader) : response
}

/** A stream arrives as plain bytes. So does `byte[]` or `Vec<u8>`, outside JSON and text. */
function isDownload(type: string, schema: Schema, named: Schemas): boolean {
  const resolved = resolve(schema, named)
  if (isFile(resolved)) return false
  if (schema.$ref?.endsWith('/StreamingResponseBody')) return true
  if (resolved.properties?.inputStream) return isStreamObject(schema, named)
  if (isTextual(type) || kindOf(type) !== 'binary') return false
  const { items = schema } = shapeOf(schema, named)
  if (resolve(items, named).format === 'byte') return true
  return !isOpen(type) && !isForm(type) && (isIntegerList(schema, named) || resolved.type === 'string')
}

function swaggerMedia(response: DocNode, produces: string[]): Media | undefined {
  return fieldsOf(response).schema == null ? undefined : { type: produces[0] ?? JSON_TYPE, node: response }
}

function impliedSchema(type: string): Schema | undefined {
  if (isJson(type) || isOpen(type) || isForm(type)) return undefined
  return isTextual(type) ? { type: 'string' } : fileSchema()
}

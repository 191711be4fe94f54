import type { FieldEncoding, ParamLocation, ParamStyle, PartsEncoding, Serialization } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import { at, type DocNode, fieldsOf, membersOf } from '../load/doc-node.js'
import { isJson, isMediaType, isMultipart } from './media-types.js'
import type { Reader } from './reader.js'

const STYLES: Record<ParamLocation, ParamStyle[]> = {
  variable: [],
  path: ['simple', 'label', 'matrix'],
  query: ['form', 'spaceDelimited', 'pipeDelimited', 'deepObject'],
  querystring: ['form'],
  header: ['simple'],
  cookie: ['form', 'cookie'],
}
const DELIMITED = { ssv: 'spaceDelimited', tsv: 'tabDelimited', pipes: 'pipeDelimited' } as const

/** How a parameter or a form field is written, as far as the document says. */
export function readSerialization(node: DocNode, location: ParamLocation, reader: Reader): Serialization {
  if (location === 'path' && fieldsOf(node)['x-ms-skip-url-encoding'] === true) return { allow_reserved: true }
  if (location === 'query' && readQueryStyle(node, reader) === 'dotted') return { dotted: true }
  if (reader.dialect === '2.0') return readCollectionFormat(node, location, reader)
  const style = reader.choice(at(node, 'style'), STYLES[location])
  const explode = reader.flag(at(node, 'explode'))
  return {
    ...(style && { style }),
    ...(explode !== undefined && { explode }),
    ...(reader.flag(at(node, 'allowReserved')) && { allow_reserved: true }),
  }
}

/** The `x-query-style` of a parameter, a field, an operation or the document. */
export const readQueryStyle = (node: DocNode, reader: Reader): 'dotted' | 'json' | undefined =>
  reader.choice(at(node, 'x-query-style'), ['dotted', 'json'])

function readCollectionFormat(node: DocNode, location: ParamLocation, reader: Reader): Serialization {
  if (fieldsOf(node).type !== 'array') return {}
  const format = reader.choice(at(node, 'collectionFormat'), ['csv', 'ssv', 'tsv', 'pipes', 'multi']) ?? 'csv'
  if (format !== 'csv' && format !== 'multi') return { style: DELIMITED[format], explode: false }
  return location === 'query' ? { style: 'form', explode: format === 'multi' } : {}
}

/** A media type's `encoding` map, without the entries that say nothing. */
export function readEncoding(media: DocNode, reader: Reader): Record<string, FieldEncoding> {
  const encoding: Record<string, FieldEncoding> = {}
  for (const entry of membersOf(reader.object(at(media, 'encoding')))) {
    const field = readFieldEncoding(entry, reader)
    if (Object.keys(field).length > 0) setOwn(encoding, entry.key, field)
  }
  return encoding
}

/** OpenAPI 3.2's `prefixEncoding` and `itemEncoding`. */
export function readListEncoding(media: DocNode, reader: Reader): PartsEncoding {
  const prefix_encoding = reader.list(at(media, 'prefixEncoding')).map((entry) => readFieldEncoding(entry, reader))
  const item_encoding = readFieldEncoding(at(media, 'itemEncoding'), reader)
  return { ...(prefix_encoding.length > 0 && { prefix_encoding }), item_encoding }
}

function readFieldEncoding(entry: DocNode, reader: Reader): FieldEncoding {
  const field: FieldEncoding = readSerialization(entry, 'query', reader)
  // The key may list several types, and a style overrides it.
  const types = reader.text(at(entry, 'contentType'))?.split(',') ?? []
  const type = (types.find(isJson) ?? types[0])?.trim()
  if (type && isMediaType(type) && Object.keys(field).length === 0) field.content_type = type
  const headers = readPartHeaders(entry, reader)
  if (headers.length > 0) field.headers = Object.fromEntries(headers)
  if (!type || !isMultipart(type)) return field
  return { ...field, ...withEncoding(readEncoding(entry, reader)), ...readListEncoding(entry, reader) }
}

/** A call cannot give a part's headers, so only those are sent that have a fixed value or that name the part. */
function readPartHeaders(entry: DocNode, reader: Reader): [string, string | null][] {
  return membersOf(reader.object(at(entry, 'headers'), 'warn')).flatMap((listed): [string, string | null][] => {
    const header = reader.object(listed, 'warn')
    const [media = header] = membersOf(at(header, 'content'))
    const schema = reader.follow(at(media, 'schema'), 'warn')
    const name = listed.key.replace(/^content-disposition$/i, 'Content-Disposition')
    if (schema.value === false || /^content-type$|[^\w-]/i.test(name)) return []
    const fixed = [at(schema, 'const'), at(schema, 'default'), at(at(schema, 'enum'), 0)]
    const [value] = fixed.flatMap((node) => reader.text(node) ?? [])
    if (value !== undefined || /^content-(id|location)$/i.test(name)) return [[name, value ?? null]]
    if (reader.flag(at(header, 'required')) && name !== 'Content-Disposition') {
      reader.warnAtKey('part-header', `"${name}" has no "const" or "default", so this part is sent without it.`, listed)
    }
    return []
  })
}

export const withEncoding = (encoding: Record<string, FieldEncoding>): Pick<PartsEncoding, 'encoding'> =>
  Object.keys(encoding).length > 0 ? { encoding } : {}

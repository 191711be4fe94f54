import type { ParamLocation, ParamStyle, Serialization } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import { at, type DocNode, fieldsOf, membersOf } from '../load/doc-node.js'
import { isMediaType } from './media-types.js'
import type { Reader } from './reader.js'

const STYLES: Record<ParamLocation, ParamStyle[]> = {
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
  if (reader.dialect === '2.0') return readCollectionFormat(node, location, reader)
  const style = reader.choice(at(node, 'style'), STYLES[location])
  const explode = reader.flag(at(node, 'explode'))
  return {
    ...(style && { style }),
    ...(explode !== undefined && { explode }),
    ...(reader.flag(at(node, 'allowReserved')) && { allow_reserved: true }),
  }
}

function readCollectionFormat(node: DocNode, location: ParamLocation, reader: Reader): Serialization {
  if (fieldsOf(node).type !== 'array') return {}
  const format = reader.choice(at(node, 'collectionFormat'), ['csv', 'ssv', 'tsv', 'pipes', 'multi']) ?? 'csv'
  if (format !== 'csv' && format !== 'multi') return { style: DELIMITED[format], explode: false }
  return location === 'query' ? { style: 'form', explode: format === 'multi' } : {}
}

/** A media type's `encoding` map, without the entries that say nothing. */
export function readEncoding(media: DocNode, reader: Reader): Record<string, Serialization> {
  const encoding: Record<string, Serialization> = {}
  for (const entry of membersOf(reader.object(at(media, 'encoding')))) {
    const field = readSerialization(entry, 'query', reader)
    // The key may list several types, and a style overrides it.
    const type = reader.text(at(entry, 'contentType'))?.split(',')[0]?.trim()
    if (type && isMediaType(type) && Object.keys(field).length === 0) field.content_type = type
    if (Object.keys(field).length > 0) setOwn(encoding, entry.key, field)
  }
  return encoding
}

export const withEncoding = (encoding: Record<string, Serialization>): { encoding?: Record<string, Serialization> } =>
  Object.keys(encoding).length > 0 ? { encoding } : {}

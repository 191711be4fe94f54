import { isFile, type RequestBody, type Schema } from '@x-cli/ir'
import { at, type DocNode, fieldsOf } from '../../load/doc-node.js'
import { contentOf, exampleOf, type Media, schemaOf } from '../content.js'
import { isForm, isMediaType, isMultipart, JSON_TYPE } from '../media-types.js'
import type { Declared } from '../parameters.js'
import { type Reader, wordSet } from '../reader.js'
import type { SchemaStore } from '../schema/store.js'
import { hasFileField } from '../uploads.js'
import { type Offer, readAlternatives } from './alternatives.js'
import { partsFormat } from './parts.js'
import { sendable } from './sendable.js'

const MAX_EXAMPLE_CHARACTERS = 600
const BODY_KEYS = wordSet('description content required')

export function readRequestBody(listed: DocNode, parameters: Declared[], schemas: SchemaStore): RequestBody | null {
  const { reader, named } = schemas
  const node = reader.object(listed)
  if (node.value === undefined) return null
  reader.checkKeys(node, BODY_KEYS)
  const content = contentOf(node, reader)
  if (content.length === 0 && !fieldsOf(node).schema && !fieldsOf(node).required) return null

  const stated = statedType(parameters, reader)
  const offerOf = (media: Media, sharedAs?: string): Offer => {
    const declared: Schema = schemaOf(media, schemas, sharedAs) ?? {}
    const format = isForm(media.type)
      ? partsFormat(media, declared, schemas)
      : sendable(media.type, declared, named, stated)
    return { declared, format }
  }
  // The best on offer, except that only multipart can carry files among fields.
  const multipart = content.length > 1 ? content.find(({ type }) => isMultipart(type)) : undefined
  const hasFiles = multipart && hasFileField(offerOf(multipart).format.schema, named)
  const media = (hasFiles ? multipart : content[0]) ?? { type: JSON_TYPE, node }
  const main = offerOf(media, node === listed ? undefined : 'Body')
  const others = content.filter((other) => other !== media).map((other) => offerOf(other))
  const { content_type, schema, ...how } = main.format
  return {
    required: reader.flag(at(node, 'required')) ?? false,
    content_type,
    description: reader.prose(at(listed, 'description')) ?? reader.prose(at(node, 'description')),
    schema,
    ...how,
    ...readAlternatives(main, others, named),
    ...(!isFile(schema) && exampleOf(media.node, schema, reader, MAX_EXAMPLE_CHARACTERS)),
  }
}

/** Documents made from recorded requests give the media type as a header parameter. */
export function statedType(parameters: Declared[], reader: Reader): string | undefined {
  const header = parameters.find(({ name, location }) => location === 'header' && /^content-type$/i.test(name))
  return (header ? [header.node, at(header.node, 'schema')] : [])
    .flatMap((node) => [at(node, 'const'), at(node, 'default'), at(node, 'example'), at(at(node, 'enum'), 0)])
    .map((node) => reader.text(node)?.trim() ?? '')
    .find(isMediaType)
}

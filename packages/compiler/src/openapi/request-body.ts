import type { RequestBody, Serialization } from '@x-cli/ir'
import { isFile, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { own, setOwn } from '@x-cli/util'
import { at, type DocNode, descend, fieldsOf } from '../load/doc-node.js'
import { contentOf, exampleOf, fileSchema, type Media, schemaOf } from './content.js'
import {
  BYTES_TYPE,
  essenceOf,
  isForm,
  isJson,
  isMediaType,
  isMultipart,
  isOpen,
  isTextual,
  JSON_TYPE,
  MULTIPART_TYPE,
} from './media-types.js'
import { wordSet } from './reader.js'
import type { SchemaStore } from './schema/store.js'
import { readEncoding, withEncoding } from './serialization.js'

const MAX_EXAMPLE_CHARACTERS = 600
const BODY_KEYS = wordSet('description content required')

export function readRequestBody(listed: DocNode, schemas: SchemaStore): RequestBody | null {
  const { reader } = schemas
  const node = reader.object(listed)
  if (node.value === undefined) return null
  reader.checkKeys(node, BODY_KEYS)
  const offers = contentOf(node, reader)
  if (offers.length === 0 && !fieldsOf(node).schema && !fieldsOf(node).required) return null

  const media = chooseMedia(offers, schemas) ?? { type: JSON_TYPE, node }
  const declared = schemaOf(media, schemas, node === listed ? undefined : 'Body') ?? {}
  const encoding = isForm(media.type) ? readEncoding(media.node, reader) : {}
  if (isMultipart(media.type)) markFileParts(declared, media, encoding, schemas)
  const { content_type, schema } = sendable(media.type, declared, schemas.named)
  return {
    required: reader.flag(at(node, 'required')) ?? false,
    content_type,
    description: reader.prose(at(listed, 'description')) ?? reader.prose(at(node, 'description')),
    schema,
    ...withEncoding(encoding),
    ...(!isFile(schema) && exampleOf(media.node, schema, reader, MAX_EXAMPLE_CHARACTERS)),
  }
}

/** The best on offer, except that only multipart can carry files among fields. */
function chooseMedia(offers: Media[], schemas: SchemaStore): Media | undefined {
  const multipart = offers.length > 1 ? offers.find(({ type }) => isMultipart(type)) : undefined
  const schema = multipart && schemaOf(multipart, schemas)
  return schema && hasFileField(schema, schemas.named) ? multipart : offers[0]
}

export function hasFileField(schema: Schema, named: Schemas): boolean {
  const holdsFile = (field: Schema): boolean => {
    const resolved = resolve(field, named)
    const choices = [resolved, ...(resolved.anyOf ?? []), ...(resolved.oneOf ?? [])]
    return choices.some((choice) => isFile(resolve(choice.items ?? choice, named)))
  }
  return [...shapeOf(schema, named).properties.values()].some(holdsFile)
}

/** In 3.1 a part is a file if it has a media type and no JSON type, or is a string of a type that is no text. */
function markFileParts(
  body: Schema,
  media: Media,
  encoding: Record<string, Serialization>,
  schemas: SchemaStore,
): void {
  const written = schemas.reader.follow(at(media.node, 'schema'))
  for (const [name, field] of Object.entries(resolve(body, schemas.named).properties ?? {})) {
    const part = field.items ?? field
    const node = descend(written, field.items ? ['properties', name, 'items'] : ['properties', name])
    const stated = schemas.reader.text(at(node, 'contentMediaType'))
    if (stated && isMediaType(stated) && !own(encoding, name)) setOwn(encoding, name, { content_type: stated })
    const type = own(encoding, name)?.content_type
    const isUntyped = Object.keys(part).every((keyword) => keyword === 'description' || keyword === 'title')
    const isPlainString = part.type === 'string' && !part.format
    if (type && ((isUntyped && !isJson(type)) || (isPlainString && !isTextual(type)))) Object.assign(part, fileSchema())
  }
}

/** A type that can stand in a request, and the schema of what the caller gives for it. */
export function sendable(type: string, schema: Schema, named: Schemas): Pick<RequestBody, 'content_type' | 'schema'> {
  const resolved = resolve(schema, named)
  if (isFile(resolved)) return { content_type: isOpen(type) || isForm(type) ? BYTES_TYPE : type, schema }
  if (isOpen(type)) return { content_type: hasFileField(schema, named) ? MULTIPART_TYPE : JSON_TYPE, schema }
  if (isJson(type) || isForm(type)) return { content_type: type, schema }
  const { types, properties } = shapeOf(schema, named)
  if (types.has('object') || types.has('array')) {
    if (!/(xml|csv)$/.test(essenceOf(type))) return { content_type: type, schema }
    // Nothing writes XML or CSV from fields, so the caller gives the text, and is told which fields it holds.
    const description = [essenceOf(type), [...properties.keys()].join(', ')].filter(Boolean).join(': ')
    return { content_type: type, schema: { type: 'string', description } }
  }
  if (isTextual(type))
    return {
      content_type: type.replace(/^text\/\*/, 'text/plain'),
      schema: types.size > 0 ? schema : { ...schema, type: 'string' },
    }
  if (resolved.format === 'byte') return { content_type: type, schema }
  const { description } = resolved
  return { content_type: type, schema: { ...fileSchema(), ...(description && { description }) } }
}

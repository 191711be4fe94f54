// The fields of a form, and the parts of a multipart body by name or by position.
import { type FieldEncoding, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { own, setOwn } from '@x-cli/util'
import { at, descend } from '../../load/doc-node.js'
import { fileSchema, type Media } from '../content.js'
import { isFormData, isJson, isMediaType, isMultipart, isTextual, JSON_TYPE } from '../media-types.js'
import type { SchemaStore } from '../schema/store.js'
import { readEncoding, readListEncoding, withEncoding } from '../serialization.js'
import { asUpload, holdsFile, isIntegerList } from '../uploads.js'
import { asMarkup, type Format, sendable } from './sendable.js'

const NAME_OF_A_FILE = /(file|image|photo|picture|avatar|upload|attachment|document|content|data|bytes)$/i

export function partsFormat(media: Media, declared: Schema, schemas: SchemaStore): Format {
  const { named, reader } = schemas
  const { type, node } = media
  const { types } = shapeOf(declared, named)
  if (isMultipart(type) && types.has('array')) return listFormat(media, declared, schemas)
  // A list has no names, so it cannot be a form.
  if (types.has('array') && types.size === 1) return sendable(JSON_TYPE, declared, named)
  const encoding = readEncoding(node, reader)
  if (isMultipart(type)) markFileParts(declared, media, encoding, schemas)
  const schema = withFields(declared, named, (field, name) => {
    const partType = own(encoding, name)?.content_type
    const changed = partType && markupField(partType, field, named)
    return changed || (isMultipart(type) ? uploadField(name, field, partType, named) : undefined)
  })
  const isOrdered = isMultipart(type) && !isFormData(type)
  const names = isOrdered ? [...shapeOf(schema, named).properties.keys()] : []
  const ordered = { ...Object.fromEntries(names.map((name) => [name, {}])), ...encoding }
  return { ...sendable(type, schema, named), ...withEncoding(ordered) }
}

/** The schema may serve JSON too, so it is copied where a field changes. */
function withFields(body: Schema, named: Schemas, change: (field: Schema, name: string) => Schema | undefined): Schema {
  const { properties, required, additional } = shapeOf(body, named)
  const { additionalProperties = additional } = resolve(body, named)
  const fields = [...properties].map(([name, field]) => [name, change(field, name) ?? field] as const)
  if (fields.every(([name, field]) => field === properties.get(name))) return body
  return {
    type: 'object',
    properties: Object.fromEntries(fields),
    ...(required.size > 0 && { required: [...required] }),
    ...(additionalProperties && { additionalProperties }),
  }
}

/** Each item of a list is a part of its own. */
function markupField(type: string, field: Schema, named: Schemas): Schema | undefined {
  const { items } = shapeOf(field, named)
  const text = asMarkup(type, items ?? field, named)
  if (!text) return undefined
  const description = [resolve(field, named).description, text.description].filter(Boolean).join('\n')
  return items && /xml/i.test(type) ? { type: 'array', items: text } : { ...text, description }
}

function uploadField(name: string, field: Schema, type: string | undefined, named: Schemas): Schema | undefined {
  const upload = asUpload(field, named, type !== undefined && !isTextual(type))
  const { items } = resolve(field, named)
  if (!upload && mayBeFile(items ?? field, named)) {
    const either = { anyOf: [items ?? field, fileSchema()] }
    return items ? { ...resolve(field, named), items: either } : either
  }
  if (upload || type || !isIntegerList(field, named)) return upload
  // Nothing says whether these are bytes or numbers, so both are taken.
  const { format } = resolve(shapeOf(field, named).items ?? {}, named)
  return format === 'uint8' || NAME_OF_A_FILE.test(name) ? { anyOf: [field, fileSchema()] } : undefined
}

/**
 * drf-spectacular types a file as the URL that a reply gives for it, while Django's own URL fields have a `maxLength`.
 * Superset gives a file's media type as its `format`.
 */
function mayBeFile(field: Schema, named: Schemas): boolean {
  const { anyOf, oneOf, ...own } = resolve(field, named)
  const suggestsFile = ({ format = '', maxLength }: Schema): boolean =>
    format === 'uri' ? maxLength === undefined : isMediaType(format)
  return !own.readOnly && [own, ...(anyOf ?? oneOf ?? [])].some(suggestsFile)
}

function listFormat({ type, node }: Media, declared: Schema, { named, reader }: SchemaStore): Format {
  const how = readListEncoding(node, reader)
  const part = (schema: Schema, { content_type }: FieldEncoding = {}): Schema => {
    if (content_type && isFilePart(resolve(schema, named), content_type)) return { ...schema, ...fileSchema() }
    return (content_type && asMarkup(content_type, schema, named)) || (asUpload(schema, named) ?? schema)
  }
  const list = resolve(declared, named)
  const prefixItems = list.prefixItems?.map((item, index) =>
    part(item, how.prefix_encoding?.[index] ?? how.item_encoding),
  )
  const items = part(shapeOf(declared, named).items ?? {}, how.item_encoding)
  // The parts of a form need names, and only a file or an object's fields have any.
  const isNameless = !prefixItems && !how.item_encoding?.headers && !holdsFile(items, named) && isScalar(items, named)
  if (isFormData(type) && isNameless) return sendable(JSON_TYPE, declared, named)
  const isSame = items === list.items && !prefixItems
  return {
    content_type: type,
    ...how,
    schema: isSame ? declared : { ...list, ...(prefixItems && { prefixItems }), items },
  }
}

function isScalar(schema: Schema, named: Schemas): boolean {
  const { types } = shapeOf(schema, named)
  return types.size > 0 && !types.has('object')
}

/** In 3.1 a part is a file if it has a media type and no JSON type, or is a string of a type that is no text. */
function isFilePart(part: Schema, type: string): boolean {
  const isUntyped = Object.keys(part).every((keyword) => keyword === 'description' || keyword === 'title')
  const isPlainString = part.type === 'string' && !part.format
  return !isMultipart(type) && ((isUntyped && !isJson(type)) || (isPlainString && !isTextual(type)))
}

function markFileParts(
  body: Schema,
  media: Media,
  encoding: Record<string, FieldEncoding>,
  schemas: SchemaStore,
): void {
  const written = schemas.reader.follow(at(media.node, 'schema'))
  for (const [name, field] of Object.entries(resolve(body, schemas.named).properties ?? {})) {
    const part = field.items ?? field
    const node = descend(written, field.items ? ['properties', name, 'items'] : ['properties', name])
    const stated = schemas.reader.text(at(node, 'contentMediaType'))
    if (stated && isMediaType(stated) && !own(encoding, name)) setOwn(encoding, name, { content_type: stated })
    const type = own(encoding, name)?.content_type
    if (type && isFilePart(part, type)) Object.assign(part, fileSchema())
  }
}

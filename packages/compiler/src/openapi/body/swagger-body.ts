import { isFile, type ObjectSchema, type RequestBody, resolve, type Serialization } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import { at, type DocNode } from '../../load/doc-node.js'
import { swaggerTypes } from '../content.js'
import { BYTES_TYPE, FORM_TYPE, isForm, isJson, isTextual, JSON_TYPE, MULTIPART_TYPE } from '../media-types.js'
import { type Declared, valueSchema } from '../parameters.js'
import type { SchemaStore } from '../schema/store.js'
import { readSerialization, withEncoding } from '../serialization.js'
import { asUpload, hasFileField } from '../uploads.js'
import { type Offer, readAlternatives } from './alternatives.js'
import { statedType } from './request-body.js'
import { sendable } from './sendable.js'

/** The body that Swagger's `body` or `formData` parameters describe. */
export function readSwaggerBody(operation: DocNode, declared: Declared[], schemas: SchemaStore): RequestBody | null {
  const { reader } = schemas
  const fields = declared.filter(({ location }) => location === 'formData')
  const bodies = declared.filter(({ location }) => location === 'body')
  const consumes = swaggerTypes(operation, 'consumes', reader)
  if (fields.length > 0) {
    if (bodies[0]) reader.warn('bad-parameter', 'A body cannot go with formData, so it is ignored.', bodies[0].listed)
    return formBody(fields, consumes, schemas)
  }
  // An operation's body replaces its path's, whatever their names.
  const ownBodies = bodies.filter(({ listed }) => listed.parent?.parent === operation)
  const [body, second] = ownBodies.length > 0 ? ownBodies : bodies
  if (!body) return null
  if (!second) return wholeBody(body, consumes, statedType(declared, reader), schemas)
  reader.warn(
    'bad-parameter',
    'There can be one body parameter, so these are sent as the fields of one.',
    second.listed,
  )
  const schema = objectOf(bodies, schemas)
  return {
    required: Boolean(schema.required),
    description: null,
    ...sendable(consumes[0] ?? JSON_TYPE, schema, schemas.named),
  }
}

function wholeBody(
  { node }: Declared,
  consumes: string[],
  stated: string | undefined,
  schemas: SchemaStore,
): RequestBody {
  const { reader, named } = schemas
  const schema = valueSchema(node, schemas)
  const type = isFile(resolve(schema, named)) ? chooseFileType(consumes) : (consumes[0] ?? JSON_TYPE)
  const offerOf = (one: string): Offer => ({ declared: schema, format: sendable(one, schema, named, stated) })
  const main = offerOf(type)
  // All its media types have one schema, so only a JSON Patch or a file can be another kind of value.
  const others = consumes.filter((one) => one !== type && (isJson(one) || !isJson(type))).map(offerOf)
  return {
    required: reader.flag(at(node, 'required')) ?? false,
    description: reader.prose(at(node, 'description')),
    ...main.format,
    ...readAlternatives(main, others, named),
  }
}

/** A list that has JSON is the whole document's, and says nothing of a file. */
function chooseFileType(consumes: string[]): string {
  const ofText = consumes.some(isJson) ? undefined : consumes.find((type) => !isForm(type))
  return consumes.find((type) => !isTextual(type)) ?? ofText ?? BYTES_TYPE
}

function formBody(fields: Declared[], consumes: string[], schemas: SchemaStore): RequestBody {
  const schema = objectOf(fields, schemas)
  const encoding: Record<string, Serialization> = {}
  for (const { name, node } of fields) {
    const field = readSerialization(node, 'query', schemas.reader)
    if (field.style && !isFile(schema.properties[name]?.items ?? {})) setOwn(encoding, name, field)
  }
  return {
    required: Boolean(schema.required),
    description: null,
    content_type: hasFileField(schema, schemas.named) ? MULTIPART_TYPE : (consumes.find(isForm) ?? FORM_TYPE),
    schema,
    ...withEncoding(encoding),
  }
}

function objectOf(fields: Declared[], schemas: SchemaStore): ObjectSchema {
  const { reader } = schemas
  const object: ObjectSchema = { type: 'object', properties: {} }
  for (const { name, node } of fields) {
    const description = reader.prose(at(node, 'description'))
    const schema = valueSchema(node, schemas)
    setOwn(object.properties, name, {
      ...(asUpload(schema, schemas.named) ?? schema),
      ...(description && { description }),
    })
    if (reader.flag(at(node, 'required'))) object.required = [...(object.required ?? []), name]
  }
  return object
}

import { type BodyFormat, isFile, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { ifPossible } from '@x-cli/util'
import {
  BYTES_TYPE,
  essenceOf,
  isForm,
  isFormData,
  isJson,
  isMultipart,
  isOpen,
  isRison,
  isTextual,
  JSON_TYPE,
  MULTIPART_TYPE,
} from '../media-types.js'
import { asUpload, fileFor, hasFileField, isIntegerList, isStreamObject } from '../uploads.js'

/** A media type that can stand in a request, and the schema of what the caller gives for it. */
export interface Format extends BodyFormat {
  schema: Schema
}

/** `stated` is the media type that a Content-Type parameter gives, which narrows a range. */
export function sendable(type: string, declared: Schema, named: Schemas, stated?: string): Format {
  const schema = withBytesAsFile(type, declared, named)
  const resolved = resolve(schema, named)
  const { types } = shapeOf(schema, named)
  const isText = types.has('string') && !types.has('object') && !types.has('array')
  // As in OData's `$batch`, the caller writes the parts and their boundaries.
  if (isText && isMultipart(type) && (!isFormData(type) || /boundary=/i.test(type))) {
    const { format: _, ...text } = resolved
    return { content_type: type, verbatim: true, schema: text }
  }
  if (isFile(resolved)) return { content_type: isOpen(type) || isForm(type) ? BYTES_TYPE : type, schema }
  // A form whose fields the document does not name.
  if (isText && isFormData(type)) return { content_type: type, schema: { anyOf: [{ type: 'object' }, schema] } }
  if (isOpen(type)) {
    if (isText && !isJson(type))
      return { content_type: stated ?? type, verbatim: true, schema: withPlainExample(schema) }
    if (stated && !isOpen(stated)) return sendable(stated, schema, named)
    return { content_type: hasFileField(schema, named) ? MULTIPART_TYPE : JSON_TYPE, schema }
  }
  if (isJson(type) || isForm(type) || isRison(type)) return { content_type: type, schema }
  if (types.has('object') || types.has('array')) {
    const markup = asMarkup(type, schema, named)
    // Only multipart carries files among fields, however the document spells it.
    return { content_type: !markup && hasFileField(schema, named) ? MULTIPART_TYPE : type, schema: markup ?? schema }
  }
  if (isTextual(type)) {
    return {
      content_type: type.replace(/^text\/\*/, 'text/plain'),
      schema: types.size > 0 ? schema : { ...schema, type: 'string' },
    }
  }
  return { content_type: type, schema: resolved.format === 'byte' ? schema : fileFor(schema, named) }
}

function withBytesAsFile(type: string, schema: Schema, named: Schemas): Schema {
  if (isTextual(type) || isForm(type)) return schema
  if (isOpen(type)) return asUpload(schema, named) ?? schema
  return isIntegerList(schema, named) || isStreamObject(schema, named) ? fileFor(schema, named) : schema
}

/** Postman's converter writes the example as a JSON string, whose quotes a model would send. */
function withPlainExample(schema: Schema): Schema {
  const [example] = schema.examples ?? []
  const plain =
    typeof example === 'string' && example.startsWith('"') ? ifPossible(() => JSON.parse(example)) : undefined
  return plain === undefined ? schema : { ...schema, examples: [plain] }
}

/** Nothing writes XML or CSV from fields, so the caller gives the text, and is told which fields it holds. */
export function asMarkup(type: string, schema: Schema, named: Schemas): Schema | undefined {
  const { types, properties } = shapeOf(schema, named)
  if (!/(xml|csv)$/.test(essenceOf(type)) || !(types.has('object') || types.has('array'))) return undefined
  return {
    type: 'string',
    description: [essenceOf(type), [...properties.keys()].join(', ')].filter(Boolean).join(': '),
  }
}

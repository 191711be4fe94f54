// Spring binds query parameters and form fields alike, so its generators list uploads in the query.
import { type Endpoint, type Param, type RequestBody, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import type { DocNode } from '../../load/doc-node.js'
import { isForm, isFormData, MULTIPART_TYPE } from '../media-types.js'
import type { SchemaStore } from '../schema/store.js'
import { asUpload, hasFileField, holdsFile } from '../uploads.js'

/** No parameter can carry a file. Those of the query become parts of the body, and any other takes text. */
export function moveFilesToBody(endpoint: Endpoint, operation: DocNode, { named, reader }: SchemaStore): void {
  for (const param of endpoint.params) {
    const parts = param.location === 'query' ? partsOf(param, named) : undefined
    const hasBody = parts && endpoint.method !== 'GET' && endpoint.method !== 'HEAD'
    const body = hasBody ? withParts(endpoint.request_body, parts, named) : undefined
    if (body) {
      endpoint.request_body = body
      endpoint.params = endpoint.params.filter((other) => other !== param)
    } else if (holdsFile(param.schema, named)) {
      param.schema = shapeOf(param.schema, named).items
        ? { type: 'array', items: { type: 'string' } }
        : { type: 'string' }
      const message = `"${param.name}" is a file, which cannot go beside this body, so it takes text.`
      if (hasBody) reader.warnAtKey('bad-parameter', message, operation)
    }
  }
}

/** The fields of a multipart body that a parameter stands for: itself, or those of the form that it is. */
function partsOf({ name, schema, description, required, content_type }: Param, named: Schemas): Schema | undefined {
  if (content_type) return undefined
  const field = asUpload(schema, named) ?? schema
  if (!holdsFile(field, named)) return hasFileField(schema, named) ? schema : undefined
  const properties = { [name]: { ...field, ...(description && { description }) } }
  return { type: 'object', properties, ...(required && { required: [name] }) }
}

function withParts(body: RequestBody | null, parts: Schema, named: Schemas): RequestBody | undefined {
  // Springfox also lists the same file as the whole body.
  const kept = body && !holdsFile(body.schema, named) ? body : undefined
  if (kept && !isForm(kept.content_type)) return undefined
  const shapes = [kept?.schema ?? {}, parts].map((schema) => shapeOf(schema, named))
  const required = [...new Set(shapes.flatMap((shape) => [...shape.required]))]
  const properties = Object.fromEntries(shapes.flatMap((shape) => [...shape.properties]))
  return {
    description: null,
    ...kept,
    required: required.length > 0 || (kept?.required ?? false),
    content_type: kept && isFormData(kept.content_type) ? kept.content_type : MULTIPART_TYPE,
    schema: { type: 'object', properties, ...(required.length > 0 && { required }) },
  }
}

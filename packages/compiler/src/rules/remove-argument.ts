// Takes an argument out of what agents see.

import type { Endpoint, ObjectSchema, RemovedArgument, RequestBody, Schema, Schemas, Tool } from '@x-cli/ir'
import { BODY_ARG, EACH_ITEM, kindTraits, shapeOf, withSignature } from '@x-cli/ir'
import { withoutField, withoutValue } from './remove-field.js'

type Signature = Pick<Endpoint, 'params' | 'request_body'>

export function withoutArgument<Kind extends Tool>(tool: Kind, removed: RemovedArgument, schemas: Schemas): Kind {
  const { request } = kindTraits(tool)
  if (request) return withSignature({ ...request, ...withoutInRequest(request, removed, schemas) }) as Kind
  const path = 'field' in removed ? removed.field.filter((step) => step !== EACH_ITEM) : []
  return { ...tool, input: withoutField(tool.input, path, schemas) as ObjectSchema }
}

function withoutInRequest({ params, request_body }: Signature, removed: RemovedArgument, schemas: Schemas): Signature {
  if ('param' in removed) return { params: params.filter(({ arg }) => arg !== removed.param.arg), request_body }
  const [arg, ...path] = removed.field.filter((step) => step !== EACH_ITEM)
  const narrowed = <Part extends { schema: Schema; required: boolean; example?: unknown }>(part: Part): Part => {
    const schema = withoutField(part.schema, path, schemas)
    const { required, properties } = shapeOf(schema, schemas)
    // A call need not give an empty body for the fixed values to go into.
    const isFilled = 'value' in removed && required.size + properties.size === 0 && removed.field.length === 2
    const example = part.example !== undefined && { example: withoutValue(part.example, path) }
    return { ...part, schema, required: part.required && !isFilled, ...example }
  }
  return {
    params: params.map((param) => (param.arg === arg ? narrowed(param) : param)),
    request_body: request_body && arg === BODY_ARG ? asFieldsOnly(narrowed(request_body)) : request_body,
  }
}

/** In another format, such as JSON Patch or a file, a body could set the field without naming it. */
function asFieldsOnly({ alternatives = [], ...body }: RequestBody): RequestBody {
  const kept = alternatives.filter(({ when, schema }) => when === 'object' && !schema)
  return kept.length > 0 ? { ...body, alternatives: kept } : body
}

// Maps and nested objects in a query, for which OpenAPI has no style that their servers read.
import { type Endpoint, type Param, type Schema, type Schemas, type Serialization, shapeOf } from '@x-cli/ir'
import { own, setOwn } from '@x-cli/util'
import type { DocNode } from '../load/doc-node.js'
import { isForm } from './media-types.js'
import type { SchemaStore } from './schema/store.js'
import { readQueryStyle } from './serialization.js'

/** grpc-gateway names a map by the type of its keys, and others put a placeholder there. */
const MAP_NAME = /^([^[\]]+)\[(?:string|integer|bool|boolean|(?:[su]?int|s?fixed)(?:32|64)|\*|\{\w+\}|<\w+>)\]$/
/** Its later versions give the plain name, and say so in the description. */
const MAP_REMARK = /\s*This is a request variable of the map type\..*/s

/** A parameter that stands for `name[KEY]=value` takes an object. */
export function withMapKeys(param: Param): Param {
  const name = MAP_NAME.exec(param.name)?.[1] ?? (MAP_REMARK.test(param.description ?? '') ? param.name : undefined)
  if (name === undefined || param.location !== 'query' || param.content_type) return param
  const { example: _, explode: __, ...rest } = param
  const schema: Schema =
    param.schema.type === 'object' ? param.schema : { type: 'object', additionalProperties: param.schema }
  const description = param.description?.replace(MAP_REMARK, '') || null
  return { ...rest, name, description, schema, style: 'deepObject' }
}

/** `x-query-style` on an operation or the document holds for each nested value of a query or a form. */
export function applyQueryStyle(endpoint: Endpoint, operation: DocNode, { reader, named }: SchemaStore): void {
  const style = readQueryStyle(operation, reader) ?? readQueryStyle(reader.root, reader)
  for (const param of endpoint.params) {
    if (param.location !== 'query' || param.content_type || param.dotted || style === 'json') continue
    // The fields of a flat object are parameters of their own.
    if (param.style !== 'deepObject' && !holdsObjects(param.schema, named)) continue
    if (style === 'dotted') param.dotted = true
    else if (param.style !== 'deepObject') param.unstyled = true
  }
  const body = endpoint.request_body
  if (style !== 'dotted' || !body || !isForm(body.content_type)) return
  for (const [name, field] of shapeOf(body.schema, named).properties) {
    const how: Serialization = own(body.encoding, name) ?? {}
    if (how.content_type || !(isObject(field, named) || holdsObjects(field, named))) continue
    body.encoding ??= {}
    setOwn(body.encoding, name, { ...how, dotted: true })
  }
}

const isObject = (schema: Schema, named: Schemas): boolean => shapeOf(schema, named).types.has('object')

function holdsObjects(schema: Schema, named: Schemas): boolean {
  const { items, properties } = shapeOf(schema, named)
  const inner = items ? [items] : [...properties.values()]
  return inner.some((one) => isObject(shapeOf(one, named).items ?? one, named))
}

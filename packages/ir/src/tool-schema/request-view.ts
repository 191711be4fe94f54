import { cached, memoize, own, setOwn } from '@x-cli/util'
import { isBareReference, isForbidden, type Schema, type Schemas } from '../schema.js'
import { isFile, isMarked } from '../shape.js'
import { flatten } from './merge.js'

const closed = (...names: string[]): Schema => ({
  type: 'object',
  properties: Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
  required: names,
})

const FILE_FORMS = [closed('$file'), closed('$base64', 'filename')]

/** Whether this part of a tool's schema stands for a file. */
export const isFileArgument = (schema: Schema): boolean => own(schema.anyOf?.[0]?.properties, '$file') !== undefined

/** The top level of a schema as a caller sees it: merged, without the fields that only the server sets. */
export const requestView = (schema: Schema, schemas: Schemas): Schema =>
  isBareReference(schema) ? namedViewsIn(schemas)(schema.$ref) : viewOf(schema, schemas)

const namedViewsIn = memoize((schemas: Schemas) => cached(($ref: Schema['$ref']) => viewOf({ $ref }, schemas)))

function viewOf(schema: Schema, schemas: Schemas): Schema {
  const flat = flatten(schema, schemas)
  if (isFile(flat)) return { ...(flat.description && { description: flat.description }), anyOf: FILE_FORMS }
  if (!flat.properties) return flat
  const hidden = Object.keys(flat.properties).filter((name) => isHidden(flat.properties?.[name] ?? {}, schemas))
  return hidden.length > 0 ? without(flat, new Set(hidden)) : flat
}

function isHidden(field: Schema, schemas: Schemas): boolean {
  return (
    isForbidden(field) || (field.$ref || field.allOf ? isMarked(field, 'readOnly', schemas) : field.readOnly === true)
  )
}

function without({ properties = {}, required = [], ...rest }: Schema, hidden: Set<string>): Schema {
  const shown: Schemas = {}
  for (const [name, field] of Object.entries(properties)) if (!hidden.has(name)) setOwn(shown, name, field)
  const demanded = required.filter((name) => !hidden.has(name))
  return { ...rest, properties: shown, ...(demanded.length > 0 && { required: demanded }) }
}

import type { Endpoint, Param, ParamLocation, Schema, Schemas } from '@x-cli/ir'
import { assignArgumentAliases, isMarked, resolve, shapeOf } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import { at, type DocNode, fieldsOf } from '../load/doc-node.js'
import { contentOf, exampleOf, schemaOf } from './content.js'
import { convertOnce } from './equal-parts.js'
import { isRison } from './media-types.js'
import { withMapKeys } from './nested-query.js'
import type { Operation } from './operations.js'
import { readPathTemplate, withPlaceholderRule } from './path-template.js'
import { type Reader, wordSet } from './reader.js'
import { joinDescriptions } from './schema/descriptions.js'
import type { SchemaStore } from './schema/store.js'
import { readEncoding, readSerialization, withEncoding } from './serialization.js'

const LOCATIONS = ['path', 'query', 'header', 'cookie', 'querystring', 'body', 'formData'] as const
/** Set from the body, the responses and the credentials, or by the transport. */
const OWN_HEADERS = wordSet('accept content-type authorization content-length host connection transfer-encoding')
const PARAMETER_KEYS = wordSet(`
  name in description required deprecated allowEmptyValue style explode allowReserved schema example examples content`)

export interface Declared {
  name: string
  location: (typeof LOCATIONS)[number]
  node: DocNode
  /** As the operation lists it, which may be a reference to `node`. */
  listed: DocNode
}

/** The path item's parameters and the operation's, which replace those of the same name and location. */
export function declaredParameters({ node, pathItem, endpoint }: Operation, reader: Reader): Declared[] {
  const merged = new Map<string, Declared>()
  for (const list of [pathItem.get('parameters'), at(node, 'parameters')]) {
    for (const listed of list ? reader.list(list) : []) {
      const declared = declare(listed, endpoint.path, reader)
      if (!declared) continue
      const { location, name } = declared
      merged.set(`${location} ${location === 'header' ? name.toLowerCase() : name}`, declared)
    }
  }
  return [...merged.values()]
}

function declare(listed: DocNode, path: string, reader: Reader): Declared | undefined {
  const node = reader.object(listed)
  if (node.value === undefined) return undefined
  const written = reader.choice(at(node, 'in'), LOCATIONS)
  const name = reader.text(at(node, 'name')) ?? (written === 'body' ? 'body' : null)
  if (name === null) {
    reader.warn('bad-parameter', 'This parameter has no name, so it is ignored.', node)
    return undefined
  }
  const location = written ?? (path.includes(`{${name}}`) ? 'path' : 'query')
  if (fieldsOf(node).in == null)
    reader.warn('bad-parameter', `"${name}" has no "in", so it is sent in the ${location}.`, node)
  return { name, location, node, listed }
}

/** The path as a plain template, and the parameters outside the body. */
export function readParameters(
  operation: Operation,
  declared: Declared[],
  schemas: SchemaStore,
): Pick<Endpoint, 'path' | 'params'> {
  const { path, rules } = readPathTemplate(operation.endpoint.path, declared)
  const placeholders = new Set(Array.from(path.matchAll(/\{([^{}]+)\}/g), ([, name]) => name as string))
  const inPath = new Map(declared.filter(({ location }) => location === 'path').map((found) => [found.name, found]))
  checkPlaceholders(operation, placeholders, inPath, schemas.reader)

  // Those of the path come from its template, whatever is declared.
  const params = [...placeholders].map((name) => {
    const found = inPath.get(name)
    return withPlaceholderRule(found ? readParameter(found, 'path', schemas) : textInPath(name), rules.get(name))
  })
  for (const found of declared) {
    const { location, name } = found
    if (location === 'path' || location === 'body' || location === 'formData') continue
    if (location !== 'header' || !OWN_HEADERS.has(name.toLowerCase()))
      params.push(withMapKeys(readParameter(found, location, schemas)))
  }
  assignArgumentAliases(params)
  return { path, params }
}

function checkPlaceholders(
  { endpoint: { path }, node }: Operation,
  placeholders: Set<string>,
  inPath: Map<string, Declared>,
  reader: Reader,
): void {
  const undeclared = [...placeholders].filter((name) => !inPath.has(name))
  const unused = [...inPath.values()].filter(({ name }) => !placeholders.has(name))
  for (const { name, listed } of unused) {
    const message = `The path ${path} has no {${name}}, so this parameter is ignored.${didYouMean(name, undeclared)}`
    reader.warn('path-parameter', message, listed)
  }
  for (const name of unused.length > 0 ? [] : undeclared) {
    reader.warnAtKey('path-parameter', `{${name}} in ${path} is not declared, so it takes any text.`, node)
  }
}

function textInPath(name: string): Param {
  return { name, location: 'path', arg: name, required: true, description: null, schema: { type: 'string' } }
}

function readParameter(declared: Declared, location: ParamLocation, schemas: SchemaStore): Param {
  const { node, listed } = declared
  const beside = node === listed ? null : schemas.reader.prose(at(listed, 'description'))
  const convert = (): Param => withDescription(convertParameter(declared, location, schemas), beside, schemas.named)
  return { ...convertOnce({ node, isShared: node !== listed }, `${location} ${beside ?? ''}`, schemas, convert) }
}

/** `beside` stands beside the reference to the parameter. */
function withDescription(param: Param, beside: string | null, named: Schemas): Param {
  const { description: inline, ...schema } = param.schema
  const general = beside ?? param.description
  // An object's fields speak for themselves, but only its schema may say what a plain value means.
  const isPlain = general && !shapeOf(param.schema, named).types.has('object')
  const description = isPlain ? joinDescriptions(general, resolve(param.schema, named).description) : general
  return { ...param, schema, description: description ?? inline ?? null }
}

function convertParameter({ name, node }: Declared, location: ParamLocation, schemas: SchemaStore): Param {
  const { reader } = schemas
  const content = contentOf(node, reader)
  const [media] = content
  const declared = (media && schemaOf(media, schemas)) ?? valueSchema(node, schemas)
  const schema: Schema = isParsedFromText(declared, schemas.named) ? { type: 'string' } : declared
  // A parameter has one media type, so Rison beside another was added by an overlay, and shares its schema.
  const { type } = content.find((offer) => isRison(offer.type)) ?? media ?? {}
  return {
    name,
    location,
    arg: name,
    required: location === 'path' || (reader.flag(at(node, 'required')) ?? false),
    description: reader.prose(at(node, 'description')),
    schema,
    ...(media
      ? { content_type: type, ...withEncoding(readEncoding(media.node, reader)) }
      : readSerialization(node, location, reader)),
    ...(reader.flag(at(node, 'deprecated')) && { deprecated: true }),
    ...exampleOf(media?.node ?? node, schema, reader),
  }
}

/** A class that has only getters, such as .NET's `Version`, is given as its text. */
function isParsedFromText(schema: Schema, named: Schemas): boolean {
  if (schema.type && schema.type !== 'object') return false
  const fields = [...shapeOf(schema, named).properties.values()]
  return fields.length > 0 && fields.every((field) => isMarked(field, 'readOnly', named))
}

/** Swagger writes a schema's keywords on the parameter itself, and each version is found written the other's way. */
export function valueSchema(parameter: DocNode, schemas: SchemaStore): Schema {
  const { required: _, deprecated: __, ...keywords } = fieldsOf(parameter)
  if (keywords.type !== undefined && keywords.schema === undefined)
    return schemas.read({ ...parameter, value: keywords })
  schemas.reader.checkKeys(parameter, PARAMETER_KEYS)
  return schemas.read(at(parameter, 'schema'))
}

// What is particular to each kind of argument: a parameter, a body of some media type, or an input.

import { isFile, type Param, type RequestBody, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { mapChildren, toBase64, utf8Bytes } from '@x-cli/util'
import { alternativeFor, delimiterOf, essenceOf, FORM_TYPE, kindOf } from '@x-cli/wire'
import { isFields, isFileValue } from './values.js'

/** One of a tool's flat arguments. */
export interface DeclaredArgument {
  arg: string
  schema: Schema
  required: boolean
  param?: Param
  body?: RequestBody
  isCommandLine?: boolean
}

/** A body with several media types, as the one in which this value will be sent. */
export function inItsFormat(argument: DeclaredArgument, value: unknown): DeclaredArgument {
  const { body } = argument
  if (!body?.alternatives) return argument
  const { content_type, verbatim, schema = body.schema } = alternativeFor(value, body.alternatives, isFileValue) ?? body
  return { ...argument, schema, body: { ...body, content_type, verbatim, schema } }
}

/** Whether its scalars leave as text: those of a parameter, a form or a command line. */
export function isSentAsText({ param, body, isCommandLine }: DeclaredArgument): boolean {
  if (body) return isForm(body)
  return param ? isFormParam(param) : isCommandLine === true
}

const isForm = ({ content_type }: RequestBody): boolean =>
  essenceOf(content_type) === FORM_TYPE || essenceOf(content_type).startsWith('multipart/')

/** A null parameter is never sent. That satisfies a required one only where its schema allows null. */
export const takesNull = ({ required, schema }: DeclaredArgument, schemas: Schemas): boolean =>
  required && shapeOf(schema, schemas).types.has('null')

/** A list that was given as it is sent: one item, or a parameter's items with their delimiter. */
export function asList(argument: DeclaredArgument, value: unknown, schemas: Schemas): unknown {
  const { types, items = {} } = shapeOf(argument.schema, schemas)
  if (
    argument.body ||
    !isSentAsText(argument) ||
    (typeof value === 'object' && !(value instanceof Number)) ||
    !types.has('array')
  )
    return value
  if (typeof value !== 'string') return [value]
  if (/^\s*\[/.test(value)) return value
  if (!argument.param) return [value]
  const {
    location,
    explode,
    style = location === 'query' || location === 'cookie' ? 'form' : 'simple',
  } = argument.param
  const repeatsName = style !== 'simple' && (explode ?? style === 'form')
  if (!repeatsName) return value.split(delimiterOf(style))
  // Where an item may hold a comma, "a,b" could be one item or two.
  const itemTypes = shapeOf(items, schemas).types
  return value.includes(',') && (itemTypes.size === 0 || itemTypes.has('string')) ? value : value.split(',')
}

/** A whole query that was given as its text, as Arazzo does. There, a list of one looks like a single value. */
export function asForm({ param, schema }: DeclaredArgument, value: unknown, schemas: Schemas): unknown {
  if (param?.location !== 'querystring' || !isFormParam(param)) return value
  const { properties } = shapeOf(schema, schemas)
  return mapChildren(typeof value === 'string' ? fieldsOfQuery(value) : value, (field, name) => {
    const isList = shapeOf(properties.get(String(name)) ?? {}, schemas).types.has('array')
    return isList && typeof field !== 'object' ? [field] : field
  })
}

function fieldsOfQuery(text: string): Record<string, unknown> {
  const form = new URLSearchParams(text)
  return Object.fromEntries(
    [...form.keys()].map((name) => [name, form.getAll(name).length > 1 ? form.getAll(name) : form.get(name)]),
  )
}

const isFormParam = ({ location, content_type = FORM_TYPE }: Param): boolean =>
  location !== 'variable' && essenceOf(content_type) === FORM_TYPE

/** A body that is not JSON or a form may be given ready: as a file, or as text where its schema describes markup. */
export function isReadyBody({ body, schema }: DeclaredArgument, value: unknown, schemas: Schemas): boolean {
  // Where the text may be JSON, the value will do.
  if (body?.verbatim && /json|\*/.test(body.content_type) && (isFields(value) || Array.isArray(value)))
    return !isFileValue(value)
  if (!body || !(typeof value === 'string' || isFileValue(value))) return false
  const essence = essenceOf(body.content_type)
  if (kindOf(essence) === 'json' || isForm(body)) return false
  if (typeof value !== 'string') return true
  return !essence.includes('*') && !/^\s*[[{]/.test(value) && !shapeOf(schema, schemas).types.has('string')
}

const LIKE_A_PATH = /^(?:[~.]{0,2}\/|[a-z]:\\|file:)[^\n]*$|^[^\s,;{]+\.[a-z]\w{1,4}$/i

/** A path that was given as the whole content of a file. */
export const isPathForFile = ({ schema }: DeclaredArgument, value: unknown, schemas: Schemas): boolean =>
  typeof value === 'string' && wantsFile(schema, schemas) && LIKE_A_PATH.test(value)

/** Text for a multipart file is its content. Text that looks like a path is a mistake, and `onPath` is told. */
export function withTextAsFiles(
  { body }: DeclaredArgument,
  value: unknown,
  schemas: Schemas,
  onPath: (field: string) => void,
): unknown {
  if (!body?.content_type.startsWith('multipart/')) return value
  const { properties, items = {} } = shapeOf(body.schema, schemas)
  const { prefixItems } = resolve(body.schema, schemas)
  return mapChildren(value, (given, key) => {
    const field = withoutNull(
      typeof key === 'number' ? (prefixItems?.[key] ?? items) : (properties.get(key) ?? {}),
      schemas,
    )
    if (!wantsFile(field.items ?? field, schemas)) return given
    const asFile = (item: unknown): unknown => {
      if (typeof item !== 'string') return item
      if (LIKE_A_PATH.test(item)) onPath(String(key))
      return { $base64: toBase64(utf8Bytes(item)), filename: String(key) }
    }
    return Array.isArray(given) ? given.map(asFile) : asFile(given)
  })
}

/** Generators write an optional field as a union of its type and null. */
function withoutNull(schema: Schema, schemas: Schemas): Schema {
  const resolved = resolve(schema, schemas)
  const [only, ...others] = (resolved.anyOf ?? resolved.oneOf ?? []).filter(({ type }) => type !== 'null')
  return only && others.length === 0 ? resolve(only, schemas) : resolved
}

const wantsFile = (schema: Schema, schemas: Schemas): boolean => isFile(withoutNull(schema, schemas))

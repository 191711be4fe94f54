// What is particular to each kind of argument: a parameter, a body of some media type, or an input.
import type { Param, RequestBody, Tool } from '@x-cli/ir/model'
import { memoize, own } from '@x-cli/ir/records'
import { resolve, type Schema, type Schemas } from '@x-cli/ir/schema'
import { isFile, shapeOf } from '@x-cli/ir/shape'
import { BODY_ARG } from '@x-cli/ir/tools'
import { essenceOf, FORM_TYPE, kindOf } from '@x-cli/wire/media-type'
import { delimiterOf } from '@x-cli/wire/styles'
import { isFields, isFileValue, mapChildren } from './values.js'

/** One of a tool's flat arguments. */
export interface Slot {
  arg: string
  schema: Schema
  required: boolean
  param?: Param
  body?: RequestBody
}

export const slotsOf = memoize(
  (tool: Tool): Map<string, Slot> => new Map(listSlots(tool).map((slot) => [slot.arg, slot])),
)

function listSlots(tool: Tool): Slot[] {
  if (tool.kind !== 'endpoint') {
    const { properties, required = [] } = tool.input_schema
    return Object.entries(properties).map(([arg, schema]) => ({ arg, schema, required: required.includes(arg) }))
  }
  const slots: Slot[] = tool.params.map((param) => ({
    arg: param.arg,
    schema: param.schema,
    required: param.required,
    param,
  }))
  const body = tool.request_body
  return body ? [...slots, { arg: BODY_ARG, schema: body.schema, required: body.required, body }] : slots
}

export const isSentAsText = ({ param }: Slot): boolean => param !== undefined && param.content_type === undefined

/** A null parameter is never sent. That satisfies a required one only where its schema allows null. */
export const takesNull = ({ required, schema }: Slot, schemas: Schemas): boolean =>
  required && shapeOf(schema, schemas).types.has('null')

/** A list parameter that was given as it stands on the wire: one item, or items with their delimiter. */
export function asList({ param, schema }: Slot, value: unknown, schemas: Schemas): unknown {
  if (!param || param.content_type || typeof value === 'object' || !shapeOf(schema, schemas).types.has('array'))
    return value
  if (typeof value !== 'string') return [value]
  if (/^\s*\[/.test(value)) return value
  const style = param.style ?? (param.location === 'query' || param.location === 'cookie' ? 'form' : 'simple')
  const repeatsName = style !== 'simple' && (param.explode ?? style === 'form')
  if (!repeatsName) return value.split(delimiterOf(style))
  // Here "a,b" may be one item or two.
  return value.includes(',') ? value : [value]
}

/** A body that is not JSON or a form may be given ready: as a file, or as text where its schema describes markup. */
export function isReadyBody({ body, schema }: Slot, value: unknown, schemas: Schemas): boolean {
  if (!body || !(typeof value === 'string' || isFileValue(value))) return false
  const essence = essenceOf(body.content_type)
  if (kindOf(essence) === 'json' || essence === FORM_TYPE || essence.startsWith('multipart/')) return false
  if (typeof value !== 'string') return true
  return !essence.includes('*') && !/^\s*[[{]/.test(value) && !shapeOf(schema, schemas).types.has('string')
}

const LIKE_A_PATH = /^(?:[~.]{0,2}\/|[a-z]:\\|file:)[^\n]*$|^[^\s,;{]+\.[a-z]\w{1,4}$/i

/** Text for a multipart file is its content. Text that looks like a path is a mistake, and `onPath` is told. */
export function withTextAsFiles(
  { body }: Slot,
  value: unknown,
  schemas: Schemas,
  onPath: (field: string) => void,
): unknown {
  if (!body?.content_type.startsWith('multipart/') || !isFields(value)) return value
  const { properties } = shapeOf(body.schema, schemas)
  return mapChildren(value, (given, key) => {
    const field = resolve(properties.get(String(key)) ?? {}, schemas)
    if (!wantsFile(field.items ?? field, schemas)) return given
    const asFile = (item: unknown): unknown => {
      if (typeof item !== 'string') return item
      if (LIKE_A_PATH.test(item)) onPath(String(key))
      return { $base64: Buffer.from(item).toString('base64'), filename: String(key) }
    }
    return Array.isArray(given) ? given.map(asFile) : asFile(given)
  })
}

const wantsFile = (schema: Schema, schemas: Schemas): boolean => isFile(resolve(schema, schemas))

/** In a merge patch, null removes a field whatever its schema says, so the nulls that repair dropped come back. */
export function withPatchNulls({ body }: Slot, given: unknown, mended: unknown): unknown {
  return body?.content_type.includes('merge-patch') ? restoreNulls(given, mended) : mended
}

function restoreNulls(given: unknown, mended: unknown): unknown {
  if (given === mended || !isFields(given) || !isFields(mended)) return mended
  const fields = Object.entries(given).map(([key, field]) => [
    key,
    field === null ? null : restoreNulls(field, own(mended, key)),
  ])
  return Object.fromEntries(fields)
}

// How an operation is paged: what its owner's rule says, and otherwise what the document says.
import { extend } from '@x-cli/util'
import type { Endpoint } from '../model.js'
import { findPagingRule, followPath, PAGING_ARGUMENTS } from '../paging.js'
import { BODY_ARG } from '../reserved.js'
import { resolve, type Schema, type Schemas } from '../schema.js'
import { shapeOf } from '../shape.js'
import { successResponse } from '../signature.js'
import { foldKey, TAKES_LAST_ID } from './names.js'
import {
  type Field,
  groupArguments,
  hasType,
  inferArguments,
  mayBePosition,
  type PagingArguments,
  type Purpose,
  readProse,
} from './paging-arguments.js'
import { NO_REPLY, pairToken, type ReplyFields, readReply } from './paging-reply.js'

export interface PagingField {
  /** From the flat arguments down to it. */
  keys: string[]
  type?: 'string' | 'integer'
  /** Its first value, or a size's default, where the document or the rule says. */
  start?: number
  /** The first page's number by custom. */
  usual_start?: number
  /** The largest size that the document allows. */
  max?: number
  /** The cursor may take the last item's id. */
  takes_id?: true
}

export interface Paging extends Partial<Record<Purpose, PagingField>>, ReplyFields {
  /** The size that goes with `offset`, where `page` has another. */
  offset_size?: PagingField
  /** Where no position is known: an argument that may be one. */
  unexplained?: PagingField
  /** The document gives the reply a field for the way on, so that a reply without it is the last. */
  declares_next?: true
}

const FROM_ZERO = /\b(zero|0)[- ](based|indexed)|(from|at|with|is) (0|zero)\b|\b0\s*\.\.|从\s*0/i
const FROM_ONE = /\b(one|1)[- ](based|indexed)|(from|at|with|is) (1|one)\b(?![.,]\d)|\b1\s*\.\.|从\s*1/i
const LAST_ID = /\b(id|identifier) of the last\b|\blast (\w+ ){0,2}id\b|最后一[条个].{0,6}(id|编号)/i
const POSITION_WORD =
  /page|offset|skip|start|from|after|before|since|cursor|marker|position|resume|continu|batch|页|起始/
const NO_POSITION = /ids?$|year|month|day|depth|level|version|status|state|type|timeout|^m(in|ax)/

export const positionFields = ({ cursor, page, offset }: Paging = {}): PagingField[] =>
  [cursor, page, offset].filter((field) => field !== undefined)

export function parseCount(value: unknown): number | undefined {
  const count = typeof value === 'string' && value !== '' ? Number(value) : value
  return Number.isSafeInteger(count) && (count as number) >= 0 ? (count as number) : undefined
}

/** Without `seemsToRead`, only the known names of arguments count. */
export function derivePaging(endpoint: Endpoint, seemsToRead: boolean, schemas: Schemas): Paging | undefined {
  const rule = findPagingRule(endpoint)
  if (rule === false) return undefined
  const groups = groupArguments(endpoint, schemas)
  const { scalars, lists, facts } = seemsToRead ? readReply(endpoint, schemas) : NO_REPLY
  const paging: Paging = extend(facts, {})
  let fields = inferArguments(groups, seemsToRead, schemas)
  if (rule?.cursor ?? rule?.page ?? rule?.offset) fields = { size: fields.size }
  else fields = addToken(fields, groups.flat(), scalars, paging, schemas)
  for (const purpose of PAGING_ARGUMENTS) {
    const ruled = rule?.[purpose] && followPath(rule[purpose], endpoint.input, schemas)
    const field = ruled && 'keys' in ruled ? { ...ruled, name: ruled.keys.at(-1) ?? '' } : fields[purpose]
    if (field) paging[purpose] = describeField(purpose, field, rule?.first, schemas)
  }
  if (fields.offset_size) paging.offset_size = describeField('size', fields.offset_size, undefined, schemas)
  const mayList = lists.length > 0 || !shapeOf(endpoint.output ?? {}, schemas).properties.size
  if (mayList && seemsToRead && positionFields(paging).length === 0) {
    const unexplained = groups.flat().find((field) => field !== fields.size && looksLikePosition(field, schemas))
    if (unexplained) paging.unexplained = describeField('size', unexplained, undefined, schemas)
  }
  if (Object.keys(paging).length === 0) return undefined
  return paging.next || declaresNext(endpoint, schemas) ? extend(paging, { declares_next: true as const }) : paging
}

/** Makes a cursor of the argument that a field of the reply pairs with, and notes that field in `paging`. */
function addToken(
  fields: PagingArguments,
  all: Field[],
  scalars: Field[],
  paging: Paging,
  schemas: Schemas,
): PagingArguments {
  const { cursor, page, offset, size } = fields
  // A page or an offset that is a number stays one. Airtable's `offset` is a token.
  const isCounted = (field: Field): boolean =>
    (field === page || field === offset) && !hasType(field, 'string', schemas)
  const candidates = cursor ? [cursor] : all.filter((field) => field !== size && !isCounted(field))
  const pair = pairToken(candidates, scalars, schemas)
  if (!pair) return fields
  paging.next = pair.next
  const unpaired = (field: Field | undefined): Field | undefined => (field === pair.cursor ? undefined : field)
  return { ...fields, cursor: pair.cursor, page: unpaired(page), offset: unpaired(offset) }
}

function looksLikePosition(field: Field, schemas: Schemas): boolean {
  const name = foldKey(field.name)
  const isNumber = hasType(field, 'integer', schemas) && !NO_POSITION.test(name) && !readProse(field, schemas)
  const isHinted = POSITION_WORD.test(name) || /\bpag(e|ing|inat)|分页|翻页/i.test(readProse(field, schemas))
  return (isNumber || isHinted) && mayBePosition(field, schemas)
}

export function declaresNext(endpoint: Endpoint, schemas: Schemas): boolean {
  const { schema, headers = [] } = successResponse(endpoint) ?? {}
  const isNext = (name: string): boolean => /^link$|next|cursor|continu/i.test(name)
  const holdsNext = ([name, field]: [string, Schema]): boolean =>
    isNext(name) || [...shapeOf(field, schemas).properties.keys()].some(isNext)
  return headers.some(isNext) || [...shapeOf(schema ?? {}, schemas).properties].some(holdsNext)
}

function describeField(purpose: Purpose, found: Field, first: number | undefined, schemas: Schemas): PagingField {
  const [keys, schema, prose] = [found.keys, resolve(found.schema, schemas), readProse(found, schemas)]
  const { type, minimum } = schema
  const field: PagingField = { keys, ...((type === 'string' || type === 'integer') && { type }) }
  const [byDefault, max] = [parseCount(schema.default), parseCount(schema.maximum)]
  if (purpose === 'size') return extend(field, { ...(byDefault && { start: byDefault }), ...(max && { max }) })
  if (purpose === 'cursor') {
    const takesId = LAST_ID.test(prose) || (TAKES_LAST_ID.test(foldKey(found.name)) && mayBePosition(found, schemas))
    return takesId ? { ...field, takes_id: true } : field
  }
  const described = FROM_ZERO.test(prose) ? 0 : FROM_ONE.test(prose) ? 1 : undefined
  // A minimum of 0 is often only that of an unsigned type, so it does not tell where pages begin.
  const start = [first, byDefault, described, minimum === 1 ? 1 : undefined].find((n) => n === 0 || n === 1)
  const usual_start = purpose === 'page' ? guessFirstPage(keys, schema) : undefined
  return extend(field, { ...(start !== undefined && { start }), ...(usual_start !== undefined && { usual_start }) })
}

/** A body's plain `page` has no custom. */
function guessFirstPage(keys: string[], { minimum }: Schema): number | undefined {
  if (minimum === 0) return 0
  if (keys.length === 1 || /num|no$|current/.test(foldKey(keys.at(-1) ?? ''))) return 1
  // Flask-AppBuilder and Spring, which put paging in an object in the query, both count from 0.
  return keys[0] === BODY_ARG ? undefined : 0
}

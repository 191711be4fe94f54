// The arguments by which an operation is paged: what its owner's rule says, and otherwise what their names say.
import { cached } from '../discovery/words.js'
import type { Endpoint } from '../model.js'
import { followPath, PAGING_ARGUMENTS } from '../paging.js'
import { BODY_ARG } from '../reserved.js'
import { resolve, type Schema, type Schemas } from '../schema.js'
import { shapeOf } from '../shape.js'
import { successResponse } from '../signature.js'
import { foldKey, PAGING_ARGUMENT_NAMES } from './names.js'
import { isPlainScalar, UNDESCRIBED } from './records.js'

type Purpose = (typeof PAGING_ARGUMENTS)[number]
type Name = keyof typeof PAGING_ARGUMENT_NAMES

interface Field {
  keys: string[]
  /** As on the wire. */
  name: string
  schema: Schema
}

export interface PagingField {
  /** From the flat arguments down to it. */
  keys: string[]
  type?: 'string' | 'integer'
  /** Its first value, or a size's default, where the document or the rule says. */
  start?: number
  /** The first page's number by custom. */
  usual_start?: number
}

export interface Paging extends Partial<Record<Purpose, PagingField>> {
  /** The document gives the reply a field for the way on, so that a reply without it is the last. */
  declares_next?: true
}

const TIME = /\b(time|timestamp|date|epoch|unix|(milli)?seconds)\b|时间|日期/i
const FROM_ZERO = /\b(zero|0)[- ](based|indexed)|(from|at|with|is) (0|zero)\b|\b0\s*\.\.|从\s*0/i
const FROM_ONE = /\b(one|1)[- ](based|indexed)|(from|at|with|is) (1|one)\b(?![.,]\d)|\b1\s*\.\.|从\s*1/i
const PAGING_GROUP = /pag|cursor|options|query|params/i
const MAX_DEPTH = 3

export const positionFields = ({ cursor, page, offset }: Paging = {}): PagingField[] =>
  [cursor, page, offset].filter((field) => field !== undefined)

export function parseCount(value: unknown): number | undefined {
  const count = typeof value === 'string' && value !== '' ? Number(value) : value
  return Number.isSafeInteger(count) && (count as number) >= 0 ? (count as number) : undefined
}

export function derivePaging(endpoint: Endpoint, schemas: Schemas): Paging | undefined {
  const rule = endpoint.rules?.paging
  if (rule === false) return undefined
  const inferred = inferFields(endpoint, schemas)
  const fields = (rule?.cursor ?? rule?.page ?? rule?.offset) ? { size: inferred.size } : inferred
  const paging: Paging = {}
  for (const purpose of PAGING_ARGUMENTS) {
    const ruled = rule?.[purpose] && followPath(rule[purpose], endpoint.input, schemas)
    const field = ruled && 'keys' in ruled ? { ...ruled, name: '' } : fields[purpose]
    if (field) paging[purpose] = describeField(purpose, field, rule?.first, schemas)
  }
  if (Object.keys(paging).length === 0) return undefined
  return declaresNext(endpoint, schemas) ? { ...paging, declares_next: true } : paging
}

export function declaresNext(endpoint: Endpoint, schemas: Schemas): boolean {
  const { schema, headers = [] } = successResponse(endpoint) ?? {}
  const isNext = (name: string): boolean => /^link$|next|cursor|continu/i.test(name)
  const holdsNext = ([name, field]: [string, Schema]): boolean =>
    isNext(name) || [...shapeOf(field, schemas).properties.keys()].some(isNext)
  return headers.some(isNext) || [...shapeOf(schema ?? {}, schemas).properties].some(holdsNext)
}

const classifyName = cached(
  (name: string) =>
    (Object.keys(PAGING_ARGUMENT_NAMES) as Name[]).find((each) => PAGING_ARGUMENT_NAMES[each].test(foldKey(name))) ??
    '',
)

/** The outermost group of fields that has a position; failing that, a size alone. */
function inferFields({ params, input }: Endpoint, schemas: Schemas): Partial<Record<Purpose, Field>> {
  const outermost = [...params.filter(({ location }) => location !== 'path'), { arg: BODY_ARG, name: '' }]
  let groups = [
    outermost.map(({ arg, name }): Field => ({ keys: [arg], name, schema: input.properties[arg] ?? UNDESCRIBED })),
  ]
  let size: Field | undefined
  for (let depth = 0; depth < MAX_DEPTH && groups.length > 0; depth++) {
    const inner: Field[][] = []
    for (const group of groups) {
      const named: Partial<Record<Name, Field>> = {}
      for (const field of group) {
        const name = classifyName(field.name)
        if (name && suitsName(name, field, schemas)) named[name] ??= field
        else if (!isPlainScalar(field.schema) && (depth === 0 || PAGING_GROUP.test(field.name)))
          inner.push(listFields(field, schemas))
      }
      const { cursor, page } = named
      const anySize = named.size ?? named.looseSize
      const anyOffset = named.offset ?? (anySize && named.looseOffset)
      const ownSize = anyOffset ? anySize : named.size
      if (cursor ?? page ?? anyOffset)
        return { cursor, page, offset: page ? named.offset : anyOffset, size: ownSize ?? size }
      size ??= ownSize
    }
    groups = inner
  }
  return { size }
}

const listFields = ({ keys, schema }: Field, schemas: Schemas): Field[] =>
  [...shapeOf(schema, schemas).properties].map(([name, inner]) => ({ keys: [...keys, name], name, schema: inner }))

function suitsName(name: Name, field: Field, schemas: Schemas): boolean {
  const schema = resolve(field.schema, schemas)
  const { types } = shapeOf(schema, schemas)
  if (types.has('object') || types.has('array') || types.has('boolean')) return false
  if (name === 'cursor') return !schema.format?.startsWith('date')
  return !name.startsWith('loose') || (types.has('integer') && !TIME.test(schema.description ?? ''))
}

function describeField(purpose: Purpose, found: Field, first: number | undefined, schemas: Schemas): PagingField {
  const [keys, schema] = [found.keys, resolve(found.schema, schemas)]
  const { type, minimum, description = '' } = schema
  const field: PagingField = { keys, ...((type === 'string' || type === 'integer') && { type }) }
  const byDefault = parseCount(schema.default)
  if (purpose === 'size' || purpose === 'cursor') return byDefault ? { ...field, start: byDefault } : field
  const described = FROM_ZERO.test(description) ? 0 : FROM_ONE.test(description) ? 1 : undefined
  // A minimum of 0 is often only that of an unsigned type, so it does not tell where pages begin.
  const start = [first, byDefault, described, minimum === 1 ? 1 : undefined].find((n) => n === 0 || n === 1)
  const usual_start = purpose === 'page' ? guessFirstPage(keys, schema) : undefined
  return { ...field, ...(start !== undefined && { start }), ...(usual_start !== undefined && { usual_start }) }
}

/** A body's plain `page` has no custom. */
function guessFirstPage(keys: string[], { minimum }: Schema): number | undefined {
  if (minimum === 0) return 0
  if (keys.length === 1 || /num|no$|current/.test(foldKey(keys.at(-1) ?? ''))) return 1
  // Flask-AppBuilder and Spring, which put paging in an object in the query, both count from 0.
  return keys[0] === BODY_ARG ? undefined : 0
}

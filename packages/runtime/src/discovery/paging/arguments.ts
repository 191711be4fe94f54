// The arguments by which an operation is paged: what its owner's rule says, and otherwise what their names say.

import type { Endpoint, Ir, PagingRule, Schema, Schemas, Tool } from '@x-cli/ir'
import {
  argumentsSchema,
  BODY_ARG,
  foldName,
  followPath,
  isLookUp,
  PAGING_ARGUMENTS,
  perPart,
  resolve,
  shapeOf,
  successResponse,
  wordsOf,
} from '@x-cli/ir'
import { isRecord, own } from '@x-cli/util'

type Args = Record<string, unknown>
type Role = (typeof PAGING_ARGUMENTS)[number]

export interface PagingField {
  /** From the flat arguments down to it. */
  keys: string[]
  /** Folded. */
  name: string
  schema: Schema
  /** Its first value, or a size's default, where the document or the rule says. */
  start: number | undefined
}

export interface Paging extends Partial<Record<Role, PagingField>> {
  rule: PagingRule
  /** The document gives the reply a field for the way on, so that a reply without it is the last. */
  declaresNext?: boolean
}

const NAMES: Record<Role, RegExp> = {
  cursor:
    /^((next|page|pagination|start|after)?cursor|(next|page|nextpage|continuation|pagination|paging|skip)token|(starting|page)?after|(page)?marker|continue|continuation|bookmark|scrollid)$/,
  page: /^((pagination)?page(number|index|num|no)?|current(page)?)$/,
  offset: /^((page|pagination)?offset|skip(count)?|start(at|index|row|position)|firstresult)$/,
  size: /^((page|pagination)?(size|limit)|(items|results)?perpage|pagelen|max(results|resultcount|items|count|records)|count|top|take)$/,
}
/** These mean a position only beside a size, and only if they are no time. */
const LOOSE = { offset: /^(start|from|first)$/, size: /^(max|rows|length)$/ }
const TIME = /\b(time|timestamp|date|epoch|unix|(milli)?seconds)\b|时间|日期/i
const FROM_ZERO = /\b(zero|0)[- ](based|indexed)|(from|at|with|is) (0|zero)\b|\b0\s*\.\.|从\s*0/i
const FROM_ONE = /\b(one|1)[- ](based|indexed)|(from|at|with|is) (1|one)\b(?![.,]\d)|\b1\s*\.\.|从\s*1/i
const LISTS =
  /^(search|list|query|page|paged|paging|paginate|paginated|find|filter|get|browse|scan)$|查询|列表|分页|搜索/
const WRITES = /^(create|add|update|delete|remove|save|set|export|import|send|purge)$|新增|创建|删除|修改|导出/
const DEEPEST_FIELD = 3

export const pagingOf = perPart(({ schemas }, endpoint: Endpoint): Paging => {
  const rule = endpoint.rules?.paging
  if (rule === false) return { rule: {} }
  const paging: Paging = {
    ...inferred(endpoint, schemas),
    rule: rule ?? {},
    declaresNext: declaresNext(endpoint, schemas),
  }
  if (!rule) return paging
  if (rule.cursor ?? rule.page ?? rule.offset) paging.cursor = paging.page = paging.offset = undefined
  for (const role of PAGING_ARGUMENTS) {
    const found = rule[role] && followPath(rule[role], argumentsSchema(endpoint), schemas)
    if (found && 'keys' in found) paging[role] = fieldOf(role, found.keys, resolve(found.schema, schemas))
  }
  for (const field of [paging.page, paging.offset]) if (field) field.start = rule.first ?? field.start
  return paging
})

export const positionFields = ({ cursor, page, offset }: Paging): PagingField[] =>
  [cursor, page, offset].filter((field) => field !== undefined)

/** Whether to call it again is only to look again. */
export const isListing = perPart((ir, endpoint: Endpoint): boolean => {
  if (isLookUp(endpoint) || endpoint.rules?.paging) return true
  if (endpoint.method !== 'POST' || positionFields(pagingOf(ir, endpoint)).length === 0) return false
  const names = [endpoint.path.split('/').at(-1), endpoint.operation_id].flatMap((name) => wordsOf(name ?? ''))
  const words = [...names, ...wordsOf(endpoint.summary ?? '').slice(0, 1)]
  return words.some((word) => LISTS.test(word)) && !words.some((word) => WRITES.test(word))
})

export const isPaged = (ir: Ir, tool: Tool): boolean =>
  tool.kind === 'endpoint' && isListing(ir, tool) && positionFields(pagingOf(ir, tool)).length > 0

function declaresNext(endpoint: Endpoint, schemas: Schemas): boolean {
  const { schema, headers = [] } = successResponse(endpoint) ?? {}
  const fields = [...shapeOf(schema ?? {}, schemas).properties]
  const inner = fields.flatMap(([, field]) => [...shapeOf(field, schemas).properties.keys()])
  return [...headers, ...fields.map(([name]) => name), ...inner].some((name) =>
    /^link$|next|cursor|continu/i.test(name),
  )
}

/** The outermost group of fields that has a position; failing that, a size alone. */
function inferred(endpoint: Endpoint, schemas: Schemas): Omit<Paging, 'rule'> {
  const inPath = new Set(endpoint.params.filter(({ location }) => location === 'path').map(({ arg }) => arg))
  const wireNames = new Map(endpoint.params.map(({ arg, name }) => [arg, name]))
  let groups: [keys: string[], schema: Schema][] = [[[], argumentsSchema(endpoint)]]
  let size: PagingField | undefined
  for (let depth = 0; depth < DEEPEST_FIELD; depth++) {
    const levels = groups.map(([keys, schema]) =>
      [...shapeOf(schema, schemas).properties]
        .filter(([key]) => depth > 0 || !inPath.has(key))
        .map(([key, field]): [string[], Schema] => [[...keys, key], resolve(field, schemas)]),
    )
    for (const fields of levels) {
      const found = pagingAmong(fields, schemas)
      if (found.cursor ?? found.page ?? found.offset) return { ...found, size: found.size ?? size }
      size ??= found.size
    }
    groups = levels.flat().filter(([keys]) => depth === 0 || /pag|cursor|options|query|params/i.test(keys.at(-1) ?? ''))
  }
  return { size }

  function pagingAmong(fields: [string[], Schema][], schemas: Schemas): Omit<Paging, 'rule'> {
    const find = (role: Role, pattern: RegExp, fits = (_schema: Schema): boolean => true): PagingField | undefined => {
      const found = fields.find(([[first = '', ...rest], schema]) => {
        const { types } = shapeOf(schema, schemas)
        const isScalar = !types.has('object') && !types.has('array') && !types.has('boolean')
        const isTime = role === 'cursor' && schema.format?.startsWith('date')
        return isScalar && !isTime && pattern.test(fold(rest.at(-1) ?? wireNames.get(first) ?? first)) && fits(schema)
      })
      return found && fieldOf(role, ...found)
    }
    const isCount = (schema: Schema): boolean =>
      shapeOf(schema, schemas).types.has('integer') && !TIME.test(schema.description ?? '')
    const [size, offset] = [find('size', NAMES.size), find('offset', NAMES.offset)]
    const anySize = size ?? find('size', LOOSE.size, isCount)
    const loose = offset ?? (anySize && find('offset', LOOSE.offset, isCount))
    const page = find('page', NAMES.page)
    return { cursor: find('cursor', NAMES.cursor), page, offset: page ? offset : loose, size: loose ? anySize : size }
  }
}

export const fold = (name: string): string => foldName(name).replace(/[$@[\]]/g, '')

function fieldOf(role: Role, keys: string[], schema: Schema): PagingField {
  const field = { keys, name: fold(keys.at(-1) ?? ''), schema }
  const byDefault = countOf(schema.default)
  if (role === 'size' || role === 'cursor') return { ...field, start: byDefault || undefined }
  const { minimum, description = '' } = schema
  const described = FROM_ZERO.test(description) ? 0 : FROM_ONE.test(description) ? 1 : undefined
  // A minimum of 0 is often only that of an unsigned type, so it does not tell where pages begin.
  return { ...field, start: [byDefault, described].find((n) => n === 0 || n === 1) ?? (minimum === 1 ? 1 : undefined) }
}

/** The first page's number by custom, where nothing states it. A body's plain `page` has no custom. */
export function customaryStart({ keys, name, schema }: PagingField): number | undefined {
  if (schema.minimum === 0) return 0
  if (keys.length === 1 || /num|no$|current/.test(name)) return 1
  // Flask-AppBuilder and Spring, which put paging in an object in the query, both count from 0.
  return keys[0] === BODY_ARG ? undefined : 0
}

export function countOf(value: unknown): number | undefined {
  const count = typeof value === 'string' && value !== '' ? Number(value) : value
  return Number.isSafeInteger(count) && (count as number) >= 0 ? (count as number) : undefined
}

export const givenValue = (args: Args, field: PagingField | undefined): unknown =>
  field?.keys.reduce((value: unknown, key) => (isRecord(value) ? own(value, key) : undefined), args)

/** A copy of the arguments with one field set, or without it. */
export function withValue(args: Args, { keys, schema }: PagingField, value: unknown): Args {
  const typed =
    schema.type === 'string' && (typeof value === 'number' || typeof value === 'bigint') ? `${value}` : value
  const set = (holder: unknown, [key = '', ...rest]: string[]): Args => {
    const { [key]: inner, ...others } = isRecord(holder) ? holder : {}
    if (rest.length === 0 && typed === undefined) return others
    return { ...(isRecord(holder) && holder), [key]: rest.length > 0 ? set(inner, rest) : typed }
  }
  return typed === undefined && givenValue(args, { keys } as PagingField) === undefined ? args : set(args, keys)
}

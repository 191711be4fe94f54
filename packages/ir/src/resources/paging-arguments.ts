// Which arguments page an operation, by their names and their descriptions.
import { cached } from '@x-cli/util'
import type { Endpoint } from '../model.js'
import type { PAGING_ARGUMENTS } from '../paging.js'
import { BODY_ARG } from '../reserved.js'
import { resolve, type Schema, type Schemas } from '../schema.js'
import { shapeOf } from '../shape.js'
import {
  foldKey,
  PAGING_ARGUMENT_HINTS as HINTS,
  PAGING_ARGUMENT_NAMES as NAMES,
  PAGING_ARGUMENT_PROSE as PROSE,
  TAKES_LAST_ID,
} from './names.js'
import { isPlainScalar, UNDESCRIBED } from './records.js'

export type Purpose = (typeof PAGING_ARGUMENTS)[number]
export type PagingArguments = Partial<Record<Purpose | 'offset_size', Field>>

/** An argument, or a field of a reply. */
export interface Field {
  keys: string[]
  /** As on the wire. */
  name: string
  schema: Schema
}

const TIME = /\b(time|timestamp|date|datetime|epoch|unix|(milli)?seconds|8601|3339)\b|时间|日期/i
const PAGING_GROUP = /pag|cursor|options|query|params|分页/i
const MAX_DEPTH = 3

const findKey = <Key extends string>(patterns: Record<Key, RegExp>, text: string): Key | '' =>
  (Object.keys(patterns) as Key[]).find((key) => patterns[key].test(text)) ?? ''
const classifyName = cached((name: string) => findKey(NAMES, foldKey(name)))
const classifyHint = cached((name: string) => findKey(HINTS, foldKey(name)))

export const readProse = ({ schema }: Field, schemas: Schemas): string =>
  schema.description ?? resolve(schema, schemas).description ?? ''

export const hasType = ({ schema }: Field, type: 'string' | 'integer' | 'boolean', schemas: Schemas): boolean =>
  isPlainScalar(schema) && typeof schema.type === 'string'
    ? schema.type === type
    : shapeOf(schema, schemas).types.has(type)

export const listFields = ({ keys, schema }: Omit<Field, 'name'>, schemas: Schemas): Field[] =>
  [...shapeOf(schema, schemas).properties].map(([name, inner]) => ({ keys: [...keys, name], name, schema: inner }))

/** The scalar arguments, by the object that holds them, outermost first. */
export function groupArguments({ params, input }: Endpoint, schemas: Schemas): Field[][] {
  const outermost = [...params.filter(({ location }) => location !== 'path'), { arg: BODY_ARG, name: '' }]
  const groups = [
    outermost.map(({ arg, name }): Field => ({ keys: [arg], name, schema: input.properties[arg] ?? UNDESCRIBED })),
  ]
  const scalars: Field[][] = []
  for (const group of groups) {
    const own: Field[] = []
    for (const field of group) {
      const { keys, name, schema } = field
      const types = isPlainScalar(schema) ? undefined : shapeOf(schema, schemas).types
      if (!types?.has('object') && !types?.has('array')) {
        if (name && !hasType(field, 'boolean', schemas)) own.push(field)
      } else if (keys.length === 1 || (keys.length < MAX_DEPTH && PAGING_GROUP.test(name)))
        groups.push(listFields(field, schemas))
    }
    scalars.push(own)
  }
  return scalars
}

/** Whether it takes any value, and is no time. */
export function mayBePosition(field: Field, schemas: Schemas): boolean {
  const schema = resolve(field.schema, schemas)
  if (schema.enum || schema.format?.startsWith('date') || /time|date/i.test(field.name)) return false
  return !TIME.test(readProse(field, schemas))
}

/** The outermost group that has a position; failing that, a size alone. Known names come before hints and prose. */
export function inferArguments(groups: Field[][], takesHints: boolean, schemas: Schemas): PagingArguments {
  let size: Field | undefined
  for (const group of groups) {
    const named = findNamed(group, schemas)
    if (named.cursor ?? named.page ?? named.offset)
      return { ...named, size: named.size ?? size ?? findHinted(group, schemas).size }
    size ??= named.size
  }
  for (const group of takesHints ? groups : []) {
    const hinted = findHinted(group, schemas)
    size ??= hinted.size
    if (hinted.cursor ?? hinted.page ?? hinted.offset) return { ...hinted, size }
  }
  return { size }
}

function findNamed(group: Field[], schemas: Schemas): PagingArguments {
  const named: Partial<Record<keyof typeof NAMES, Field>> = {}
  const sizes: Field[] = []
  for (const field of group) {
    let name = classifyName(field.name)
    if (!name) continue
    if (name === 'cursor' && resolve(field.schema, schemas).format?.startsWith('date')) continue
    if (name.startsWith('loose') && !(hasType(field, 'integer', schemas) && mayBePosition(field, schemas))) continue
    // Personio's `offset` is a page's number, and only its description says so.
    const described = name === 'offset' || name === 'page' ? findKey(PROSE, readFirstSentence(field, schemas)) : ''
    if (described === 'offset' || described === 'page') name = described
    if (name === 'size') sizes.push(field)
    named[name] ??= field
  }
  const { cursor, page } = named
  // Strapi has `page` with `pageSize`, and `start` with `limit`, and refuses a mix.
  const limit = page && sizes.length > 1 ? sizes.find(({ name }) => /limit|top|take/i.test(name)) : undefined
  const start = limit && group.find(({ name }) => /start\W?$/i.test(name))
  const anySize = named.size ?? named.looseSize
  const offset = named.offset ?? (page ? start : anySize && named.looseOffset)
  if (limit && offset) return { cursor, page, offset, size: sizes.find((each) => each !== limit), offset_size: limit }
  return { cursor, page, offset, size: offset ? anySize : named.size }
}

/** Later sentences often speak of the other arguments. */
const readFirstSentence = (field: Field, schemas: Schemas): string =>
  readProse(field, schemas).split(/\.\s|[。\n]/, 1)[0] ?? ''

function findHinted(group: Field[], schemas: Schemas): PagingArguments {
  const hinted: PagingArguments = {}
  for (const field of group) {
    const byName = classifyHint(field.name)
    const purpose =
      byName === 'cursor' || TAKES_LAST_ID.test(foldKey(field.name))
        ? 'cursor'
        : findKey(PROSE, readFirstSentence(field, schemas)) || byName
    if (purpose && mayBePosition(field, schemas)) hinted[purpose] ??= field
  }
  return hinted
}

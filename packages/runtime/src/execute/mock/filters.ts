// Which of a call's arguments narrow a list. The mock tests only equality, and names every argument that it ignores.
import { BODY_ARG, foldName, type Ir, resolve, type Schema, schemaAt } from '@x-cli/ir'
import { isRecord, valueAt } from '@x-cli/util'
import type { Call } from './request.js'

/** One given value that neither picks a record nor asks for a page. */
export interface Filter {
  /** As the caller wrote it: `owner`, `body.filter.owner`. */
  name: string
  /** The words of its name on the wire, without those that only say "filter" or "equals". */
  words: string[]
  value: unknown
  /** Undefined where the document does not declare it. */
  schema?: Schema
}

const OPENING_WORD = /^(filters?|where|query|params|conditions?|criteria|by)$/i
const EQUALITY_WORD = /^(eq|equals?|exact|in)$/i
/** A record may have a field of such a name, as Chinese admin APIs have `sort`, and the argument still means another thing. */
const NO_FIELD =
  /^(sort|order|orderby|sortby|direction|fields|include|expand|q|search|since|until|before|after|from|to)$/
const NO_EQUALITY =
  /\b(contain|substring|partial|fuzzy|prefix|wildcard|regex|insensitive|search|like\b|(start|begin)(s|n?ing)? with|exclud|at (least|most)|(greater|less|more|later|earlier) than|minimum|maximum|before|after|since)|模糊|包含|搜索|前缀|排除|大于|小于/i
/** A text with one of these may be a list, a pattern, a range or a negation. */
const SYNTAX = /[,|*%]|\.\.|^[!<>~]|^(n?eq|[gl]te?|in|not)[.:]/

export function listFilters({ role, args, url }: Call, ir: Ir): Filter[] {
  const { endpoint, paging = {}, action, id_arg } = role
  if (id_arg || action === 'create') return []
  const pagers = [paging.cursor, paging.page, paging.offset, paging.size, paging.offset_size].map((field) =>
    field?.keys.join('.'),
  )
  function flatten(name: string, wireName: string, value: unknown, given: Schema): Filter[] {
    if (value == null || pagers.includes(name) || (Array.isArray(value) && value.length === 0)) return []
    if (isRecord(value))
      return Object.entries(value).flatMap(([key, inner]) =>
        flatten(`${name}.${key}`, `${wireName}.${key}`, inner, {
          description: given.description,
          ...schemaAt(given, [key], ir.schemas),
        }),
      )
    const schema = { ...resolve(given, ir.schemas), ...(given.description && { description: given.description }) }
    const meansAny = value === 'all' && [schema.default, ...(schema.enum ?? [])].includes('all')
    return meansAny ? [] : [{ name, words: splitName(wireName), value, schema }]
  }
  const params = endpoint.params.filter(({ location }) => location === 'query')
  const inQuery = params.flatMap(({ arg, name, schema, description }) =>
    flatten(arg, name, args[arg], { ...schema, ...(description && { description }) }),
  )
  const inBody =
    action === 'list' || endpoint.effect === 'read'
      ? flatten(BODY_ARG, '', args[BODY_ARG], endpoint.request_body?.schema ?? {})
      : []
  const known = [
    ...params.flatMap(({ name, arg }) => [name, ...Object.keys(isRecord(args[arg]) ? args[arg] : {})]),
    ...Object.values(ir.security_schemes).flatMap((scheme) => ('name' in scheme ? scheme.name : [])),
  ]
  const undeclared = [...new Map(url.searchParams)]
    .filter(([name]) => !known.some((each) => name === each || name.startsWith(`${each}[`)))
    .map(([name, value]) => ({ name, words: [], value }))
  return [...inQuery, ...inBody, ...undeclared]
}

function splitName(name: string): string[] {
  const words = name.split(/[^\p{L}\p{N}]+/u).filter(Boolean)
  while (words.length > 1 && OPENING_WORD.test(words[0] ?? '')) words.shift()
  return words.length > 1 && EQUALITY_WORD.test(words.at(-1) ?? '') ? words.slice(0, -1) : words
}

/** `sample` has each field that the items may have, which a stored record may lack. */
export function applyFilters(
  filters: Filter[],
  all: unknown[],
  sample: unknown,
): { items: unknown[]; ignored: Filter[] } {
  const ignored: Filter[] = []
  let items = all
  for (const filter of filters) {
    const test = createTest(filter, [sample, ...all])
    if (test) items = items.filter(test)
    else ignored.push(filter)
  }
  return { items, ignored }
}

function createTest({ words, value, schema }: Filter, records: unknown[]): ((item: unknown) => boolean) | undefined {
  const name = foldName(words.join(''))
  const wanted = [value].flat()
  const isPlain = wanted.every((each) => typeof each !== 'object' && each !== '')
  // A date names a bound, or a whole day, far more often than one instant.
  if (!schema || !isPlain || NO_FIELD.test(name) || /^date/.test(schema.format ?? '')) return undefined
  if (!schema.enum && NO_EQUALITY.test(schema.description ?? '')) return undefined
  const names = Array.isArray(value) ? [name, name.replace(/s$/, '')] : [name]
  const keys = names.flatMap((each) => records.map((record) => findField(record, each))).find(Boolean)
  if (!keys) return undefined
  const read = (record: unknown): unknown[] => [valueAt(record, keys) ?? []].flat()
  const held = records.flatMap(read)
  const texts = wanted.map(String)
  const known = new Set([...held, ...(schema.enum ?? [])].map(String))
  if (held.some(isRecord) || texts.some((text) => SYNTAX.test(text) && !known.has(text))) return undefined
  // `due=true` asks whether a field is set.
  if (typeof value === 'boolean' && held.some((each) => !/^(true|false)$/.test(String(each)))) return undefined
  return (item) => read(item).some((each) => texts.includes(String(each))) || (value === false && !read(item).length)
}

/** The keys to the field with this folded name, where `ownerid` is `owner_id` or else `owner.id`. */
function findField(record: unknown, name: string): string[] | undefined {
  const fields = Object.entries(isRecord(record) ? record : {})
  const [exact] = fields.find(([key]) => foldName(key) === name) ?? []
  if (exact !== undefined) return [exact]
  for (const [key, inner] of fields) {
    const below = name.startsWith(foldName(key)) && findField(inner, name.slice(foldName(key).length))
    if (below) return [key, ...below]
  }
  return undefined
}

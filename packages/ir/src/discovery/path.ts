import { cached, memoize } from '@x-cli/util'
import { kindTraits } from '../kinds.js'
import type { Endpoint, Param, Tool } from '../model.js'
import { singular, wordsOf } from './words.js'

/** A piece of a path: a literal, or a placeholder. */
export interface PathStep {
  /** Equal for steps that mean the same, such as `{id}` and `{petId}`, but not `{id}` and `{name}`. */
  key: string
  param?: Param
  /** A placeholder whose value names a record, unlike one that picks from a fixed list. */
  isId: boolean
  /** Set on a collection whose name reads like a verb. */
  isCollection?: true
}

/** What a name such as `issue_number` says: the record that it identifies, and by which of its fields. */
interface IdName {
  /** Empty for a bare `id`. */
  entity: string
  /** Empty where the name is the record's alone, as in `{repo}`. */
  key: string
}

const KEYS = new Set('id uuid guid uid gid iid sid number index name slug key code sha uri urn no sn'.split(' '))
const SAME_KEY = new Map([['pk', 'id']])
const PIECE = /\{[^{}]*\}|[^/{}]+/g
const FORMAT_SUFFIX = /\.(json|xml)$/

export const idNameOf = cached((name: string): IdName => {
  const all = wordsOf(name).map(singular)
  const words = all.indexOf('or') > 0 ? all.slice(0, all.indexOf('or')) : all
  const last = words.at(-1) ?? ''
  const key = SAME_KEY.get(last) ?? last
  return KEYS.has(key) ? { entity: words.slice(0, -1).join(' '), key } : { entity: words.join(' '), key: '' }
})

const placeholderKey = cached((name: string): string => {
  const { entity, key } = idNameOf(name)
  return `{${key || entity.split(' ').at(-1)}}`
})

export const stepsOf = memoize((endpoint: Endpoint): PathStep[] => {
  const pieces = endpoint.path.replace(FORMAT_SUFFIX, '').match(PIECE) ?? []
  // What a rule fills in is the same for every call, so it is no step that a caller takes.
  const fixed = (endpoint.rules?.fixed ?? []).flatMap((each) =>
    'param' in each && each.param.location === 'path' ? `{${each.param.name}}` : [],
  )
  const open = fixed.length > 0 ? pieces.filter((piece) => !fixed.includes(piece)) : pieces
  return open.map((piece) => {
    const name = piece.startsWith('{') ? piece.slice(1, -1) : undefined
    const param = name && endpoint.params.find((each) => each.location === 'path' && each.name === name)
    if (!param) return { key: piece, isId: false }
    return { key: placeholderKey(param.name), param, isId: !param.schema.enum && !('const' in param.schema) }
  })
})

/** How many steps two paths have in common from their start. */
export function sharedSteps(one: Endpoint, other: Endpoint): number {
  const [first, second] = [stepsOf(one), stepsOf(other)]
  let count = 0
  while (count < first.length && first[count]?.key === second[count]?.key) count++
  return count
}

/** Whether it can be called with no id from an earlier call. */
export function isEntry(tool: Tool): boolean {
  const endpoint = kindTraits(tool).request
  if (!endpoint) return true
  const asksForId = ({ location, required, name }: Param): boolean =>
    location === 'query' && required && idNameOf(name).key.endsWith('id')
  return !stepsOf(endpoint).some((step) => step.isId) && !endpoint.params.some(asksForId)
}

/** Whether it only looks, perhaps only by its names. No permission rests on that. */
export const isLookUp = ({ effect }: Tool): boolean => effect === 'read'

const TEXT_QUERY = /^(q|query|search|keywords?|term|text|search_?(term|text|query|key|word))$/i

/** Whether it finds records by words that a person would know, such as a name. */
export function isTextSearch(tool: Tool): boolean {
  const { params = [], path = '' } = kindTraits(tool).request ?? {}
  if (!isLookUp(tool)) return false
  if (/\bsearch\b/i.test(path)) return true
  return params.some(({ location, name, required }) => location === 'query' && required && TEXT_QUERY.test(name))
}

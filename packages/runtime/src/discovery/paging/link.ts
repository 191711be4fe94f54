// Only a link's query is used, so a reply cannot send the caller, or a credential, anywhere else.

import { CallError, type Endpoint, foldKey, LINK_ARG, type Paging, positionFields } from '@x-cli/ir'
import { isRecord, own } from '@x-cli/util'
import { withoutValue, withValue } from './arguments.js'
import type { Args } from './types.js'

const POSITION =
  /cursor|page|offset|skip|after|marker|continu|start|since|next|last|m(ax|in)id|seek|scroll|bookmark|^(p|from|before|limit|size|top)$/

/** The address of the next page; `null` where the header has links to other pages, but none to a next. */
export function nextInHeader(link: string | undefined): string | null | undefined {
  if (!link || !/\brel="?[^",;]*\b(next|prev|previous|first|last)\b/i.test(link)) return undefined
  return /<([^<>]*)>[^<]*?\brel="?[^",;]*\bnext\b/i.exec(link)?.[1] ?? null
}

export const isAddress = (value: unknown): value is string =>
  typeof value === 'string' && /^https?:\/\/|\?.*=/i.test(value)

/** The arguments of the call that an address stands for, or nothing where none of them would change. */
export function argsOfAddress(address: string, endpoint: Endpoint, paging: Paging, args: Args): Args | undefined {
  const query = new URLSearchParams(/\?([^#]*)/.exec(address)?.[1])
  const changes = endpoint.params.flatMap(({ location, name, arg, schema }) => {
    const text = location === 'query' ? query.get(name) : null
    const isScalar = schema.type !== 'array' && schema.type !== 'object' && typeof own(args, arg) !== 'object'
    if (!text || !isScalar || text === String(own(args, arg))) return []
    return [[arg, schema.type !== 'string' && /^(0|[1-9]\d{0,14}|true|false)$/.test(text) ? JSON.parse(text) : text]]
  })
  const undeclared = [...query].filter(([name, value]) => value && mayCarry(endpoint, name))
  // Where an object holds the position, its fields are in the query by their own names.
  const inner = positionFields(paging).filter(({ keys }) => keys.length > 1 && query.get(keys.at(-1) ?? ''))
  const link = inner.length === 0 ? undeclared : []
  if (changes.length + link.length + inner.length === 0) return undefined
  let next: Args = {
    ...args,
    ...Object.fromEntries(changes),
    ...(link.length > 0 && { [LINK_ARG]: Object.fromEntries(link) }),
  }
  for (const field of positionFields(paging)) {
    const name = endpoint.params.find(({ arg }) => arg === field.keys[0])?.name ?? ''
    if (inner.includes(field)) next = withValue(next, field, query.get(field.keys.at(-1) ?? ''))
    // The caller's position was only where to start.
    else if (!query.has(name)) next = withoutValue(next, field)
  }
  return next
}

/** What `_link` may hold: a position that the document does not declare, and that no rule of the owner's has removed. */
function mayCarry({ params, rules }: Endpoint, name: string): boolean {
  const removed = [...(rules?.hide ?? []), ...(rules?.fixed ?? [])].flatMap((each) =>
    'param' in each ? [each.param] : [],
  )
  const stem = (text: string): string => foldKey(text.replace(/\[.*/, ''))
  if (removed.some((param) => stem(param.name) === stem(name))) return false
  return POSITION.test(foldKey(name)) && !params.some((param) => foldKey(param.name) === foldKey(name))
}

/** A call's `_link`, as query parameters. Throws if it says more than where a page begins. */
export function readLinkQuery(endpoint: Endpoint | undefined, link: unknown): Args {
  const isPosition = ([name, value]: [string, unknown]): boolean =>
    endpoint !== undefined && mayCarry(endpoint, name) && typeof value === 'string'
  if (isRecord(link) && Object.entries(link).every(isPosition)) return link
  throw new CallError('INVALID_ARGUMENTS', `${LINK_ARG} takes only what "Next page" gave. Nothing was sent.`)
}

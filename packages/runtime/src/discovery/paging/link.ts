// A link gives only arguments, for the listing or a read below its path, so a reply cannot send a credential elsewhere.

import { CallError, type Endpoint, foldKey, LINK_ARG, type Paging, parseCount, positionFields } from '@x-cli/ir'
import { ifPossible, isRecord, own } from '@x-cli/util'
import { givenValue, withoutValue, withValue } from './arguments.js'
import type { Args, Onward, Reading } from './types.js'

const POSITION =
  /cursor|page|offset|skip|after|marker|continu|start|since|next|last|m(ax|in)id|seek|scroll|bookmark|resum|^(p|from|before|limit|size|top)$/

const LINK = /<([^<>]*)>((?:\s*;\s*[^\s;,=]+(?:\s*=\s*(?:"[^"]*"|[^;,]*))?)*)/g
const LINK_PARAMETER = /;\s*([^\s;,=]+)\s*=\s*(?:"([^"]*)"|([^;,]*))/g

interface Link {
  address: string
  relations: string[]
  parameters: { name: string; value: string }[]
}

/** RFC 8288. */
function parseLinks(header: string | undefined): Link[] {
  if (!header) return []
  return Array.from(header.matchAll(LINK), ([, address = '', rest = '']) => {
    const parameters = [...rest.toLowerCase().matchAll(LINK_PARAMETER)].map(([, name = '', quoted, bare]) => ({
      name,
      value: (quoted ?? bare ?? '').trim(),
    }))
    return { address, parameters, relations: parameters.find(({ name }) => name === 'rel')?.value.split(/\s+/) ?? [] }
  })
}

const readQuery = (address: string): URLSearchParams => new URLSearchParams(/\?([^#]*)/.exec(address)?.[1])

/** The query of the last page's address. */
export function findLastLink(header: string | undefined): URLSearchParams | undefined {
  const link = parseLinks(header).find(({ relations }) => relations.includes('last'))
  return link && readQuery(link.address)
}

/** The address of the next page; `null` where the header has links to other pages, but none to a next. */
export function readLinkHeader(header: string | undefined, length: number): string | null | undefined {
  let found: null | undefined
  for (const { address, relations, parameters } of parseLinks(header)) {
    // Sentry always links to a next page, and marks the one past the end with `results="false"`.
    const isPastEnd = parameters.some(
      ({ name, value }) => /^(false|no|0)$/.test(value) && (length === 0 || /results|more/.test(name)),
    )
    if (relations.includes('next') && !isPastEnd) return address
    if (relations.some((relation) => /^(next|prev|previous)$/.test(relation))) found = null
  }
  return found
}

export const isAddress = (value: unknown): value is string =>
  typeof value === 'string' && /^https?:\/\/|\?.*=/i.test(value)

/** The call that an address stands for, or nothing where it would be the same call. */
export function followAddress(address: string, reading: Reading): Omit<Onward, 'isSure'> | undefined {
  const { listing, paging, args } = reading
  const query = readQuery(address)
  const isOwnPath = readPathArguments(address, listing.endpoint, reading) !== undefined
  for (const endpoint of isOwnPath ? [] : (listing.sequels ?? [])) {
    const inPath = readPathArguments(address, endpoint, reading)
    if (inPath) return { endpoint, args: applyQuery(query, endpoint, {}, inPath) ?? inPath, by: 'token' }
  }
  const next = applyQuery(query, listing.endpoint, paging, args)
  if (!next) return undefined
  const isCounted = [paging.page, paging.offset].some(
    (field) => parseCount(givenValue(next, field)) !== undefined && givenValue(next, field) !== givenValue(args, field),
  )
  if (isCounted) return { args: next, by: 'number' }
  // Shopify packs the filters into its token, and refuses them beside it. A number cannot hold them.
  const hasToken = [...query].some(([name, value]) => POSITION.test(foldKey(name)) && parseCount(value) === undefined)
  const omitted = listing.endpoint.params
    .filter(({ location, name, arg, required }) => location === 'query' && !required && arg in next && !query.has(name))
    .map(({ arg }) => arg)
  const fallback = Object.fromEntries(Object.entries(next).filter(([arg]) => !omitted.includes(arg)))
  return { args: next, by: 'token', ...(hasToken && omitted.length > 0 && { fallback }) }
}

/** Where the address has this operation's path, as Prefect's `/events/filter/next` does: the arguments in that path. */
function readPathArguments(address: string, { path, params }: Endpoint, reading: Reading): Args | undefined {
  const wanted = path.split('/').filter(Boolean)
  const given = (address.split(/[?#]/)[0] ?? '').split('/').filter(Boolean).slice(-wanted.length)
  const args: Args = {}
  for (const [at, segment] of wanted.entries()) {
    const arg = params.find(({ location, name }) => location === 'path' && segment === `{${name}}`)?.arg
    // The listing's own path arguments stay the caller's.
    const isOwn = reading.listing.endpoint.path.includes(segment)
    if (arg) args[arg] = isOwn ? reading.args[arg] : ifPossible(() => decodeURIComponent(given[at] ?? ''))
    else if (segment !== given[at]) return undefined
  }
  return args
}

/** The arguments with a link's query laid over them, or nothing where none of them would change. */
function applyQuery(query: URLSearchParams, endpoint: Endpoint, paging: Paging, args: Args): Args | undefined {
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

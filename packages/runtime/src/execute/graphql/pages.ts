// A walk over a GraphQL listing. Each page is asked for the selected fields, and a connection gives its nodes.

import { CallError, type Endpoint } from '@x-cli/ir'
import { valueAt } from '@x-cli/util'
import type { Arguments } from '../../core/types.js'
import type { Selection } from '../../reply/select.js'
import type { Items } from '../pages/types.js'
import type { Listing } from '../protocols.js'

/** GitHub refuses a connection without a size, and one above this. */
const PAGE_SIZE = 100
/** With these, a walk by cursor would end early or skip items on each page. */
const OTHER_POSITIONS = ['last', 'offset', 'skip']
const NODES = /^(nodes|edges\.node)(\.|$)/

/** The paths as they begin at a node, where the caller began them at the connection. */
export const selectInItems = ({ nodes }: Endpoint, selection: Selection): Selection =>
  !nodes
    ? selection
    : selection.map(({ text, segments }) => ({
        text,
        segments: (segments.join('.').replace(NODES, '') || '*').split('.'),
      }))

export async function* walkPages(
  tool: Endpoint,
  given: Arguments,
  selection: Selection,
  { wrapper, walk }: Listing,
): AsyncGenerator<Items> {
  const { nodes, paging } = tool
  const other = paging && OTHER_POSITIONS.find((name) => given[name] != null)
  if (other)
    throw new CallError('PAGING_FAILED', `Every item is read from the first on. Leave out "${other}".`, { read: 0 })
  if (paging && !paging.more && !tool.rules?.paging) {
    const message = `Cannot give every item of ${tool.short_name ?? tool.id}: it does not select pageInfo { hasNextPage endCursor }.`
    throw new CallError('PAGING_FAILED', message, { read: 0 })
  }
  const sizeParam = tool.params.find(({ arg, schema }) => arg === paging?.size && schema.default === undefined)
  const first = sizeParam && paging?.cursor ? { ...given, [sizeParam.arg]: given[sizeParam.arg] ?? PAGE_SIZE } : given
  const place = nodes ?? wrapper
  const paths = selection.map(({ segments }) => {
    const isFromReply = place.every((key, at) => segments[at] === key)
    return [...(isFromReply ? [] : place), ...segments].join('.')
  })
  for await (const page of walk(first, paths)) yield readNodes(tool, page)
}

/** A page of edges, as its nodes. */
function readNodes({ nodes }: Endpoint, { items, keys, describe }: Items): Items {
  const inner = nodes?.slice(keys.length) ?? []
  return { items: items.map((item) => valueAt(item, inner) ?? null), keys: [...keys, ...inner], describe }
}

// Joins the walk to a typed client. The compiler bundles this module into each client that has a listing.

import type { Endpoint } from '@x-cli/ir'
import type { ClientPaging, ListingData, PagedOperation } from '@x-cli/wire'
import type { Args, Listing } from '../../discovery/paging/types.js'
import type { Listing as ProtocolListing } from '../protocols.js'
import { createFailure, noteItemsRead } from './faults.js'
import { keepToRateLimit } from './pace.js'
import type { Items, Walk } from './types.js'
import { walkPages } from './walk.js'

/** What a protocol adds to the walk. Only a client that speaks it carries that code. */
type ProtocolPaging = (endpoint: Endpoint, args: Args, listing: ProtocolListing) => AsyncGenerator<Items>

const PLAIN: ProtocolPaging = (_endpoint, args, { walk }) => walk(args, [])

/** A client has no limit on calls, so only this ends a backend's endless empty pages. */
const MAX_IDLE_CALLS = 1000

/** The result holds only the fields that paging reads. */
function expandOperation({ params, ...operation }: PagedOperation): Endpoint & PagedOperation {
  const expanded = params.map(([name, location, schema, required, arg = name]) => ({
    name,
    location,
    schema,
    required,
    arg,
  }))
  return { ...operation, params: expanded } as never
}

const expandListing = ({ operation, sequels = [], ...role }: ListingData): Listing => ({
  ...role,
  endpoint: expandOperation(operation),
  sequels: sequels.map(expandOperation),
})

export const createPaging = (protocol = PLAIN): ClientPaging => ({
  walkListing: (...call) => walkListing(protocol, ...call),
})

function walkListing(
  protocol: ProtocolPaging,
  ...[data, given, { fetchPage, isEager, writes, signal }]: Parameters<ClientPaging['walkListing']>
): AsyncGenerator<Items> {
  const listing = expandListing(data)
  const { endpoint, wrapper = [] } = listing
  const progress = { calls: 0, read: 0, callsUntilRead: 0 }
  const walk: Walk = {
    listing,
    name: data.name,
    isEager,
    writes,
    async fetchPage(args, operation, read) {
      if (read > progress.read) Object.assign(progress, { read, callsUntilRead: progress.calls })
      // A long walk ends by reading some of its pages again, so it is allowed more calls.
      if (++progress.calls > MAX_IDLE_CALLS + 2 * progress.callsUntilRead)
        throw createFailure(walk, { cause: `${MAX_IDLE_CALLS} pages in a row had no new item` }, read)
      const reply = await fetchPage(operation as Endpoint & PagedOperation, args)
      if (!reply.error && (reply.body instanceof Blob || reply.body instanceof ReadableStream))
        throw createFailure(walk, { cause: 'its reply has no list' }, read)
      noteItemsRead(reply.error, read)
      return { ...reply, arguments: args }
    },
  }
  const start = (first: Args): AsyncGenerator<Items> => walkPages(keepToRateLimit(walk, signal), first)
  return protocol(endpoint, given, { wrapper, walk: start })
}

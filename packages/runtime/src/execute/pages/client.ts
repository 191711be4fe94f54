// Joins the walk to a typed client. The compiler bundles this module into each client that has a listing.

import { type Endpoint, LINK_ARG } from '@x-cli/ir'
import type { ClientPaging, ListingData, PagedOperation } from '@x-cli/wire'
import { givenValue } from '../../discovery/paging/arguments.js'
import { readListingPage, seemsToGoOn } from '../../discovery/paging/page.js'
import type { Args, Listing } from '../../discovery/paging/types.js'
import type { Listing as ProtocolListing } from '../protocols.js'
import { createFailure, findFault, noteItemsRead } from './faults.js'
import { keepToRateLimit } from './pace.js'
import type { Items, Walk } from './types.js'
import { walkPages } from './walk.js'

/** What a protocol adds to the walk. Only a client that speaks it carries that code. */
interface ProtocolPaging {
  walk(endpoint: Endpoint, args: Args, listing: ProtocolListing): AsyncGenerator<Items>
  readItems(endpoint: Endpoint, page: Items): Items
}

const PLAIN: ProtocolPaging = {
  walk: (_endpoint, args, { walk }) => walk(args, []),
  readItems: (_endpoint, page) => page,
}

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
  readPage: (...call) => readPage(protocol, ...call),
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
  return protocol.walk(endpoint, given, { wrapper, walk: start })
}

function readPage(
  protocol: ProtocolPaging,
  ...[data, args, reply]: Parameters<ClientPaging['readPage']>
): ReturnType<ClientPaging['readPage']> {
  const listing = expandListing(data)
  const numbered = listing.paging?.page
  // The caller can tell a page that comes twice, and trusting the usual first number could skip one.
  if (numbered && givenValue(args, numbered) == null)
    listing.paging = { ...listing.paging, page: { ...numbered, usual_start: undefined } }
  const page = readListingPage(listing, args, reply)
  // A link has led here, so a page without one is the last.
  const next = seemsToGoOn(page) && (args[LINK_ARG] == null || page.next?.isSure) ? page.next : undefined
  const elsewhere = next?.endpoint && { cause: `the next page is at ${next.endpoint.path}` }
  const doubt = findFault(listing, page, reply) ?? page.doubt ?? elsewhere
  return {
    items: page.list ? protocol.readItems(listing.endpoint, page.list).items : [],
    next: elsewhere ? undefined : next?.args,
    mayRepeat: next?.mayRepeat === true,
    doubt: doubt?.cause,
    remaining:
      page.total && page.before !== undefined ? page.total - page.before - (page.list?.items.length ?? 0) : undefined,
  }
}

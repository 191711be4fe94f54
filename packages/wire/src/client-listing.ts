// `.all` and `.each` of a generated client. The emitter adds this file only where there is a listing.
import { type CallOptions, type Connection, ReplyError, readHeaders, traffic } from './client.js'

type Fields = Record<string, unknown>

/** What paging reads of an operation. */
export interface PagedOperation {
  call(client: never, args: never, options: never): Promise<unknown>
  params: [name: string, location: string, schema: object, required?: boolean, arg?: string][]
  [fact: string]: unknown
}

/** A listing's role in the resource model. */
export interface ListingData {
  name: string
  operation: PagedOperation
  sequels?: PagedOperation[]
  paging?: object
  wrapper?: string[]
  many?: true
  isRead: boolean
}

type PageReply = { status: number; headers: Record<string, string>; body: unknown; error?: Error }

/** What an infinite query needs to know of a page. */
export interface PageDetails {
  ids: string[]
  /** False where equal items are separate rows. */
  areDistinct: boolean
  seemsLast: boolean
  /** The reply's body, whose list holds just the page's items from this index on. */
  readData(from: number): unknown
}

export interface ListingPage {
  items: unknown[]
  describe(): PageDetails
}

interface ClientPager {
  fetchPage(operation: PagedOperation, args: Fields): Promise<PageReply>
  isEager: boolean
  writes(): number
  signal: AbortSignal | undefined
}

/** The runtime's paging code, of which a client carries a bundle. */
export interface ClientPaging {
  walkListing(listing: ListingData, args: Fields, pager: ClientPager): AsyncGenerator<ListingPage, void>
}

type ListingOptions = Omit<CallOptions, 'throwOnError'>
type ListingCall<Args> =
  Record<never, never> extends Args ? [args?: Args, options?: ListingOptions] : [args: Args, options?: ListingOptions]

export type Listing<Args, Item> = {
  /** Every item of every page. It throws if a page fails, or if the list cannot be shown to be whole. */
  all(...call: ListingCall<Args>): Promise<Item[]>
  /** The same items, one at a time. A page is read only when its items are needed. */
  each(...call: ListingCall<Args>): AsyncGenerator<Item, void, undefined>
}

/** It is read for each request, so that a paused walk goes on with the client and the signal of a later call. */
export interface Caller {
  client: Connection
  options: ListingOptions
  /** Of the latest success. */
  lastData?: unknown
}

/** What a listing also has, for its infinite query. */
export interface Walkable {
  walk(args: unknown, caller: Caller): AsyncGenerator<ListingPage, void>
}

type ValueAt<Data, Keys> = Keys extends [infer Key, ...infer Rest]
  ? Data extends object
    ? ValueAt<Data[Key & keyof Data], Rest>
    : never
  : Data

/** The type that these keys lead to in a successful result. */
export type ItemAt<Result, Keys, Item = ValueAt<Extract<Result, { ok: true }>, Keys>> = [Item] extends [never]
  ? unknown
  : Item

export function createListing<Args, Item>(
  client: Connection,
  loadPaging: () => ClientPaging,
  describe: () => ListingData,
): Listing<Args, Item> {
  function walk(args: unknown = {}, caller: Caller, isEager = false): AsyncGenerator<ListingPage, void> {
    const fetchPage: ClientPager['fetchPage'] = async ({ call }, pageArgs) => {
      caller.options.signal?.throwIfAborted()
      const options = { ...caller.options, throwOnError: true, isPage: true }
      const result = (await call(caller.client as never, pageArgs as never, options as never).catch((error) => {
        if (error instanceof ReplyError) return error
        throw error
      })) as { status: number; data: unknown; headers: Headers }
      const reply = { status: result.status, headers: readHeaders(result.headers), body: result.data }
      if (result instanceof ReplyError) return { ...reply, error: result }
      caller.lastData = result.data
      return reply
    }
    // The caller of `all` cannot write between two pages.
    const writes = (): number => (isEager ? 0 : traffic.writes)
    return loadPaging().walkListing(describe(), args as Fields, {
      fetchPage,
      isEager,
      writes,
      signal: caller.options.signal,
    })
  }
  const listing: Listing<Args, Item> & Walkable = {
    walk,
    async all(...[args, options = {}]) {
      const pages: unknown[][] = []
      for await (const { items } of walk(args, { client, options }, true)) pages.push(items)
      return pages.flat() as Item[]
    },
    async *each(...[args, options = {}]) {
      for await (const { items } of walk(args, { client, options })) {
        for (const item of items) {
          options.signal?.throwIfAborted()
          yield item as Item
        }
      }
    },
  }
  return listing
}

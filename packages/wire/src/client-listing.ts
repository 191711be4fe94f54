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

type PageResult = { data: unknown; headers: Headers }
type PageReply = { headers: Record<string, string>; body: unknown }

type ListingPage<Args, Item> = {
  items: Item[]
  /** The arguments for the next page, if there seems to be one. */
  next: Args | undefined
  /** `next` may give this page again, since it is not known whether pages count from 0 or 1. */
  mayRepeat: boolean
  /** Why items may be missing that `next` does not lead to. */
  doubt: string | undefined
  /** By the backend's total, how many items follow this page. */
  remaining: number | undefined
}

interface ClientPager {
  fetchPage(operation: PagedOperation, args: Fields): Promise<PageReply & { status: number; error?: Error }>
  isEager: boolean
  writes(): number
  signal: AbortSignal | undefined
}

/** The runtime's paging code, of which a client carries a bundle. */
export interface ClientPaging {
  walkListing(listing: ListingData, args: Fields, pager: ClientPager): AsyncIterable<{ items: unknown[] }>
  readPage(listing: ListingData, args: Fields, reply: PageReply): ListingPage<Fields, unknown>
}

type ListingOptions = Omit<CallOptions, 'throwOnError'>
type ListingCall<Args> =
  Record<never, never> extends Args ? [args?: Args, options?: ListingOptions] : [args: Args, options?: ListingOptions]

export type Listing<Args, Item> = {
  /** Every item of every page. It throws if a page fails, or if the list cannot be shown to be whole. */
  all(...call: ListingCall<Args>): Promise<Item[]>
  /** The same items, one at a time. A page is read only when its items are needed. */
  each(...call: ListingCall<Args>): AsyncGenerator<Item, void, undefined>
  /** Reads the successful result of a call with these arguments as one page. */
  readPage<Given extends Args>(args: Given, result: PageResult): ListingPage<Args & Given, Item>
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
  function walk(
    isEager: boolean,
    args: unknown = {},
    options: ListingOptions = {},
  ): AsyncIterable<{ items: unknown[] }> {
    const { signal } = options
    const fetchPage: ClientPager['fetchPage'] = async ({ call }, pageArgs) => {
      signal?.throwIfAborted()
      const pageOptions = { ...options, throwOnError: true, isPage: true }
      const result = (await call(client as never, pageArgs as never, pageOptions as never).catch((error) => {
        if (error instanceof ReplyError) return error
        throw error
      })) as PageResult & { status: number }
      return { ...toPageReply(result), status: result.status, ...(result instanceof ReplyError && { error: result }) }
    }
    // Only the body of a loop over `each` can write between two pages.
    const writes = (): number => (isEager ? 0 : traffic.writes)
    return loadPaging().walkListing(describe(), args as Fields, { fetchPage, isEager, writes, signal })
  }
  return {
    async all(...[args, options]) {
      const pages: unknown[][] = []
      for await (const { items } of walk(true, args, options)) pages.push(items)
      return pages.flat() as Item[]
    },
    async *each(...[args, options]) {
      for await (const { items } of walk(false, args, options)) {
        for (const item of items) {
          options?.signal?.throwIfAborted()
          yield item as Item
        }
      }
    },
    readPage: (args, result) =>
      loadPaging().readPage(describe(), (args ?? {}) as Fields, toPageReply(result)) as ListingPage<never, Item>,
  }
}

const toPageReply = ({ data, headers }: PageResult): PageReply => ({ headers: readHeaders(headers), body: data })

// TanStack Query's infinite queries. Each is the walk of `.each`, paused between pages, so it ends on the same evidence.
import type { Connection } from './client.js'
import type { Caller, Listing, ListingPage, PageDetails, Walkable } from './client-listing.js'
import { digestValue, type OperationKey, type SuccessData } from './client-query.js'

/** Where the page before ended. It is cached with the pages, so it holds no argument. The first is `{}`. */
type PagePosition = {
  /** The key of the paused walk. */
  walk?: string
  /** How many items came before. */
  count?: number
  /** The length of the page before, and a digest of its ids. */
  last?: { length: number; digest: string }
}

type QueryPage<Result, Item> = { items: Item[]; data: SuccessData<Result>; next: PagePosition | null }

export type OperationInfiniteQuery<Result, Item> = {
  queryKey: readonly [...OperationKey, 'infinite']
  queryFn: (context: { signal: AbortSignal; pageParam: PagePosition }) => Promise<QueryPage<Result, Item>>
  initialPageParam: PagePosition
  getNextPageParam: (page: QueryPage<Result, Item>) => PagePosition | null
}

interface PausedWalk {
  caller: Caller
  pages: AsyncGenerator<QueryPage<unknown, unknown>, void>
}

/** Nothing tells when a query is dropped, so only the latest walks are kept. Any other is made again. */
const MAX_PAUSED_WALKS = 20
/** How far inserts may have pushed the page that a new walk looks for. */
const MAX_INSERTED_ITEMS = 1000

const pausedWalks = /* @__PURE__ */ new Map<string | undefined, PausedWalk>()

export function createInfiniteQuery<Result, Item, Args>(
  key: OperationKey,
  client: Connection,
  args: object = {},
  listing: Listing<Args, Item>,
): OperationInfiniteQuery<Result, Item> {
  async function readAt(position: PagePosition, signal: AbortSignal): Promise<QueryPage<Result, Item>> {
    const paused = pausedWalks.get(position.walk)
    pausedWalks.delete(position.walk)
    const caller = Object.assign(paused?.caller ?? {}, { client, options: { signal } })
    const pages =
      paused?.pages ?? walkFrom(position, key[1], caller, (listing as unknown as Walkable).walk(args, caller))
    const page = (await pages.next()).value as QueryPage<Result, Item>
    if (page.next) pausedWalks.set(page.next.walk, { caller, pages })
    for (const oldest of pausedWalks.keys()) if (pausedWalks.size > MAX_PAUSED_WALKS) pausedWalks.delete(oldest)
    return page
  }
  return {
    queryKey: [...key, 'infinite'],
    queryFn: ({ pageParam, signal }) => readAt(pageParam, signal),
    initialPageParam: {},
    getNextPageParam: (page) => page.next,
  }
}

/** The pages after a position. Only the last has no `next`, and it may be empty. */
async function* walkFrom(
  position: PagePosition,
  name: string,
  caller: Caller,
  walk: AsyncGenerator<ListingPage, void>,
): PausedWalk['pages'] {
  let { page, skipped, count } = await skipGiven(position, name, walk)
  let details: PageDetails | undefined
  while (page) {
    details = page.describe()
    const [items, ids] = [page.items.slice(skipped), details.ids.slice(skipped)]
    // The end is looked for at once, so that no next page is offered in vain. A failure there is the next page's.
    const ahead = details.seemsLast ? walk.next() : undefined
    const isLast = (await ahead?.catch(() => undefined))?.done
    count += items.length
    const next = { walk: `${Math.random()}`, count, last: { length: ids.length, digest: digestValue(ids) } }
    if (items.length > 0) yield { items, data: details.readData(skipped) as never, next: isLast ? null : next }
    page = (await (ahead ?? walk.next())).value ?? undefined
    skipped = 0
  }
  yield { items: [], data: (details ? details.readData(details.ids.length) : caller.lastData) as never, next: null }
}

/** After a reload or a failure, a new walk goes on behind the page that was given last. `count` items lie before that place. */
async function skipGiven(
  { count = 0, last }: PagePosition,
  name: string,
  walk: AsyncGenerator<ListingPage, void>,
): Promise<{ page: ListingPage | undefined; skipped: number; count: number }> {
  const read: string[] = []
  while (read.length < count + MAX_INSERTED_ITEMS) {
    const page = (await walk.next()).value ?? undefined
    if (!last) return { page, skipped: 0, count }
    if (!page) break
    const { ids, areDistinct } = page.describe()
    for (const [at, id] of ids.entries()) {
      const isInPlace = read.push(id) === count
      if ((areDistinct || isInPlace) && digestValue(read.slice(-last.length)) === last.digest)
        return { page, skipped: at + 1, count: read.length }
    }
  }
  const message = `Cannot give every item of ${name}: the list has changed since its last page was read. Refetch it.`
  throw Object.assign(new Error(message), { code: 'PAGING_FAILED' })
}

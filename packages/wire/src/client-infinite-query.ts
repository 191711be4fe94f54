// TanStack Query's infinite queries, for a generated client that has listings.
import type { Listing } from './client-listing.js'
import {
  callOrThrow,
  digestValue,
  type OperationFunction,
  type OperationKey,
  type SuccessData,
} from './client-query.js'

/** The page to read. The first is `{}`. */
type PagePosition = {
  /** The arguments that differ from the first page's. One that is no longer sent is in `dropped`. */
  args?: Record<string, unknown>
  dropped?: string[]
  /** A digest of the items of the page before. */
  after?: string
  mayRepeat?: boolean
  /** By the backend's total, how many items are still to come. */
  remaining?: number | undefined
  /** Set where the list may go on, and no way to the next page is known. */
  doubt?: string
}

type QueryPage<Result, Item> = { items: Item[]; data: SuccessData<Result>; next: PagePosition | null }

export type OperationInfiniteQuery<Result, Item> = {
  queryKey: readonly [...OperationKey, 'infinite']
  queryFn: (context: { signal: AbortSignal; pageParam: PagePosition }) => Promise<QueryPage<Result, Item>>
  initialPageParam: PagePosition
  getNextPageParam: (page: QueryPage<Result, Item>) => PagePosition | null
}

export function createInfiniteQuery<Result, Item, Args>(
  key: OperationKey,
  call: OperationFunction,
  client: object,
  first: object = {},
  { readPage }: Listing<Args, Item>,
): OperationInfiniteQuery<Result, Item> {
  async function readAt(position: PagePosition, signal: AbortSignal): Promise<QueryPage<Result, Item>> {
    if (position.doubt) throw new Error(`${key[1]} may have more items: ${position.doubt}.`)
    const args: Record<string, unknown> = { ...first, ...position.args }
    for (const name of position.dropped ?? []) delete args[name]
    const result = await callOrThrow(call, client, args, signal)
    const page = readPage(args as Args, result)
    const { items, next, mayRepeat } = page
    const after = digestValue(items)
    const isRepeat = items.length > 0 && after === position.after
    const counted = position.remaining === undefined ? undefined : position.remaining - (isRepeat ? 0 : items.length)
    // A total may fall between two pages, or count only its own page.
    const remaining = counted === undefined ? page.remaining : Math.min(counted, page.remaining ?? counted)
    const doubt = page.doubt ?? ((remaining ?? 0) > 0 ? `the backend counts ${remaining} more than it gave` : undefined)
    const following = next
      ? { ...compareArguments(first, next), after, mayRepeat, remaining }
      : doubt
        ? { doubt }
        : null
    if (!isRepeat) return { items, data: result.data, next: following }
    if (!position.mayRepeat) throw new Error(`${key[1]} gave the same page again, so its other items cannot be read.`)
    return following ? readAt({ ...following, mayRepeat: false }, signal) : { items: [], data: result.data, next: null }
  }
  return {
    queryKey: [...key, 'infinite'],
    queryFn: ({ pageParam, signal }) => readAt(pageParam, signal),
    initialPageParam: {},
    getNextPageParam: (page) => page.next,
  }
}

/** Positions are cached with the pages, so they leave out the other arguments, which may hold a credential. */
function compareArguments(first: object, next: object): PagePosition {
  const given = new Map(Object.entries(first))
  const sent = new Map(Object.entries(next).filter(([, value]) => value !== undefined))
  const changed = [...sent].filter(([name, value]) => value !== given.get(name))
  return { args: Object.fromEntries(changed), dropped: [...given.keys()].filter((name) => !sent.has(name)) }
}

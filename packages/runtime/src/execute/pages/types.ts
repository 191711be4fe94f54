import type { Endpoint } from '@x-cli/ir'
import type { PageDetails } from '@x-cli/wire'
import type { Args, Listing, Onward, Page, PageReply } from '../../discovery/paging/types.js'

export interface Fetched extends PageReply {
  status: number
  /** As they were sent. */
  arguments: Args
  /** Says that the body was cut. */
  truncated?: string
  /** What to throw, where the backend answered with a failure. */
  error?: Error
  wasRetried?: boolean
  /** How many more calls the backend will take for now, where it has shown a limit. */
  spareCalls?: number
}

export interface Walk {
  listing: Listing
  /** The listing's name in a message. */
  name: string
  /** `read` is how many items were given so far. */
  fetchPage(args: Args, endpoint: Endpoint, read: number): Promise<Fetched>
  /** The most characters of all items together, as JSON. */
  maxLength?: number
  /** The caller takes every item before it acts, so pages may be larger than it asked, and be read ahead. */
  isEager?: boolean
  /** How many writes the caller has made, which may shift the pages that are still to come. */
  writes?(): number
}

export interface Items {
  items: unknown[]
  /** Where the reply had them. */
  keys: string[]
  describe(): PageDetails
}

/** A page that was read, with its request. */
export interface Visit {
  request: Pick<Onward, 'args' | 'endpoint'>
  reply: Fetched
  page: Page
  items: unknown[]
  writes: number | undefined
}

import type { Endpoint, Paging, PagingRule } from '@x-cli/ir'
import type { Facts } from './facts.js'
import type { List } from './items.js'

export type Args = Record<string, unknown>

/** What the resource model knows of a listing. */
export interface Listing {
  endpoint: Endpoint
  paging?: Paging
  /** Where the document shows its list. */
  wrapper?: string[]
  many?: true
  /** False where to send the same request again might write. */
  isRead?: boolean
  /** The reads below its path, which a next address may name. */
  sequels?: Endpoint[]
}

export interface PageReply {
  headers: Record<string, string>
  body: unknown
}

/** The request for the next page. */
export interface Onward {
  args: Args
  /** Where it is another operation than the listing. */
  endpoint?: Endpoint
  /** A number shifts when the list changes. A larger `size` asks for the same page again, in place of this one. */
  by: 'token' | 'number' | 'id' | 'size'
  /** Whether the reply says that there is more. Otherwise the request is a probe. */
  isSure: boolean
  /** By the reply's own link or token. */
  isLed?: boolean
  /** The arguments to try if these are refused. */
  fallback?: Args
  /** The position that it asks for, where it was counted out. */
  offset?: number
  /** The reply's counts say that there is no more, but may be a lower bound, or count only the page. */
  isPastTotal?: boolean
  /** It is page 1, which may be the page just read. */
  mayRepeat?: boolean
}

/** Why a listing cannot be called whole, and the rule that would settle it. */
export interface Doubt {
  cause: string
  rule?: PagingRule
}

/** It has `next` or `doubt`. With neither, there is evidence that it is the last. */
export interface Page {
  list: List | undefined
  total: number | undefined
  /** How many items come before this page, where that is known. */
  before: number | undefined
  /** How many numbered pages follow, where the reply names the last. */
  pagesLeft?: number
  /** Whether it is shorter than a page is known to be. */
  isShort: boolean
  /** Whether it is as long as a page can be, or has a length at which servers cut. */
  mayBeCut: boolean
  /** Wider than that: whether a next page is worth offering. */
  looksFull: boolean
  /** The field by which the reply says that items are left out. */
  gap?: string
  next?: Onward
  doubt?: Doubt
}

/** What a walk over all pages knows, and a single call does not. */
export interface Earlier {
  /** Where the earlier pages had their list. */
  keys?: string[]
  /** How many items come before this page. */
  before?: number
  /** The request that led here. */
  way?: Onward
  /** The length of the longest page so far. */
  longest?: number
  /** The last total that a page gave. */
  total?: number
  /** How many empty pages came just before this one. */
  empties?: number
}

export interface Reading {
  listing: Listing
  paging: Paging
  rule: PagingRule
  args: Args
  facts: Facts
  items: unknown[]
  length: number
  before: number | undefined
  /** The length of a full page, as the reply, the call or the document gives it. */
  size: number | undefined
  looksFull: boolean
  earlier: Earlier | undefined
}

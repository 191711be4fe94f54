import type { Paging, PagingRule } from '@x-cli/ir'
import type { Facts } from './facts.js'
import type { List } from './items.js'

export type Args = Record<string, unknown>

export interface Onward {
  args: Args
  /** Whether the reply says that there is more. Otherwise only the next page can tell. */
  isSure: boolean
  /** By a number, so that it shifts when the list changes; not by a token. */
  isCounted: boolean
  /** By the reply's own link or token. */
  isLed?: boolean
  /** The position that it asks for, where it was counted out. */
  offset?: number
  /** The reply's total says that there is no more, but may count only the page. */
  isPastTotal?: boolean
  /** It is page 1, which may be the page just read. */
  mayRepeat?: boolean
}

export interface Page {
  list: List | undefined
  total: number | undefined
  /** How many items come before this page, where that is known. */
  before: number | undefined
  /** Whether it is as long as a page can be. */
  isFull: boolean
  /** That, or it has a length at which servers cut. */
  looksFull: boolean
  /** The way on; or why there seems to be more that cannot be reached; or nothing, at the end. */
  next: Onward | string | undefined
}

/** What a walk over all pages knows, and a single call does not. */
export interface Earlier {
  /** Where the earlier pages had their list. */
  keys?: string[]
  /** How many items come before this page. */
  before?: number
  /** The way here was a link or a token, so that a reply without one is the last. */
  wasLed?: boolean
}

export interface Reading {
  paging: Paging
  rule: PagingRule
  args: Args
  facts: Facts
  length: number
  /** The length of a full page, as the reply, the call or the document gives it. */
  size: number | undefined
  looksFull: boolean
  earlier: Earlier | undefined
}

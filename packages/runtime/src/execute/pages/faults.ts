// Why a reply cannot be taken as a page, and how a walk says that it has failed.

import { CallError, findPagingRule, positionFields } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { mayReportFailure, stringifyJson } from '@x-cli/wire'
import { holdsNoItems } from '../../discovery/paging/items.js'
import type { Doubt, Listing, Page } from '../../discovery/paging/types.js'
import { messageIn } from '../../reply/envelope.js'
import type { Fetched, Walk } from './types.js'

/** The statuses of a page past the end. */
export const NOT_FOUND = [404, 416]

export function createFailure(
  { name, listing }: Pick<Walk, 'name' | 'listing'>,
  { cause, rule }: Doubt,
  read: number,
): CallError {
  const { operation_id, tool_name, rules } = listing.endpoint
  const operations = JSON.stringify({ [operation_id || tool_name]: { paging: { ...rules?.paging, ...rule } } })
  const when = rule?.total === false ? 'If that count is of something else' : 'If this is how it is paged'
  const otherwise = (rule?.cursor ?? rule?.page ?? rule?.offset) ? ', or paging: false if one reply holds all' : ''
  const remedy = rule ? ` ${when}, the API's owner can add operations: ${operations}${otherwise}.` : ''
  return new CallError('PAGING_FAILED', `Cannot give every item of ${name}: ${cause}.${remedy}`, { read })
}

export function noteItemsRead(error: { message: string } | null | undefined, read: number): void {
  if (error && read > 0) error.message = `A page failed after ${read} items. ${error.message}`
}

export function findFault(
  listing: Listing,
  { list, gap }: Page,
  reply: Pick<Fetched, 'body' | 'truncated'>,
  last?: Fetched,
): Doubt | undefined {
  const { endpoint, paging, many } = listing
  const { body, truncated } = reply
  if (truncated) return { cause: `a reply was cut. ${truncated.replace(/\.$/, '')}` }
  if (gap) return { cause: `the reply's ${gap} says that some are left out. Try again, or go page by page` }
  const rule = findPagingRule(endpoint) || {}
  const isPaged = positionFields(paging).length > 0 || rule.items !== undefined
  if (!isPaged && !last && isRecord(body) && 'id' in body && !('total' in body))
    return { cause: 'it gives one record, not a list', rule: list && { items: list.keys.join('.') } }
  if (list?.rivals.length) {
    const items = list.keys.join('.')
    return { cause: `its reply has several lists (${[items, ...list.rivals].join(', ')})`, rule: { items } }
  }
  if (!list?.items.length && mayReportFailure(body, last?.body))
    return { cause: `the backend said ${stringifyJson(messageIn(body) ?? body).slice(0, 300)}` }
  return list || (holdsNoItems(body) && (isPaged || last || many)) ? undefined : { cause: 'its reply has no list' }
}

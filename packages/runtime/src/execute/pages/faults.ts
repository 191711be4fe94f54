// Why a reply cannot be taken as a page, and how a walk says that it has failed.

import { CallError, positionFields } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { holdsNoItems } from '../../discovery/paging/items.js'
import type { Doubt, Listing, Page } from '../../discovery/paging/types.js'
import { messageIn } from '../../reply/envelope.js'
import type { Fetched, Walk } from './walk.js'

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

export function findFault(listing: Listing, { list, gap }: Page, reply: Fetched, last?: Fetched): Doubt | undefined {
  const { endpoint, paging, many } = listing
  const { body, truncated } = reply
  if (truncated) return { cause: `a reply was cut. ${truncated.replace(/\.$/, '')}` }
  if (gap) return { cause: `the reply's ${gap} says that some are left out. Try again, or go page by page` }
  const rule = endpoint.rules?.paging || {}
  const isPaged = positionFields(paging).length > 0 || rule.items !== undefined
  if (!isPaged && !last && isRecord(body) && 'id' in body && !('total' in body))
    return { cause: 'it gives one record, not a list', rule: list && { items: list.keys.join('.') } }
  if (list?.rivals.length) {
    const items = list.keys.join('.')
    return { cause: `its reply has several lists (${[items, ...list.rivals].join(', ')})`, rule: { items } }
  }
  if (!list?.items.length && reportsFailure(body, last?.body))
    return { cause: `the backend said ${stringifyJson(messageIn(body) ?? body).slice(0, 300)}` }
  return list || (holdsNoItems(body) && (isPaged || last || many)) ? undefined : { cause: 'its reply has no list' }
}

/** Some backends answer 200 whatever happens, and say so in the body. */
function reportsFailure(body: unknown, before: unknown): boolean {
  if (!isRecord(body)) return false
  const code = body.code ?? body.errcode
  const usual = isRecord(before) ? (before.code ?? before.errcode) : undefined
  const isOdd = usual === undefined ? typeof code === 'number' && code > 1 && !/^20+$/.test(`${code}`) : code !== usual
  const hasError = [body.error, ...(Array.isArray(body.errors) ? body.errors : [])].some(Boolean)
  return body.success === false || body.ok === false || hasError || isOdd
}

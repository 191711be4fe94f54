// Why a reply cannot be taken as a page.

import { positionFields } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { holdsNoItems } from '../../discovery/paging/items.js'
import type { Doubt, Listing, Page } from '../../discovery/paging/types.js'
import { messageIn } from '../../reply/envelope.js'
import type { Fetched } from './walk.js'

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

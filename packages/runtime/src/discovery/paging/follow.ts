// The request that a reply's token, or its last item, leads to.

import { parseCount, positionFields } from '@x-cli/ir'
import { valueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { givenValue, withoutValue, withValue } from './arguments.js'
import { findIdKey } from './items.js'
import { followAddress, isAddress } from './link.js'
import type { Onward, Reading } from './types.js'

export function followNext(reading: Reading): Onward | undefined {
  const { next } = reading.facts
  if (!next) return undefined
  const way = isAddress(next) ? followAddress(next, reading) : followValue(next, reading)
  return way && { ...way, isSure: true, isLed: true }
}

/** A token goes to the cursor. A number, or a token where there is no cursor, goes to the page or the offset. */
function followValue(value: unknown, { paging, args, facts }: Reading): Omit<Onward, 'isSure'> | undefined {
  const { cursor, page, offset } = paging
  const isNumber = parseCount(value) !== undefined
  const counted = /offset|start/.test(facts.nextName) ? offset : /page$|number/.test(facts.nextName) ? page : undefined
  const takesText = [page, offset].find((field) => field?.type === 'string')
  // A number under another name, such as `next_id`, is no page's number.
  const bare = /^(next)?$/.test(facts.nextName) ? (page ?? offset) : undefined
  const field = (isNumber && counted) || cursor || (isNumber ? bare : takesText)
  const typed = field?.type === 'integer' ? (parseCount(value) ?? value) : value
  if (!field || stringifyJson(typed) === stringifyJson(givenValue(args, field))) return undefined
  const cleared = positionFields(paging).reduce(
    (rest, other) => (other === field ? rest : withoutValue(rest, other)),
    args,
  )
  return { args: withValue(cleared, field, typed), by: field !== cursor && isNumber ? 'number' : 'token' }
}

export function followLastId(
  { listing, paging: { cursor }, args, items }: Reading,
  isSure: boolean,
): Onward | undefined {
  const key = cursor?.takes_id && findIdKey(listing.endpoint, items)
  const id = key && valueAt(items.at(-1), [key])
  if (!cursor || id == null || (cursor.type === 'integer' && typeof id === 'string' && !/^\d+$/.test(id)))
    return undefined
  return { args: withValue(args, cursor, id), by: 'id', isSure }
}

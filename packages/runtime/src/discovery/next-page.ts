import { findRole, type Ir, isReading, LINK_ARG, SELECT_ARG, SHOWN_ARG } from '@x-cli/ir'
import type { Call } from './known-args.js'
import { withValue } from './paging/arguments.js'
import { readPage, seemsToGoOn } from './paging/page.js'
import type { Args, Onward } from './paging/types.js'

/** The call that gives the rows after those shown, if there seem to be any. */
export function nextPage(ir: Ir, call: Call): Pick<Onward, 'args' | 'mayRepeat'> | undefined {
  const role = findRole(ir, call.tool)
  if (!isReading(role)) return undefined
  const { select, link, shown } = call.viewing ?? {}
  const withSelect = (args: Args): Args => (select == null ? args : { ...args, [SELECT_ARG]: select })
  const page = readPage(ir, role.endpoint, call.args, call)
  const { list, next } = page
  if (shown === undefined || !list) {
    // A link has led here, so a page without one is the last.
    if (link != null && !next?.isSure) return undefined
    return next && seemsToGoOn(page) ? { args: withSelect(next.args), mayRepeat: next.mayRepeat } : undefined
  }
  const offset = role.paging?.offset
  if (offset && next?.offset !== undefined)
    return { args: withSelect(withValue(call.args, offset, next.offset - list.items.length + shown)) }
  return { args: withSelect({ ...call.args, ...(link != null && { [LINK_ARG]: link }), [SHOWN_ARG]: shown }) }
}

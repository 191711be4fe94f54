import { CallError, findRole, kindTraits, LINK_ARG, SELECT_ARG, SHOWN_ARG, type Tool, UNCHECKED_ARG } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Arguments, ParsedCall, View } from '../../core/types.js'
import { applySelection, parseSelection, type Selection } from '../../reply/select.js'
import { loadExecutor } from '../protocols.js'
import { type Pager, walkListing } from './listing.js'

/** For a caller that gets whole pages, where to skip the rows of `_shown` would hide them. */
export function readSelection({ select, shown }: View): Selection {
  if (shown === 0) return parseSelection(select)
  throw new CallError('INVALID_ARGUMENTS', `${SHOWN_ARG} continues a reply that was cut, and nothing is cut here.`)
}

/** `walkListing`, with `_select` applied to the items. Its paths may begin at an item, or at the reply. */
export async function* selectedPages(
  { tool, input, view, checks, context }: ParsedCall<Tool>,
  pager: Pager,
  onNote: (note: string) => void,
): AsyncGenerator<unknown[]> {
  const { request } = kindTraits(tool)
  const executor = request?.protocol && (await loadExecutor(request.protocol))
  const selection = executor ? executor.selectInItems(request, readSelection(view)) : readSelection(view)
  const given = 'arguments' in input ? input.arguments : undefined
  if (!isRecord(given)) throw new CallError('INVALID_ARGUMENTS', 'The arguments must be an object.')
  const args = view.link === undefined ? given : { ...given, [LINK_ARG]: view.link }
  function walk(first: Arguments, select: string[] = []): ReturnType<typeof walkListing> {
    const reserved = {
      ...(select.length > 0 && { [SELECT_ARG]: select }),
      ...(checks === 'none' && { [UNCHECKED_ARG]: true }),
    }
    const fetchPage: Pager['fetchPage'] = (next, endpoint) => pager.fetchPage({ ...next, ...reserved }, endpoint)
    return walkListing(tool, first, { ...pager, fetchPage }, context.signal)
  }
  const pages = executor
    ? executor.walkPages(request, args, selection, { wrapper: findRole(pager.ir, request).wrapper ?? [], walk })
    : walk(args)
  for await (const { items, keys } of pages) {
    const inItems = selection.map(({ text, segments }) => {
      const isFromReply = keys.every((key, at) => segments[at] === key)
      return { text, segments: isFromReply ? segments.slice(keys.length) : segments }
    })
    const { data, note } = applySelection(items, inItems)
    if (note) onNote(note)
    yield data as unknown[]
  }
}

import { CallError, kindTraits, LINK_ARG, SHOWN_ARG, type Tool, UNCHECKED_ARG } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { ParsedCall, View } from '../../core/types.js'
import { applySelection, parseSelection, type Selection } from '../../reply/select.js'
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
  const graphql = request?.graphql && (await import('./graphql.js'))
  const selection = graphql && request.graphql?.nodes ? graphql.selectInNodes(readSelection(view)) : readSelection(view)
  const given = 'arguments' in input ? input.arguments : undefined
  if (!isRecord(given)) throw new CallError('INVALID_ARGUMENTS', 'The arguments must be an object.')
  const args = view.link === undefined ? given : { ...given, [LINK_ARG]: view.link }
  const fetchPage: Pager['fetchPage'] = (next, endpoint) =>
    pager.fetchPage(checks === 'none' ? { ...next, [UNCHECKED_ARG]: true } : next, endpoint)
  const pages = graphql
    ? graphql.walkGraphql(request, args, selection, { ...pager, fetchPage }, context.signal)
    : walkListing(tool, args, { ...pager, fetchPage }, context.signal)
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

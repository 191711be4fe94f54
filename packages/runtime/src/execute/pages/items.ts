import { SELECT_ARG, type Tool } from '@x-cli/ir'
import type { Arguments } from '../../core/types.js'
import { applySelection, parseSelection } from '../../reply/select.js'
import { type Walker, walkPages } from './walk.js'

/** `walkPages`, with `_select` applied to the items. Its paths may begin at an item, or at the reply. */
export async function* selectedPages(
  tool: Tool,
  { [SELECT_ARG]: select, ...args }: Arguments,
  walker: Walker,
  onNote: (note: string) => void,
): AsyncGenerator<unknown[]> {
  const selection = parseSelection(select)
  for await (const { items, keys } of walkPages(tool, args, walker)) {
    const inItems = selection.map(({ text, segments }) => {
      const isFromReply = keys.every((key, at) => segments[at] === key)
      return { text, segments: isFromReply ? segments.slice(keys.length) : segments }
    })
    const { data, note } = applySelection(items, inItems)
    if (note) onNote(note)
    yield data as unknown[]
  }
}

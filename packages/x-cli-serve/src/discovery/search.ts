import { labelOf } from '@x-cli/ir/discovery/label'
import { singular, wordsOf } from '@x-cli/ir/discovery/words'
import type { Ir, Tool } from '@x-cli/ir/model'
import { memoize } from '@x-cli/ir/records'
import { toolsOf } from '@x-cli/ir/tools'
import type { SearchResult } from '../catalogue/types.js'

const indexOf = memoize(async (ir: Ir) => {
  const { default: MiniSearch } = await import('minisearch')
  const index = new MiniSearch({ fields: ['path', 'desc'], tokenize: wordsOf, processTerm: singular })
  index.addAll(toolsOf(ir).map((tool, id) => ({ ...labelOf(tool), id })))
  return index
})

export async function search(
  ir: Ir,
  query: string,
  limit: number,
  allowed: (tool: Tool) => boolean,
): Promise<SearchResult[]> {
  const hits = (await indexOf(ir)).search(query).flatMap(({ id }) => toolsOf(ir)[id] ?? [])
  return hits.filter(allowed).slice(0, limit).map(labelOf)
}

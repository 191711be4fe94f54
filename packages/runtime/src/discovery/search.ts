import type { Ir, Tool } from '@x-cli/ir'
import { labelOf } from '@x-cli/ir'
import type { SearchResult } from '../core/types.js'

/** The tools for a task in plain words, best first. The index is built by the first search. */
export async function search(
  ir: Ir,
  query: string,
  limit: number,
  allowed: (tool: Tool) => boolean,
): Promise<SearchResult[]> {
  const { rankTools } = await import('./search/rank.js')
  return rankTools(ir, query, allowed).slice(0, limit).map(labelOf)
}

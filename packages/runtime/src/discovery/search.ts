import { CallError, type Ir, labelOf, type Tool } from '@x-cli/ir'
import type { SearchAnswer } from '../core/catalogue.js'

const MOST_PHRASINGS = 8

/** The tools for a task in plain words, best first. A list holds several phrasings of the task. */
export async function search(
  ir: Ir,
  query: string | string[],
  limit: number,
  allowed: (tool: Tool) => boolean,
): Promise<SearchAnswer> {
  const phrasings = [query].flat()
  if (phrasings.length > MOST_PHRASINGS)
    throw new CallError('INVALID_ARGUMENTS', `A search takes at most ${MOST_PHRASINGS} phrasings.`)
  const { nounsOf, rankTools } = await import('./search/index.js')
  const { tools, isWeak } = rankTools(ir, phrasings, allowed)
  const results = tools.slice(0, limit).map(labelOf)
  return isWeak ? { results, nouns: nounsOf(ir, allowed) } : { results }
}

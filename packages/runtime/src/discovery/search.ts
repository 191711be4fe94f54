import { CallError, type Ir, type Tool } from '@x-cli/ir'
import type { SearchAnswer } from '../core/catalogue.js'

const MAX_PHRASINGS = 8
const DEFAULT_RESULTS = { full: 10, lean: 6 }
const MAX_RESULTS = 50

/** The tools for a task in plain words, best first, or those of a resource by its name. A list holds several of either. */
export async function search(
  ir: Ir,
  query: string | string[],
  givenLimit: number | undefined,
  allowed: (tool: Tool) => boolean,
  isLean = false,
): Promise<SearchAnswer> {
  const phrasings = [query].flat()
  if (phrasings.length > MAX_PHRASINGS)
    throw new CallError('INVALID_ARGUMENTS', `A search takes at most ${MAX_PHRASINGS} phrasings.`)
  const { answerSearch } = await import('./search/index.js')
  const limit = givenLimit && Math.min(givenLimit, MAX_RESULTS)
  return answerSearch(ir, { phrasings, count: limit ?? DEFAULT_RESULTS[isLean ? 'lean' : 'full'], limit, allowed })
}

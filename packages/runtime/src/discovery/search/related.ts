import { findTool, type Ir, isEntry, isLookUp, isTextSearch, type Tool } from '@x-cli/ir'
import { memoize, own } from '@x-cli/util'
import type { Query } from './query.js'
import { bestFirst, raise, type Scores } from './scores.js'

/** How many of the best matches bring along what finds their ids, and what follows them. */
const LEADERS = { finders: 8, next: 3 }
/** How many of the best matches stay ahead of whatever is brought along, unless they score less than `from`. */
const AHEAD = { count: 4, withName: 1, from: 0.45 }
/** What is brought along gets this share of the score of what brought it. */
const SHARE = {
  searchForName: 0.9,
  firstFinder: 0.7,
  otherFinder: 0.35,
  next: 0.2,
  mainSearch: 0.55,
  eachRank: 0.92,
  own: 0.4,
}
const LONGEST_CHAIN = 3
const MAIN_SEARCHES = 3

/** A task takes more calls than it names: one that finds an id comes before, and others may follow. */
export function addRelated(ir: Ir, scores: Scores, query: Query): void {
  const leaders = bestFirst(scores).slice(0, query.namesSomething ? AHEAD.withName : AHEAD.count)
  const ceiling = 0.99 * Math.max(AHEAD.from, scores.get(leaders.at(-1) as Tool) ?? 0)
  const lift = (tool: Tool, score: number): void => raise(scores, tool, Math.min(ceiling, score))
  for (const [tool, amount] of findersOf(ir, scores, query)) lift(tool, amount + SHARE.own * (scores.get(tool) ?? 0))
  for (const [tool, amount] of nextSteps(ir, scores, query)) lift(tool, amount + (1 - amount) * (scores.get(tool) ?? 0))
}

function findersOf(ir: Ir, scores: Scores, { namesSomething }: Query): Scores {
  const found: Scores = new Map()
  const follow = (tool: Tool, score: number, length: number): void => {
    for (const [rank, finder] of linksIn(ir)(tool).finders.entries()) {
      const share = rank === 0 ? SHARE.firstFinder : SHARE.otherFinder
      raise(found, finder, score * (namesSomething && isTextSearch(finder) ? SHARE.searchForName : share))
      const goesOn = rank === 0 && length < LONGEST_CHAIN && !isEntry(finder)
      if (goesOn) follow(finder, score * (namesSomething ? SHARE.searchForName : share), length + 1)
    }
  }
  for (const [rank, tool] of bestFirst(scores).slice(0, LEADERS.finders).entries()) {
    follow(tool, (scores.get(tool) ?? 0) * SHARE.eachRank ** rank, 1)
  }
  // A name has to be looked up, even where no other word says what it is the name of.
  for (const [rank, search] of namesSomething ? mainSearches(ir).entries() : [])
    raise(found, search, SHARE.mainSearch * SHARE.eachRank ** rank)
  return found
}

function nextSteps(ir: Ir, scores: Scores, { clauses }: Query): Scores {
  const onlyReads = clauses.every(({ intent }) => intent === 'read')
  const onward: Scores = new Map()
  for (const tool of bestFirst(scores).slice(0, LEADERS.next)) {
    for (const [rank, next] of linksIn(ir)(tool).next.entries()) {
      if (onlyReads && !isLookUp(next)) continue
      raise(onward, next, SHARE.next * (scores.get(tool) ?? 0) * SHARE.eachRank ** rank)
    }
  }
  return onward
}

const linksIn = memoize((ir: Ir) =>
  memoize((tool: Tool) => {
    const relations = (own(ir.relates, tool.id) ?? []).filter(({ id }) => id !== tool.id)
    const tools = (isFinder: boolean): Tool[] =>
      relations.flatMap(({ id, finder }) => (Boolean(finder) === isFinder && findTool(ir, id)) || [])
    return { finders: tools(true), next: tools(false) }
  }),
)

/** The searches by text that find the ids of the most operations. */
const mainSearches = memoize((ir: Ir): Tool[] => {
  const uses: Scores = new Map()
  for (const relations of Object.values(ir.relates)) {
    for (const { id, finder } of relations) {
      const tool = finder && own(ir.endpoints, id)
      if (tool) uses.set(tool, (uses.get(tool) ?? 0) + 1)
    }
  }
  return bestFirst(uses)
    .filter((tool) => isTextSearch(tool) && isEntry(tool))
    .slice(0, MAIN_SEARCHES)
})

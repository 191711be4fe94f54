import { findTool, type Ir, isEntry, type Tool } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { bestFirst, raise, type Scores } from './scores.js'

/** How many of the best matches bring along what finds their ids, and what follows them. */
const LEADERS = { finders: 8, next: 3 }
/** How many of the best matches stay ahead of whatever is brought along, unless they score less than `from`. */
const AHEAD = { count: 4, from: 0.45 }
/** What is brought along gets this share of the score of what brought it. */
const SHARE = { firstFinder: 0.7, otherFinder: 0.35, next: 0.2, eachRank: 0.92, own: 0.4 }
const MAX_CHAIN = 3

/** A task takes more calls than it names: one that finds an id comes before, and others may follow. */
export function addRelated(ir: Ir, scores: Scores): void {
  const getScore = (tool: Tool): number => scores.get(tool) ?? 0
  const leaders = bestFirst(scores).slice(0, LEADERS.finders)
  const brought: Scores = new Map()
  const bringFinders = (tool: Tool, score: number, depth: number): void => {
    for (const [rank, finder] of listRelated(ir, tool, true).entries()) {
      const amount = score * (rank === 0 ? SHARE.firstFinder : SHARE.otherFinder)
      raise(brought, finder, amount + SHARE.own * getScore(finder))
      // What finds an id may itself need one.
      if (rank === 0 && depth < MAX_CHAIN && !isEntry(finder)) bringFinders(finder, amount, depth + 1)
    }
  }
  for (const [place, leader] of leaders.entries()) {
    const score = getScore(leader)
    bringFinders(leader, score * SHARE.eachRank ** place, 1)
    if (place >= LEADERS.next) continue
    for (const [rank, next] of listRelated(ir, leader, false).entries()) {
      const amount = score * SHARE.next * SHARE.eachRank ** rank
      raise(brought, next, amount + (1 - amount) * getScore(next))
    }
  }
  const ceiling = 0.99 * Math.max(AHEAD.from, Math.min(...leaders.slice(0, AHEAD.count).map(getScore)))
  for (const [tool, score] of brought) raise(scores, tool, Math.min(ceiling, score))
}

const listRelated = (ir: Ir, tool: Tool, isFinder: boolean): Tool[] =>
  (own(ir.relates, tool.id) ?? [])
    .filter(({ id, finder }) => id !== tool.id && Boolean(finder) === isFinder)
    .flatMap(({ id }) => findTool(ir, id) ?? [])

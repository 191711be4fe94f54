import type { Ir, Tool } from '@x-cli/ir'
import { findTool, isEntry, isTextSearch, labelOf, wordsOf } from '@x-cli/ir'
import { memoize, own } from '@x-cli/util'
import { parseQuery, type Query } from './query.js'
import { scoreClause, scoreConcept } from './score.js'
import { indexOf, type ToolIndex } from './tool-index.js'

/** From 0 to 1. */
type Scores = Map<Tool, number>
type Allowed = (tool: Tool) => boolean

/** No more matches of a clause are ranked. */
const MOST_MATCHES = 100
/** How many of the best matches bring along what finds their ids, and what follows them. */
const LEADERS = { finders: 8, next: 3 }
/** What is brought along gets this share of the score of what brought it. */
const SHARE = { searchForName: 0.9, firstFinder: 0.7, otherFinder: 0.35, next: 0.2 }
const EACH_RANK = 0.92
const LONGEST_CHAIN = 3
/** The least score of the best tool for a word, and of the main search where something is named. */
const FLOOR = 0.55
const MAIN_SEARCHES = 3

/** The tools for a task, best first. */
export function rankTools(ir: Ir, text: string, allowed: Allowed): Tool[] {
  const index = indexOf(ir)
  const query = parseQuery(text, index)
  const scores = matches(index, query, allowed)
  coverEveryWord(index, query, scores)
  for (const [tool, amount] of findersOf(ir, scores, query)) {
    // A finder that also has the task's words rises further, but never past the best match.
    raise(scores, tool, Math.min(0.99, amount + 0.4 * (scores.get(tool) ?? 0)))
  }
  for (const [tool, amount] of nextSteps(ir, scores)) {
    const score = scores.get(tool) ?? 0
    scores.set(tool, score + amount * (1 - score))
  }
  liftExactMatches(ir, text, scores)
  return best(scores).filter(allowed)
}

/** A tool's own summary puts it first, and so does its id. */
function liftExactMatches(ir: Ir, text: string, scores: Scores): void {
  const wording = wordsOf(text).join(' ')
  for (const tool of best(scores).slice(0, LEADERS.finders)) {
    if (wordsOf(labelOf(tool).desc).join(' ') === wording) scores.set(tool, 1 + (scores.get(tool) ?? 0) / 2)
  }
  const named = toolCalled(ir, text.trim())
  if (named) scores.set(named, 2)
}

/** The tool whose id, name or `GET /path` a text is. */
function toolCalled(ir: Ir, text: string): Tool | undefined {
  const name = text.replace(/^\w+(?= \/)/, (method) => method.toUpperCase())
  return findTool(ir, name)
}

/** Each clause of a task has its own best match, even if that is weak beside another clause's. */
function matches(index: ToolIndex, { clauses }: Query, allowed: Allowed): Scores {
  const byClause = clauses.map((clause) =>
    [...scoreClause(index, clause, clauses)]
      .filter(([{ tool }]) => allowed(tool))
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_MATCHES),
  )
  const highest = Math.max(...byClause.map((hits) => hits[0]?.[1] ?? 0))
  const scores: Scores = new Map()
  for (const hits of byClause) {
    const top = hits[0]?.[1] ?? 1
    for (const [{ tool }, score] of hits) raise(scores, tool, (score / top) * (top / highest) ** 0.2)
  }
  return scores
}

/** A task may take several calls, so a word that the best matches lack brings in the best tool that has it. */
function coverEveryWord(index: ToolIndex, { clauses }: Query, scores: Scores): void {
  const ranked = best(scores)
  for (const concept of clauses.flatMap(({ concepts }) => concepts)) {
    if (concept.isVerb || concept.isName) continue
    const hits = [...scoreConcept(index, concept)]
    const enough = hits.reduce((most, [, score]) => Math.max(most, score), 0) / 2
    const having = new Set(hits.filter(([, score]) => score >= enough).map(([{ tool }]) => tool))
    const first = ranked.find((tool) => having.has(tool))
    if (first) raise(scores, first, FLOOR)
  }
}

function findersOf(ir: Ir, scores: Scores, { namesSomething }: Query): Scores {
  const found: Scores = new Map()
  const follow = (tool: Tool, score: number, length: number): void => {
    for (const [rank, finder] of linksIn(ir)(tool).finders.entries()) {
      if (finder.kind !== 'endpoint') continue
      const share = rank === 0 ? SHARE.firstFinder : SHARE.otherFinder
      raise(found, finder, score * (namesSomething && isTextSearch(finder) ? SHARE.searchForName : share))
      const goesOn = rank === 0 && length < LONGEST_CHAIN && !isEntry(finder)
      if (goesOn) follow(finder, score * (namesSomething ? SHARE.searchForName : share), length + 1)
    }
  }
  for (const [rank, tool] of best(scores).slice(0, LEADERS.finders).entries()) {
    follow(tool, (scores.get(tool) ?? 0) * EACH_RANK ** rank, 1)
  }
  // A name has to be looked up, even where no other word says what it is the name of.
  for (const [rank, search] of namesSomething ? mainSearches(ir).entries() : [])
    raise(found, search, FLOOR * EACH_RANK ** rank)
  return found
}

function nextSteps(ir: Ir, scores: Scores): Scores {
  const onward: Scores = new Map()
  for (const tool of best(scores).slice(0, LEADERS.next)) {
    for (const [rank, next] of linksIn(ir)(tool).next.entries()) {
      raise(onward, next, SHARE.next * (scores.get(tool) ?? 0) * EACH_RANK ** rank)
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
  return best(uses)
    .filter((tool) => tool.kind === 'endpoint' && isTextSearch(tool) && isEntry(tool))
    .slice(0, MAIN_SEARCHES)
})

function raise(scores: Scores, tool: Tool, score: number): void {
  if (score > (scores.get(tool) ?? 0)) scores.set(tool, score)
}

const best = (scores: Scores): Tool[] => [...scores].sort((a, b) => b[1] - a[1]).map(([tool]) => tool)

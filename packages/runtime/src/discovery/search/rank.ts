// Keywords, summaries and paths count most. Then come the start of the description, the names and listed values of
// arguments, tags and the operationId, the descriptions of arguments, and the fields of a reply.
// Each clause of a task gets its own matches, and its verb favours a kind of operation: "remove" prefers one that deletes.
// A new rule must be worth 0.01 on the sets in test/bench/search/unseen.
import { findTool, type Ir, type Tool } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { matchesIn } from './bm25.js'
import { type Clause, parseQuery } from './query.js'
import { scoreClause } from './score.js'
import { indexOf, type ToolIndex } from './tool-index.js'

type Allowed = (tool: Tool) => boolean
/** From 0 to 1. */
type Scores = Map<Tool, number>

interface Ranking {
  scores: Scores
  /** Whether the task's words say too little of what the best tool is. */
  isWeak: boolean
}

interface Matches {
  tools: Tool[]
  /** The first match of each phrasing that is not weak. These lead the others. */
  best: Tool[]
}

/** How many of the best matches bring along what finds their ids, and with what share of their score. */
const MAX_LEADERS = 8
const FINDER_SHARE = { first: 0.7, other: 0.35 }

/** The tools for a task, best first. */
export function rankTools(ir: Ir, phrasings: string[], allowed: Allowed): Matches {
  const rankings = phrasings.map((text) => rankPhrasing(ir, text, allowed))
  const sums: Scores = new Map()
  for (const { scores } of rankings) for (const [tool, score] of scores) sums.set(tool, (sums.get(tool) ?? 0) + score)
  const firsts = rankings.flatMap(({ scores, isWeak }) => (isWeak ? [] : (bestFirst(scores).find(allowed) ?? [])))
  const ranked = bestFirst(sums).filter(allowed)
  const best = ranked.filter((tool) => firsts.includes(tool))
  return { tools: [...new Set([...best, ...ranked])], best }
}

function rankPhrasing(ir: Ir, text: string, allowed: Allowed): Ranking {
  const index = indexOf(ir)
  const clauses = parseQuery(text)
  const scores = scoreClauses(index, clauses, allowed)
  const isWeak = isWeakMatch(index, clauses, bestFirst(scores))
  addFinders(ir, scores)
  const named = findNamedTool(ir, text.trim())
  if (!named || !allowed(named)) return { scores, isWeak }
  return { scores: scores.set(named, 2), isWeak: false }
}

/** The tool whose id, name or `GET /path` a text is. */
function findNamedTool(ir: Ir, text: string): Tool | undefined {
  const name = text.replace(/^\w+(?= \/)/, (method) => method.toUpperCase())
  return findTool(ir, name)
}

/** Each clause of a task has its own best match, even if that is weak beside another clause's. */
function scoreClauses(index: ToolIndex, clauses: Clause[], allowed: Allowed): Scores {
  const scores: Scores = new Map()
  for (const clause of clauses) {
    const hits = scoreClause(index, clause, clauses, allowed)
    const top = hits[0]?.[1] ?? 1
    for (const [row, score] of hits) raise(scores, index.tools[row] as Tool, score / top)
  }
  return scores
}

/** Whether the best matches name no more than half of what the task does. */
function isWeakMatch(index: ToolIndex, clauses: Clause[], ranked: Tool[]): boolean {
  const rows = ranked.slice(0, clauses.length).map((tool) => index.tools.indexOf(tool))
  const nouns = clauses.flatMap(({ concepts }) => concepts).filter((each) => !each.isCommonVerb)
  const named = nouns.filter((noun) => rows.some((row) => matchesIn(index)(noun).naming.has(row)))
  return ranked.length === 0 || (nouns.length > 0 && named.length <= nouns.length / 2)
}

/** A task takes more calls than it names, since one that finds an id comes first. */
function addFinders(ir: Ir, scores: Scores): void {
  for (const [leader, score] of [...scores].sort((a, b) => b[1] - a[1]).slice(0, MAX_LEADERS)) {
    const finders = (own(ir.relates, leader.id) ?? []).filter(({ id, finder }) => finder && id !== leader.id)
    for (const [rank, finder] of finders.flatMap(({ id }) => findTool(ir, id) ?? []).entries())
      raise(scores, finder, score * (rank === 0 ? FINDER_SHARE.first : FINDER_SHARE.other))
  }
}

function raise(scores: Scores, tool: Tool, score: number): void {
  if (score > (scores.get(tool) ?? 0)) scores.set(tool, score)
}

const bestFirst = (scores: Scores): Tool[] => [...scores].sort((a, b) => b[1] - a[1]).map(([tool]) => tool)

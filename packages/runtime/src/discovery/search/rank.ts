// Keywords, summaries and paths count most. Then come the start of the description, the names and listed values of
// arguments, tags and the operationId, the descriptions of arguments, and the fields of a reply.
// Each clause of a task gets its own matches, and its verb favours a kind of operation: "remove" prefers one that deletes.
import { findTool, type Ir, type Tool } from '@x-cli/ir'
import { matchesIn } from './bm25.js'
import { type Clause, parseQuery } from './query.js'
import { addRelated } from './related.js'
import { scoreClause } from './score.js'
import { bestFirst, raise, type Scores } from './scores.js'
import { fixSpelling } from './spelling.js'
import { indexOf, type ToolIndex } from './tool-index.js'

type Allowed = (tool: Tool) => boolean

interface Ranking {
  scores: Scores
  /** Whether the task's words say too little of what the best tool is. */
  isWeak: boolean
}

interface Matches {
  tools: Tool[]
  /** The first match of each phrasing that is not weak. */
  best: Tool[]
  isWeak: boolean
}

/** The least score of the best tool for a word. */
const FLOOR = 0.55
const WEAK_PHRASING = 0.7

/** The tools for a task, best first. */
export function rankTools(ir: Ir, phrasings: string[], allowed: Allowed): Matches {
  const rankings = phrasings.map((text) => rankPhrasing(ir, text, allowed))
  const sums: Scores = new Map()
  for (const { scores, isWeak } of rankings) {
    // The power keeps each phrasing's best above what all of them match a little.
    for (const [tool, score] of scores)
      sums.set(tool, (sums.get(tool) ?? 0) + (isWeak ? WEAK_PHRASING : 1) * score ** 3)
  }
  const best = rankings.flatMap(({ scores, isWeak }) => (isWeak ? [] : (bestFirst(scores).find(allowed) ?? [])))
  return { tools: bestFirst(sums).filter(allowed), best: [...new Set(best)], isWeak: best.length === 0 }
}

function rankPhrasing(ir: Ir, text: string, allowed: Allowed): Ranking {
  const index = indexOf(ir)
  const clauses = parseQuery(fixSpelling(index, text))
  const scores = scoreClauses(index, clauses, allowed)
  // A word that seems misspelt may be right, and only unknown to the API, so it counts as written here.
  const isWeak = isWeakMatch(index, parseQuery(text), bestFirst(scores))
  coverEveryWord(index, clauses, scores)
  addRelated(ir, scores)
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
  const byClause = clauses.map((clause) => scoreClause(index, clause, clauses, allowed))
  const highest = Math.max(...byClause.map((hits) => hits[0]?.[1] ?? 0))
  const scores: Scores = new Map()
  for (const hits of byClause) {
    const top = hits[0]?.[1] ?? 1
    for (const [row, score] of hits) raise(scores, index.tools[row] as Tool, (score / top) * (top / highest) ** 0.2)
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

/** A task may take several calls, so a word that the best matches lack brings in the best tool that has it. */
function coverEveryWord(index: ToolIndex, clauses: Clause[], scores: Scores): void {
  const ranked = bestFirst(scores)
  for (const concept of clauses.flatMap(({ concepts }) => concepts)) {
    if (concept.isCommonVerb) continue
    const hits = [...matchesIn(index)(concept).scores]
    const enough = hits.reduce((most, [, score]) => Math.max(most, score), 0) / 2
    const having = new Set(hits.filter(([, score]) => score >= enough).map(([row]) => index.tools[row]))
    const first = ranked.find((tool) => having.has(tool))
    if (first) raise(scores, first, FLOOR)
  }
}

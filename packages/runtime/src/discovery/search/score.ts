import type { Tool } from '@x-cli/ir'
import { isLookUp, stepsOf } from '@x-cli/ir'
import type { Clause, Concept } from './query.js'
import type { Entry, Hits, ToolIndex } from './tool-index.js'
import type { Intent } from './vocabulary.js'

/** How much a word counts, where the clause's own nouns count 1. */
const WORD_WEIGHT = { readingVerb: 0.3, otherVerb: 0.8, earlier: 0.35, later: 0.15 }
const BONUS = { wholeTitle: 0.6, wholePath: 0.8, sameVerb: 1.4, bridge: 1.35, number: 1.25, workflow: 1.2 }
const EACH_PATH_STEP = 0.96
const DEPRECATED = 0.5

/** How well each method suits what is asked for. */
const FIT: Record<Intent | 'unknown', Record<string, number> & { other: number }> = {
  read: { GET: 1, POST: 0.55, other: 0.4 },
  create: { POST: 1, PUT: 0.9, PATCH: 0.65, DELETE: 0.4, other: 0.55 },
  update: { PATCH: 1, PUT: 1, POST: 0.75, DELETE: 0.4, other: 0.55 },
  delete: { DELETE: 1, POST: 0.6, other: 0.5 },
  act: { GET: 0.75, DELETE: 0.7, other: 1 },
  unknown: { DELETE: 0.75, other: 1 },
}

/** How well each tool fits one clause of a task. The other clauses only tell apart what this one finds. */
export function scoreClause(index: ToolIndex, clause: Clause, all: Clause[]): Hits {
  const nounsOf = (clauses: Clause[]): Concept[] =>
    clauses.flatMap(({ concepts }) => concepts.filter(({ isVerb }) => !isVerb))
  const [earlier, later] = [nounsOf(all.slice(0, all.indexOf(clause))), nounsOf(all.slice(all.indexOf(clause) + 1))]
  const sums: Hits = new Map()
  const add = (concepts: Concept[], weight: number, mayBring: boolean): void => {
    for (const concept of concepts) {
      scoreConcept(index, concept).forEach((score, entry) => {
        const sum = sums.get(entry)
        if (mayBring || sum !== undefined) sums.set(entry, (sum ?? 0) + weight * score)
      })
    }
  }
  add(nounsOf([clause]), 1, true)
  const verbs = clause.concepts.filter(({ isVerb }) => isVerb)
  add(
    verbs,
    clause.intent === 'read' ? WORD_WEIGHT.readingVerb : WORD_WEIGHT.otherVerb,
    sums.size === 0 || earlier.length > 0,
  )
  add(earlier, WORD_WEIGHT.earlier, false)
  add(later, WORD_WEIGHT.later, false)

  const asked = new Set([...clause.concepts, ...earlier].flatMap(({ terms }) => [...terms.keys()]))
  sums.forEach((sum, entry) => {
    sums.set(entry, sum * wordingBonus(entry, clause, asked) * suitability(entry.tool, clause.intent))
  })
  return sums
}

/** A word is read once for each query, though several clauses weigh it. */
const scored = new WeakMap<Concept, Hits>()

export function scoreConcept(index: ToolIndex, concept: Concept): Hits {
  const known = scored.get(concept)
  if (known) return known
  const best: Hits = new Map()
  const ownTop = concept.isVerb ? 0 : topOf(index.hits(concept.term))
  for (const [term, share] of concept.terms) {
    // A synonym gains nothing from being rarer than the word itself.
    const weight = share * Math.min(1, ownTop / topOf(index.hits(term)) || 1)
    index.hits(term).forEach((score, entry) => {
      if (weight * score > (best.get(entry) ?? 0)) best.set(entry, weight * score)
    })
  }
  const { term, isName } = concept
  const isWorthGuessing = best.size === 0 && !isName && (term.length > 3 || term.charCodeAt(0) > 127)
  const hits = isWorthGuessing ? index.nearHits(term) : best
  scored.set(concept, hits)
  return hits
}

/** The index gives its hits best first. */
const topOf = (hits: Hits): number => hits.values().next().value ?? 0

function shareOf(terms: string[], asked: ReadonlySet<string>): number {
  let count = 0
  for (const term of terms) if (asked.has(term)) count++
  return count / (terms.length || 1)
}

function wordingBonus(
  { title, path, gives, tool }: Entry,
  { intent, lead, wants }: Clause,
  asked: ReadonlySet<string>,
): number {
  const ofPath = shareOf(path, asked)
  // Of two tools with the task's words, the one with fewer others is more likely meant.
  const exactness = 1 + BONUS.wholeTitle * shareOf(title, asked) ** 2 + BONUS.wholePath * ofPath
  const isSameVerb = intent !== 'read' && lead !== undefined && (title[0] === lead || path.at(-1) === lead)
  // It leads from one thing that a question speaks of to another.
  const isBridge = (intent ?? 'read') === 'read' && ofPath > 0 && shareOf(gives, asked) > 0
  const isItem = tool.kind === 'endpoint' && tool.path.endsWith('}')
  const isRightNumber = wants === (isItem ? 'one' : 'many')
  return (
    exactness * (isRightNumber ? BONUS.number : 1) * (isSameVerb ? BONUS.sameVerb : 1) * (isBridge ? BONUS.bridge : 1)
  )
}

/** A workflow does a whole task, and a short path is the more general operation. */
function suitability(tool: Tool, intent: Intent | undefined): number {
  if (tool.kind !== 'endpoint') return tool.kind === 'workflow' ? BONUS.workflow : 1
  const fits = FIT[intent ?? 'unknown']
  const fit = fits[isLookUp(tool) ? 'GET' : tool.method.toUpperCase()] ?? fits.other
  return fit * (tool.deprecated ? DEPRECATED : 1) * EACH_PATH_STEP ** stepsOf(tool).length
}

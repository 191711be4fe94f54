import { memoize } from '@x-cli/util'
import type { Concept } from './query.js'
import type { Field, ToolIndex } from './tool-index.js'

/** What the tools' texts have of one word of a task. */
export interface Matches {
  /** BM25F, by row. */
  scores: Map<number, number>
  /** The words of summaries and paths that stand for it. */
  words: Set<string>
  /** The rows of the tools that have it in their keywords, summary, path or names. */
  naming: Set<number>
}

const FIELD_WEIGHT: Record<Field, number> = {
  keywords: 3,
  title: 2,
  path: 2,
  names: 0.4,
  about: 0.5,
  inputs: 0.6,
  inputDocs: 0.15,
  outputs: 0.2,
}
const BM25 = { saturation: 1.5, length: 0.5 }
/** The fields that say what a tool is. */
const NAMING: Field[] = ['keywords', 'title', 'path', 'names']
const ALL = Object.keys(FIELD_WEIGHT) as Field[]

/** A word is looked up once for each query, though several clauses weigh it. */
export const matchesIn = memoize((index: ToolIndex) => memoize((concept: Concept) => matchConcept(index, concept)))

function matchConcept(index: ToolIndex, concept: Concept): Matches {
  const matches: Matches = { scores: new Map(), words: new Set(), naming: new Set() }
  let ownRarity = Number.POSITIVE_INFINITY
  for (const [term, share] of concept.terms) {
    const isOwn = term === concept.term
    const frequencies = countTerm(index, term)
    if (frequencies.size === 0) continue
    // A synonym gains nothing from being rarer than the word itself.
    const rarity = Math.min(ownRarity, Math.log(1 + (index.tools.length + 1) / (frequencies.size + 0.5)))
    if (isOwn) ownRarity = rarity
    frequencies.forEach((frequency, row) => {
      const score = (share * rarity * frequency) / (BM25.saturation + frequency)
      if (score > (matches.scores.get(row) ?? 0)) matches.scores.set(row, score)
    })
    for (const { words, rows } of NAMING.map((field) => index.find(term, field))) {
      for (const word of words) matches.words.add(word)
      for (const row of rows.keys()) matches.naming.add(row)
    }
  }
  return matches
}

function countTerm(index: ToolIndex, term: string): Map<number, number> {
  const frequencies = new Map<number, number>()
  for (const field of ALL) {
    const column = index.column(field)
    // Few tools have keywords, so those that do would all count as long.
    const byLength = field === 'keywords' ? 0 : BM25.length
    index.find(term, field).rows.forEach((closeness, row) => {
      const frequency = (FIELD_WEIGHT[field] * closeness) / (1 - byLength + byLength * column.relativeLength(row))
      frequencies.set(row, (frequencies.get(row) ?? 0) + frequency)
    })
  }
  return frequencies
}

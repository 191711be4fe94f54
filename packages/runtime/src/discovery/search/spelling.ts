import { nearest } from '@x-cli/util'
import { matchesIn } from './bm25.js'
import { parseQuery } from './query.js'
import type { ToolIndex } from './tool-index.js'
import { INTENTS } from './vocabulary.js'

/** A shorter word is one letter away from too many others. */
const LONG_WORD = /\b[a-z]{4,30}\b/gi
const MIN_LENGTH_FOR_TWO_EDITS = 9
const MAX_FIXES = 8

/** Replaces each word that the API has nowhere with the nearest word of its summaries, paths and keywords. */
export function fixSpelling(index: ToolIndex, text: string): string {
  let fixes = 0
  return text.replace(LONG_WORD, (written) => {
    const word = written.toLowerCase()
    const concept = fixes < MAX_FIXES && !INTENTS.has(word) && parseQuery(written)[0]?.concepts[0]
    if (!concept || concept.terms.size > 1 || matchesIn(index)(concept).scores.size > 0) return written
    fixes++
    const known = new Set<string>()
    for (const field of ['keywords', 'title', 'path'] as const)
      index.column(field).scan(word.charAt(0), (_, other) => known.add(other))
    return nearest(word, known, word.length < MIN_LENGTH_FOR_TWO_EDITS ? 1 : 2) ?? written
  })
}

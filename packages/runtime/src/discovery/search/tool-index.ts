import { cached, type Ir, singular, type Tool, toolsOf } from '@x-cli/ir'
import { createRecent, memoize, nearest } from '@x-cli/util'
import { Column } from './column.js'
import { stemOf } from './terms.js'
import { type Texts, textsOf } from './texts.js'

export type Field = keyof Texts

/** Where a term stands in one field. */
export interface Occurrences {
  /** How closely each tool's text has it, from 0 to 1, by the tool's row. */
  rows: Map<number, number>
  /** The forms in which it stands there. */
  words: Set<string>
}

export interface ToolIndex {
  /** By row. */
  tools: Tool[]
  column(field: Field): Column
  find(term: string, field: Field): Occurrences
  /** The word of a summary or path that a term may be a slip for. */
  correct(term: string): string | undefined
}

/** How close another form of a word is: "reviewer" has the stem of "review", and "zipball" only begins with "zip". */
const CLOSENESS = { sameStem: 0.8, longer: 0.4 }
const SHORTEST_BEGINNING = 3
const SHORTEST_CORRECTED = 6
const MAX_REMEMBERED = 5000

export const indexOf = memoize((ir: Ir): ToolIndex => {
  const tools = toolsOf(ir)
  const texts = tools.map((tool) => textsOf(ir, tool))
  const column = cached((field: Field) => new Column(texts.map((each) => each[field])))
  const known = createRecent<Occurrences>(MAX_REMEMBERED)
  return {
    tools,
    column,
    find: (term, field) => known(`${field} ${term}`, () => occurrences(term, column(field))),
    correct(term) {
      if (term.length < SHORTEST_CORRECTED) return undefined
      const words = new Set<string>()
      for (const field of ['title', 'path'] as const) column(field).scan(term.slice(0, 3), (_, word) => words.add(word))
      return nearest(term, words)
    },
  }
})

function occurrences(term: string, column: Column): Occurrences {
  const found: Occurrences = { rows: new Map(), words: new Set() }
  const [one, stem] = [singular(term), stemOf(term)]
  const closenessOf = cached((word: string): number => {
    if (singular(word) === one) return 1
    if (stemOf(word) === stem) return CLOSENESS.sameStem
    return one.length >= SHORTEST_BEGINNING && word.startsWith(one) ? CLOSENESS.longer : 0
  })
  // A stem's last letter may not be the word's: "copy" and "copies" give "copi".
  column.scan(stem.length > 3 ? stem.replace(/[ie]$/, '') : stem, (row, word) => {
    const closeness = closenessOf(word)
    if (closeness > (found.rows.get(row) ?? 0)) found.rows.set(row, closeness)
    if (closeness > CLOSENESS.longer) found.words.add(word)
  })
  return found
}

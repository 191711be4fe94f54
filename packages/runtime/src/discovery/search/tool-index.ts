import { type Ir, singular, type Tool, toolsOf } from '@x-cli/ir'
import { cached, createRecent, memoize } from '@x-cli/util'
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
  ir: Ir
  /** By row. */
  tools: Tool[]
  column(field: Field): Column
  find(term: string, field: Field): Occurrences
}

/** How close a word is that only begins with the term, as "zipball" does with "zip". */
const PREFIX_CLOSENESS = 0.4
const MIN_PREFIX_LENGTH = 3
const MAX_REMEMBERED = 5000

export const indexOf = memoize((ir: Ir): ToolIndex => {
  const tools = toolsOf(ir)
  const texts = tools.map((tool) => textsOf(ir, tool))
  const column = cached((field: Field) => new Column(texts.map((each) => each[field])))
  const known = createRecent<Occurrences>(MAX_REMEMBERED)
  return {
    ir,
    tools,
    column,
    find: (term, field) => known(`${field} ${term}`, () => occurrences(term, column(field))),
  }
})

function occurrences(term: string, column: Column): Occurrences {
  const found: Occurrences = { rows: new Map(), words: new Set() }
  const [one, stem] = [singular(term), stemOf(term)]
  const closenessOf = cached((word: string): number => {
    if (stemOf(word) === stem) return 1
    return one.length >= MIN_PREFIX_LENGTH && word.startsWith(one) ? PREFIX_CLOSENESS : 0
  })
  // A stem's last letter may not be the word's: "copy" and "copies" give "copi".
  column.scan(stem.length > 3 ? stem.replace(/[ie]$/, '') : stem, (row, word) => {
    const closeness = closenessOf(word)
    if (closeness > (found.rows.get(row) ?? 0)) found.rows.set(row, closeness)
    if (closeness > PREFIX_CLOSENESS) found.words.add(word)
  })
  return found
}

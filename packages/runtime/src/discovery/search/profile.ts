import { findRole, type Tool, VERB_BY_ACTION, wordsOf } from '@x-cli/ir'
import { cached, memoize } from '@x-cli/util'
import { termsOfWord } from './terms.js'
import type { ToolIndex } from './tool-index.js'
import { COMMON_VERBS, type Intent, STOP_WORDS } from './vocabulary.js'

/** What a tool does and to what. */
export interface Profile {
  /** The terms that say something, without the common verbs. */
  title: string[]
  path: string[]
  /** Only an endpoint has one. */
  action: Intent | undefined
  /** Whether an argument picks one record. */
  picksOne: boolean
}

/** Summaries say "Creates" as often as "Create". */
const isTelling = (word: string): boolean => !STOP_WORDS.has(word) && !COMMON_VERBS.has(word.replace(/s$/, ''))

/** Worked out only for the tools that a query matches well. */
export const profilesIn = memoize((index: ToolIndex) =>
  cached((row: number): Profile => {
    const tool = index.tools[row] as Tool
    const listTerms = (field: 'title' | 'path'): string[] =>
      [...new Set(wordsOf(index.column(field).textAt(row)))].filter(isTelling).flatMap(termsOfWord)
    const role = findRole(index.ir, tool)
    return {
      title: listTerms('title'),
      path: listTerms('path'),
      action: role && (tool.effect === 'read' || tool.effect === 'delete' ? tool.effect : VERB_BY_ACTION[role.action]),
      picksOne: role?.id_arg !== undefined,
    }
  }),
)

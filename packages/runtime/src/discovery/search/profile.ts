import type { Endpoint, Tool } from '@x-cli/ir'
import { cached, isLookUp, isPlural, kindTraits, lastWordsOf, READING_VERB, wordsOf } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { termsOfWord } from './terms.js'
import type { ToolIndex } from './tool-index.js'
import { COMMON_VERBS, FILLER_WORDS, INTENTS, type Intent, PREPOSITIONS, STOP_WORDS } from './vocabulary.js'

/** What a tool does and to what, as far as its summary and path tell. */
export interface Profile {
  /** The terms that say something, without the common verbs. */
  title: string[]
  path: string[]
  action?: Intent
  /** Whether it reads many things. */
  isList?: boolean
}

const METHOD_ACTIONS: Record<string, Intent> = { PUT: 'update', PATCH: 'update' }
const SAYS_MANY = /^(list|search|\w+ (a list|all|multiple)\b)|列表/
const ITEM_PATH = /\}(\/|\.json)?$/

/** Summaries say "Creates" as often as "Create". */
const withoutEnding = (verb: string): string => (verb.endsWith('s') ? verb.slice(0, -1) : verb)

const isTelling = (word: string): boolean =>
  !STOP_WORDS.has(word) && !FILLER_WORDS.has(word) && !COMMON_VERBS.has(withoutEnding(word))

/** Worked out only for the tools that a query matches well. */
export const profilesIn = memoize((index: ToolIndex) =>
  cached((row: number): Profile => {
    const tool = index.tools[row] as Tool
    const words = wordsOf(index.column('title').textAt(row))
    const title = words.filter(isTelling).flatMap(termsOfWord)
    const path = [...new Set(wordsOf(index.column('path').textAt(row)))].filter(isTelling).flatMap(termsOfWord)
    const { request } = kindTraits(tool)
    if (!request) return { title, path }
    if (!isLookUp(tool)) return { title, path, action: writingAction(request, words) }
    // The `filter` of `POST /jobs/filter` only stands for GET.
    const nouns = request.method === 'POST' ? path.filter((word) => !READING_VERB.test(word)) : path
    return { title, path: nouns, action: 'read', isList: SAYS_MANY.test(words.join(' ')) || namesMany(request, words) }
  }),
)

/** A POST may do anything, so the verb of its summary or path decides. */
function writingAction(endpoint: Endpoint, [verb = '']: string[]): Intent {
  if (endpoint.effect === 'delete') return 'delete'
  const lastWords = lastWordsOf(endpoint)
  const said = [verb, withoutEnding(verb), lastWords[0] ?? ''].map((word) => INTENTS.get(word))
  const action = said.find((each) => each && each !== 'read' && each !== 'act') ?? METHOD_ACTIONS[endpoint.method]
  return action ?? (isPlural(lastWords.at(-1) ?? '') ? 'create' : 'act')
}

function namesMany(endpoint: Endpoint, summary: string[]): boolean {
  if (ITEM_PATH.test(endpoint.path)) return false
  const lastWords = lastWordsOf(endpoint)
  const end = summary.findIndex((word, at) => PREPOSITIONS.has(word) && summary.slice(0, at).some(isTelling))
  const object = summary.slice(0, end < 0 ? undefined : end).findLast(isTelling)
  return /^(list|search)$/.test(lastWords[0] ?? '') || isPlural(object ?? '') || isPlural(lastWords.at(-1) ?? '')
}

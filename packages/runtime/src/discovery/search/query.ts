import { isPlural, wordsOf } from '@x-cli/ir'
import { splitChinese } from './chinese.js'
import { stemOf, termsOfWord, UNSPACED } from './terms.js'
import {
  COMMON_VERBS,
  DOCUMENT_VERBS,
  INTENTS,
  type Intent,
  PHRASES,
  STANDS_FOR,
  STOP_WORDS,
  SYNONYMS,
} from './vocabulary.js'

/** One word of a task, with the terms that may stand for it. */
export interface Concept {
  term: string
  /** Each term with how much a match counts, its own first. */
  terms: Map<string, number>
  /** Whether it only says what kind of operation is wanted. */
  isCommonVerb: boolean
}

/** A part of a task that one call may do. */
export interface Clause {
  concepts: Concept[]
  intent: Intent | undefined
  wantsList: boolean
}

/** No more of a query is read. */
const MAX_QUERY_LENGTH = 1000
const MAX_CLAUSES = 12
const SYNONYM_WEIGHT = 0.6
const CLAUSE_BREAK = /[,;.?!](?:\s|$)|[，；。？！]|\b(?:and|then)\b|然后|并且|(?<![合兼吞])并(?![发行])/i
const QUESTION = /^\W*(what|which|who|whom|when|where|why|how|is|are|was|were|does|did|give me)\b(?! (do|can|to)\b)/i
const READS_MANY = /^\W*(list|search|\w+ all)\b|列表|列出|所有/i
const COMMAND =
  /^\W*(?:please )?[a-z]+ (?:(?:on|to|up|out|off) )?(?:an?|the|my|our|this|that|it|them|all|some|someone)\b/i

export function parseQuery(whole: string): Clause[] {
  const plain = whole.slice(0, MAX_QUERY_LENGTH).normalize('NFKC')
  const text = PHRASES.reduce((changed, [phrase, word]) => changed.replace(phrase, word), plain)
  const clauses = text.split(CLAUSE_BREAK, MAX_CLAUSES).map(parseClause)
  return clauses.filter(({ concepts }) => concepts.length > 0)
}

function parseClause(text: string): Clause {
  const words = wordsOf(text).flatMap(splitChinese)
  const verb = findVerb(words)
  const intent = readIntent(text, verb)
  const isMeant = (word: string): boolean =>
    !STOP_WORDS.has(word) && !/^\d+$/.test(word) && !(word === 'me' && intent === 'read')
  const meant = words.filter(isMeant)
  const concepts = new Map<string, Concept>()
  for (const concept of meant.flatMap((word) => toConcepts(STANDS_FOR.get(word) ?? word, word === verb))) {
    if (!concepts.has(concept.term)) concepts.set(concept.term, concept)
  }
  return { concepts: [...concepts.values()], intent, wantsList: READS_MANY.test(text) || meant.some(isPlural) }
}

function readIntent(text: string, verb: string | undefined): Intent | undefined {
  if (QUESTION.test(text)) return 'read'
  return verb ? INTENTS.get(verb) : COMMAND.test(text) ? 'act' : undefined
}

/** In English the verb leads, and later the same word may be a noun: "file a bug", "read a file". */
function findVerb(words: string[]): string | undefined {
  const first = words.find((word) => !STOP_WORDS.has(word) && word !== 'me')
  return words.find((word) => INTENTS.has(word) && (word === first || UNSPACED.test(word)))
}

function listSynonyms(word: string): string[] {
  const stem = stemOf(word)
  const isSame = (other: string): boolean => other.startsWith(word.slice(0, 2)) && stemOf(other) === stem
  return SYNONYMS.filter((line) => line.some(isSame)).flat()
}

function toConcepts(word: string, isVerb: boolean): Concept[] {
  const intent = isVerb ? INTENTS.get(word) : undefined
  const isCommonVerb = isVerb && COMMON_VERBS.has(word)
  const others = [...listSynonyms(word), ...(intent && isCommonVerb ? DOCUMENT_VERBS[intent] : [])]
  return (others.length > 0 ? [word] : termsOfWord(word)).map((term) => {
    const terms = new Map([[term, 1]])
    for (const other of others) if (!terms.has(other)) terms.set(other, SYNONYM_WEIGHT)
    return { term, terms, isCommonVerb }
  })
}

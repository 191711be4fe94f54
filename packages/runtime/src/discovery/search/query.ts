import { isPlural, singular, wordsOf } from '@x-cli/ir'
import { splitChinese } from './chinese.js'
import { stemOf, termsOfWord, UNSPACED } from './terms.js'
import {
  COMMON_VERBS,
  DOCUMENT_VERBS,
  INTENTS,
  type Intent,
  PHRASES,
  PREPOSITIONS,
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
  /** Whether it is part of a name, which documents are unlikely to mention. */
  isName: boolean
}

/** A part of a task that one call may do. */
export interface Clause {
  concepts: Concept[]
  intent: Intent | undefined
  /** Whether it asks for a list or for one thing, where it says. */
  wantsMany: boolean | undefined
}

export interface Query {
  clauses: Clause[]
  /** Whether it names a particular thing, whose id has to be looked up. */
  namesSomething: boolean
}

/** Whether a word is in some tool's summary or path. */
type IsNamed = (word: string) => boolean

/** No more of a query is read. */
const LONGEST_QUERY = 1000
const MOST_CLAUSES = 12
const WEIGHT = { synonym: 0.6, translation: 0.9, name: 0.35 }
const CLAUSE_BREAK = /[,;.?!](?:\s|$)|[，；。？！]|\b(?:and|then)\b|然后|并且|(?<![合兼吞])并(?![发行])/i
const QUOTED = /(?<!\w)["“'‘「《][^"“”'‘’「」《》]+["”'’」》](?!\w)/g
const QUESTION = /^\W*(what|which|who|whom|when|where|why|how|is|are|was|were|does|did|give me)\b(?! (do|can|to)\b)/i
const READS_MANY = /^\W*(list|search|\w+ all)\b|列表|列出|所有/i
const COMMAND =
  /^\W*(?:please )?[a-z]+ (?:(?:on|to|up|out|off) )?(?:an?|the|my|our|this|that|it|them|all|some|someone)\b/i

export function parseQuery(whole: string, isNamed: IsNamed): Query {
  const plain = whole.slice(0, LONGEST_QUERY).normalize('NFKC')
  const text = PHRASES.reduce((changed, [phrase, word]) => changed.replace(phrase, word), plain)
  const names = namesIn(text)
  const clauses = text.split(CLAUSE_BREAK, MOST_CLAUSES).map((part) => parseClause(part, names, isNamed))
  return {
    clauses: clauses.filter(({ concepts }) => concepts.length > 0),
    namesSomething: names.size > 0 || /\b(named|called)\b/.test(text),
  }
}

function parseClause(text: string, names: ReadonlySet<string>, isNamed: IsNamed): Clause {
  const words = wordsOf(text).flatMap(splitChinese)
  const verb = verbOf(words)
  const intent = intentOf(text, verb)
  const isMeant = (word: string): boolean =>
    !STOP_WORDS.has(word) && !/^\d+$/.test(word) && !(word === 'me' && intent === 'read')
  const meant = words.filter(isMeant)
  // A document may write as one word what the task writes as two: "read list", "web hook".
  const joined = meant
    .slice(1)
    .map((word, at) => singular(meant[at] ?? '') + word)
    .filter((word) => !UNSPACED.test(word) && isNamed(word))
  const object = objectOf(words, isMeant)
  const concepts = new Map<string, Concept>()
  for (const word of [...meant, ...joined]) {
    const said = STANDS_FOR.get(word) ?? word
    for (const concept of conceptsOf(said, word === verb, names.has(word))) {
      if (!concepts.has(concept.term)) concepts.set(concept.term, concept)
    }
  }
  return {
    concepts: [...concepts.values()],
    intent,
    wantsMany:
      READS_MANY.test(text) ||
      (text.includes('详情') ? false : object && !UNSPACED.test(object) ? isPlural(object) : undefined),
  }
}

/** The object is the last word before a preposition: "add a *label* to an issue", "list *members* of a team". */
function objectOf(words: string[], isMeant: (word: string) => boolean): string | undefined {
  const end = words.findIndex((word, at) => PREPOSITIONS.has(word) && words.slice(1, at).some(isMeant))
  return words.slice(0, end < 0 ? undefined : end).findLast(isMeant)
}

function intentOf(text: string, verb: string | undefined): Intent | undefined {
  if (QUESTION.test(text)) return 'read'
  return verb ? INTENTS.get(verb) : COMMAND.test(text) ? 'act' : undefined
}

/** The words in quotes, and those with a capital inside a sentence. */
function namesIn(text: string): Set<string> {
  const capitalised = text.match(/(?<=[\w,:] )[A-Z][a-zß-ž]+/g) ?? []
  const isTitleCase = !/\b[a-z]{2}/.test(text)
  return new Set(wordsOf([...(text.match(QUOTED) ?? []), ...(isTitleCase ? [] : capitalised)].join(' ')))
}

/** In English the verb leads, and later the same word may be a noun: "file a bug", "read a file". */
function verbOf(words: string[]): string | undefined {
  const first = words.find((word) => !STOP_WORDS.has(word) && word !== 'me')
  return words.find((word) => INTENTS.has(word) && (word === first || UNSPACED.test(word)))
}

function synonymsOf(word: string): string[] {
  const stem = stemOf(word)
  const isSame = (other: string): boolean => other.startsWith(word.slice(0, 2)) && stemOf(other) === stem
  return SYNONYMS.filter((line) => line.some(isSame)).flat()
}

function conceptsOf(word: string, isVerb: boolean, isName: boolean): Concept[] {
  const weight = isName ? WEIGHT.name : 1
  const intent = isVerb ? INTENTS.get(word) : undefined
  const isCommonVerb = isVerb && COMMON_VERBS.has(word)
  const others = [...(isName ? [] : synonymsOf(word)), ...(intent && isCommonVerb ? DOCUMENT_VERBS[intent] : [])]
  return (others.length > 0 ? [word] : termsOfWord(word)).map((term) => {
    const terms = new Map([[term, weight]])
    for (const other of others) {
      // A translation is the word itself, to a document in the other language.
      const share = UNSPACED.test(other) === UNSPACED.test(word) ? WEIGHT.synonym : WEIGHT.translation
      if (!terms.has(other)) terms.set(other, weight * share)
    }
    return { term, terms, isCommonVerb, isName }
  })
}

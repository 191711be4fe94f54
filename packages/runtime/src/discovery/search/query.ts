import { wordsOf } from '@x-cli/ir'
import { splitChinese } from './chinese.js'
import { termsOfWord, UNSPACED } from './terms.js'
import { INTENT_WORDS, type Intent, PHRASES, STANDS_FOR, STOP_WORDS, SYNONYMS } from './vocabulary.js'

/** One word of a task, with the terms that may stand for it. */
export interface Concept {
  term: string
  /** Each term with how much a match counts. */
  terms: Map<string, number>
  /** Whether it only says what kind of operation is wanted. */
  isVerb: boolean
  /** Whether it is part of a name, which documents are unlikely to mention. */
  isName: boolean
}

/** A part of a task that one call may do. */
export interface Clause {
  concepts: Concept[]
  intent: Intent | undefined
  /** The term of the word that it begins with. */
  lead: string | undefined
  /** Whether it plainly asks to read one thing, or a list. */
  wants: 'one' | 'many' | undefined
}

export interface Query {
  clauses: Clause[]
  /** Whether it names a particular thing, whose id has to be looked up. */
  namesSomething: boolean
}

interface Vocabulary {
  /** Whether a term is in some tool's summary or path. */
  isNamed(term: string): boolean
}

/** No more of a query is read. */
const LONGEST_QUERY = 1000
const MOST_CLAUSES = 12
const SYNONYM_WEIGHT = 0.6
const NAME_WEIGHT = 0.35
const CLAUSE_BREAK = /[,;.?!](?:\s|$)|[，；。？！]|\b(?:and|then)\b|然后|并且|(?<![合兼吞])并(?![发行])/i
const QUOTED = /(?<!\w)["“'‘「《][^"“”'‘’「」《》]+["”'’」》](?!\w)/g
const QUESTION = /^\W*(what|which|who|whom|when|where|why|how|is|are|does|did|give me)\b(?! (do|can|to)\b)/i
const READS_ONE = /^\W*(get|read|show|view|fetch|retrieve) (an?|one) (?!list)|详情/i
const READS_MANY = /^\W*(list|\w+ all)\b|列表|列出|所有/i
const COMMAND = /^\W*(?:please )?[a-z]+ (?:an?|the|my|our|this|that|it|them|all|some)\b/i
/** A word such as "editor" or "typist", and a name after "by" or before "'s". */
const DOER = /^[a-z]{2,}(?:[ts]or|[^l]ist)s?$/
const SOMEBODY = /\bby [A-Z][a-z]|\S [A-Z][A-Za-z]+['’]s\b/
const VERBS_OF_DOCUMENTS = { read: 5, create: 5, update: 5, delete: 3 }

const INTENTS = new Map(
  Object.entries(INTENT_WORDS).flatMap(([intent, words]) =>
    words.map((word) => [word, intent as keyof typeof INTENT_WORDS] as const),
  ),
)
const SYNONYMS_BY_TERM = new Map<string, string[]>()
for (const words of SYNONYMS) {
  for (const key of words.map(keyOf)) SYNONYMS_BY_TERM.set(key, [...(SYNONYMS_BY_TERM.get(key) ?? []), ...words])
}

function keyOf(word: string): string {
  return termsOfWord(word).join(' ')
}

export function parseQuery(whole: string, vocabulary: Vocabulary): Query {
  const plain = whole.slice(0, LONGEST_QUERY).normalize('NFKC')
  const text = PHRASES.reduce((changed, [phrase, word]) => changed.replace(phrase, word), plain)
  const names = namesIn(text)
  const clauses = text.split(CLAUSE_BREAK, MOST_CLAUSES).map((part) => parseClause(part, names, vocabulary))
  return {
    clauses: clauses.filter(({ concepts }) => concepts.length > 0),
    namesSomething: names.size > 0 || /\b(named|called)\b/.test(text),
  }
}

function parseClause(text: string, names: ReadonlySet<string>, vocabulary: Vocabulary): Clause {
  const words = wordsOf(text).flatMap(splitChinese)
  const verb = verbOf(words)
  const intent = intentOf(text, verb)
  const meant = words.filter(
    (word) => !STOP_WORDS.has(word) && !/^\d+$/.test(word) && !(word === 'me' && intent === 'read'),
  )
  const isSomebody = (word: string): boolean => DOER.test(word) && !names.has(word) && !vocabulary.isNamed(keyOf(word))
  const implied = [
    ...(SOMEBODY.test(text) || (intent === 'read' && meant.some(isSomebody)) ? ['person'] : []),
    ...meant
      .slice(1)
      .map((word, at) => keyOf(meant[at] ?? '') + word)
      .filter((joined) => vocabulary.isNamed(keyOf(joined))),
  ]
  const concepts = [...new Set([...meant.map((word) => STANDS_FOR.get(word) ?? word), ...implied])].flatMap((word) =>
    conceptsOf(word, word === verb ? INTENTS.get(word) : undefined, names.has(word)),
  )
  const distinct = concepts.filter(({ term }, at) => concepts.findIndex((each) => each.term === term) === at)
  return {
    concepts: distinct,
    intent,
    wants: READS_ONE.test(text) ? 'one' : READS_MANY.test(text) ? 'many' : undefined,
    lead: meant[0] && keyOf(meant[0]),
  }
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

function conceptsOf(word: string, intent: keyof typeof INTENT_WORDS | undefined, isName: boolean): Concept[] {
  const weight = isName ? NAME_WEIGHT : 1
  const others = [
    ...((!isName && SYNONYMS_BY_TERM.get(keyOf(word))) || []),
    ...(intent ? INTENT_WORDS[intent].slice(0, VERBS_OF_DOCUMENTS[intent]) : []),
  ]
  const own = termsOfWord(word)
  const groups = others.length > 0 ? [own] : own.map((term) => [term])
  return groups.map((group) => {
    const terms = new Map<string, number>()
    for (const other of others) {
      // A translation is the word itself, to a document in the other language.
      const share = UNSPACED.test(other) === UNSPACED.test(word) ? SYNONYM_WEIGHT : 0.9
      for (const term of termsOfWord(other)) terms.set(term, weight * share)
    }
    for (const term of group) terms.set(term, weight)
    return { term: group[0] ?? word, terms, isVerb: intent !== undefined, isName }
  })
}

import { cached, singular, wordsOf } from '@x-cli/ir'

const SPELLED_OUT = new Map([
  ['repo', 'repository'],
  ['org', 'organization'],
  ['dept', 'department'],
  ['app', 'application'],
  ['me', 'user'],
  ['self', 'user'],
])
/** Words in a schema's name that say how it is used, not what it is. */
const TYPE_NOISE = new Set(
  `object dto vo model entity response resp res schema resource detail info item result view out read
  simple simplified minimal full nullable public private base`.split(/\s+/),
)
/** Words in a path that say what is done, not to what. */
const VERBS = new Set(
  `get list page all search query find detail details info create add new save insert update edit modify delete del remove
  batch bulk by id`.split(/\s+/),
)

const spell = (word: string): string => SPELLED_OUT.get(singular(word)) ?? singular(word)
const nounWords = (name: string): string[] => wordsOf(name).map(spell)

/** One spelling for the thing that a name speaks of: `pull_requests` and `PullRequest` give `pull request`. */
export const nounOf = cached((name: string) => nounWords(name).join(' '))

/** Empty where a path's literal is only a verb, as in `/users/search`. */
export const literalNoun = cached((literal: string) =>
  wordsOf(literal)
    .filter((word) => !VERBS.has(word))
    .map(spell)
    .join(' '),
)

export const typeNoun = cached((name: string) =>
  nounWords(name.slice(name.lastIndexOf('.') + 1))
    .filter((word) => !TYPE_NOISE.has(word))
    .join(' '),
)

/** The word that says what kind of thing it is: a `production company` is a `company`. */
export const headOf = (noun: string): string => noun.slice(noun.lastIndexOf(' ') + 1)

const VAGUE = new Set('key client node request actor object resource source target parent external'.split(' '))

/** Whether a field such as `client_id` could be about anything, and not about the API's own clients. */
export const isVague = (noun: string): boolean => VAGUE.has(noun)

const PLAIN_VALUES = new Set(
  'content message comment note description type status state token secret password email phone username language'.split(
    ' ',
  ),
)

/** Whether a field of this name holds a value of its own, even in an API that has an entity of that name. */
export const isPlainValue = (noun: string): boolean => PLAIN_VALUES.has(noun) || isVague(noun)

const BACKGROUND_WORK = new Set(['job', 'task', 'operation', 'action'])

/** Whether a reply may be the record of the work on a thing, and not the thing. */
export const isBackgroundWork = (nouns: string[]): boolean => nouns.some((noun) => BACKGROUND_WORK.has(headOf(noun)))

import { cached } from '@x-cli/util'
import { idNameOf, type PathStep } from '../discovery/path.js'
import { singular, wordsOf } from '../discovery/words.js'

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

/** One spelling for what a name speaks of: `pull_requests` and `PullRequest` give `pull request`. */
export const toNoun = cached((name: string) => nounWords(name).join(' '))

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

/** The word that says what kind of record it is: a `production company` is a `company`. */
export const headNoun = (noun: string): string => noun.slice(noun.lastIndexOf(' ') + 1)

/** What a step of a path speaks of. Empty for a verb, a bare `{id}`, and a choice from a fixed list. */
export const stepNoun = ({ key, param, isId, isCollection }: PathStep): string =>
  param ? (isId ? toNoun(idNameOf(param.name).entity) : '') : isCollection ? toNoun(key) : literalNoun(key)

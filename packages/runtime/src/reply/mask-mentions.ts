// Texts that speak of a masked field, in a reply or in a call.

import { MASKED } from '@x-cli/ir'
import { foldSpelling, isRecord, mapChildren } from '@x-cli/util'
import { HOLDS_A_VALUE, namesField } from './mask-tables.js'

/** Between words: a separator, the humps of `userID` and `SSNKey`, and the border of a Latin word in Chinese. */
const WORD_BREAK =
  /[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{Lo})(?=\w)|(?<=\w)(?=\p{Lo})/u

/** The first of the folded names that some words in a row spell, in the singular or the plural. */
export function findMention(text: string, names: string[]): string | undefined {
  const words = text.split(WORD_BREAK).filter(Boolean).map(foldSpelling)
  const runsFrom = (at: number, rest: string): boolean => {
    const word = words[at]
    if (word === undefined) return false
    return word === rest || word === `${rest}s` || (rest.startsWith(word) && runsFrom(at + 1, rest.slice(word.length)))
  }
  // Chinese has no spaces to tell words by.
  return names.find((name) =>
    /\p{Lo}/u.test(name) ? words.join('').includes(name) : words.some((_, at) => runsFrom(at, name)),
  )
}

/**
 * A failure may quote a value that none of its fields holds: "Duplicate entry '…' for key 'ssn'". So where a message
 * speaks of a masked field, only that much of it is kept.
 */
export function withoutMentions(value: unknown, names: string[]): unknown {
  const isName = (text: unknown): boolean => (Array.isArray(text) ? isName(text.at(-1)) : namesField(text, names))
  const visit = (inner: unknown): unknown => {
    if (typeof inner === 'string') {
      const name =
        /^[\w./]+$/.test(inner) && (isName(inner) || !/\d/.test(inner)) ? undefined : findMention(inner, names)
      return name === undefined ? inner : `${MASKED} (a message about "${name}")`
    }
    const isAboutField = isRecord(inner) && Object.values(inner).some(isName)
    const mayRepeat = (member: unknown, key: string): boolean =>
      isAboutField &&
      !isName(member) &&
      (HOLDS_A_VALUE.test(key) || (typeof member === 'string' && /[\d@]/.test(member)))
    return mapChildren(inner, (member, key) => (mayRepeat(member, String(key)) ? MASKED : visit(member)))
  }
  return visit(value)
}

const MAX_PLAIN_LENGTH = 200
const SENTENCE = /^[\p{L} .!'’，。！_-]*$/u
const VERSION_OR_COUNT = /^(v?\d{1,3}(\.\d{1,3}){1,2}([-+][\w.]+)?|\d{1,4})$/

/** Whether a text is too little to be a record or an identifier: a short sentence with no figure, a version or a count. */
export const isPlainText = (text: string, names: string[]): boolean =>
  text.length <= MAX_PLAIN_LENGTH &&
  (VERSION_OR_COUNT.test(text.trim()) || (SENTENCE.test(text.trim()) && findMention(text, names) === undefined))

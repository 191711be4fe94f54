import { EXAMPLE_BY_FORMAT, type Schema } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { matchingString } from './pattern.js'

const LONGEST_BORROWED = 80
const LONGEST_MADE = 1000

/** A string that fits a schema: one of the `known` values, or else the field's name, or one made from the pattern. */
export function exampleString(schema: Schema, known: unknown[], name: string): string {
  const { minLength = 0, maxLength = Infinity, pattern } = schema
  const wantsLines = /\\(?:n|u000a)(?![^[]*\])/i.test(pattern ?? '')
  const fits = (text: string): boolean => {
    const { length } = [...text]
    return length >= minLength && length <= maxLength && isPlain(wantsLines ? text.replace(/[\r\n]/g, '') : text)
  }
  const word = name.replace(/[^\w-]/g, '') || 'text'
  const padded = word.padEnd(Math.min(minLength, LONGEST_MADE), 'x').slice(0, maxLength)
  const borrowed = known.filter((value) => typeof value === 'string').filter(({ length }) => length <= LONGEST_BORROWED)
  const candidates = [...borrowed, own(EXAMPLE_BY_FORMAT, schema.format ?? '') ?? padded, padded]
  return (pattern ? matchingString(pattern, candidates, minLength, fits) : candidates.find(fits)) ?? padded
}

/** Fit for a path or a header too. */
const isPlain = (text: string): boolean => /[^./\s]/.test(text) && !/\p{Cc}/u.test(text)

import type { Schema } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { matchingString } from './pattern.js'

const LONGEST_BORROWED = 80
const LONGEST_MADE = 1000

const BY_FORMAT: Record<string, string> = {
  'date-time': '2025-01-31T09:00:00Z',
  date: '2025-01-31',
  time: '09:00:00Z',
  duration: 'PT1H',
  email: 'ada@example.com',
  hostname: 'example.com',
  uri: 'https://example.com',
  url: 'https://example.com',
  uuid: '3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  byte: 'aGk=',
  int64: '1',
  uint64: '1',
}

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
  const candidates = [...borrowed, own(BY_FORMAT, schema.format ?? '') ?? padded, padded]
  return (pattern ? matchingString(pattern, candidates, minLength, fits) : candidates.find(fits)) ?? padded
}

/** Fit for a path or a header too. */
const isPlain = (text: string): boolean => /[^./\s]/.test(text) && !/\p{Cc}/u.test(text)

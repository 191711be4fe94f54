// Made-up values, for a skill's examples and the mock's replies.
import type RandExp from 'randexp'
import type { Schema } from './schema.js'

const MOST_REPEATS = 1000
/** The characters to draw from, added a few attempts apart: the plain ones, the rest of ASCII, and other scripts. */
const ALPHABETS = [['09', 'az', 'AZ'], [' ~'], ['\u00a1\ud7a3']]
const ATTEMPTS_EACH = 12
const USUAL_PASSWORD_LENGTH = 12
const LOOKBEHIND = /\(\?<[=!](?:\\.|[^()\\])*\)/g
const UNICODE_CLASS = /\\p\{(?:L[lu]?|Letter)\}/g

export const EXAMPLE_BY_FORMAT: Record<string, string> = {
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

/** A number within a schema's bounds: one of the `known` values, or else one near 1. */
export function exampleNumber(schema: Schema, known: unknown[], variant: number): number {
  const isInteger = !schema.type?.includes('number')
  const step = schema.multipleOf ?? 1
  const least = Math.max(schema.minimum ?? -Infinity, schema.exclusiveMinimum ?? -Infinity)
  const most = Math.min(schema.maximum ?? Infinity, schema.exclusiveMaximum ?? Infinity)
  const fits = (value: unknown): value is number =>
    typeof value === 'number' &&
    Math.abs(value) <= Number.MAX_SAFE_INTEGER &&
    (!isInteger || Number.isInteger(value)) &&
    (schema.multipleOf === undefined || Number.isInteger(value / step)) &&
    value >= least &&
    value <= most &&
    value !== schema.exclusiveMinimum &&
    value !== schema.exclusiveMaximum
  const nearest = Math.ceil(Math.min(Math.max(1, least), most) / step) + variant
  const multiples = [0, 1, -1, 2, -2, 3, 4].map((offset) => (nearest + offset) * step)
  return [...known, ...multiples, (least + most) / 2].find(fits) ?? nearest * step
}

/** Strings that may match the pattern, the same on every run. The caller brings the library, so that it loads only then. */
export function* stringsOfPattern(
  Maker: typeof RandExp,
  pattern: string,
  minLength: number,
  variant = 0,
): Generator<string> {
  // What is made is matched against the whole pattern, so the maker need not know of lookbehinds.
  const maker = new Maker(pattern.replace(LOOKBEHIND, '').replace(UNICODE_CLASS, 'a'))
  maker.defaultRange.subtract(0, 127)
  let seed = 1 + variant
  let repeats = 0
  maker.randInt = (from, to) => {
    seed = (seed * 48271) % 2147483647
    // Repetitions within each other multiply.
    repeats += from + 1
    if (repeats > MOST_REPEATS * 200) throw new RangeError('The pattern asks for too long a string.')
    return from + (seed % (Math.min(to - from, MOST_REPEATS) + 1))
  }
  for (const alphabet of ALPHABETS) {
    for (const ends of alphabet) maker.defaultRange.add(ends.charCodeAt(0), ends.charCodeAt(1))
    for (let attempt = 0; attempt < ATTEMPTS_EACH; attempt++) {
      maker.max = 3 + Math.min(Math.floor((attempt * minLength) / 4), MOST_REPEATS)
      const text = maker.gen()
      yield text
      // The pattern may speak only of how a string begins, or ask in a lookahead for each kind of character.
      for (const filler of [text.at(-1), 'x']) yield text.padEnd(Math.min(minLength, MOST_REPEATS), filler)
      yield `${text}x`
      yield `Aa1${text}`
      yield `Aa1!${text}`
      yield `Aa1!${text}`.padEnd(Math.max(Math.min(minLength, MOST_REPEATS), USUAL_PASSWORD_LENGTH), 'x')
    }
    // The shortest, for a length that leaves no room.
    maker.max = 0
    yield maker.gen()
  }
}

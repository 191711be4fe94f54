import type RandExp from 'randexp'

const MAX_REPEATS = 1000
/** The characters to draw from, added a few attempts apart: the plain ones, the rest of ASCII, and other scripts. */
const ALPHABETS = [['09', 'az', 'AZ'], [' ~'], ['\u00a1\ud7a3']]
const ATTEMPTS_EACH = 12
const USUAL_PASSWORD_LENGTH = 12
const LOOKBEHIND = /\(\?<[=!](?:\\.|[^()\\])*\)/g
const UNICODE_CLASS = /\\p\{(?:L[lu]?|Letter)\}/g

/** Strings that may match the pattern, the same on every run. The caller brings the library, so that it loads only then. */
export function* generateStrings(
  Maker: typeof RandExp,
  pattern: string,
  minLength: number,
  variant: number,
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
    if (repeats > MAX_REPEATS * 200) throw new RangeError('The pattern asks for too long a string.')
    return from + (seed % (Math.min(to - from, MAX_REPEATS) + 1))
  }
  for (const alphabet of ALPHABETS) {
    for (const ends of alphabet) maker.defaultRange.add(ends.charCodeAt(0), ends.charCodeAt(1))
    for (let attempt = 0; attempt < ATTEMPTS_EACH; attempt++) {
      maker.max = 3 + Math.min(Math.floor((attempt * minLength) / 4), MAX_REPEATS)
      const text = maker.gen()
      yield text
      // The pattern may speak only of how a string begins, or ask in a lookahead for each kind of character.
      for (const filler of [text.at(-1), 'x']) yield text.padEnd(Math.min(minLength, MAX_REPEATS), filler)
      yield `${text}x`
      yield `Aa1${text}`
      yield `Aa1!${text}`
      yield `Aa1!${text}`.padEnd(Math.max(Math.min(minLength, MAX_REPEATS), USUAL_PASSWORD_LENGTH), 'x')
    }
    // The shortest, for a length that leaves no room.
    maker.max = 0
    yield maker.gen()
  }
}

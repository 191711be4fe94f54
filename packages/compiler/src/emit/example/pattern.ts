import vm from 'node:vm'
import RandExp from 'randexp'

const MOST_REPEATS = 1000
const TIMEOUT_MS = 500
/** The characters to draw from, added a few attempts apart: the plain ones, the rest of ASCII, and other scripts. */
const ALPHABETS = [['09', 'az', 'AZ'], [' ~'], ['\u00a1\ud7a3']]
const ATTEMPTS_EACH = 12
const USUAL_PASSWORD_LENGTH = 12
const LOOKBEHIND = /\(\?<[=!](?:\\.|[^()\\])*\)/g
const UNICODE_CLASS = /\\p\{(?:L[lu]?|Letter)\}/g

const sandbox = { job: (): unknown => undefined }
const runJob = new vm.Script('job()')
const hopeless = new Set<string>()

/**
 * The first of the candidates that matches, or else a string made from the pattern. A document's pattern may take
 * for ever to expand or to match, so both run under a time limit.
 */
export function matchingString(
  pattern: string,
  candidates: string[],
  minLength: number,
  fits: (text: string) => boolean,
): string | undefined {
  if (hopeless.has(pattern)) return undefined
  if (!vm.isContext(sandbox)) vm.createContext(sandbox)
  sandbox.job = () => {
    const matcher = new RegExp(pattern, /\\p\{/i.test(pattern) ? 'u' : '')
    for (const text of attempts(pattern, candidates, minLength)) if (fits(text) && matcher.test(text)) return text
    return undefined
  }
  const start = process.cpuUsage()
  // On a busy machine the time may run out before the job has had its turn.
  do {
    try {
      return runJob.runInContext(sandbox, { timeout: TIMEOUT_MS })
    } catch (error) {
      if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') break
    }
  } while (process.cpuUsage(start).user / 1000 < TIMEOUT_MS / 2)
  hopeless.add(pattern)
  return undefined
}

/** The same strings on every run. */
function* attempts(pattern: string, candidates: string[], minLength: number): Generator<string> {
  yield* candidates
  // What is made is matched against the whole pattern, so the maker need not know of lookbehinds.
  const maker = new RandExp(pattern.replace(LOOKBEHIND, '').replace(UNICODE_CLASS, 'a'))
  maker.defaultRange.subtract(0, 127)
  let seed = 1
  maker.randInt = (from, to) => {
    seed = (seed * 48271) % 2147483647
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
      yield `Aa1${text}`
      yield `Aa1!${text}`
      yield `Aa1!${text}`.padEnd(Math.max(Math.min(minLength, MOST_REPEATS), USUAL_PASSWORD_LENGTH), 'x')
    }
    // The shortest, for a length that leaves no room.
    maker.max = 0
    yield maker.gen()
  }
}

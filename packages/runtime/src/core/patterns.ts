// A document's pattern meets a caller's text. JavaScript's engine backtracks, so it runs alone only where that is cheap.

import { forEachSubschema, type Schema } from '@x-cli/ir'
import { cached, ifPossible } from '@x-cli/util'
import type { TimeLimit } from './platform.js'

/** How long a pattern that needs backtracking may take. After that, it is left to the backend. */
const PATTERN_TIMEOUT_MS = 250
/** Where nothing can stop a pattern, it runs only on text this short. */
const MAX_UNTIMED_TEXT = 200
const MAX_PLAIN_CHOICES = 6
/** What `\s` means in JavaScript, but not in RE2. */
const RARE_SPACE = /[^\S \t\n\r\f]/

/** Undefined where the answer would take too long, or the pattern does not compile. */
type Test = (text: string) => boolean | undefined
export type PatternTests = (pattern: string) => Test

let re2: typeof import('re2js').RE2JS | undefined

const outlineOf = (pattern: string): string => pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, 'x').replaceAll('(?', '(')

const repeatsGroups = (pattern: string): boolean => /\)[*+{]/.test(outlineOf(pattern)) || /\\[1-9k]/.test(pattern)

/** Whether the work is linear in the text: one repetition at most, of single characters, and few choices. */
function isPlain(pattern: string): boolean {
  if (repeatsGroups(pattern)) return false
  const outline = outlineOf(pattern)
  const startsAnywhere = !outline.startsWith('^') || outline.includes('|')
  const repetitions = (outline.match(/[*+]|\{\d+,|\{\d{3}/g)?.length ?? 0) + (startsAnywhere ? 1 : 0)
  return repetitions <= 1 && (outline.match(/[?|]/g)?.length ?? 0) <= MAX_PLAIN_CHOICES
}

function isAllPlain(schema: Schema): boolean {
  let plain = [schema.pattern ?? '', ...Object.keys(schema.patternProperties ?? {})].every(isPlain)
  forEachSubschema(schema, (inner) => {
    plain &&= isAllPlain(inner)
  })
  return plain
}

/** Loads the linear engine, if one of these schemas needs it. */
export async function preparePatterns(schemas: Schema[]): Promise<void> {
  if (!re2 && !schemas.every(isAllPlain)) re2 = (await import('re2js')).RE2JS
}

export function testOf(pattern: string, timeLimit?: TimeLimit): Test {
  const native = ifPossible(() => new RegExp(pattern, 'u')) ?? ifPossible(() => new RegExp(pattern))
  if (!native) return () => undefined
  if (isPlain(pattern)) return (text) => native.test(text)
  const timed = timeLimit ? timedTest(native, timeLimit) : untimedTest(native)
  const linear = ifPossible(() => re2?.compile(re2.translateRegExp(pattern)))
  if (!linear) return timed
  const speaksOfSpace = /\\s/i.test(pattern)
  return (text) => (speaksOfSpace && RARE_SPACE.test(text) ? timed(text) : linear.test(text))
}

/** For lookarounds and backreferences, which RE2 lacks. */
function timedTest(pattern: RegExp, timeLimit: TimeLimit): Test {
  let gaveUp = false
  return (text) => {
    const matches = gaveUp ? undefined : ifPossible(() => timeLimit(() => pattern.test(text), PATTERN_TIMEOUT_MS))
    gaveUp = matches === undefined
    return matches
  }
}

/** What could take long is left to the backend. A lookahead is matched by itself, so repetitions add up only within it. */
function untimedTest(pattern: RegExp): Test {
  const pieces = outlineOf(pattern.source.replace(/\(\?<?[=!]((?:[^()\\]|\\.)*)\)/g, '\n$1\n')).split('\n')
  const isCheap = !repeatsGroups(pattern.source) && pieces.every((piece) => (piece.match(/[*+{]/g)?.length ?? 0) <= 2)
  return (text) => (isCheap && text.length <= MAX_UNTIMED_TEXT ? pattern.test(text) : undefined)
}

/** Compiles each pattern once. */
export const createPatternTests = (timeLimit: TimeLimit | undefined): PatternTests =>
  cached((pattern: string) => testOf(pattern, timeLimit))

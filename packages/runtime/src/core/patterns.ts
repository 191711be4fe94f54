// A document's pattern meets a caller's text. JavaScript's engine backtracks, so it runs alone only where that is cheap.
import vm from 'node:vm'
import { forEachSubschema, type Schema } from '@x-cli/ir'

/** How long a pattern that needs backtracking may take. After that, it is left to the backend. */
const PATTERN_TIMEOUT_MS = 250
const MOST_PLAIN_CHOICES = 6
/** What `\s` means in JavaScript, but not in RE2. */
const RARE_SPACE = /[^\S \t\n\r\f]/

type Test = (text: string) => boolean

let re2: typeof import('re2js').RE2JS | undefined

/** Whether the work is linear in the text: one repetition at most, of single characters, and few choices. */
function isPlain(pattern: string): boolean {
  const outline = pattern.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, 'x').replaceAll('(?', '(')
  if (/\)[*+{]/.test(outline) || /\\[1-9k]/.test(pattern)) return false
  const startsAnywhere = !outline.startsWith('^') || outline.includes('|')
  const repetitions = (outline.match(/[*+]|\{\d+,|\{\d{3}/g)?.length ?? 0) + (startsAnywhere ? 1 : 0)
  return repetitions <= 1 && (outline.match(/[?|]/g)?.length ?? 0) <= MOST_PLAIN_CHOICES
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

function attempt<Result>(make: () => Result): Result | undefined {
  try {
    return make()
  } catch {
    return undefined
  }
}

function testOf(pattern: string): Test {
  const native = attempt(() => new RegExp(pattern, 'u')) ?? attempt(() => new RegExp(pattern))
  if (!native) return () => true
  if (isPlain(pattern)) return (text) => native.test(text)
  const timed = timedTest(native)
  const linear = attempt(() => re2?.compile(re2.translateRegExp(pattern)))
  if (!linear) return timed
  const speaksOfSpace = /\\s/i.test(pattern)
  return (text) => (speaksOfSpace && RARE_SPACE.test(text) ? timed(text) : linear.test(text))
}

/** For lookarounds and backreferences, which RE2 lacks. */
function timedTest(pattern: RegExp): Test {
  let context: vm.Context | undefined
  let gaveUp = false
  return (text) => {
    if (gaveUp) return true
    context = Object.assign(context ?? vm.createContext({ pattern }), { text })
    const options = { timeout: PATTERN_TIMEOUT_MS }
    const matches = attempt((): boolean => vm.runInContext('pattern.test(text)', context as vm.Context, options))
    gaveUp = matches === undefined
    return matches ?? true
  }
}

/** In the form of ajv's `code.regExp` option, which tells patterns apart by `toString`. */
export const safeRegExp = Object.assign((pattern: string) => ({ test: testOf(pattern), toString: () => pattern }), {
  code: 'safeRegExp',
})

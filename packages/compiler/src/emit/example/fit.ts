// Whether a scalar may stand in an example call. The sampler builds objects and lists to fit, so only their type counts.
import vm from 'node:vm'
import { type Fits, hasFormat, jsonTypeOf, ownTypes, requestView, type Schema, type Schemas } from '@x-cli/ir'
import { isEqual } from '@x-cli/util'

const TIMEOUT_MS = 500
const MAX_BORROWED_LENGTH = 80

const sandbox = { pattern: /./, text: '' }
const testPattern = new vm.Script('pattern.test(text)')
const failedPatterns = new Set<string>()

export function createFits(schemas: Schemas): Fits {
  return function fits(declared: Schema, value: unknown, depth = 0): boolean {
    const schema = requestView(declared, schemas)
    const listed = 'const' in schema ? [schema.const] : schema.enum
    if (listed) return listed.some((each) => isEqual(each, value))
    const [types, type] = [ownTypes(schema), jsonTypeOf(value)]
    const branches = schema.oneOf ?? schema.anyOf
    return (
      (types.length === 0 || types.includes(type) || (type === 'integer' && types.includes('number'))) &&
      (typeof value !== 'number' || fitsNumber(schema, value)) &&
      (typeof value !== 'string' || fitsText(schema, value)) &&
      (!branches || typeof value === 'object' || (depth < 2 && branches.some((each) => fits(each, value, depth + 1))))
    )
  }
}

const fitsNumber = (schema: Schema, value: number): boolean =>
  Math.abs(value) <= Number.MAX_SAFE_INTEGER &&
  (schema.multipleOf === undefined || Number.isInteger(value / schema.multipleOf)) &&
  value >= (schema.minimum ?? -Infinity) &&
  value <= (schema.maximum ?? Infinity) &&
  value > (schema.exclusiveMinimum ?? -Infinity) &&
  value < (schema.exclusiveMaximum ?? Infinity)

/** The text must also be short, and fit for a path or a header. */
function fitsText({ minLength = 0, maxLength = Infinity, pattern, format }: Schema, text: string): boolean {
  const { length } = [...text]
  const line = /\\(?:n|u000a)(?![^[]*\])/i.test(pattern ?? '') ? text.replace(/[\r\n]/g, '') : text
  return (
    length >= minLength &&
    length <= Math.min(maxLength, pattern ? Infinity : Math.max(minLength, MAX_BORROWED_LENGTH)) &&
    /[^./\s]/.test(line) &&
    !/\p{Cc}/u.test(line) &&
    hasFormat(text, format) &&
    (!pattern || matches(pattern, text))
  )
}

/** A document's pattern may take for ever to match, so it runs under a time limit. */
function matches(pattern: string, text: string): boolean {
  if (failedPatterns.has(pattern)) return false
  if (!vm.isContext(sandbox)) vm.createContext(sandbox)
  const start = process.cpuUsage()
  // On a busy machine the time may run out before the match has had its turn.
  do {
    try {
      Object.assign(sandbox, { pattern: new RegExp(pattern, /\\p\{/i.test(pattern) ? 'u' : ''), text })
      return testPattern.runInContext(sandbox, { timeout: TIMEOUT_MS })
    } catch (error) {
      if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') break
    }
  } while (process.cpuUsage(start).user / 1000 < TIMEOUT_MS / 2)
  failedPatterns.add(pattern)
  return false
}

// Whether a value meets a reply's schema. Calls are judged leniently; a reply must pass any validator.
import { type Fits, hasFormat, isMarked, refName, type Schema, type Schemas, shapeOf, withoutLoops } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { PatternTests } from '../../core/patterns.js'
import type { Fault } from '../../validate/fault.js'
import type { Reading } from '../../validate/reading.js'
import { ownFaults } from '../../validate/rules.js'
import { approximate } from '../../validate/values.js'

export function createFits(schemas: Schemas, patterns: PatternTests): Fits {
  const targets = new Map<string, Schema>()
  /** Within one question. Schemas that share parts would otherwise check one value without end. */
  const known = new Map<Schema, Map<unknown, boolean>>()
  const reading: Reading = {
    patterns,
    isStrict: false,
    get opposite() {
      return reading
    },
    faults: (schema, value) => (fits(schema, value) ? [] : [{ path: [], rule: 'allowed', schema, value }]),
  }

  const partsOf = memoize(({ $ref, allOf = [] }: Schema): Schema[] => {
    if ($ref === undefined) return allOf
    if (!targets.has($ref)) targets.set($ref, withoutLoops(refName($ref), schemas))
    return [targets.get($ref) as Schema, ...allOf]
  })

  function fits(schema: Schema, value: unknown): boolean {
    const verdicts = known.get(schema) ?? new Map<unknown, boolean>()
    known.set(schema, verdicts)
    if (!verdicts.has(value)) verdicts.set(value, judge(schema, value))
    return verdicts.get(value) as boolean
  }

  function judge(schema: Schema, value: unknown): boolean {
    const { anyOf, oneOf, format } = schema
    const isNeverSent = ({ rule, field = '', path }: Fault): boolean =>
      rule === 'required' &&
      path.length === 0 &&
      isMarked(shapeOf(schema, schemas).properties.get(field) ?? {}, 'writeOnly', schemas)
    return (
      (typeof value !== 'string' || hasFormat(value, format)) &&
      (value !== null || (schema.enum?.includes(null) ?? true)) &&
      ownFaults(schema, value, reading).every(isNeverSent) &&
      partsOf(schema).every((part) => fits(part, value)) &&
      (!anyOf?.length || anyOf.some((branch) => fits(branch, value))) &&
      (!oneOf?.length || oneOf.filter((branch) => fits(branch, value)).length === 1)
    )
  }

  return (schema, value) => {
    try {
      return fits(schema, approximate(value))
    } finally {
      known.clear()
    }
  }
}

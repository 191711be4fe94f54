import { refName, type Schema, type Schemas, withoutLoops } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { PatternTests } from '../core/patterns.js'
import type { Fault } from './fault.js'

/**
 * One of two ways to read schemas. The lenient one makes allowances, and passes what it cannot decide. The strict one
 * passes only what surely fits. Where fitting counts against a value, as under `not`, each asks its opposite, so that
 * an allowance never becomes a refusal.
 */
export abstract class Reading {
  readonly schemas: Schemas
  readonly patterns: PatternTests
  abstract readonly isStrict: boolean
  abstract readonly opposite: Reading
  readonly #targets = new Map<string, Schema>()
  /** What is known within one call. Schemas that share parts would otherwise check one value without end. */
  readonly #known = new Map<Schema, Map<unknown, Fault[]>>()

  constructor(schemas: Schemas, patterns: PatternTests) {
    this.schemas = schemas
    this.patterns = patterns
  }

  protected abstract find(schema: Schema, value: unknown): Fault[]

  /** All faults of a value. */
  faults(schema: Schema, value: unknown): Fault[] {
    let known = this.#known.get(schema)
    if (!known) {
      known = new Map()
      this.#known.set(schema, known)
    }
    const faults = known.get(value) ?? this.find(schema, value)
    known.set(value, faults)
    return faults
  }

  /** Drops the values of the call that was checked. */
  forget(): void {
    this.#known.clear()
    this.opposite.#known.clear()
  }

  /** The schemas that a value must meet besides the schema's own rules. */
  readonly listParts = memoize(({ $ref, allOf = [] }: Schema): Schema[] => {
    if ($ref === undefined) return allOf
    const target = this.#targets.get($ref) ?? withoutLoops(refName($ref), this.schemas)
    this.#targets.set($ref, target)
    return [target, ...allOf]
  })
}

export const fits = (reading: Reading, schema: Schema, value: unknown): boolean =>
  reading.faults(schema, value).length === 0

/** Which of `then` and `else` may apply. Both may, where the two readings disagree on `if`. */
export function chooseOutcomes(reading: Reading, schema: Schema, value: unknown): Schema[] {
  const { if: condition, then = {}, else: otherwise = {} } = schema
  if (!condition) return []
  const verdicts = new Set([reading, reading.opposite].map((one) => fits(one, condition, value)))
  return [...verdicts].map((holds) => (holds ? then : otherwise))
}

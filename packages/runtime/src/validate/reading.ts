import type { Schema } from '@x-cli/ir'
import type { PatternTests } from '../core/patterns.js'
import type { Fault } from './fault.js'

/**
 * One of two ways to read schemas. The lenient one makes allowances, and passes what it cannot decide. The strict one
 * passes only what surely fits. Where fitting counts against a value, as under `not`, each asks its opposite, so that
 * an allowance never becomes a refusal.
 */
export interface Reading {
  readonly isStrict: boolean
  readonly opposite: Reading
  readonly patterns: PatternTests
  /** All faults of a value. */
  faults(schema: Schema, value: unknown): Fault[]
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

import { isEqual, isRecord } from '@x-cli/util'
import type { Comparison } from './condition.js'

type Numeric = number | bigint

/** Absent values, `null`, `false`, 0, empty text and empty lists are false. */
export const isTrue = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value))

/** As Arazzo has it: text ignores letter case, and counts as a number beside a number. */
export function compare(comparison: Comparison, left: unknown, right: unknown): boolean {
  const order = orderOf(left, right)
  switch (comparison) {
    case '==':
      return order === 0 || isEqual(left, right, isSameScalar)
    case '!=':
      return !compare('==', left, right)
    case '<':
      return order < 0
    case '<=':
      return order <= 0
    case '>':
      return order > 0
    case '>=':
      return order >= 0
  }
}

/** NaN for values that have no order. */
function orderOf(left: unknown, right: unknown): number {
  const areText = typeof left === 'string' && typeof right === 'string'
  const [first, second] = areText ? [left.toLowerCase(), right.toLowerCase()] : [numberOf(left), numberOf(right)]
  if (first === undefined || second === undefined) return Number.NaN
  if (first < second) return -1
  return first > second ? 1 : 0
}

function numberOf(value: unknown): Numeric | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return value
  if (value instanceof Number) return value.valueOf()
  if (typeof value !== 'string') return undefined
  if (/^-?\d{1,100}$/.test(value)) return BigInt(value)
  return /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/.test(value) ? Number(value) : undefined
}

function isSameScalar(left: unknown, right: unknown): boolean {
  if (left === undefined || left === null || right === undefined || right === null)
    return (left ?? right ?? null) === null
  if ([left, right].some((value) => isRecord(value) || Array.isArray(value))) return false
  // Headers and text output spell booleans as text.
  return String(left).toLowerCase() === String(right).toLowerCase()
}

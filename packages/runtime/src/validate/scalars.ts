// The keywords for numbers and text. Each function yields the ones that a value breaks.

import type { Schema } from '@x-cli/ir'
import { breaksFormat } from './formats.js'
import type { Reading } from './reading.js'
import type { Numeric } from './values.js'

export function* checkNumber(schema: Schema, exact: Numeric, { isStrict }: Reading): Generator<string> {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema
  const value = Number(exact)
  // A big integer or a long decimal that rounds to a bound may lie on either side of it.
  const isRounded = typeof exact !== 'number'
  const breaks = (bound: number, isBeyond: boolean): boolean => (isRounded && value === bound ? isStrict : isBeyond)
  if (maximum !== undefined && breaks(maximum, value > maximum)) yield 'maximum'
  if (minimum !== undefined && breaks(minimum, value < minimum)) yield 'minimum'
  if (exclusiveMaximum !== undefined && breaks(exclusiveMaximum, value >= exclusiveMaximum)) yield 'exclusiveMaximum'
  if (exclusiveMinimum !== undefined && breaks(exclusiveMinimum, value <= exclusiveMinimum)) yield 'exclusiveMinimum'
  if (multipleOf && Number.isFinite(value) && !isMultiple(exact, multipleOf)) yield 'multipleOf'
}

/** Divides the decimal digits, since in binary 19.99 is no multiple of 0.01. */
function isMultiple(value: Numeric, divisor: number): boolean {
  const [digits, exponent] = splitDecimal(value)
  const [divisorDigits, divisorExponent] = splitDecimal(divisor)
  const shift = exponent - divisorExponent
  // This spares the huge power of ten that 1e-999999999 would need.
  if (-shift > String(digits).length) return digits === 0n
  const scale = 10n ** BigInt(digits === 0n ? 0 : Math.abs(shift))
  return (shift < 0 ? digits % (divisorDigits * scale) : (digits * scale) % divisorDigits) === 0n
}

/** 19.99 is `[1999n, -2]`. */
function splitDecimal(value: Numeric): [digits: bigint, exponent: number] {
  const [mantissa = '', exponent = 0] = String(value).split(/e/i)
  const [whole, fraction = ''] = mantissa.split('.')
  return [BigInt(whole + fraction), Number(exponent) - fraction.length]
}

export function* checkText(schema: Schema, text: string, reading: Reading): Generator<string> {
  const { minLength, maxLength, pattern, format } = schema
  if (minLength !== undefined || maxLength !== undefined) {
    const { length } = text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, '_')
    if (length > (maxLength ?? length)) yield 'maxLength'
    if (length < (minLength ?? 0)) yield 'minLength'
  }
  if (pattern !== undefined && !matchesPattern(pattern, text, reading)) yield 'pattern'
  // No format is checked in full, so no text surely has one.
  if (format && (reading.isStrict || breaksFormat(schema, text))) yield 'format'
}

/**
 * In Python, .NET and Rust, `\w` takes the letters of any script. A document does not say which it means, so such a
 * letter is also tried as a character that, in this pattern, nothing but `\w` is likely to take.
 */
export function matchesPattern(pattern: string, text: string, { patterns, isStrict }: Reading): boolean {
  const matches = patterns(pattern)(text) ?? !isStrict
  if (matches || isStrict || !/\\[wWb]/.test(pattern)) return matches
  const standIn = /_|\\W/.test(pattern) ? 'a' : '_'
  return patterns(pattern)(text.replace(/(?![ -~])[\p{L}\p{M}\p{N}]/gu, standIn)) ?? true
}

import type { Schema } from '@x-cli/ir'

/** A number within a schema's bounds: one of the `known` values, or else one near 1. */
export function exampleNumber(schema: Schema, known: unknown[], variant: number): number {
  const isInteger = !schema.type?.includes('number')
  const step = schema.multipleOf ?? 1
  const least = Math.max(schema.minimum ?? -Infinity, schema.exclusiveMinimum ?? -Infinity)
  const most = Math.min(schema.maximum ?? Infinity, schema.exclusiveMaximum ?? Infinity)
  const fits = (value: unknown): value is number =>
    typeof value === 'number' &&
    Math.abs(value) <= Number.MAX_SAFE_INTEGER &&
    (!isInteger || Number.isInteger(value)) &&
    (schema.multipleOf === undefined || Number.isInteger(value / step)) &&
    value >= least &&
    value <= most &&
    value !== schema.exclusiveMinimum &&
    value !== schema.exclusiveMaximum
  const nearest = Math.ceil(Math.min(Math.max(1, least), most) / step) + variant
  const multiples = [0, 1, -1, 2, -2, 3, 4].map((offset) => (nearest + offset) * step)
  return [...known, ...multiples, (least + most) / 2].find(fits) ?? nearest * step
}

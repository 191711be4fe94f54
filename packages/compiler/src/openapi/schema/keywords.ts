import { isRecord, mapValues } from '@x-cli/util'
import { at, type Spot } from '../../load/spot.js'
import { kindOf, type Reader, wordSet } from '../reader.js'
import { readType } from './dialects.js'
import { isPortablePattern } from './pattern.js'

/** Gives a keyword's value in the IR, or undefined to leave it out. */
type Rule = (spot: Spot, reader: Reader) => unknown

const prose: Rule = (spot, reader) => reader.prose(spot) ?? undefined
const mark: Rule = (spot, reader) => reader.flag(spot) || undefined
const data: Rule = (spot) => spot.value

const numeric =
  (expected: string, accepts: (value: number) => boolean): Rule =>
  (spot, reader) => {
    // The boolean form of an exclusive bound is read with the bound itself.
    if (spot.value === null || typeof spot.value === 'boolean') return undefined
    const value = Number(reader.text(spot) ?? Number.NaN)
    if (accepts(value)) return Number.isFinite(value) ? value : undefined
    reader.warn('wrong-type', `"${spot.key}" must be ${expected}, so this ${kindOf(spot.value)} is ignored.`, spot)
    return undefined
  }
const bound = numeric('a number', (value) => !Number.isNaN(value))
const count = numeric('a whole number from 0', (value) => Number.isInteger(value) && value >= 0)

const names = (spot: Spot, reader: Reader): string[] => [...new Set(reader.texts(spot))]

export function readPattern(spot: Spot, reader: Reader, pattern = reader.text(spot)): string | undefined {
  if (pattern === null || isPortablePattern(pattern)) return pattern ?? undefined
  reader.warn('foreign-pattern', 'This pattern is not a JavaScript regular expression, so it is not checked.', spot)
  return undefined
}

/** The keywords that hold no schema. */
export const VALUE_RULES: ReadonlyMap<string, Rule> = new Map(
  Object.entries<Rule>({
    type: readType,
    title: prose,
    description: prose,
    format: (spot, reader) => reader.text(spot) ?? undefined,
    enum: (spot, reader) => (Array.isArray(spot.value) ? spot.value : reader.list(spot).map(({ value }) => value)),
    const: data,
    default: data,
    deprecated: mark,
    readOnly: mark,
    writeOnly: mark,
    uniqueItems: mark,
    minimum: bound,
    maximum: bound,
    exclusiveMinimum: bound,
    exclusiveMaximum: bound,
    multipleOf: numeric('a number above 0', (value) => value > 0),
    minLength: count,
    maxLength: count,
    minItems: count,
    maxItems: count,
    minProperties: count,
    maxProperties: count,
    pattern: readPattern,
    required: (spot, reader) => {
      // `required: true` on a property is read by the object that holds it.
      const required = typeof spot.value === 'boolean' ? [] : names(spot, reader)
      return required.length > 0 ? required : undefined
    },
    dependentRequired: (spot, reader) =>
      isRecord(spot.value) ? mapValues(spot.value, (_, name) => names(at(spot, name), reader)) : undefined,
  }),
)

/** Keywords that are read together with others, or that the IR has no use for. */
export const OTHER_KEYWORDS = wordSet(`
  $ref $id $schema $anchor $dynamicRef $dynamicAnchor $defs $comment id definitions nullable example examples
  discriminator xml externalDocs contentMediaType contentEncoding contentSchema additionalItems unevaluatedItems
  unevaluatedProperties dependencies dependentSchemas minContains maxContains
  name in schema style explode collectionFormat allowEmptyValue`)

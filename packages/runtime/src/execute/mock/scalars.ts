import { EXAMPLE_BY_FORMAT, exampleNumber, type JsonType, type Schema, stringsOfPattern } from '@x-cli/ir'
import { own } from '@x-cli/util'
import RandExp from 'randexp'
import type { Fits } from './fit.js'

const LONGEST_TEXT = 10_000
const FORMAT_BY_NAME: [RegExp, string][] = [
  [/e-?mail$/i, 'email'],
  [/(url|uri|href)$/i, 'uri'],
  [/[ug]uid$/i, 'uuid'],
]
/** A made-up thing is in its ordinary state. */
const USUALLY_FALSE = /deleted|disabled|archived|locked|error|fail|truncated|incomplete/i

const hopeless = new WeakSet<Schema>()

/** A value of a type that holds no others. Each `variant` gives another, where the schema has room. */
export function scalarOf(schema: Schema, type: JsonType, name: string, variant: number, fits: Fits): unknown {
  if (type === 'null') return null
  if (type === 'boolean') return !USUALLY_FALSE.test(name)
  if (type !== 'string') return exampleNumber(schema, [], variant)
  const plain = plainTexts(schema, name, variant)
  return plain.find((text) => fits(schema, text)) ?? textOfPattern(schema, variant, fits) ?? plain[0]
}

function plainTexts({ format, minLength = 0, maxLength = Infinity }: Schema, name: string, variant: number): string[] {
  const formatted = own(EXAMPLE_BY_FORMAT, format ?? FORMAT_BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? '')
  const number = String(variant + 1)
  const word = (name || 'text').slice(0, Math.max(maxLength - number.length - 1, 0))
  const words = [`${word}-${number}`, word + number, number].map((text) =>
    text.padStart(Math.min(minLength, LONGEST_TEXT), '0'),
  )
  return [...(formatted ? [varied(formatted, variant)] : []), ...words, '']
}

/** The forms that serve as ids differ by variant. */
function varied(text: string, variant: number): string {
  if (text === EXAMPLE_BY_FORMAT.uuid) return text.slice(0, -12) + String(variant + 1).padStart(12, '0')
  if (/^\d+$/.test(text)) return String(variant + 1)
  return variant === 0 ? text : text.replace(/@|\.com$/, `${variant + 1}$&`)
}

function textOfPattern(schema: Schema, variant: number, fits: Fits): string | undefined {
  if (hopeless.has(schema)) return undefined
  for (const { pattern } of [schema, ...(schema.allOf ?? [])]) {
    try {
      const texts = pattern === undefined ? [] : stringsOfPattern(RandExp, pattern, schema.minLength ?? 0, variant)
      for (const text of texts) if (text && fits(schema, text)) return text
    } catch {
      // The pattern has syntax that the maker lacks, or asks for too much.
    }
  }
  hopeless.add(schema)
  return undefined
}

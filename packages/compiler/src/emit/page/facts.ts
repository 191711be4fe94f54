import { clip, type Schema } from '@x-cli/ir'
import type { Wording } from '../wording.js'
import { code, inline } from './text.js'

const DEFAULT_CHARS = 120
/** They say how a server stores a number, and not what a caller may send. */
const STORAGE_FORMAT = /^(u?int\d*|integer|float|double|string|boolean)$/

/** What a schema's own keywords demand of a value, each in a few words. */
export function factsOf(schema: Schema, words: Wording): string[] {
  const facts: string[] = []
  for (const keyword in schema) {
    const fact = FACTS[keyword as keyof Schema]?.(schema, words)
    if (fact) facts.push(fact)
  }
  return facts
}

type Fact = (schema: Schema, words: Wording) => string | false | undefined

const bounds: Fact = ({ minimum, maximum }) => range('', minimum, maximum)
const length: Fact = ({ minLength, maxLength }, words) => range(`${words.length} `, minLength || undefined, maxLength)
const count: Fact = ({ minItems, maxItems }, words) => range(`${words.items} `, minItems || undefined, maxItems)

/** The two ends of a range give one fact twice. */
const FACTS: Partial<Record<keyof Schema, Fact>> = {
  format: ({ format = '' }) => !STORAGE_FORMAT.test(format) && inline(format),
  minimum: bounds,
  maximum: bounds,
  exclusiveMinimum: ({ exclusiveMinimum }) => `> ${exclusiveMinimum}`,
  exclusiveMaximum: ({ exclusiveMaximum }) => `< ${exclusiveMaximum}`,
  multipleOf: ({ multipleOf }, words) => `${words.multipleOf} ${multipleOf}`,
  minLength: length,
  maxLength: length,
  minItems: count,
  maxItems: count,
  uniqueItems: ({ uniqueItems }, words) => uniqueItems && words.unique,
  pattern: ({ pattern }) => code(`/${pattern}/`),
  required: ({ required = [], properties = {} }, words) => {
    const unlisted = required.filter((name) => !Object.hasOwn(properties, name))
    return unlisted.length > 0 && words.needs(unlisted.map(code).join(' + '))
  },
  default: (schema, words) => `${words.default} ${literal(schema.default)}`,
  examples: ({ examples = [] }, words) => `${words.forExample} ${literal(examples[0])}`,
  deprecated: ({ deprecated }, words) => deprecated && words.deprecated,
}

const literal = (value: unknown): string => inline(clip(JSON.stringify(value), DEFAULT_CHARS))

function range(label: string, least: number | undefined, most: number | undefined): string | undefined {
  if (least === undefined) return most === undefined ? undefined : `${label}≤ ${most}`
  return most === undefined ? `${label}≥ ${least}` : `${label}${least}..${most}`
}

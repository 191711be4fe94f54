// Valibot schemas for options. Each schema's message completes "must be ...", and `faultsOf` makes the sentence.
// A second line in a message is a remedy. An unknown option has a remedy alone.
import * as v from 'valibot'
import { isRecord, own } from './records.js'
import { didYouMean } from './suggest.js'

export type OptionSchema = v.GenericSchema & { message?: unknown }

export interface Fault {
  /** The keys that lead to the option. */
  keys: (string | number)[]
  message: string
}

/** Any value that passes the test. `wanted` completes "must be ...". */
export const matching = (wanted: string, test: (value: unknown) => boolean): OptionSchema => v.custom(test, wanted)

export const text = matching('a non-empty string', (value) => typeof value === 'string' && value !== '')
export const flag: OptionSchema = v.boolean('true or false')
export const off: OptionSchema = v.literal(false, 'false')
export const callback: OptionSchema = v.function('a function')
export const anything: OptionSchema = v.unknown()

export const integer = (least: number, most: number): OptionSchema =>
  matching(
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
  )

export const word = (...words: string[]): OptionSchema =>
  v.picklist(words, ({ input }) => {
    const remedy = typeof input === 'string' ? didYouMean(input, words) : ''
    return `one of ${words.map((choice) => `"${choice}"`).join(', ')}\n${remedy}`
  })

export const list = (item: OptionSchema): OptionSchema =>
  v.array(item, typeof item.message === 'string' ? `a list, each item ${item.message}` : 'a list')

export const either = (...schemas: OptionSchema[]): OptionSchema => v.union(schemas)

/** Valibot's own object schemas take lists too, stop at the first unknown key, and pass over `constructor`. */
const objectOf = (schemaOf: (key: string) => OptionSchema, required: string[] = []): OptionSchema =>
  v.lazy((value) => {
    if (!isRecord(value)) return v.never('an object')
    const entries = [...Object.keys(value), ...required].map((key) => [key, schemaOf(key)])
    return v.object(Object.fromEntries(entries), 'given')
  })

export const map = (entry: OptionSchema): OptionSchema => objectOf(() => entry)

interface FieldSettings {
  required?: string[]
  /** What other tools call an option, which spelling alone would not find. */
  synonyms?: Record<string, string>
  /** The schema of all other keys. Without it, they are unknown options. */
  others?: OptionSchema
}

export function fields(
  schemas: Record<string, OptionSchema>,
  { required = [], synonyms = {}, others }: FieldSettings = {},
): OptionSchema {
  return objectOf((key) => {
    const schema = own(schemas, key) ?? others
    if (schema) return required.includes(key) ? schema : v.optional(schema)
    const known = Object.keys(schemas)
    return v.never(`\n${didYouMean(own(synonyms, key) ?? key, known) || ` The options here are ${known.join(', ')}.`}`)
  }, required)
}

export const faultsOf = (schema: OptionSchema, value: unknown, keys: Fault['keys'] = []): Fault[] =>
  (v.safeParse(schema, value).issues ?? []).flatMap((issue) => faultsOfIssue(issue, keys))

/** Throws a TypeError with a line for each fault, for options that a program passes. */
export function assertOptions(schema: OptionSchema, options: unknown, product: string): void {
  const lines = faultsOf(schema, options).map(({ message }) => `[${product}] ${message}`)
  if (lines.length > 0) throw new TypeError(lines.join('\n'))
}

function faultsOfIssue(issue: v.BaseIssue<unknown>, outerKeys: Fault['keys']): Fault[] {
  const keys = [...outerKeys, ...(issue.path ?? []).map(({ key }) => key as string | number)]
  const alternatives = alternativesOf(issue)
  // The alternative of the value's own kind fails further in, and says more.
  const inner = alternatives.filter((alternative) => alternative !== issue && alternative.path)
  if (inner.length > 0) return inner.flatMap((one) => faultsOfIssue(one, keys))
  const texts = alternatives.map(({ message }) => message.split('\n'))
  const wanted = texts.map(([first]) => first).join(' or ')
  const remedy = texts.find(([, second]) => second)?.[1] ?? ''
  if (wanted === '') return [{ keys, message: `Unknown option "${nameOf(keys)}".${remedy}` }]
  const subject = keys.length > 0 ? `The option "${nameOf(keys)}"` : 'The options'
  const given = issue.type === 'object' ? '' : `, not ${describe(issue.input)}`
  return [{ keys, message: `${subject} must be ${wanted}${given}.${remedy}` }]
}

const alternativesOf = (issue: v.BaseIssue<unknown>): v.BaseIssue<unknown>[] =>
  issue.issues?.flatMap((inner) => (inner.path ? [inner] : alternativesOf(inner))) ?? [issue]

const nameOf = (keys: Fault['keys']): string =>
  keys.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index > 0 ? '.' : ''}${key}`)).join('')

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list'
  if (isRecord(value)) return 'an object'
  if (typeof value === 'function') return 'a function'
  return typeof value === 'string' ? JSON.stringify(value) : String(value)
}

// Small rules from which the description of the plugin's and the gateway's options is put together.
import { isRecord, own } from './records.js'
import { didYouMean } from './suggest.js'

export interface Fault {
  /** The keys that lead to the option. */
  keys: (string | number)[]
  message: string
}

export interface Rule {
  /** Completes "must be ...". */
  wanted: string
  /** Whether the value is of this rule's kind, so that `inspect` can say more. */
  fits(value: unknown): boolean
  inspect?(value: never, keys: Fault['keys']): Fault[]
  words?: readonly string[]
}

export const text: Rule = { wanted: 'a non-empty string', fits: (value) => typeof value === 'string' && value !== '' }
export const flag: Rule = { wanted: 'true or false', fits: (value) => typeof value === 'boolean' }
export const off: Rule = { wanted: 'false', fits: (value) => value === false }
export const anything: Rule = { wanted: 'any value', fits: () => true }

export const integer = (least: number, most: number): Rule => ({
  wanted: `a whole number from ${least} to ${most}`,
  fits: (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
})

export const word = (...words: string[]): Rule => ({
  wanted: `one of ${words.map((choice) => `"${choice}"`).join(', ')}`,
  fits: (value) => words.includes(value as string),
  words,
})

export const list = (item: Rule): Rule => ({
  wanted: `a list, each item ${item.wanted}`,
  fits: Array.isArray,
  inspect: (items: unknown[], keys) => items.flatMap((value, index) => faultsOf(item, value, [...keys, index])),
})

export const either = (...rules: Rule[]): Rule => ({
  wanted: rules.map(({ wanted }) => wanted).join(' or '),
  fits: (value) => rules.some((rule) => rule.fits(value)),
  inspect: (value, keys) => rules.find((rule) => rule.fits(value))?.inspect?.(value, keys) ?? [],
})

export const map = (entry: Rule): Rule => ({
  wanted: 'an object',
  fits: isRecord,
  inspect: (record: object, keys) =>
    Object.entries(record).flatMap(([key, value]) => faultsOf(entry, value, [...keys, key])),
})

/** `synonyms` holds what other tools call an option, which spelling alone would not find. */
export function fields(
  rules: Record<string, Rule>,
  { required = [], synonyms = {} }: { required?: string[]; synonyms?: Record<string, string> } = {},
): Rule {
  const inspectField = (record: Record<string, unknown>, key: string, keys: Fault['keys']): Fault[] => {
    const rule = own(rules, key)
    if (rule) return record[key] === undefined && !required.includes(key) ? [] : faultsOf(rule, record[key], keys)
    const known = Object.keys(rules)
    const remedy = didYouMean(own(synonyms, key) ?? key, known) || ` The options here are ${known.join(', ')}.`
    return [{ keys, message: `Unknown option "${nameOf(keys)}".${remedy}` }]
  }
  return {
    wanted: 'an object',
    fits: isRecord,
    inspect: (record: Record<string, unknown>, keys) =>
      [...new Set([...Object.keys(record), ...required])].flatMap((key) => inspectField(record, key, [...keys, key])),
  }
}

export function faultsOf(rule: Rule, value: unknown, keys: Fault['keys'] = []): Fault[] {
  if (rule.fits(value)) return rule.inspect?.(value as never, keys) ?? []
  const subject = keys.length > 0 ? `The option "${nameOf(keys)}"` : 'The options'
  const remedy = typeof value === 'string' && rule.words ? didYouMean(value, rule.words) : ''
  return [{ keys, message: `${subject} must be ${rule.wanted}, not ${describe(value)}.${remedy}` }]
}

const nameOf = (keys: Fault['keys']): string =>
  keys.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index > 0 ? '.' : ''}${key}`)).join('')

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list'
  if (isRecord(value)) return 'an object'
  if (typeof value === 'function') return 'a function'
  return typeof value === 'string' ? JSON.stringify(value) : String(value)
}

// What generators say of an enum in their extensions: the names of its values, and that they may be combined.
import { clip, type Schema } from '@x-cli/ir'
import { isRecord, own, setOwn } from '@x-cli/util'

type Written = Record<string, unknown>

const NAME_KEYS = ['x-enumNames', 'x-enum-varnames', 'x-enum-names', 'x-enumnames', 'enumNames']
const DESCRIPTION_KEYS = ['x-enum-descriptions', 'x-enumDescriptions', 'x-enum-comments']
const FLAG_KEYS = ['x-enumFlags', 'x-enum-flags', 'x-flags']
const MAX_MEANING_CHARACTERS = 80
const MAX_SUMS = 64

/** For a schema whose values are fitted to its type. */
export function readEnumExtensions(schema: Schema, written: Written): void {
  for (const branch of schema.oneOf ?? schema.anyOf ?? []) nameConstant(branch)
  const owner = schema.enum ? schema : schema.items
  if (!Array.isArray(written.enum) || !owner?.enum) return
  if (!Object.keys(written).some((key) => key.startsWith('x-') || NAME_KEYS.includes(key))) return
  written.enum.forEach((value, index) => void addMeaning(owner, value, wordsFor(value, index, written)))
  const graph = written['x-ms-enum-flags']
  if (FLAG_KEYS.some((key) => written[key] === true) || (isRecord(graph) && graph.isFlags === true)) allowSums(owner)
}

/** OpenAPI 3.1 names a value by a branch of its own. */
function nameConstant(branch: Schema): void {
  const values = 'const' in branch ? [branch.const] : branch.enum
  if (values?.length === 1 && typeof values[0] === 'number')
    addMeaning(branch, values[0], [branch.title ?? branch.description])
}

/** An extension lists its texts in the enum's order, or by value or name. */
function wordsFor(value: unknown, index: number, written: Written): unknown[] {
  const lookUp = (keys: string[], name?: unknown): unknown => {
    const texts = keys.map((key) => written[key]).find(Boolean)
    if (Array.isArray(texts)) return texts[index]
    return isRecord(texts) ? (own(texts, textOf(value)) ?? own(texts, textOf(name))) : undefined
  }
  const azure = written['x-ms-enum']
  const entries: unknown[] = isRecord(azure) && Array.isArray(azure.values) ? azure.values : []
  const entry = entries.find((one): one is Written => isRecord(one) && textOf(one.value) === textOf(value))
  const name = lookUp(NAME_KEYS) ?? entry?.name
  return [name, lookUp(DESCRIPTION_KEYS, name) ?? entry?.description]
}

const textOf = (value: unknown): string => (typeof value === 'object' ? '' : String(value))
const folded = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

function addMeaning(schema: Schema, value: unknown, [name, description]: unknown[]): void {
  const key = textOf(value)
  // A constant named StatusActive says nothing of "active".
  const isEcho = (text: string): boolean =>
    folded(text) === folded(key) || (text === name && /\p{L}{3}/u.test(key) && folded(text).endsWith(folded(key)))
  const words = [...new Set([name, description])].filter(
    (text) => typeof text === 'string' && text.trim() && !isEcho(text),
  )
  if (words.length === 0 || key === '') return
  schema['x-meanings'] ??= {}
  setOwn(schema['x-meanings'], key, clip(words.join(': ').replace(/\s+/g, ' ').trim(), MAX_MEANING_CHARACTERS))
}

/** The flags of .NET and OData: numbers are added up, and names are listed with commas. */
function allowSums(schema: Schema): void {
  const values = (schema.enum ?? []).filter((value) => value !== null)
  const meanings = schema['x-meanings']
  const named = values.map((value) => [value, own(meanings, textOf(value))].filter((word) => word !== undefined))
  const list = named.map((words) => words.join(' = ')).join(', ')
  if (values.every((value) => typeof value === 'string')) {
    const name = `(?:${values.map((value) => value.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|')})`
    replaceEnum(schema, `Flags, joined by commas: ${list}.`, { pattern: `^${name}(?:, ?${name})*$` })
  } else if (values.every((value): value is number => Number.isInteger(value))) {
    replaceEnum(schema, `Flags, which may be added up: ${list}.`, sumsOf(values))
  }
}

function sumsOf(flags: number[]): Schema {
  const sums = new Set([0n])
  for (const flag of flags) if (sums.size <= MAX_SUMS) for (const sum of [...sums]) sums.add(sum | BigInt(flag))
  const maximum = Number(flags.reduce((all, flag) => (flag > 0 ? all | BigInt(flag) : all), 0n))
  const minimum = flags.reduce((least, flag) => Math.min(least, flag), 0)
  const hasGaps = sums.size <= MAX_SUMS && sums.size < maximum - minimum + 1
  return hasGaps ? { enum: [...sums].map(Number).sort((a, b) => a - b) } : { minimum, maximum }
}

function replaceEnum(schema: Schema, remark: string, rules: Schema): void {
  const [first] = schema.enum ?? []
  schema.type ??= typeof first === 'string' ? 'string' : 'integer'
  delete schema.enum
  delete schema['x-meanings']
  Object.assign(schema, rules, { description: [remark, schema.description].filter(Boolean).join('\n') })
}

// Refusals are read by a model that must fix its call. They never quote a value, which may be a secret.

import { jsonTypeOf, ownTypes, renderType, type Schema, type Schemas, shapeOf, UNCHECKED_ARG } from '@x-cli/ir'
import { didYouMean, nearest, own } from '@x-cli/util'
import type { Fault } from './fault.js'
import { ANY_ITEM, findNearestFields } from './nearest-field.js'
import { isFields } from './values.js'

const MAX_SHOWN = 6
const MAX_LISTED = 25
const MAX_QUOTE_LENGTH = 200

const UNKNOWN_FIELD_RULES = ['unknown', 'otherBranch', 'additionalProperties', 'unevaluatedProperties']

const clip = (text: string): string => (text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text)

export const quote = (value: unknown): string => clip(JSON.stringify(value))

export function listOf(values: unknown[]): string {
  const rest = values.length - MAX_LISTED
  return values.slice(0, MAX_LISTED).map(quote).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}

export function refusal(toolName: string, sentences: string[]): string {
  const distinct = [...new Set(sentences)]
  const more = distinct.length > MAX_SHOWN ? ' There are more errors.' : ''
  return `Invalid arguments for ${toolName}: ${distinct.slice(0, MAX_SHOWN).join(' ')}${more}`
}

export function missing(place: string, schema: Schema | undefined, schemas: Schemas): string {
  const options = { direction: 'request', depth: 1, maxEnum: MAX_LISTED, reference: () => undefined } as const
  const type = schema ? renderType(schema, schemas, options) : 'unknown'
  return `${place} is required${type === 'unknown' ? '' : `: ${clip(type)}`}.`
}

function placeOf(argument: string, path: string[]): string {
  const step = (key: string): string => {
    if (key === ANY_ITEM) return key
    if (/^\d+$/.test(key)) return `[${key}]`
    return /^[\p{L}_$][\p{L}\d_$-]*$/u.test(key) ? `.${key}` : `[${quote(key)}]`
  }
  return clip(argument + path.map(step).join(''))
}

/** `root` is the schema of the whole argument. */
export function sentenceOf(argument: string, fault: Fault, schemas: Schemas, root: Schema = {}): string {
  const { path, rule, schema, field, value } = fault
  const place = placeOf(argument, field === undefined ? path : [...path, field])
  const declared = Object.keys(schema.properties ?? {})
  if (rule === 'required' && field !== undefined) {
    const undeclared = isFields(value) ? Object.keys(value).filter((key) => !declared.includes(key)) : []
    const typo = nearest(field, undeclared)
    return missing(place, own(schema.properties, field), schemas) + (typo ? ` You sent ${quote(typo)}.` : '')
  }
  if (UNKNOWN_FIELD_RULES.includes(rule) && field !== undefined) {
    const isOfOtherBranch = rule === 'unevaluatedProperties' && shapeOf(schema, schemas).properties.has(field)
    if (isOfOtherBranch || rule === 'otherBranch') return `${place} does not go with the other fields.`
    const allowed = declared.length > 0 ? ` The fields are ${listOf(declared)}.` : ''
    const meant = findNearestFields({ root, holder: schema, path, field }, schemas).map((other) =>
      other.slice(0, -1).join() === path.join() ? quote(other.at(-1)) : placeOf(argument, other),
    )
    return `${place} is not a known field.${meant.length > 0 ? ` Did you mean ${meant.join(' or ')}?` : allowed}`
  }
  if (rule === 'allowed') return `${place} ${allowedText(schema.anyOf ?? [], value)}`
  return `${place} ${own(RULES, rule)?.(schema) ?? `breaks the schema's "${rule}" rule`}.`
}

const withArticle = (type: string): string => (type === 'null' ? type : `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`)

function allowedText(options: Schema[], value: unknown): string {
  const values = [...new Set(options.flatMap((option) => option.enum ?? []))]
  const types = [...new Set(options.flatMap((option) => (option.enum ? [] : ownTypes(option))))]
  const listed = values.length === 0 ? [] : [`${values.length > 1 ? 'one of ' : ''}${listOf(values)}`]
  const wanted = `must be ${[...types.map(withArticle), ...listed].join(' or ')}`
  const sent = jsonTypeOf(value)
  if (values.some((one) => jsonTypeOf(one) === sent)) {
    const texts = values.filter((one) => typeof one === 'string')
    return `${wanted}.${typeof value === 'string' ? didYouMean(value, texts) : ''}`
  }
  const isBrokenJson = typeof value === 'string' && /^\s*[[{]/.test(value)
  if (isBrokenJson) return `${wanted}, not a string (nor is the string valid JSON for one).`
  return `${wanted}, not ${sent === 'number' ? 'a fraction' : withArticle(sent)}.`
}

const counted = (count: number | undefined, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`
const fieldSets = ({ anyOf = [] }: Schema): string[] =>
  anyOf.map(({ required = [] }) => required.map(quote).join(' and '))

const FORMAT_NAMES: Record<string, string> = {
  date: 'a real date, written as YYYY-MM-DD',
  'date-time': 'a real date and time, written as YYYY-MM-DDThh:mm:ssZ',
  uuid: 'a UUID, which has 32 hexadecimal digits',
}

const RULES: Record<string, (schema: Schema) => string> = {
  minimum: ({ minimum }) => `must be at least ${minimum}`,
  maximum: ({ maximum }) => `must be at most ${maximum}`,
  exclusiveMinimum: ({ exclusiveMinimum }) => `must be more than ${exclusiveMinimum}`,
  exclusiveMaximum: ({ exclusiveMaximum }) => `must be less than ${exclusiveMaximum}`,
  multipleOf: ({ multipleOf }) => `must be a multiple of ${multipleOf}`,
  minLength: ({ minLength }) => `must have at least ${counted(minLength, 'character')}`,
  maxLength: ({ maxLength }) => `must have at most ${counted(maxLength, 'character')}`,
  pattern: ({ pattern = '' }) => `must match the pattern /${clip(pattern)}/`,
  minItems: ({ minItems }) => `must have at least ${counted(minItems, 'item')}`,
  maxItems: ({ maxItems }) => `must have at most ${counted(maxItems, 'item')}`,
  uniqueItems: () => 'must not hold the same item twice',
  minProperties: ({ minProperties }) => `must have at least ${counted(minProperties, 'field')}`,
  maxProperties: ({ maxProperties }) => `must have at most ${counted(maxProperties, 'field')}`,
  propertyNames: ({ propertyNames }) => `is not an allowed name; names must fit ${quote(propertyNames)}`,
  dependentRequired: ({ dependentRequired }) => `is required with another field: ${quote(dependentRequired)}`,
  not: ({ not = {} }) => (Object.keys(not).length === 0 ? 'is not allowed' : `must not fit ${quote(not)}`),
  minContains: ({ contains, minContains = 1 }) =>
    `must hold ${minContains === 1 ? 'an item that fits' : `at least ${minContains} items that fit`} ${quote(contains)}`,
  maxContains: ({ contains, maxContains }) =>
    `must hold at most ${counted(maxContains, 'item')} like ${quote(contains)}`,
  format: ({ format = '' }) => `must be ${own(FORMAT_NAMES, format) ?? `of the format ${quote(format)}`}`,
  choice: (schema) => `needs ${[...new Set(fieldSets(schema))].slice(0, MAX_LISTED).join(', or else ')}`,
  clash: (schema) => `takes ${fieldSets(schema).slice(0, MAX_LISTED).join(', or else ')}, but not together`,
  nullField: () =>
    `cannot be null, says the document. Leave it out, or to clear it give an empty value, or add ${UNCHECKED_ARG}: true to send null`,
  nullParameter: () => 'is null, which a query cannot carry. Give a value, or leave it out',
  readOnly: () => 'is read-only, so leave it out',
  file: () => 'must be a file: {"$file": path} or {"$base64": data, "filename": name}',
}

import { setOwn } from '@x-cli/util'
import { BODY_ARG } from '../reserved.js'
import { resolve, type Schema, type Schemas } from '../schema.js'
import { isMarked, shapeOf } from '../shape.js'
import { renderType } from '../typescript/render.js'
import { typeName } from '../typescript/syntax.js'
import { wholeSentences } from './meaning.js'
import { estimateTokens } from './tokens.js'

/** How much of a schema is shown. */
export interface Detail {
  /** How many levels of objects show their fields. */
  depth: number
  maxEnum: number
  /** The most optional fields of the outermost object, and of its `body`. Default: all. */
  optional?: number
  /** The most tokens of a field's meaning, beside the sentences that say how to use it. Default: none is given. */
  meaning?: number
}

export interface Outline {
  text: string
  /** Whether a type, a field or an enum's value is left out. */
  isCut: boolean
}

interface Outlining {
  schemas: Schemas
  direction: 'request' | 'response'
  tokens: number
  /** From the least wanted to the most, which is roughly from the shortest to the longest. */
  details: readonly Detail[]
}

/** Past this many, named schemas keep their names: a few that refer to each other can unfold without end. */
const MAX_UNFOLDED = 150
const TELLING_FORMATS = /^(date|time|duration|email|ur[il]|uuid|ipv|byte)/
const MAX_DEFAULT_LENGTH = 40
const TOKENS_FOR_CODES = 80

/** A schema as TypeScript on one line, in the most detail that fits. */
export function outline(schema: Schema, { tokens, details, ...context }: Outlining): Outline {
  let best: Outline | undefined
  let misses = 0
  for (const detail of details) {
    const rendered = render(schema, detail, context)
    const cost = estimateTokens(rendered.text)
    if (cost <= tokens) best = rendered
    else if (!best) return clipped(rendered.text, tokens / cost)
    else if (++misses === 2) break
  }
  return best ?? { text: 'unknown', isCut: true }
}

function clipped(text: string, share: number): Outline {
  const kept = text.slice(0, Math.floor(text.length * share))
  const end = Math.max(kept.lastIndexOf('; '), kept.lastIndexOf(' | '), 0)
  return { text: `${kept.slice(0, end)} …`.trimStart(), isCut: true }
}

function render(whole: Schema, detail: Detail, context: Pick<Outlining, 'schemas' | 'direction'>): Outline {
  const { schemas, direction } = context
  const { depth, maxEnum, meaning, optional } = detail
  const left = { out: 0 }
  const schema = optional === undefined ? whole : narrow(whole, optional, context, left)
  let unfolded = 0
  let isCut = left.out > 0
  const cut = (name: string): string => {
    isCut = true
    return typeName(name)
  }
  const text = renderType(schema, schemas, {
    direction,
    depth,
    maxEnum,
    cut,
    reference: (name) => (++unfolded > MAX_UNFOLDED ? cut(name) : undefined),
    comment: meaning !== undefined ? (field) => meaningOf(resolve(field, schemas), meaning, schemas) : undefined,
  })
  isCut ||= /[:|] object\b|\d more \*\//.test(text)
  return { text: left.out > 0 ? `${text} /* ${left.out} more fields */` : text, isCut }
}

/** An object with all its required fields and the first few others. */
function narrow(
  schema: Schema,
  optional: number,
  context: Pick<Outlining, 'schemas' | 'direction'>,
  left: { out: number },
  isOutermost = true,
): Schema {
  const { schemas, direction } = context
  const shape = shapeOf(schema, schemas)
  if (shape.properties.size === 0) {
    const items = shape.items && isOutermost && narrow(shape.items, optional, context, left, false)
    return items ? { type: 'array', items } : schema
  }
  const properties: Schemas = {}
  let room = optional
  for (const [name, field] of shape.properties) {
    if (isMarked(field, direction === 'request' ? 'readOnly' : 'writeOnly', schemas)) continue
    if (isOutermost && name === BODY_ARG) setOwn(properties, name, narrow(field, optional, context, left, false))
    else if (shape.required.has(name) || room-- > 0) setOwn(properties, name, field)
    else left.out++
  }
  return { type: 'object', properties, required: [...shape.required].filter((name) => Object.hasOwn(properties, name)) }
}

/** The enum of a field or of its items, if its values are codes that only a description can explain. */
function codesIn(field: Schema, schemas: Schemas): Schema | undefined {
  const inner = resolve(field.anyOf?.[0] ?? field.allOf?.[0] ?? field, schemas)
  const codes = resolve(inner.items ?? inner, schemas)
  const isCode = (value: unknown): boolean => typeof value !== 'string' || value.length <= 2 || /^\d+$/.test(value)
  const isFlags = /^Flags, /m.test(codes.description ?? '')
  return isFlags || (!codes['x-meanings'] && codes.enum?.every(isCode)) ? codes : undefined
}

function meaningOf(field: Schema, budget: number, schemas: Schemas): string | undefined {
  const codes = codesIn(field, schemas)
  const description = [...new Set([field.description, codes?.description])].filter(Boolean).join('\n')
  const tokens = codes ? Math.max(budget, TOKENS_FOR_CODES) : budget
  const { format, minimum, maximum, deprecated } = field
  const fallback = field.default === undefined || field.default === null ? '' : JSON.stringify(field.default)
  const facts = [
    deprecated && 'deprecated',
    description && wholeSentences(description, tokens),
    format && TELLING_FORMATS.test(format) && format,
    maximum !== undefined && maximum < 2 ** 31 - 1 && `${minimum ?? ''}..${maximum}`,
    fallback.length <= MAX_DEFAULT_LENGTH && fallback && `default ${fallback}`,
  ]
  return facts.filter(Boolean).join(', ') || undefined
}

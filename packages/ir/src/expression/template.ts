import { isRecord, mapValues, own, setOwn } from '@x-cli/util'
import { ExpressionError, parseReference, type Reference, resolveReference, type Scope } from './reference.js'

/** A value with references in it. They are found when it is compiled, so data is never read as one. */
export type Template =
  | { literal: unknown }
  /** The digits of an integer beyond 2^53. */
  | { integer: string }
  | { ref: Reference }
  | { text: (string | Reference)[]; escape?: 'xml' }
  | { list: Template[] }
  | { fields: Record<string, Template> }
  /** A value with some of its parts replaced. */
  | { base: Template; replace: { path: string[]; value: Template }[] }

interface Evaluation {
  /** Told of each reference that leads nowhere. */
  onMissing?: (reference: Reference) => void
  /** Writes a list or an object that stands in text. */
  stringify?: (value: unknown) => string
}

export const MAX_VALUE_DEPTH = 64

/**
 * Reads text that may be a reference, or hold some in `{{ }}`. Only the given roots count, so `$5` and `{{ name }}`
 * are plain text. One more `$` makes a reference plain text too.
 */
export function parseText(text: string, roots: readonly string[]): Template {
  const whole = readDollars(text, roots)
  if (whole === 'reference' && !text.includes('{{')) return { ref: parseReference(text, roots) }
  if (whole === 'reference') throw new ExpressionError(`In text, every reference goes in {{ }}: ${text}`)
  const parts: (string | Reference)[] = []
  let from = whole === 'escaped' ? 1 : 0
  for (const opening of text.matchAll(/\{\{\s*(?=\$)/g)) {
    const start = opening.index + opening[0].length
    const kind = start < from ? undefined : readDollars(text.slice(start), roots)
    if (!kind) continue
    const end = kind === 'reference' ? text.indexOf('}}', start) : start
    if (end < 0) throw new ExpressionError('This "{{" has no "}}".', opening.index)
    if (kind === 'escaped') parts.push(text.slice(from, start))
    else parts.push(text.slice(from, opening.index), parseReference(text.slice(start, end).trimEnd(), roots))
    from = kind === 'escaped' ? start + 1 : end + 2
  }
  return joinText([...parts, text.slice(from)])
}

function readDollars(text: string, roots: readonly string[]): 'reference' | 'escaped' | undefined {
  const [, dollars = '', root = '', next] = /^(\$+)(\w+)([.[#?]|\s*\}\}|$)/.exec(text) ?? []
  if (!roots.includes(root) || next === undefined) return undefined
  return dollars.length === 1 ? 'reference' : 'escaped'
}

export function joinText(parts: (string | Reference)[]): Template {
  if (parts.every((part) => typeof part === 'string')) return { literal: parts.join('') }
  return { text: parts.filter((part) => part !== '') }
}

/** Reads a JSON value in which each string follows `parseText`. */
export const parseTemplate = (value: unknown, roots: readonly string[]): Template =>
  toTemplate(value, (text) => parseText(text, roots))

/** Reads a JSON value with a reader of its strings. */
export function toTemplate(value: unknown, readText: (text: string) => Template, depth = 0): Template {
  if (depth > MAX_VALUE_DEPTH) throw new ExpressionError(`A value may nest at most ${MAX_VALUE_DEPTH} levels deep.`)
  if (typeof value === 'string') return readText(value)
  if (typeof value === 'bigint') return { integer: String(value) }
  if (Array.isArray(value)) return { list: value.map((item) => toTemplate(item, readText, depth + 1)) }
  if (isRecord(value)) return { fields: mapValues(value, (field) => toTemplate(field, readText, depth + 1)) }
  return { literal: value }
}

export function templateReferences(template: Template): Reference[] {
  if ('ref' in template) return [template.ref]
  if ('text' in template) return template.text.filter((part) => typeof part !== 'string')
  if ('list' in template) return template.list.flatMap(templateReferences)
  if ('fields' in template) return Object.values(template.fields).flatMap(templateReferences)
  if ('base' in template)
    return [template.base, ...template.replace.map(({ value }) => value)].flatMap(templateReferences)
  return []
}

/** An absent value is left out of an object or a list, and is empty in text. */
export function evaluateTemplate(template: Template, scope: Scope, evaluation: Evaluation = {}): unknown {
  const evaluate = (inner: Template): unknown => evaluateTemplate(inner, scope, evaluation)
  if ('literal' in template) return template.literal
  if ('integer' in template) return BigInt(template.integer)
  if ('ref' in template) {
    const value = resolveReference(template.ref, scope)
    if (value === undefined) evaluation.onMissing?.(template.ref)
    return value
  }
  if ('text' in template) {
    const write = (ref: Reference): string => {
      const text = textOf(evaluate({ ref }), evaluation)
      return template.escape ? text.replace(/[<>&'"]/g, (mark) => `&#${mark.charCodeAt(0)};`) : text
    }
    return template.text.map((part) => (typeof part === 'string' ? part : write(part))).join('')
  }
  if ('list' in template) return template.list.map(evaluate).filter((item) => item !== undefined)
  if ('fields' in template) {
    const fields = Object.entries(mapValues(template.fields, evaluate))
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined))
  }
  return template.replace.reduce(
    (base, { path, value }) => replaced(base, path, evaluate(value)),
    evaluate(template.base),
  )
}

function textOf(value: unknown, { stringify }: Evaluation): string {
  if (typeof value !== 'object' || value === null || value instanceof Number) return String(value ?? '')
  return stringify?.(value) ?? JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? String(inner) : inner))
}

/** Copies along the path, since the base may be another step's reply. */
function replaced(base: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (value === undefined) return base
  if (key === undefined) return value
  if (Array.isArray(base)) {
    const index = /^\d+$/.test(key) ? Math.min(Number(key), base.length) : base.length
    return base.toSpliced(index, 1, replaced(base[index], rest, value))
  }
  const copy = isRecord(base) ? { ...base } : {}
  setOwn(copy, key, replaced(own(copy, key), rest, value))
  return copy
}

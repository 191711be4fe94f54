import type { Reference } from '@x-cli/ir'
import {
  type Condition,
  conditionReferences,
  MAX_VALUE_DEPTH,
  parseCondition,
  parseText,
  type Template,
  templateReferences,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { isBigInteger } from './input.js'
import type { SourceNode } from './node.js'

/** Reads one string of a file's language. It may throw an ExpressionError. */
export type TextReader = (text: string, node: SourceNode) => Template

const origins = new WeakMap<Template | Reference, SourceNode>()

/** Where a template or a reference was written, so that later checks can point there. */
export const findOrigin = (expression: Template | Reference): SourceNode | undefined => origins.get(expression)

export function located<Expression extends Template | Reference>(expression: Expression, node: SourceNode): Expression {
  origins.set(expression, node)
  return expression
}

export function readTemplate(node: SourceNode, readText: TextReader, depth = 0): Template {
  const { value } = node
  const readInner = (inner: SourceNode): Template => readTemplate(inner, readText, depth + 1)
  if (depth > MAX_VALUE_DEPTH) {
    node.error('too-deep', `A value may nest at most ${MAX_VALUE_DEPTH} levels deep.`)
    return { literal: null }
  }
  if (Array.isArray(value)) return located({ list: node.items().map(readInner) }, node)
  if (!isRecord(value)) return readScalar(node, readText)
  if (Object.keys(value).some((key) => value[key] === null && /^\$(inputs?|steps|item|response)\./.test(key))) {
    node.error('invalid-expression', 'YAML reads a value that begins with "{" as a mapping. Put it in quotes.')
    return { literal: null }
  }
  return located({ fields: Object.fromEntries(node.entries().map(([key, field]) => [key, readInner(field)])) }, node)
}

/** Reads a scalar as text, whatever type YAML gave it. */
export function readTextTemplate(node: SourceNode, readText: TextReader): Template {
  const text = node.text() ?? ''
  const template = node.parse(() => readText(text, node))
  if (!template) return { literal: text }
  for (const reference of templateReferences(template)) located(reference, node)
  return located(template, node)
}

function readScalar(node: SourceNode, readText: TextReader): Template {
  const { value } = node
  if (typeof value === 'string') return readTextTemplate(node, readText)
  if (isBigInteger(value) && /^-?\d+$/.test(node.spelling)) return located({ integer: node.spelling }, node)
  const isJson = typeof value === 'number' ? Number.isFinite(value) : typeof value !== 'bigint'
  return located({ literal: isJson ? (value ?? null) : node.spelling }, node)
}

const conditionParts = new WeakSet<Reference>()

export const isInCondition = (reference: Reference): boolean => conditionParts.has(reference)

export function readCondition(node: SourceNode): Condition | undefined {
  if (node.value === undefined) return undefined
  if (!node.isSet || node.value === '') {
    return node.key.error(
      'invalid-expression',
      `${node.label} is empty. In YAML, a condition that begins with "!" needs quotes.`,
    )
  }
  const text = node.text()
  const condition = text === undefined ? undefined : node.parse(() => parseCondition(text))
  for (const reference of condition ? conditionReferences(condition) : []) conditionParts.add(located(reference, node))
  return condition
}

const LOOKS_LIKE_REFERENCE = new RegExp(
  [
    /^\$(item|index)$/,
    /(^|\{\{\s*)\$(inputs?|steps?|item|args?|response|outputs?|env)\./,
    /(?<!\$)\$(input|steps)\./,
    /(\$\{|\{\{)\s*\$?(input|step)s?\./,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)

/** The language of workflow files and CliSpecs, in which only these roots make a reference. */
export function referencesTo(roots: readonly string[]): TextReader {
  return (text, node) => {
    const template = parseText(text, roots)
    if ('literal' in template && template.literal === text && LOOKS_LIKE_REFERENCE.test(text)) {
      const known = roots.map((root) => `$${root}`).join(', ')
      node.warn(
        'not-a-reference',
        `${text} is taken as plain text. Here a reference begins with ${known}; in text it goes in {{ }}, and $$input. is plain text.`,
      )
    }
    return template
  }
}

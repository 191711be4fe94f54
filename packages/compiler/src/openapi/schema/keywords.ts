import { isRecord, mapValues } from '@x-cli/util'
import { at, type DocNode } from '../../load/doc-node.js'
import { kindOf, type Reader, wordSet } from '../reader.js'
import { readType } from './dialects.js'
import { portablePattern } from './pattern.js'

/** How values are read: leniently in an OpenAPI document, and strictly in a hand-written file. */
export interface KeywordReader
  extends Pick<Reader, 'text' | 'prose' | 'flag' | 'choice' | 'list' | 'texts' | 'object' | 'checkUnknownKey'> {
  /** Reports a value that is left out. A strict reader refuses it, and says what it must be. */
  warn(code: string, message: string, node: DocNode, expected: string): void
}

/** Gives a keyword's value in the IR, or undefined to leave it out. */
type Rule = (node: DocNode, reader: KeywordReader) => unknown

const prose: Rule = (node, reader) => reader.prose(node) ?? undefined
const mark: Rule = (node, reader) => reader.flag(node) || undefined
const data: Rule = (node) => node.value

const numeric =
  (expected: string, accepts: (value: number) => boolean): Rule =>
  (node, reader) => {
    // The boolean form of an exclusive bound is read with the bound itself.
    if (node.value === null || (typeof node.value === 'boolean' && /^exclusive/.test(String(node.key))))
      return undefined
    const value = typeof node.value === 'number' ? node.value : Number(reader.text(node) ?? Number.NaN)
    if (accepts(value)) return Number.isFinite(value) ? value : undefined
    reader.warn(
      'wrong-type',
      `"${node.key}" must be ${expected}, so this ${kindOf(node.value)} is ignored.`,
      node,
      expected,
    )
    return undefined
  }
const bound = numeric('a number', (value) => !Number.isNaN(value))
const count = numeric('a whole number from 0', (value) => Number.isInteger(value) && value >= 0)

const names = (node: DocNode, reader: KeywordReader): string[] => [...new Set(reader.texts(node))]

export function readPattern(node: DocNode, reader: KeywordReader, pattern = reader.text(node)): string | undefined {
  const portable = pattern === null ? undefined : portablePattern(pattern)
  if (pattern === null || portable !== undefined) return portable
  const expected = 'a JavaScript regular expression'
  reader.warn('foreign-pattern', `This pattern is not ${expected}, so it is not checked.`, node, expected)
  return undefined
}

/** The keywords that hold no schema. */
export const VALUE_RULES: ReadonlyMap<string, Rule> = new Map(
  Object.entries<Rule>({
    type: readType,
    title: prose,
    description: prose,
    format: (node, reader) => reader.text(node) ?? undefined,
    enum: (node, reader) => (Array.isArray(node.value) ? node.value : reader.list(node).map(({ value }) => value)),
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
    minContains: count,
    maxContains: count,
    minProperties: count,
    maxProperties: count,
    pattern: readPattern,
    required: (node, reader) => {
      // `required: true` on a property is read by the object that holds it.
      const required = typeof node.value === 'boolean' ? [] : names(node, reader)
      return required.length > 0 ? required : undefined
    },
    dependentRequired: (node, reader) =>
      isRecord(node.value) ? mapValues(node.value, (_, name) => names(at(node, name), reader)) : undefined,
  }),
)

/** Keywords that are read together with others, or that the IR has no use for. */
export const OTHER_KEYWORDS = wordSet(`
  $ref $id $schema $anchor $dynamicRef $dynamicAnchor $defs $comment id definitions nullable example examples
  discriminator xml externalDocs contentMediaType contentEncoding contentSchema additionalItems dependencies
  name in schema style explode collectionFormat allowEmptyValue`)

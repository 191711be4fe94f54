import { MAX_VALUE_DEPTH, parsePointer, type Schema, SUBSCHEMA_KEYWORDS, TYPE_NAMES } from '@x-cli/ir'
import { didYouMean, isRecord } from '@x-cli/util'
import { portablePattern } from '../openapi/schema/pattern.js'
import { defined } from './fields.js'
import type { SourceNode } from './node.js'

const MAX_SCHEMA_PARTS = 10_000

type KeywordReader = (node: SourceNode) => unknown

const readNumber: KeywordReader = (node) => (typeof node.value === 'number' ? node.value : node.mustBe('a number'))
const readers = (keywords: string[], reader: KeywordReader): [string, KeywordReader][] =>
  keywords.map((keyword) => [keyword, reader])

const KEYWORDS = new Map([
  ...readers(['type'], readType),
  ...readers(['pattern'], readPattern),
  ...readers(['title', 'description', 'format'], (node) => node.text()),
  ...readers(['const', 'default'], (node) => node.value),
  ...readers(['enum', 'examples'], (node) => node.items().map(({ value }) => value)),
  ...readers(['required'], (node) => node.items().flatMap((name) => name.text() ?? [])),
  ...readers(['deprecated', 'uniqueItems'], (node) => node.boolean()),
  ...readers(['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'], readNumber),
  ...readers(['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'], readNumber),
])

/** Reads the JSON Schema of an input. References within the file are written out, so that it stands alone. */
export function readSchema(root: SourceNode): Schema {
  let parts = 0
  const read = (node: SourceNode, enclosing: unknown[]): Schema => {
    if (!node.isSet || node.value === true || enclosing.includes(node.value)) return {}
    if (node.value === false) return { not: {} }
    if (++parts > MAX_SCHEMA_PARTS || enclosing.length > MAX_VALUE_DEPTH) {
      root.error(
        'too-large',
        `An input's schema may have ${MAX_SCHEMA_PARTS} parts and ${MAX_VALUE_DEPTH} levels at most.`,
      )
      return {}
    }
    const readInner = (inner: SourceNode): Schema => read(inner, [...enclosing, node.value])
    const target = referredTo(node.get('$ref'))
    const keywords = node.entries().map(([keyword, value]) => [keyword, readKeyword(keyword, value, readInner)])
    const schema: Schema = { ...(target && readInner(target)), ...defined(Object.fromEntries(keywords)) }
    if (node.get('nullable').value === true && schema.type)
      schema.type = [...new Set([schema.type, 'null' as const].flat())]
    return schema.type === 'array' ? { items: {}, ...schema } : schema
  }
  return read(root, [])
}

function readKeyword(keyword: string, node: SourceNode, readInner: (node: SourceNode) => Schema): unknown {
  if (!node.isSet) return keyword === 'const' ? null : undefined
  if (keyword === 'additionalProperties' && typeof node.value === 'boolean') return node.value
  const holds = SUBSCHEMA_KEYWORDS.get(keyword)
  if (holds === 'one') return readInner(node)
  if (holds === 'list') return node.items().map(readInner)
  if (holds === 'map') return Object.fromEntries(node.entries().map(([name, inner]) => [name, readInner(inner)]))
  const reader = KEYWORDS.get(keyword)
  if (reader) return reader(node)
  const advice = keyword === 'example' ? '' : didYouMean(keyword, [...KEYWORDS.keys(), ...SUBSCHEMA_KEYWORDS.keys()])
  return advice && !keyword.startsWith('$')
    ? node.key.warn('unknown-key', `"${keyword}" is no schema keyword.${advice}`)
    : undefined
}

function referredTo(node: SourceNode): SourceNode | undefined {
  const ref = node.text()
  if (ref === undefined) return undefined
  const target = ref.startsWith('#/') ? node.at(parsePointer(ref.slice(1))) : undefined
  if (isRecord(target?.value)) return target
  return node.warn('unresolved-ref', `${ref} names no schema in this file, so any value is accepted here.`)
}

function readType(node: SourceNode): unknown {
  const types = node.oneOrMany().flatMap((type) => (type.isSet ? (type.oneOf([...TYPE_NAMES, 'null']) ?? []) : 'null'))
  return types.length > 1 ? types : types[0]
}

function readPattern(node: SourceNode): string | undefined {
  const pattern = node.text() ?? ''
  return portablePattern(pattern) ?? node.mustBe('a JavaScript regular expression')
}

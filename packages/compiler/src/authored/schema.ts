// An input's schema has the keywords of any other. It gets none of a document's allowances, since it may guard a command.

import { MAX_VALUE_DEPTH, type Schema } from '@x-cli/ir'
import { didYouMean, isRecord } from '@x-cli/util'
import type { DocNode } from '../load/doc-node.js'
import { parsePointer } from '../load/pointer.js'
import { convertBounds, TYPES } from '../openapi/schema/dialects.js'
import { dropInexactConditions } from '../openapi/schema/inexact.js'
import { type KeywordReader, VALUE_RULES } from '../openapi/schema/keywords.js'
import { readKeywords } from '../openapi/schema/read-keywords.js'
import type { SourceNode } from './node.js'

const MAX_SCHEMA_PARTS = 10_000
/** Stored files may have mistakes in these, which releases ignored. Such a keyword is left out, with a warning. */
const TOLERATED = /^(writeOnly|(min|max)Contains|dependent(Required|Schemas)|unevaluated(Items|Properties))$/

/** Reads the JSON Schema of an input. References within the file are written out, so that it stands alone. */
export function readSchema(root: SourceNode): Schema {
  const inexact = new Set<Schema>()
  let parts = 0
  const read = (node: SourceNode, enclosing: unknown[]): Schema => {
    if (isRecord(node.value) && (++parts > MAX_SCHEMA_PARTS || enclosing.length > MAX_VALUE_DEPTH)) {
      const limit = `${MAX_SCHEMA_PARTS} parts and ${MAX_VALUE_DEPTH} levels`
      return root.error('too-large', `An input's schema may have ${limit} at most.`) ?? {}
    }
    const around = [...enclosing, node.value]
    // A caller gives every input, so `readOnly` means nothing here.
    const isRead = (key: string): boolean => key === 'const' || (node.get(key).isSet && key !== 'readOnly')
    for (const type of node.get('type').oneOrMany()) type.oneOf(TYPES)
    const flawed = new Set<string>()
    const open = (place: DocNode): SourceNode => {
      const keyword = findKeyword(place, node.place)
      return (TOLERATED.test(keyword) ? node.tolerate(() => flawed.add(keyword)) : node).moveTo(place)
    }
    const reader = createStrictReader(
      open,
      node.tolerate(() => flawed.add('patternProperties')),
    )
    const own = readKeywords(node.place, reader, (inner) => read(open(inner), around), isRead)
    for (const keyword of flawed) if (TOLERATED.test(keyword)) delete own[keyword as keyof Schema]
    const target = findTarget(node.get('$ref'))
    const inherited = target && !around.includes(target.value) ? read(target, around) : undefined
    const schema = { ...(own.type === 'array' && { items: {} }), ...inherited, ...own }
    if (flawed.size > 0 || (inherited ? inexact.has(inherited) : node.get('$ref').isSet)) inexact.add(schema)
    if (isRecord(node.value)) convertBounds(schema, node.value)
    const examples = node.get('examples').items()
    if (examples.length > 0) schema.examples = examples.map(({ value }) => value)
    if (node.get('nullable').value === true && schema.type)
      schema.type = [...new Set([schema.type, 'null' as const].flat())]
    return schema
  }
  if (typeof root.get('required').value === 'boolean') root.get('required').mustBe('a list')
  const schema = read(root, [])
  dropInexactConditions([schema], {}, inexact)
  return schema
}

function findTarget(node: SourceNode): SourceNode | undefined {
  const ref = node.text()
  if (ref === undefined) return undefined
  const target = ref.startsWith('#/') ? node.at(parsePointer(ref.slice(1))) : undefined
  if (isRecord(target?.value)) return target
  return node.warn('unresolved-ref', `${ref} names no schema in this file, so any value is accepted here.`)
}

/** The keyword of `schema` that a place lies under. */
const findKeyword = ({ key, parent }: DocNode, schema: DocNode): string =>
  parent && parent !== schema ? findKeyword(parent, schema) : String(key)

function createStrictReader(open: (place: DocNode) => SourceNode, tolerant: SourceNode): KeywordReader {
  return {
    text: (place) => open(place).text() ?? null,
    prose: (place) => open(place).text() ?? null,
    flag: (place) => open(place).boolean(),
    choice: (place, words) => open(place).oneOf(words),
    list: (place) =>
      open(place)
        .items()
        .map((item) => item.place),
    texts: (place) =>
      open(place)
        .items()
        .flatMap((item) => item.text() ?? []),
    object: (place) => (isRecord(place.value) ? place : (open(place).mustBe('a mapping') ?? place)),
    warn(code, message, place, expected) {
      // A number out of range, as in `minLength: -1`, guards nothing.
      if (typeof place.value === 'number' && VALUE_RULES.has(String(place.key))) open(place).warn(code, message)
      else if (code === 'foreign-pattern' && place.parent?.key === 'patternProperties')
        tolerant.moveTo(place).key.error(code, message)
      else open(place).mustBe(expected)
    },
    checkUnknownKey(place, known) {
      const advice = didYouMean(String(place.key), known)
      if (advice) open(place).key.warn('unknown-key', `"${place.key}" is no schema keyword.${advice}`)
    },
  }
}

import { setOwn } from '@x-cli/util'
import fc from 'fast-check'

const KEYS =
  `$ref $id $self type enum items properties required allOf oneOf discriminator mapping nullable schema content
  encoding examples default parameters in name style servers security tags links headers consumes requestBody responses
  pattern multipleOf dependentRequired const format url components definitions description operationId constructor
  toString __proto__`.split(/\s+/)
const WORDS = [
  '',
  'x',
  '#',
  '#/paths',
  '%',
  'array',
  'body',
  'file',
  'multipart/form-data',
  '*/ `\\',
  'a\nb',
  '中文',
  'CON',
]
const key = fc.constantFrom(...KEYS)
const { value: junk } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false, 0, -1, 1.5, 1e21, ...WORDS),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3 }),
  ),
}))
const containersOf = (value) =>
  typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(containersOf)] : []

/** A few edits, each of which puts any value in any place of a document. */
export const damage = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(), key), junk), { minLength: 1, maxLength: 6 })

export function damaged(original, edits) {
  const document = structuredClone(original)
  const containers = containersOf(document)
  for (const [place, key, value] of edits) {
    const container = containers[place % containers.length]
    const present = Object.keys(container)
    setOwn(container, typeof key === 'number' ? present[key % present.length] : key, value)
  }
  return document
}

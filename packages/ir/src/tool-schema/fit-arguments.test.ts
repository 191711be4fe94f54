import { expect, test } from 'vitest'
import { fitSchema } from './fit.js'
import { fitArguments } from './fit-arguments.js'

const fields = (count, field) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`字段${at}`, field]))
const pet = { $ref: '#/$defs/Pet' }
const schemas = {
  Pet: {
    type: 'object',
    properties: { mother: pet, ...fields(100, { type: 'string', description: '名'.repeat(40) }) },
  },
}
const rootOf = (properties) => ({ type: 'object', properties, required: Object.keys(properties) })
const id = { type: 'string', description: 'An id' }

test('what fits is shown as if the tool stood alone, and tools share what is equal', () => {
  const roots = [rootOf({ body: pet, id, 7: id }), rootOf({ other: { ...id }, body: { ...pet } })]
  const [one, other] = roots.map((root) => fitArguments(root, schemas, 100_000))
  expect([one.json, other.json]).toEqual(roots.map((root) => JSON.stringify(fitSchema(root, schemas, 100_000).schema)))
  expect(JSON.stringify(one.schema)).toBe(one.json)
  expect(one.schema.$defs).toBe(other.schema.$defs)
  expect(one.schema.properties.id).toBe(other.schema.properties.other)
})

test.each([0, 10, 40, 150])('the budget holds with %d simple arguments beside a large one', (count) => {
  const { json, shortened } = fitArguments(rootOf({ ...fields(count, id), body: pet }), schemas, 12_000)
  expect(Buffer.byteLength(json)).toBeLessThan(12_000)
  expect(shortened).toBe(true)
})

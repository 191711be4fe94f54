import fc from 'fast-check'
import { expect, test } from 'vitest'
import { packIr, stringifyIr, unpackIr } from './packed.js'

const throughFile = (value) => unpackIr(JSON.parse(JSON.stringify(packIr(value))).values)

test('the parts of the plain form are the JSON of the IR, without what follows from the rest', () => {
  const endpoint = { kind: 'endpoint', id: 'a "b"', summary: undefined }
  const schemas = JSON.parse('{"Pet":{"type":"object"},"7":{},"__proto__":{}}')
  const irWith = (one) => ({
    name: '任务',
    login: undefined,
    endpoints: { [one.id]: one, other: one },
    cli_tools: [],
    workflows: [],
    schemas,
    workflow_only: { hidden: one },
  })
  const parts = stringifyIr(irWith({ ...endpoint, input: {}, output: null }))
  expect(parts.join('')).toBe(JSON.stringify(irWith(endpoint)))
})

test('any value comes back as JSON would give it, with its keys in order', () => {
  const awkward = fc.constantFrom(JSON.parse('{"__proto__":1}'), { a: undefined }, [undefined], -1, '-1', [-1], '1,2')
  const property = fc.property(fc.array(fc.oneof(fc.jsonValue(), awkward)), (parts) => {
    const value = { parts, again: parts }
    expect(JSON.stringify(throughFile(value))).toBe(JSON.stringify(value))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('equal parts are stored once', () => {
  const params = Array.from({ length: 50 }, () => ({ name: 'top', description: 'Show only the first items' }))
  expect(JSON.stringify(packIr({ params })).match(/first items|description/g)).toHaveLength(2)
})

test.each([[[]], [[[-1, 0]]], [['a', [0, 0]]], [['a', [-1, 0], [1]]], [['a', [-1, 'length']]], [[[]]]])(
  'the values %j are damaged',
  (values) => {
    expect(unpackIr(values)).toBeUndefined()
  },
)

test('the stored form keeps its meaning', () => {
  expect(unpackIr(['a', 'b', [-1, 0, 1], null, [-1, 3, 0], [2, 4, 4]])).toEqual({ a: [null, 'a'], b: [null, 'a'] })
})

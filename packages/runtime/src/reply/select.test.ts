import fc from 'fast-check'
import { expect, test } from 'vitest'
import { applySelection, parseSelection } from './select.js'

const select = (data, paths) => applySelection(data, parseSelection(paths))
const page = {
  total: 2,
  '@odata.next': '/2',
  items: [
    { id: 1, owner: { name: 'ada', age: 36 }, tags: [{ name: 'a', n: 1 }] },
    { id: 2, owner: null, tags: [] },
  ],
}
const ids = { items: [{ id: 1 }, { id: 2 }] }

test.each([
  [['items.id'], ids],
  [['items[].id'], ids],
  [['$.items[*].id'], ids],
  [['items.*.id'], ids],
  [['data.items.id'], ids],
  [' total , items.id,', { total: 2, ...ids }],
  ['["total", "items.id"]', { total: 2, ...ids }],
  [['items[1].id'], { items: [{ id: 2 }] }],
  [['@odata.next'], { '@odata.next': '/2' }],
  [['items.owner.name'], { items: [{ owner: { name: 'ada' } }, { owner: null }] }],
  [['items.tags.name'], { items: [{ tags: [{ name: 'a' }] }, { tags: [] }] }],
  [['items', 'items.id'], { items: page.items }],
  [[], page],
  [null, page],
])('picks %j', (paths, data) => {
  expect(select(page, paths)).toEqual({ data })
})

test('steps through a list at the root, and prefers a real field named data', () => {
  expect(select(page.items, ['id']).data).toEqual(ids.items)
  expect(select({ data: { id: 1, x: 2 }, id: 3 }, ['data.id']).data).toEqual({ data: { id: 1 } })
})

test('names a missing field and those that there are', () => {
  expect(select(page, ['total', 'count'])).toEqual({
    data: { total: 2 },
    note: '_select found no count. Fields: total, @odata.next, items.',
  })
})

test.each([[page], ['text']])('loses nothing where no path matches', (data) => {
  expect(select(data, ['constructor'])).toEqual({ data, note: expect.stringContaining('nothing was left out') })
})

test('treats __proto__ as a field', () => {
  const { data } = select(JSON.parse('{"__proto__":{"a":1,"b":2}}'), ['__proto__.a'])
  expect(JSON.stringify(data)).toBe('{"__proto__":{"a":1}}')
})

test.each([[5], [{ id: true }], [[1]], [['a..b']], [['a'.repeat(501)]], [Array(101).fill('a')]])(
  'refuses %j',
  (paths) => {
    expect(() => parseSelection(paths)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENTS' }))
  },
)

const isPartOf = (part, whole) => {
  if (typeof part !== 'object' || part === null) return part === whole
  if (Array.isArray(part))
    return part.every((item) => whole.some((other) => sameKind(item, other) && isPartOf(item, other)))
  return Object.keys(part).every((key) => sameKind(part[key], whole[key]) && isPartOf(part[key], whole[key]))
}
const sameKind = (a, b) =>
  typeof a === typeof b && Array.isArray(a) === Array.isArray(b) && (a === null) === (b === null)

test('any text is refused, or picks a part of the data and leaves the data alone', () => {
  const word = fc.constantFrom('a', 'b', '0', 'data', 'a.b', '名')
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(1, 'x', null),
      fc.array(tie('value')),
      fc.dictionary(word, tie('value')),
    ),
  }))
  const text = fc.string({ unit: fc.oneof(word, fc.constantFrom('.', '.', ',', '[', ']', '[]', '*', '$', '"', ' ')) })
  const property = fc.asyncProperty(value, fc.oneof(text, fc.array(text)), (data, paths) => {
    const before = JSON.stringify(data)
    const outcome = Promise.resolve().then(() => select(data, paths))
    return outcome.then(
      (picked) => isPartOf(picked.data, data) && JSON.stringify(data) === before,
      (error) => error.code === 'INVALID_ARGUMENTS',
    )
  })
  return expect(fc.assert(property, { seed: 1, numRuns: 2000 })).resolves.toBeUndefined()
})

test('names the path through a wrapper', () => {
  expect(select({ data: page }, ['id', 'owner.name']).note).toMatch(
    'Did you mean data.items.id, data.items.owner.name?',
  )
  expect(select(page, ['total', 'id']).note).toBe('_select found no id. Did you mean items.id?')
})

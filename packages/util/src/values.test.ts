import { expect, test } from 'vitest'
import { joinPointer, splitPointer } from './pointer.js'
import { isEqual, valueAt } from './values.js'

test('a pointer gives back the keys that it was made of', () => {
  expect(joinPointer(['paths', '/pets', 'a~1b', 0, ''])).toBe('/paths/~1pets/a~01b/0/')
  expect(splitPointer('/paths/~1pets/a~01b/0/')).toEqual(['paths', '/pets', 'a~1b', '0', ''])
  expect(splitPointer('')).toEqual([])
})

test('a path finds only own fields, and enters a list only when told how', () => {
  const root = { a: { list: [{ id: 1 }, { id: 2 }] } }
  expect(valueAt(root, ['a', 'constructor'])).toBeUndefined()
  expect(valueAt(root, ['a', 'list', '0'])).toBeUndefined()
  expect(valueAt(root, ['a', 'list', '*', 'id'], (list) => list.at(-1))).toBe(2)
})

test('values are equal whatever the order of keys, and a list is no object', () => {
  expect(isEqual({ a: [1, { b: null }], c: 2n }, { c: 2n, a: [1, { b: null }] })).toBe(true)
  expect(isEqual([], {})).toBe(false)
  expect(isEqual({ a: undefined }, { b: undefined })).toBe(false)
  expect(isEqual([1, 2], [2, 1])).toBe(false)
})

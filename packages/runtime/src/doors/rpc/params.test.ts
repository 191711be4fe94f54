import { expect, test } from 'vitest'
import { anything, optionalCount, optionalFlag, optionalMap, readParams, texts } from './params.js'

const schemas = { query: texts, limit: optionalCount, all: optionalFlag, headers: optionalMap, body: anything }

test('null is a parameter that is not given, but a body may be null', () => {
  const given = { query: 'pets', limit: null, all: null, headers: null, body: null }
  expect(readParams(given, schemas)).toEqual({ query: 'pets', all: false, body: null })
})

test('a count may come as text', () => {
  expect(readParams({ query: ['a', 'b'], limit: '3' }, schemas)).toEqual({ query: ['a', 'b'], limit: 3, all: false })
})

test.each([
  [{ query: null }, '"query" is required.'],
  ...[[], [1], 1].map((query) => [{ query }, '"query" must be a string, or a list of one or more strings.']),
  ...[0, 1.5, '', 'many', true].map((limit) => [{ limit }, '"limit" must be a whole number, 1 or more.']),
  [{ all: 'true' }, '"all" must be true or false.'],
  [{ headers: [] }, '"headers" must be an object.'],
  [{ limt: 1 }, 'Unknown parameter "limt"; allowed: query, limit, all, headers, body. Did you mean "limit"?'],
])('refuses %j', (given, message) => {
  expect(() => readParams({ query: 'pets', ...given }, schemas)).toThrow(message)
})

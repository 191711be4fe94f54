import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseJson, stringifyJson } from './json.js'

test.each([
  ['9007199254740993', 9007199254740993n],
  ['9007199254740991', 9007199254740991],
  ['[-9007199254740993 , 1e300, 12345678901234567.5]', [-9007199254740993n, 1e300, Number('12345678901234567.5')]],
  [
    '{"a": "\\\\", "b": "x\\": 9007199254740993,", "c":\n9007199254740993\r\n}',
    { a: '\\', b: 'x": 9007199254740993,', c: 9007199254740993n },
  ],
])('parses %s', (text, value) => {
  expect(parseJson(text)).toEqual(value)
})

test('refuses what is not JSON', () => {
  expect(() => parseJson('{9007199254740993: 1}')).toThrow(SyntaxError)
})

test('keeps __proto__ as a field', () => {
  const text = '{"__proto__":{"id":9007199254740993}}'
  expect(stringifyJson(parseJson(text))).toBe(text)
})

test('any value with big integers survives the round trip', () => {
  const big = fc.bigInt({ min: 2n ** 53n, max: 2n ** 90n }).chain((n) => fc.constantFrom(n, -n))
  const lookalike = big.chain((n) => fc.constantFrom(`${n}`, `[${n}]`, `":${n},`, `\\", ${n}}`))
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(big, lookalike, fc.string(), fc.maxSafeInteger(), tie('list'), tie('map')),
    list: fc.array(tie('value'), { maxLength: 3 }),
    map: fc.dictionary(fc.oneof(fc.string(), lookalike), tie('value'), { maxKeys: 3 }),
  }))
  fc.assert(
    fc.property(value, fc.constantFrom(undefined, 2), (sent, indent) => {
      expect(parseJson(stringifyJson(sent, indent))).toEqual(sent)
    }),
    { seed: 1, numRuns: 300 },
  )
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseJson, stringifyJson } from './json.js'

test.each([
  ['9007199254740993', 9007199254740993n],
  ['9007199254740991', 9007199254740991],
  ['[-9007199254740993 , 1e300, 0.30000000000000004]', [-9007199254740993n, 1e300, 0.1 + 0.2]],
  [
    '{"a": "\\\\", "b": "x\\": 9007199254740993,", "c":\n9007199254740993\r\n}',
    { a: '\\', b: 'x": 9007199254740993,', c: 9007199254740993n },
  ],
])('parses %s', (text, value) => {
  expect(parseJson(text)).toEqual(value)
})

test.each(['1250.000000000000000001', '-12345678901234567.89', '9007199254740993.0', '1.5E+400', '1e-400'])(
  'the decimal %s keeps its digits, and counts as the nearest number',
  (digits) => {
    const text = `{"a":[${digits},9007199254740993],"b":" ${digits},"}`
    const value = parseJson(text)
    expect([stringifyJson(value), String(value.a[0]), +value.a[0]]).toEqual([text, digits, Number(digits)])
  },
)

test.each(['0.10000000000000001', '12.500000000000000000', '0.000000000000000000', '1.7976931348623157E308'])(
  '%s is a double, however it is printed',
  (digits) => expect(parseJson(digits)).toBe(Number(digits)),
)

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

import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { irInLines, parseLazily } from './lines.js'

const endpoint = (id, more) => ({ id, method: 'GET', path: '/', params: [], responses: [], ...more })
const ir = {
  name: 'shop',
  endpoints: {
    a: endpoint('a', { description: 'One\nand "two"', params: [{ name: '名' }] }),
    b: endpoint('b', { request_body: { schema: {} } }),
  },
  schemas: { B: { type: 'string' }, 7: { type: 'integer' } },
  relates: { a: [{ id: 'b' }] },
}
const lazily = (text, parse = JSON.parse) => parseLazily(text.split('\n'), parse)

test('the lines are JSON, and read lazily they give the same', () => {
  const names = fc.oneof(fc.string(), fc.constantFrom('__proto__', '1', 'params'))
  const objects = fc.dictionary(names, fc.dictionary(names, fc.jsonValue({ maxDepth: 1 })))
  const property = fc.property(objects, fc.string({ unit: 'binary' }), (schemas, description) => {
    const given = { ...ir, endpoints: { a: endpoint('a', { description }) }, schemas, lang: undefined }
    const text = irInLines(given)
    expect(JSON.parse(text)).toEqual(JSON.parse(JSON.stringify(given)))
    expect(JSON.stringify(lazily(text))).toBe(JSON.stringify(JSON.parse(text)))
  })
  fc.assert(property, { seed: 1, numRuns: 100 })
})

test('a value is parsed once, when it is first read', () => {
  const parse = vi.fn(JSON.parse)
  const { endpoints } = lazily(irInLines(ir), parse)
  expect([endpoints.b.path, parse.mock.calls.length]).toEqual(['/', 1])
  expect(endpoints.a.params).toBe(endpoints.a.params)
  expect(parse).toHaveBeenCalledTimes(2)
})

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a last line break', (text) => `${text}\n`],
])('%s changes nothing', (_, change) => {
  expect(lazily(change(irInLines(ir)))).toEqual(ir)
})

test.each([
  ['one line', JSON.stringify(ir)],
  ['formatted', JSON.stringify(ir, null, 2)],
  ['cut short', irInLines(ir).slice(0, -30)],
  ['with another value on its own line', irInLines(ir).replace('"shop"', '\n"shop"\n')],
])('a file that is %s is left to the full reading', (_, text) => {
  expect(lazily(text)).toBeUndefined()
})

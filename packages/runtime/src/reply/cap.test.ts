import { stringifyJson } from '@x-cli/wire'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { capEnvelope } from './cap.js'

const envelope = (data, rest = {}) => ({ data, error: null, meta: { status: 200 }, relates: [], ...rest })
const rows = Array.from({ length: 5000 }, (_, index) => ({ id: 2n ** 60n + BigInt(index), name: `row ${index}` }))

test('leaves a reply that fits as it is', () => {
  const small = envelope(rows.slice(0, 10))
  expect(capEnvelope(small)).toBe(small)
})

test('keeps whole leading items, the fields after them and the relates, and says how to get the rest', () => {
  const relates = [{ id: 'next', method: 'GET', path: '/rows', desc: 'Next page', schema: '' }]
  const capped = capEnvelope(envelope({ result: rows, next: 'c2' }, { relates }))
  const kept = capped.data.result.length
  expect(stringifyJson(capped).length).toBeGreaterThan(38_000)
  expect(stringifyJson(capped).length).toBeLessThanOrEqual(40_000)
  expect(capped).toMatchObject({ data: { result: rows.slice(0, kept), next: 'c2' }, relates })
  expect(capped.meta.truncated).toBe(
    `Cut to fit 40000 bytes: result has the first ${kept} of 5000 items. ` +
      'Pick fields with _select (result.FIELD), or filter or page the request. Fields: id, name.',
  )
})

test('cuts inside an item that is too large alone', () => {
  const { data, meta } = capEnvelope(envelope([{ log: 'x'.repeat(9000), id: 7 }]), 2000)
  expect(data).toEqual([{ log: expect.stringMatching(/^x+…$/), id: 7 }])
  expect(meta.truncated).toMatch(/log has the first \d+ of 9000 characters/)
})

test('cuts errors too, never inside a character, and keeps an earlier notice', () => {
  const error = { code: 'SERVER_ERROR', message: '😀'.repeat(5000) }
  const capped = capEnvelope(
    envelope('😀'.repeat(5000), { error, meta: { status: 500, truncated: 'Broke off.' } }),
    2001,
  )
  expect(stringifyJson(capped).length).toBeLessThanOrEqual(2001)
  expect(capped).toMatchObject({
    data: expect.stringMatching(/^😀+…$/u),
    error: { code: 'SERVER_ERROR', message: expect.stringMatching(/^😀+…$/u) },
    meta: { status: 500, truncated: expect.stringMatching(/^Broke off\. Cut/) },
  })
})

test('any envelope fits its cap', () => {
  const text = fc.tuple(fc.string({ unit: 'binary' }), fc.nat(200)).map(([unit, times]) => `${unit}"\n`.repeat(times))
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue(),
      text,
      fc.array(tie('value')),
      fc.dictionary(fc.string(), tie('value')),
    ),
  }))
  const rest = fc.record({
    error: fc.option(fc.record({ code: text, message: text })),
    meta: fc.record({ status: fc.constant(200), note: text, headers: fc.dictionary(fc.string(), text) }),
    relates: fc.array(fc.record({ desc: text })),
  })
  const property = fc.property(value, rest, fc.integer({ min: 500, max: 5000 }), (data, parts, limit) => {
    expect(stringifyJson(capEnvelope(envelope(data, parts), limit)).length).toBeLessThanOrEqual(limit)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

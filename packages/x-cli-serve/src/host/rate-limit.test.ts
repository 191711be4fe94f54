import { expect, test } from 'vitest'
import { createRateLimit } from './rate-limit.js'

function admitted(charge, caller, tries) {
  let count = 0
  for (let attempt = 0; attempt < tries; attempt++) {
    try {
      charge(caller)
      count++
    } catch {}
  }
  return count
}

test.each([1, 7, 60, 6000])('a caller gets %i requests at once, and each other caller too', (perMinute) => {
  const charge = createRateLimit(perMinute, () => 1234.567)
  expect([admitted(charge, 'a', perMinute + 3), admitted(charge, 'b', perMinute + 3)]).toEqual([perMinute, perMinute])
})

test('time earns requests back, up to one minute of them', () => {
  let time = 0
  const charge = createRateLimit(6, () => time)
  admitted(charge, 'a', 6)
  expect(() => charge('a')).toThrow('Try again in 10 s')
  time = 25_000
  expect(admitted(charge, 'a', 9)).toBe(2)
  time = 3_600_000
  expect(admitted(charge, 'a', 9)).toBe(6)
})

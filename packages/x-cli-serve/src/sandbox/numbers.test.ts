import { expect, test } from 'vitest'
import { instrument } from './instrument.js'
import { CHECKS } from './messages.js'

test.each([
  ['let sum = 0; for (let n = 0; n < rows.count; n++) sum += (n * n + 1) % 7', false],
  ['let a = 0, b = -1; a = b + 2; b -= row.price; a === b', false],
  ['let sum = 0; sum += row.price', true],
  ['let a = 0, b = 0; a + 1; a = b; b = row.price', true],
  ['let a = 0; (a) => a + 1', true],
  ['let a = 0; for (a of prices) a + 1', true],
  ['let a = 0; for (const a of prices) a + 1', true],
  ['let a = 0; ({ a } = row); a + 1', true],
  ['let a = 0; (a) = row.price; a + 1', true],
  ['let a = 0; a ||= row.price; a + 1', true],
  ['row.length + 1', true],
])('%s is checked: %s', (code, isChecked) => {
  expect(instrument(code, false).code.includes(CHECKS)).toBe(isChecked)
})

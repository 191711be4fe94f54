import { expect, test } from 'vitest'
import { withoutField } from './remove-field.js'

test('a condition on a removed field binds nothing', () => {
  const schema = {
    properties: { kind: {}, a: {} },
    if: { required: ['a'], properties: { kind: { const: 'x' } } },
    else: { not: {} },
  }
  expect(withoutField(schema, ['kind'], {})).toEqual({ properties: { a: {} } })
  expect(withoutField({ contains: { required: ['kind'] }, maxContains: 1 }, ['kind'], {})).toEqual({ contains: {} })
})

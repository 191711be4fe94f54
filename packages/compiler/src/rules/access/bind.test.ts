import { expect, test } from 'vitest'
import { irOf } from '../../../../../test/support/compile.js'
import { desk } from '../../../../../test/support/desk.js'
import { bindAccess } from './bind.js'

test('a tool whose statements were lost fails the build', async () => {
  const ir = await irOf(desk(), { operations: { refund: { roles: ['admin'] } } })
  expect(() => bindAccess(ir, new Map(), undefined)).toThrow('lost the rule "roles" of refund')
})

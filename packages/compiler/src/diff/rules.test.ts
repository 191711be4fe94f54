import { expect, test } from 'vitest'
import { irOf } from '../../../../test/support/compile.js'
import { desk } from '../../../../test/support/desk.js'
import { diffTools } from './tools.js'

async function changes(old, now, options = {}) {
  const [before, after] = await Promise.all([old, now].map((operations) => irOf(desk(), { operations, ...options })))
  return diffTools(before, after).map(
    ({ loosened, breaking, message }) => `${loosened ? 'looser' : breaking ? 'break' : 'change'} ${message}`,
  )
}

test.each([
  [{ confirm: true }, 'no longer needs confirmation', 'break now needs confirmation'],
  [{ workflowOnly: true }, 'is no longer for workflows only', 'break is now for workflows only'],
  [
    { hide: ['body.isAdmin'] },
    'body.isAdmin is no longer hidden',
    'change body.isAdmin is now hidden',
    'break argument body.isAdmin was removed',
  ],
  [
    { fixed: { tenantId: 'a' } },
    'query.tenantId is no longer fixed',
    'break query.tenantId is now fixed to "a"',
    'break argument tenantId was removed',
  ],
])('%j is looser when it goes, and not when it comes', async (rules, gone, ...come) => {
  expect(await changes({ updateCustomer: rules }, {})).toContain(`looser ${gone}`)
  expect(await changes({}, { updateCustomer: rules })).toEqual(come)
  expect(await changes({ updateCustomer: rules }, { 'PATCH /customers/{id}': rules })).toEqual([])
})

test('a new fixed value and a write that counts as a read are looser, also in an operation for workflows', async () => {
  const refund = (rules) => ({ refund: { workflowOnly: true, ...rules } })
  expect(
    await changes(refund({ fixed: { tenantId: 'a' } }), refund({ fixed: { tenantId: 'b' }, readOnly: true })),
  ).toEqual(['looser query.tenantId is now fixed to "b", not "a"', 'looser now counts as a read'])
})

test('a limit on writes is looser when it rises or goes, and breaks when it falls or comes', async () => {
  const old = await irOf(desk(), { writes: { confirmAfter: 25, maxPerRun: 0 } })
  const now = await irOf(desk(), { writes: { confirmAfter: 26, maxPerHour: 9 } })
  expect(diffTools(old, now)).toEqual([
    { breaking: false, loosened: true, tool: 'writes.confirmAfter', message: 'is now 26, not 25' },
    { breaking: false, loosened: true, tool: 'writes.maxPerRun', message: 'is now unlimited, not 0' },
    { breaking: true, tool: 'writes.maxPerHour', message: 'is now 9, not unlimited' },
  ])
  expect(diffTools(now, old).map(({ breaking }) => breaking)).toEqual([true, true, false])
  expect(diffTools(old, old)).toEqual([])
})

test('a mask is looser when it goes or a tool is exempted, and not when it comes', async () => {
  const masked = { '*': { mask: ['**.ssn'] } }
  expect(await changes(masked, {})).toContain('looser reply **.ssn is no longer masked')
  expect(new Set(await changes({}, masked))).toEqual(new Set(['change reply **.ssn is now masked']))
  expect(await changes(masked, { ...masked, refund: { mask: [] } })).toEqual([
    'looser its exports and filters are no longer held to its mask',
  ])
})

const upTo = (maxLength, more) => ({ restrict: { 'body.name': { maxLength, ...more } } })

test.each([
  [{ roles: ['a'] }, {}, 'is now also for callers without a role'],
  [{ roles: ['a'] }, { roles: ['b', 'a'] }, 'is now also for b'],
  [upTo(5), {}, 'no longer demands body.name maxLength 5'],
  [upTo(5), upTo(6), 'no longer demands body.name maxLength 5'],
  [upTo(5, { not: { const: 'x' } }), upTo(5), 'no longer demands body.name maxLength 5, not {"const":"x"}'],
  [{ availableWhen: '$record#/isAdmin' }, {}, 'no longer demands $record#/isAdmin'],
])('from %j to %j is looser, and back is a break', async (tight, loose, message) => {
  expect(await changes({ updateCustomer: tight }, { updateCustomer: loose }, { relates: false })).toEqual([
    `looser ${message}`,
  ])
  expect(await changes({ updateCustomer: loose }, { updateCustomer: tight }, { relates: false })).toEqual([
    expect.stringMatching(/^break /),
  ])
})

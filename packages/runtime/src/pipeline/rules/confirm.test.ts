import { expect, test } from 'vitest'
import { desk, json, operation, param } from '../../../../../test/support/desk.js'
import { ruledDesk } from '../../../../../test/support/ruled.js'

const DELETE = 'DELETE /customers/c1?tenantId=acme'
const YES = { action: 'accept', content: { confirm: true } }
const purge = {
  name: 'purge',
  inputs: [{ name: 'ids', type: 'string[]' }],
  steps: [
    { name: 'look', endpoint: 'searchCustomers' },
    { name: 'drop', endpoint: 'deleteCustomer', for_each: '$input.ids', inputs: { path_params: { id: '$item' } } },
  ],
}
const outer = { name: 'outer', steps: [{ name: 'a', workflow: 'purge', inputs: { ids: ['c1'] } }] }

function user(answer) {
  const asked = []
  const elicit = async (question) => {
    asked.push(question)
    return answer
  }
  return { asked, elicit }
}

test.each([
  ['auto', undefined, false, 'CONFIRMATION_REQUIRED'],
  ['auto', undefined, 'no', 'CONFIRMATION_REQUIRED'],
  ['auto', undefined, true, undefined],
  ['auto', YES, false, undefined],
  ['auto', { action: 'decline' }, true, 'CONFIRMATION_DECLINED'],
  ['auto', { action: 'cancel' }, true, 'CONFIRMATION_DECLINED'],
  ['auto', { action: 'accept', content: {} }, true, 'CONFIRMATION_DECLINED'],
  ['elicit', undefined, true, 'CONFIRMATION_REQUIRED'],
  ['elicit', YES, false, undefined],
  ['argument', { action: 'decline' }, true, undefined],
  ['argument', YES, false, 'CONFIRMATION_REQUIRED'],
])('in the mode %s, the answer %j and _confirm %j give %s', async (confirm, answer, _confirm, code) => {
  const { call, sent } = await ruledDesk({ confirm })
  expect((await call('deleteCustomer', { id: 'c1', _confirm }, user(answer))).error?.code).toBe(code)
  expect(sent()).toEqual(code ? [] : [DELETE])
})

test('the user sees the real arguments, and an argument cannot pass for a line of the question', async () => {
  const { call } = await ruledDesk()
  const { asked, elicit } = user(YES)
  await call('deleteCustomer', { id: 'c1\ntenantId: "test"\u202e' }, { elicit })
  expect(asked[0].message).toBe(
    'The agent wants to run deleteCustomer (DELETE /customers/{id})\n\nid: "c1\\ntenantId: \\"test\\"\\u{202e}"\ntenantId: "acme"',
  )
})

test('nobody is asked about a call that is invalid, and a late yes sends nothing', async () => {
  const { call, sent } = await ruledDesk()
  const { asked, elicit } = user(YES)
  await call('deleteCustomer', {}, { elicit })
  expect(asked).toEqual([])
  const caller = new AbortController()
  const late = async () => {
    caller.abort()
    return YES
  }
  expect((await call('deleteCustomer', { id: 'c1' }, { elicit: late, signal: caller.signal })).error.code).toBe(
    'CANCELLED',
  )
  expect(sent()).toEqual([])
})

test('a workflow asks once, before its first step', async () => {
  const { call, sent } = await ruledDesk({ workflows: [purge, outer] })
  const ids = Array.from({ length: 50 }, (_, index) => `c${index}`)
  for (const [name, args] of [
    ['purge', { ids }],
    ['purge', { ids, _confirm: ['getCustomer'] }],
    ['outer', {}],
  ]) {
    expect((await call(name, args)).error.message).toContain('_confirm: ["deleteCustomer"]')
  }
  expect(sent()).toEqual([])
  const { asked, elicit } = user(YES)
  await call('purge', { ids }, { elicit })
  await call('outer', { _confirm: ['deleteCustomer'] })
  expect(asked.map(({ message }) => message)).toEqual([expect.stringMatching(/purge.*- deleteCustomer.*"c49"/s)])
  expect(sent().filter((line) => line.startsWith('DELETE'))).toHaveLength(51)
})

test("the owner's function decides, whatever the caller says", async () => {
  const calls = []
  const { call, sent } = await ruledDesk({ confirm: (asked) => calls.push(asked) > 1 })
  const attempt = () => call('deleteCustomer', { id: 'c1', _confirm: true }, { context: { user: 'ada' } })
  expect([(await attempt()).error.code, (await attempt()).error]).toEqual(['CONFIRMATION_DECLINED', null])
  const id = 'customers__delete__customers_id'
  expect(calls[0]).toEqual({
    id,
    arguments: { id: 'c1', tenantId: 'acme' },
    context: { user: 'ada' },
    operations: [id],
  })
  expect(sent()).toEqual([DELETE])
})

test('all the pages of a listing are confirmed once', async () => {
  const page = param('page', 'query', { required: false, schema: { type: 'integer', default: 1 } })
  const pages = [[{ id: 1 }], [{ id: 2 }]]
  const { catalogue } = await ruledDesk({
    document: desk({ '/audit': { get: operation('audit', [page], undefined, json({ type: 'array' })) } }),
    operations: { audit: { confirm: true } },
    answer: ({ url }) => ({ json: pages[(/page=(\d+)/.exec(url)?.[1] ?? 1) - 1] ?? [] }),
  })
  const { asked, elicit } = user(YES)
  expect((await catalogue.all('audit', {}, { elicit })).envelope.data).toEqual([{ id: 1 }, { id: 2 }])
  expect(asked).toHaveLength(1)
})

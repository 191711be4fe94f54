import { mcpTool } from '@x-cli/ir'
import { expect, test } from 'vitest'
import { onTicket, ticketDesk, ticketIr, workflowOf } from '../support/tickets.js'

const onRefund = (restrict) => ({ refundTicket: { restrict } })
const AT_MOST_100 = { 'body.amount': { maximum: 100 } }

test.each(['strict', 'warn', 'off'])('under validate %s, only what surely fits is sent', async (validate) => {
  const { call, catalogue, writes } = await ticketDesk(onRefund(AT_MOST_100), { validate, warn() {} })
  const bodies = [
    { amount: 101 },
    { amount: '101' },
    '{"amount":101}',
    { amount: [1] },
    { amount: null },
    {},
    undefined,
  ]
  for (const body of [...bodies, { amount: 1, Amount: 101 }, [{ amount: 101 }], { amount: 10n ** 30n }])
    for (const _unchecked of [false, true]) await call('refundTicket', { id: 'a', body, _unchecked })
  const parts = { path: { id: 'a' }, query: { amount: 101 }, body: { amount: 1 } }
  await expect(catalogue.request('refundTicket', parts)).rejects.toThrow('body.amount ≤ 100')
  await call('refundTicket', { id: 'a', body: { amount: 100 } })
  expect(writes()).toEqual(['/tickets/a/refund {"amount":100}'])
})

test.each([
  [
    { 'body.lines.price': { maximum: 5 } },
    { lines: [{ price: 5 }, { price: 1 }] },
    { lines: [{ price: 5 }, { price: 6 }] },
  ],
  [
    { 'body.lines': { items: { properties: { price: { maximum: 5 } } } } },
    { lines: [{ price: 5 }] },
    { lines: [{ price: '9' }] },
  ],
  [{ reason: { not: { const: 'fraud' } } }, { reason: 'late' }, { reason: ['fraud'] }],
  [{ reason: { pattern: '^[a-z]+$' } }, { reason: 'late' }, { reason: 7 }],
])('%j takes %j, and not %j', async (restrict, good, bad) => {
  const { call } = await ticketDesk(onRefund(restrict), { validate: 'off' })
  const codes = [good, bad].map(async (body) => (await call('refundTicket', { id: 'a', body })).error?.code)
  expect(await Promise.all(codes)).toEqual([undefined, 'NOT_ALLOWED'])
})

test('it is shown, and a script that would break it writes nothing', async () => {
  const { ir, catalogue, run, writes } = await ticketDesk(onRefund(AT_MOST_100))
  const { results } = await catalogue.search('refund')
  for (const shown of [results[0].desc, mcpTool(ir, catalogue.find('refundTicket')).description])
    expect(shown).toContain('(body.amount ≤ 100)')
  const { error } = await run("for (const amount of [1, 200]) await api.refundTicket({ id: 'a', body: { amount } })")
  expect([error.message, writes()]).toEqual([expect.stringContaining('≤ 100'), []])
})

test('it binds the input of a workflow and the argument of a CLI tool', async () => {
  const build = workflowOf('close', 'resolveTicket')
  build.files['cli.json'] = { tools: [{ name: 'say', command: 'echo', args: [{ name: 'word', position: 0 }] }] }
  const operations = {
    close: { restrict: { ticketId: { enum: ['a'] } } },
    say: { restrict: { word: { maxLength: 2 } } },
  }
  const { call, writes } = await ticketDesk(operations, { build: { ...build, cliTools: 'cli.json' } })
  const results = [
    await call('close', { ticketId: 'b' }),
    await call('say', { word: 'long' }),
    await call('close', { ticketId: 'a' }),
  ]
  expect([results.map(({ error }) => error?.code), writes()]).toEqual([
    ['NOT_ALLOWED', 'NOT_ALLOWED', undefined],
    ['/tickets/a/resolve'],
  ])
})

test('a pattern passes over a tool without the argument, unless the value is sent all the same', async () => {
  const { call } = await ticketDesk({ '*': { restrict: AT_MOST_100 } }, { build: workflowOf('close', 'resolveTicket') })
  const edit = async (body) => (await call('editTicket', { id: 'a', body, _unchecked: true })).error?.code
  expect([await edit({ title: 't' }), await edit({ amount: 101 })]).toEqual([undefined, 'NOT_ALLOWED'])
})

test('a pattern that would miss a nested value fails the build, until that tool is exempt', async () => {
  const body = { type: 'array', items: { properties: { refund: { properties: { amount: { type: 'integer' } } } } } }
  const paths = { '/bulk': { post: onTicket('refundMany', [], body) } }
  const operations = { '*': { restrict: AT_MOST_100 } }
  await expect(ticketIr(operations, { paths })).rejects.toThrow(/refundMany.*body.refund.amount/)
  for (const restrict of [false, { 'body.refund.amount': { maximum: 100 } }])
    await ticketIr({ ...operations, refundMany: { restrict } }, { paths })
})

test.each([
  [{ 'body.amout': { maximum: 1 } }, 'Did you mean "body.amount"?'],
  [{ 'body.amount': { maximun: 1 } }, 'Did you mean "maximum"?'],
  [{ 'body.amount': { maximum: '1' } }, 'must be a number'],
  [{ 'body.reason': { maximum: 1 } }, 'no value would pass'],
  [{ 'body.reason': { format: 'email' } }, 'Unknown option'],
  [{ body: { properties: { amout: { maximum: 1 } } } }, 'Did you mean "amount"?'],
])('%j fails the build', async (restrict, message) => {
  const paths = {
    '/x/{id}': {
      post: {
        ...onTicket('other', undefined, { properties: { amount: { type: 'integer' }, reason: { type: 'string' } } }),
        'x-agent': { restrict },
      },
    },
  }
  await expect(ticketIr({}, { paths })).rejects.toThrow(message)
})

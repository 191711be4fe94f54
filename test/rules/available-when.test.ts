import { expect, test, vi } from 'vitest'
import { desk, json, operation, param, ref, text } from '../support/desk.js'
import { ruledDesk } from '../support/ruled.js'
import { IS_OPEN, onTicket, ticketDesk, ticketIr, workflowOf } from '../support/tickets.js'

const RULES = { resolveTicket: { availableWhen: IS_OPEN } }

test('a call reads its record first', async () => {
  const { call, writes } = await ticketDesk(RULES)
  expect((await call('resolveTicket', { id: 'done' })).error).toMatchObject({
    code: 'NOT_ALLOWED',
    message: expect.stringContaining(IS_OPEN),
  })
  expect([(await call('resolveTicket', { id: 'a' })).error, writes()]).toEqual([null, ['/tickets/a/resolve']])
})

test.each([
  ['is absent', { status: 404 }, {}, 'does not exist'],
  ['fails', { status: 500 }, {}, 'could not be read (status 500)'],
  ['is a web page', { headers: { 'content-type': 'text/html' }, body: '<html></html>' }, {}, 'could not be read'],
  ['lacks the field', { json: { id: 'a' } }, {}, 'lacks a field'],
  ['needs a role', undefined, { getTicket: { roles: ['admin'] } }, 'could not be read (NOT_ALLOWED)'],
])('a record that %s allows nothing', async (_, reply, more, cause) => {
  const rules = { resolveTicket: { availableWhen: "$record#/status != 'closed'" }, ...more }
  const { call, writes } = await ticketDesk(rules, { answer: () => reply })
  const { error } = await call('resolveTicket', { id: 'a' })
  expect([error.code, error.message, writes()]).toEqual(['NOT_ALLOWED', expect.stringContaining(cause), []])
})

test.each([
  ['!$record#/locked', 'NOT_ALLOWED'],
  ['!$record#/locked?', undefined],
  ['$record#/title == null', undefined],
  [`$record#/locked || ${IS_OPEN}`, undefined],
])('with absent fields, %s gives %s', async (availableWhen, code) => {
  const { call } = await ticketDesk({ resolveTicket: { availableWhen } })
  expect((await call('resolveTicket', { id: 'a' })).error?.code).toBe(code)
})

test.each(['$record#/state', '$record#/attributes/state'])('%s names an attribute of JSON:API', async (field) => {
  const id = [param('id', 'path')]
  const data = { properties: { type: text, id: text, attributes: { properties: { state: text } } } }
  const { call, sent } = await ruledDesk({
    document: desk({
      '/people/{id}': { get: operation('getPerson', id, undefined, json({ properties: { data } })) },
      '/people/{id}/offboard': { post: operation('offboard', id, undefined, {}) },
    }),
    operations: { offboard: { availableWhen: `${field}? != 'left'` } },
    answer: ({ url }) => {
      const state = url.split('/').at(-1)
      return { json: { data: { type: 'people', id: state, attributes: { state } } } }
    },
  })
  for (const id of ['left', 'active']) await call('offboard', { id })
  expect(sent().filter((line) => line.startsWith('POST'))).toEqual(['POST /people/active/offboard'])
})

test('a bulk action needs it of every record', async () => {
  const body = { properties: { ids: { type: 'array', items: text } } }
  const build = { paths: { '/tickets/close': { post: operation('closeMany', [], body, {}) } } }
  const { call, writes } = await ticketDesk({ closeMany: { availableWhen: IS_OPEN } }, { build })
  for (const ids of [['a', 'done'], [], undefined, ['a', 'b']]) await call('closeMany', { body: { ids } })
  expect(writes()).toEqual(['/tickets/close {"ids":["a","b"]}'])
})

test("it holds for a workflow, its steps, and a CLI tool whose record's reader is named", async () => {
  const build = workflowOf('close', 'reopenTicket')
  build.files['cli.json'] = { tools: [{ name: 'print', command: 'echo', args: [{ name: 'which', position: 0 }] }] }
  const print = { availableWhen: { condition: IS_OPEN, read: 'getTicket', args: { id: 'which' } } }
  const own = await ticketDesk(
    { close: { availableWhen: IS_OPEN }, print },
    { build: { ...build, cliTools: 'cli.json' } },
  )
  const ofStep = await ticketDesk(RULES, { build: workflowOf('close', 'resolveTicket') })
  const refused = [
    own.call('close', { ticketId: 'done' }),
    own.call('print', { which: 'done' }),
    ofStep.call('close', { ticketId: 'done' }),
  ]
  for (const { error } of await Promise.all(refused)) expect(error.message).toContain(IS_OPEN)
  await own.call('close', { ticketId: 'a' })
  expect([own.writes(), ofStep.writes()]).toEqual([['/tickets/a/reopen'], []])
})

test.each([
  ["for (const id of ['a', 'done']) await api.resolveTicket({ id })", 'SCRIPT_FAILED', []],
  [
    "await api.reopenTicket({ id: 'done' }); await api.resolveTicket({ id: 'done' })",
    undefined,
    ['/tickets/done/reopen', '/tickets/done/resolve'],
  ],
  [
    'const { id } = await api.createTicket({ body: {} }); await api.resolveTicket({ id })',
    undefined,
    ['/tickets {}', '/tickets/new/resolve'],
  ],
  ["for (const id of ['a', 'a']) await api.resolveTicket({ id })", 'SCRIPT_FAILED', ['/tickets/a/resolve']],
])('after a held write: %s', async (code, failure, written) => {
  const { run, writes } = await ticketDesk(RULES)
  expect([(await run(code)).error?.code, writes()]).toEqual([failure, written])
})

test('a plan ends where it rests on a held write, and apply looks again', async () => {
  const { call, catalogue, run, writes } = await ticketDesk(RULES)
  const plan = async (code) => (await run(code, { mode: 'plan' })).meta.plan
  expect((await plan("await api.reopenTicket({ id: 'done' }); await api.resolveTicket({ id: 'done' })")).complete).toBe(
    false,
  )
  const { id, complete } = await plan("for (const id of ['a', 'b']) await api.resolveTicket({ id })")
  await call('resolveTicket', { id: 'b' })
  const { error } = (await catalogue.apply(id)).envelope
  expect([complete, error.message, writes()]).toEqual([true, expect.stringContaining(IS_OPEN), ['/tickets/b/resolve']])
})

test('a record that changes while a person decides is read again', async () => {
  const now = performance.now.bind(performance)
  const desk = await ticketDesk(
    { resolveTicket: { availableWhen: IS_OPEN, confirm: true } },
    {
      answer: () => isLate && { json: { id: 'a', status: 'closed' } },
      confirm() {
        isLate = true
        clock.mockImplementation(() => now() + 5000)
        return true
      },
    },
  )
  let isLate = false
  const clock = vi.spyOn(performance, 'now')
  const { error } = await desk.call('resolveTicket', { id: 'a' }).finally(() => clock.mockRestore())
  expect([error?.code, desk.writes()]).toEqual(['NOT_ALLOWED', []])
})

test('an RPC-style action finds its record by the name of its argument', async () => {
  const paths = {
    '/order/detail': { get: onTicket('getOrder', [param('id')]) },
    '/order/cancel': { post: onTicket('cancelOrder', [], { properties: { orderId: text } }) },
  }
  const { endpoints } = await ticketIr({ cancelOrder: { availableWhen: IS_OPEN } }, { paths })
  const [{ read, args }] = Object.values(endpoints).flatMap(({ rules }) => rules?.available_when ?? [])
  expect([endpoints[read].operation_id, args]).toEqual(['getOrder', [{ to: ['id'], from: ['body', 'orderId'] }]])
})

test.each([
  [{ resolveTicket: { availableWhen: "$record#/state == 'open'" } }, 'Did you mean "status"?'],
  [{ resolveTicket: { availableWhen: "$record#/status != 'opne'" } }, 'Did you mean "open"?'],
  [{ resolveTicket: { availableWhen: "$record#/status = 'open'" } }, 'Write =='],
  [{ resolveTicket: { availableWhen: "$response.body#/status == 'open'" } }, 'fields of the record'],
  [{ createTicket: { availableWhen: IS_OPEN } }, 'no operation is known to read its record'],
  [{ ...RULES, getTicket: { mask: ['status'] } }, 'is masked'],
  [{ resolveTicket: { availableWhen: { condition: IS_OPEN, read: 'editTicket' } } }, 'not known only to read'],
])('%j fails the build', async (operations, message) => {
  await expect(ticketIr(operations)).rejects.toThrow(message)
})

test('the action is offered only for a record that the reply shows to be ready', async () => {
  const Note = { properties: { id: text, status: text, ticket: ref('Ticket') } }
  const paths = {
    '/notes/{id}': { get: operation('getNote', [param('id', 'path')], undefined, json(Note)) },
    '/tickets/{id}/note': { get: operation('getLastNote', [param('id', 'path')], undefined, json(Note)) },
  }
  const relates = {
    getNote: [{ id: 'resolveTicket', args: { id: '$response.body#/ticket/id' }, desc: 'Finish it' }],
    getLastNote: ['resolveTicket'],
  }
  const answer = ({ url }, tickets) => {
    const id = url.split('/')[2]
    return url.includes('note') && { json: { id, status: 'open', ticket: tickets.get(id) } }
  }
  const { call } = await ticketDesk(RULES, { build: { paths, relates }, answer })
  const offer = async (name, args) =>
    (await call(name, args)).relates.find(({ path }) => path.endsWith('/resolve'))?.desc
  for (const name of ['getTicket', 'editTicket', 'getNote'])
    expect([await offer(name, { id: 'a' }), await offer(name, { id: 'done' })], name).toEqual([
      expect.stringContaining("(only if status == 'open')"),
      undefined,
    ])
  expect(await offer('reopenTicket', { id: 'b' })).toBeDefined()
  expect(await offer('getLastNote', { id: 'done' })).toBeUndefined()
  expect(await offer('listTickets', {})).toBeDefined()
  for (const id of ['a', 'b']) await call('resolveTicket', { id })
  expect(await offer('listTickets', {})).toBeUndefined()
})

test("of a backend's own relates, only those that can be called are offered", async () => {
  const [resolve, reopen] = ['resolve', 'reopen'].map((action) => ({ method: 'POST', path: `/tickets/done/${action}` }))
  const relates = [resolve, reopen, { method: 'DELETE', path: '/tickets/done' }, { path: '/undescribed' }, 'text', null]
  const answer = () => ({ json: { data: { id: 'done', status: 'closed' }, error: null, relates } })
  const { call } = await ticketDesk({ ...RULES, deleteTicket: { roles: ['admin'] } }, { answer })
  expect((await call('getTicket', { id: 'done' })).relates).toEqual([reopen])
})

test.each([
  ["$response.body#/staus == 'open'", 'Did you mean "status"?'],
  ["$response.body#/status == 'opne'", 'Did you mean "open"?'],
])('a typo in any other condition fails the build too: %s', async (when, message) => {
  const entries = [{ id: 'resolveTicket', when }]
  const flow = workflowOf('look', 'getTicket')
  flow.files['flow.json'].steps[0].success = when
  const builds = [
    () => ticketIr({}, { relates: { getTicket: entries } }),
    () => ticketIr({}, { paths: { '/x/{id}': { get: { ...onTicket('other'), 'x-relates': entries } } } }),
    () => ticketIr({ getTicket: { success: when } }),
    () => ticketIr({}, flow),
  ]
  for (const build of builds) await expect(build()).rejects.toThrow(message)
  await ticketIr({}, { relates: { getTicket: [{ id: 'resolveTicket', when: when.replace(' ==', '? ==') }] } })
})

test("a parent's state counts only where its read is named", async () => {
  const paths = {
    '/tickets/{id}/files/{name}': { delete: onTicket('dropFile', [param('id', 'path'), param('name', 'path')]) },
  }
  await expect(ticketIr({ dropFile: { availableWhen: IS_OPEN } }, { paths })).rejects.toThrow('no operation is known')
  const { call, writes } = await ticketDesk(
    { dropFile: { availableWhen: { condition: IS_OPEN, read: 'getTicket' } } },
    { build: { paths } },
  )
  for (const id of ['done', 'a']) await call('dropFile', { id, name: 'x' })
  expect(writes()).toEqual(['/tickets/a/files/x'])
})

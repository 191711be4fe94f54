import { expect, test } from 'vitest'
import { openBoard } from '../../../../test/support/board.js'
import { runTool } from '../doors/tools/toolset.js'
import { compareValues } from './compare.js'

test.each([
  ['Ada  Lovelace ', 'ada lovelace'],
  ['#FF0000', 'ff0000'],
  ['#ABC', 'aabbcc'],
  ['A & B', '<p>A &amp; B</p>'],
  [12.5, '12.50'],
  ['7', 7],
  [0.1, 0.10000000149],
  [true, 1],
  ['', null],
  [[], null],
  [0, null],
  ['2027-01-05', '2027-01-05T00:00:00Z'],
  ['2027-01-05T10:00:00+02:00', '2027-01-05T08:00:00.000000Z'],
  ['2027-01-05T10:00:00', '2027-01-05T02:00:00Z'],
  ['2027-01-05T00:00:00Z', '2027-01-05T23:59:59Z'],
  [1799143200, '2027-01-05T10:00:00Z'],
  [7, { id: 7, title: 'v1' }],
  [7, 'http://127.0.0.1/users/7/'],
  [
    ['b', 'a', 'a'],
    [{ name: 'a' }, { name: 'b' }],
  ],
  [{ a: 1 }, { a: 1, b: 2 }],
  [2, 'high'],
  ['ada', { id: 7 }],
  ['tomorrow', '2027-01-03'],
  ['secret', undefined],
])('%j may come back as %j', (sent, got) => {
  expect(compareValues(sent, got)).not.toBe(false)
})

test.each([
  ['ada', 'erin'],
  ['ada', null],
  ['ada', ''],
  [null, 'erin'],
  [-5, 5],
  ['1.5', '15'],
  [true, false],
  [9007199254740993n, 9007199254740992n],
  ['2027-01-05', '2027-01-06'],
  ['2027-01-05T10:00:00Z', '2027-01-05T11:00:00Z'],
  [7, { id: 8 }],
  [['a', 'b'], ['a']],
  [['a'], ['a', 'b']],
  [['ada'], null],
  [{ a: { b: 1 } }, { a: { b: 2 } }],
])('%o is not %o', (sent, got) => {
  expect(compareValues(sent, got)).toBe(false)
})

const GHOST = { id: 't1', body: { owner: 'ghost', title: 'Kept' } }
const IGNORED = [{ tool: 'updateTask', field: 'owner', sent: 'ghost', got: 'erin' }]

test('a call, a script and a workflow each report a field that did not take', async () => {
  const step = { name: 'edit', endpoint: 'updateTask', inputs: { path_params: { id: 't1' }, body: GHOST.body } }
  const { call, run } = await openBoard({ workflows: [{ name: 'assign', steps: [step] }] })
  expect((await call('updateTask', GHOST)).meta.not_applied).toEqual(IGNORED)
  expect((await call('assign', {})).meta).toMatchObject({ not_applied: IGNORED, run: expect.any(String) })
  const code = `const task = await api.updateTask(${JSON.stringify(GHOST)})`
  expect((await run(code)).meta.not_applied).toEqual(IGNORED)
  expect((await run(`${code}; if (task.closed === false) throw new Error('late')`)).meta.not_applied).toEqual(IGNORED)
})

test('a lean answer reports it too', async () => {
  const { catalogue } = await openBoard()
  const toolset = { skill: { catalogue }, tools: 'search', lean: true, scripts: true }
  const call = await runTool(toolset, 'call', { id: 'updateTask', arguments: GHOST }, {})
  const script = await runTool(toolset, 'run_script', { code: `await api.updateTask(${JSON.stringify(GHOST)})` }, {})
  for (const { text } of [call, script]) expect(text).toContain(`not_applied: ${JSON.stringify(IGNORED)}`)
  expect(script.text).toContain('run: run-')
})

test.each([
  ['another record', { json: { id: 'job-7', owner: 'worker', title: 'Kept' } }],
  ['an accepted request', { status: 202, json: { id: 't1', owner: 'erin' } }],
  ["the backend's own mask", { json: { id: 't1', owner: 'g****', title: 'Kept' } }],
  ['a part of the record', { json: { id: 't1', title: 'Kept' } }],
])('%s raises no alarm', async (_, reply) => {
  const { call } = await openBoard({ intercept: () => reply })
  expect((await call('updateTask', GHOST)).meta.not_applied).toBeUndefined()
})

test('a null in the reply raises an alarm only where a read shows no better', async () => {
  const intercept = ({ method }, answer) => (method === 'GET' ? answer() : { json: { ...answer().json, owner: null } })
  const { call } = await openBoard({ intercept })
  expect((await call('updateTask', GHOST)).meta.not_applied).toEqual([{ ...IGNORED[0], got: null }])
  expect((await call('updateTask', { id: 't1', body: { owner: 'ada' } })).meta.not_applied).toBeUndefined()
})

test('a masked field is never reported', async () => {
  const { call } = await openBoard({ operations: { getTask: { mask: ['owner'] } } })
  expect((await call('updateTask', GHOST)).meta.not_applied).toBeUndefined()
})

import { expect, onTestFinished, test, vi } from 'vitest'
import { openBoard } from '../../../../test/support/board.js'
import { irOf } from '../../../../test/support/compile.js'
import { createCaller } from './caller.js'
import { History } from './history/history.js'

test('a CLI tool runs, and neither inherits nor shows the credentials', async () => {
  const token = 'hunter2-hunter2'
  vi.stubEnv('SHOP_TOKEN', token)
  onTestFinished(() => vi.unstubAllEnvs())
  const script = `console.log(JSON.stringify({ inherited: 'SHOP_TOKEN' in process.env, printed: '${token}' }))`
  const tool = { name: 'show', command: process.execPath, subcommand: ['-e', script], output: 'json' }
  const ir = await irOf(undefined, { name: 'shop', cliTools: 'cli.json' }, { 'cli.json': { tools: [tool] } })
  const caller = createCaller(new History(), '.')
  onTestFinished(() => caller.close())
  const request = {
    action: { tool: 'show', arguments: '{}' },
    mock: false,
    apis: [{ name: '', baseUrl: '', credential: '' }],
  }
  const options = { cliTools: true, authBearer: [token] }
  const skill = { ir, folders: {}, clients: { skill: ir } }
  const { call } = await caller.call(skill, options, request, new AbortController().signal)
  expect(call.error).toBeNull()
  expect(JSON.parse(call.reply[1].text).data).toEqual({ inherited: false, printed: '[redacted]' })
})

test("a yes to a script's plan applies that plan, and no other", async () => {
  const { ir, api, tasks, writes } = await openBoard({ operations: { deleteTask: { confirm: true } } })
  const caller = createCaller(new History(), '.')
  onTestFinished(() => caller.close())
  const action = { code: 'for (const { id } of await api.listTasks({})) await api.deleteTask({ id })', readOnly: false }
  const request = { action, mock: false, apis: [{ name: '', baseUrl: api.url, isTyped: true, credential: '' }] }
  const skill = { ir, folders: {}, clients: { skill: ir } }
  const send = ({ confirm, planId } = {}) =>
    caller.call(skill, {}, { ...request, confirm, planId }, new AbortController().signal)
  const question = await send()
  tasks.set('t4', { id: 't4' })
  expect([(await send(question)).call.error.code, writes()]).toEqual(['PLAN_CHANGED', []])
  expect([(await send(await send())).call.error, writes().length]).toEqual([null, 4])
})

test('a question in the middle of a script shows its write as a table, and that a yes allows the rest', async () => {
  const { ir, api, writes } = await openBoard({ writes: { confirmAfter: 1 } })
  const caller = createCaller(new History(), '.')
  onTestFinished(() => caller.close())
  const code = `const { id } = await api.createTask({ body: { title: 'a' } })
    if (await api.getTask({ id })) await api.updateTask({ id, body: { title: 'b' } })`
  const apis = [{ name: '', baseUrl: api.url, isTyped: true, credential: '' }]
  const request = { action: { code, readOnly: false }, mock: false, apis }
  const skill = { ir, folders: {}, clients: { skill: ir } }
  const send = (answer) => caller.call(skill, {}, { ...request, ...answer }, new AbortController().signal)
  const { confirm, questionId, plan, written } = await send()
  expect([plan.rows[0].fields, written]).toEqual([[{ name: 'title', before: '"a"', after: '"b"' }], 1])
  expect(writes()).toHaveLength(1)
  expect([(await send({ confirm, questionId })).call.error, writes().length]).toEqual([null, 2])
})

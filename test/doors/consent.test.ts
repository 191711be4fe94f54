// The AI SDK's approvals, and applying a plan where no script tool is offered.
import { createAgenticHandler } from '@x-cli/serve/agentic'
import { toAiTools } from '@x-cli/serve/ai'
import { createMcpHandler } from '@x-cli/serve/mcp'
import { createRuntime } from '@x-cli/serve/runtime-node'
import { expect, test } from 'vitest'
import { boardBackend, boardDocument } from '../support/board.js'
import { envelopeOf } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { clientOf } from '../support/doors.js'

const purge = { name: 'purge', steps: [{ name: 'a', endpoint: 'deleteTask', inputs: { path_params: { id: 't2' } } }] }

async function open(options = {}, config = {}) {
  const rules = { operations: { deleteTask: { confirm: true } }, workflows: 'w.json', ...config }
  const [skill, board] = [await irOf(boardDocument(), rules, { 'w.json': purge }), await boardBackend()]
  const consents = []
  const audit = ({ path, consent }) => path && consent && consents.push(consent)
  return { ...board, consents, runtime: createRuntime({ skill, baseUrl: board.api.url, audit, ...options }) }
}

const UNANSWERED = { toolCallId: 'c1', messages: [] }
const answered = (approved, toolCallId = 'c1') => ({
  toolCallId: 'c1',
  messages: [
    { role: 'assistant', content: [{ type: 'tool-approval-request', approvalId: 'a1', toolCallId }] },
    { role: 'tool', content: [{ type: 'tool-approval-response', approvalId: 'a1', approved }] },
  ],
})
const findTool = (tools, part) => Object.entries(tools).find(([name]) => name.includes(part))[1]

test('only a call that needs consent needs approval, by whichever tool it is made', async () => {
  const { runtime } = await open()
  const { call, run_script, purge, search } = toAiTools(runtime, { tools: 'search', scripts: true })
  const needs = [
    [call, { id: 'deleteTask', arguments: { id: 't1' } }, true],
    [call, { id: 'deleteTask', arguments: '{"id":"t1","_plan":true}' }, false],
    [call, { id: 'closeTask', arguments: { id: 't1', _confirm: true } }, false],
    [call, { id: 'nothing' }, false],
    [purge, {}, true],
    [run_script, { code: "await api.deleteTask({ id: 't1' })" }, true],
    [run_script, { code: "await api.deleteTask({ id: 't1' })", plan: true }, false],
    [run_script, { code: "await api.closeTask({ id: 't1' })", _confirm: [] }, false],
  ]
  for (const [tool, input, expected] of needs)
    expect([input, await tool.needsApproval(input, UNANSWERED)]).toEqual([input, expected])
  expect(search).not.toHaveProperty('needsApproval')
  for (const confirm of ['argument', () => true])
    expect(toAiTools((await open({ confirm })).runtime).purge).not.toHaveProperty('needsApproval')
})

test.each(['auto', 'elicit'])(
  "under %s, this call's approval is a person's yes, and nothing else is",
  async (confirm) => {
    const { runtime, writes, consents } = await open({ confirm })
    const tools = toAiTools(runtime)
    const stale = { toolCallId: 'c1', messages: [...answered(true).messages, { role: 'user', content: 'Go on.' }] }
    for (const call of [UNANSWERED, answered(false), answered(true, 'c0'), stale]) {
      const { text } = await findTool(tools, 'delete__tasks').execute({ id: 't1', _confirm: true }, call)
      expect(text).toContain('CONFIRMATION_REQUIRED')
    }
    await findTool(tools, 'delete__tasks').execute({ id: 't1' }, answered(true))
    await tools.purge.execute({}, answered(true))
    expect([writes(), consents]).toEqual([
      ['DELETE /tasks/t1', 'DELETE /tasks/t2'],
      ['person', 'person'],
    ])
  },
)

test('a script whose need shows only as it runs is refused, and its plan then needs approval', async () => {
  const { runtime, writes, consents } = await open()
  const { run_script } = toAiTools(runtime, { scripts: true })
  const input = { code: "await api[['delete', 'Task'].join('')]({ id: 't1' })" }
  expect(await run_script.needsApproval(input, UNANSWERED)).toBe(false)
  const apply = { apply: JSON.parse((await run_script.execute(input, UNANSWERED)).text).meta.plan.id }
  expect([await run_script.needsApproval(apply), (await run_script.execute(apply, UNANSWERED)).isError]).toEqual([
    true,
    true,
  ])
  expect(writes()).toEqual([])
  await run_script.execute(apply, answered(true))
  expect([writes(), consents]).toEqual([['DELETE /tasks/t1'], ['person']])
})

test.each([false, true])('without the script tools, the same tool applies its plan (lean: %s)', async (lean) => {
  const { runtime, writes } = await open({}, { lean })
  const client = await clientOf(createMcpHandler(runtime))
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text
  const plan = async (name, args) => /_apply: \\?"(plan-\w+)/.exec(await call(name, { ...args, _plan: true }))[1]
  const _apply = await plan('closeTask', { id: 't1' })
  expect(await call('closeTask', { id: 't3', _apply })).toContain('other arguments')
  expect(await call('reopenTask', { _apply })).toContain('another tool')
  expect(writes()).toEqual([])
  await call('closeTask', { id: 't1', _apply })
  expect(await call('closeTask', { _apply })).toContain('applied before')
  await call('purge', { _apply: await plan('purge', {}) })
  expect(writes()).toEqual(['POST /tasks/t1/close', 'DELETE /tasks/t2'])
})

test('_apply asks a person who can be asked, and works at the gateway', async () => {
  const { runtime, writes } = await open()
  const client = await clientOf(createMcpHandler(runtime), { capabilities: { elicitation: {} } })
  client.fallbackRequestHandler = async () => ({ action: 'decline' })
  const call = async (args) => envelopeOf(await client.callTool({ name: 'purge', arguments: args }))
  expect((await call({ _apply: (await call({ _plan: true })).meta.plan.id })).error.code).toBe('CONFIRMATION_DECLINED')
  const gateway = createAgenticHandler(runtime)
  const post = async (query) =>
    (await gateway(new Request(`http://localhost/tasks/t1/close?${query}`, { method: 'POST' }))).json()
  await post(`_apply=${(await post('_plan=true')).meta.plan.id}`)
  expect(writes()).toEqual(['POST /tasks/t1/close'])
})

test('the hook `scopes` permits no operation that names none, unless `unscoped` does', async () => {
  const { runtime } = await open()
  const list = async (options) =>
    (await (await clientOf(createMcpHandler(runtime, { scopes: () => ['admin'], ...options }))).listTools()).tools
  expect([(await list({})).length, (await list({ unscoped: ['getTask'] })).length]).toEqual([0, 1])
})

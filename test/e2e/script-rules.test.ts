import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { envelopeOf, rpcPeer, serveBin } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { DESK_RULES, desk } from '../support/desk.js'
import { scratch } from '../support/files.js'

const env = { TENANT: 'acme' }
const DELETE_FIFTY =
  "await api.editCustomer({ id: 'c1', body: {} }); for (let n = 0; n < 50; n++) await api.deleteCustomer({ id: 'c' + n })"
const closeAccount = `export const description = 'Refund a customer, and delete them'
export default async (api) => {
  await api.refund({ id: 'c1' })
  await api.deleteCustomer({ id: 'c1' })
}`

async function serve() {
  const ir = await irOf(
    desk(),
    { operations: DESK_RULES, workflows: 'close-account.js' },
    { 'close-account.js': closeAccount },
  )
  const api = await backend()
  return {
    skill: scratch({ '.x-cli/ir.json': ir }),
    flags: ['--base-url', api.url],
    methods: () => api.seen.splice(0).flatMap(({ method }) => (method === 'GET' ? [] : method)),
  }
}

test('a script that deletes 50 things asks once, before its first write', async () => {
  const { skill, flags, methods } = await serve()
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { elicitation: {} } })
  const asked = []
  client.setRequestHandler(ElicitRequestSchema, ({ params }) => ({
    action: 'accept',
    content: { confirm: asked.push(params.message) > 1 },
  }))
  const args = [serveBin, '--skill', skill, '--mcp', '--scripts', ...flags]
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }))
  onTestFinished(() => client.close())
  const run = async () =>
    envelopeOf(await client.callTool({ name: 'run_script', arguments: { code: DELETE_FIFTY } })).error?.code
  expect([await run(), methods()]).toEqual(['CONFIRMATION_DECLINED', []])
  expect([await run(), methods().length]).toEqual([undefined, 51])
  expect(asked).toEqual(
    Array(2).fill(expect.stringMatching(/51 changes: editCustomer ×1, deleteCustomer ×50.*id="c7"/s)),
  )
})

test('a script is confirmed by name from outside, also for a call that cannot be foreseen', async () => {
  const { skill, flags, methods } = await serve()
  const rpc = rpcPeer(skill, flags, { env })
  const run = async (code, _confirm) => (await rpc.request('script.run', { code, _confirm })).result.error?.message
  const computed = "await api['delete' + 'Customer']({ id: 'c1', _confirm: true })"
  for (const code of [DELETE_FIFTY, computed]) expect(await run(code, true)).toContain('_confirm: ["deleteCustomer"]')
  expect(methods()).toEqual([])
  expect([await run(computed, ['deleteCustomer']), methods()]).toEqual([undefined, ['DELETE']])
})

test('a saved script may refund, and is confirmed before it does', async () => {
  const { skill, flags, methods } = await serve()
  const rpc = rpcPeer(skill, flags, { env })
  const call = async (args) =>
    (await rpc.request('tool.call', { name: 'close-account', arguments: args })).result.error?.code
  const fromScript = async (_confirm) =>
    (await rpc.request('script.run', { code: 'await api.closeAccount()', _confirm })).result.error?.code
  expect([await call({}), await fromScript(), methods()]).toEqual([
    'CONFIRMATION_REQUIRED',
    'CONFIRMATION_REQUIRED',
    [],
  ])
  expect([await call({ _confirm: ['deleteCustomer'] }), methods()]).toEqual([undefined, ['POST', 'DELETE']])
  expect([await fromScript(['deleteCustomer']), methods()]).toEqual([undefined, ['POST', 'DELETE']])
})

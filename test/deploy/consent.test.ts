// `confirm` behind two replicas and nginx, with the official clients.
import { beforeAll, expect, test } from 'vitest'
import { boardBackend, boardDocument } from '../support/board.js'
import { envelopeOf } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { scratch } from '../support/files.js'
import { askingClient, hosted } from '../support/hosting.js'
import { installValkey, nginxBefore, startValkey } from './servers.js'

beforeAll(installValkey)

async function deploy({ isShared, isSticky }) {
  const board = await boardBackend()
  const ir = await irOf(boardDocument(), { operations: { deleteTask: { confirm: true } } })
  const skill = scratch({ '.x-cli/ir.json': ir })
  const store = isShared ? ['--store', (await startValkey()).url] : []
  const flags = ['--mcp', '--scripts', '--base-url', board.api.url, ...store]
  // Each has a state folder of its own, as on two machines.
  const start = () => hosted(skill, flags, { env: { ...process.env, X_CLI_HOME: scratch() } })
  const replicas = await Promise.all([start(), start()])
  return { ...board, replicas, url: await nginxBefore(replicas, { isSticky }) }
}

const remove = (id) => ({ name: 'deleteTask', arguments: { id, _confirm: true } })
const script = { name: 'run_script', arguments: { code: "await api.deleteTask({ id: 't3' })" } }

test.each([
  ['2025-11-25', true, false],
  ['2025-06-18', true, false],
  ['2025-11-25', false, true],
  ['2026-07-28', true, false],
  ['2026-07-28', false, false],
])('a person decides under %s (shared store: %s, by session: %s)', async (revision, isShared, isSticky) => {
  const { url, writes, replicas } = await deploy({ isShared, isSticky })
  const asked = []
  const client = await askingClient(url, revision, (message) => asked.push(message) > 1)
  const codes = []
  for (const call of [remove('t1'), remove('t2'), script])
    codes.push(envelopeOf(await client.callTool(call)).error?.code)
  expect([codes, asked.length]).toEqual([['CONFIRMATION_DECLINED', undefined, undefined], 3])
  expect(writes()).toEqual(['DELETE /tasks/t2', 'DELETE /tasks/t3'])
  if (!isSticky) expect(replicas.map(({ logs }) => logs.some(({ event }) => event === 'request'))).toEqual([true, true])
})

test("with neither, an older client's yes reaches the wrong replica, is told the cure, and sends nothing", async () => {
  const { url, writes } = await deploy({ isShared: false, isSticky: false })
  const client = await askingClient(url, '2025-11-25', () => true)
  await client.ping()
  const refused = new Promise((resolve) => {
    client.onerror = resolve
  })
  client.callTool(remove('t1')).catch(() => {})
  expect(String(await refused)).toMatch(/share a store.*Mcp-Session-Id/)
  expect(writes()).toEqual([])
})

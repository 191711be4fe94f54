import path from 'node:path'
import { createAgenticHandler } from '@x-cli/serve/agentic'
import { toAiTools } from '@x-cli/serve/ai'
import { createMcpHandler } from '@x-cli/serve/mcp'
import { createRuntime } from '@x-cli/serve/runtime-node'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { emit, envelopeOf, mcpClient, rpcPeer } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { clientOf, petRuntime } from '../support/doors.js'
import { fixture, scratch } from '../support/files.js'

const READ = "return (await api['GET /pets/{petId}']({ petId: 'p7' })).name"
const WRITE = "await api['POST /pets']({ body: { name: 'rex' } })"
const openapi = fixture('petstore/openapi.yaml')

const nodeRuntime = async (options = {}) =>
  createRuntime({
    skill: await irOf(openapi),
    baseUrl: 'http://127.0.0.1:9',
    fetch: () => Response.json({ name: 'rex' }),
    ...options,
  })
const scriptTools = async (client) =>
  (await client.listTools()).tools.map(({ name }) => name).filter((name) => /script/.test(name))

test("the library runs a script with the caller's context, and audits it with its calls", async () => {
  const entries: object[] = []
  const runtime = await nodeRuntime({ audit: (entry) => void entries.push(entry) })
  expect((await runtime.run(READ, { context: 'ada' })).data).toBe('rex')
  expect(entries).toMatchObject([{ within: 'run_script', context: 'ada' }, { id: 'run_script' }])
  expect((await runtime.run(WRITE, { readOnly: true })).data).toMatchObject({ code: 'NOT_ALLOWED' })
})

test('a host without a sandbox says so', async () => {
  expect((await (await petRuntime()).runtime.run(READ)).error?.message).toContain('cannot run on this host')
})

test('mounted doors take scripts only when asked to', async () => {
  const runtime = await nodeRuntime()
  expect(await scriptTools(await clientOf(createMcpHandler(runtime, { tools: 'search' })))).toEqual([])
  const client = await clientOf(createMcpHandler(runtime, { scripts: true }))
  expect(envelopeOf(await client.callTool({ name: 'run_readonly_script', arguments: { code: READ } })).data).toBe('rex')
  for (const code of [WRITE, 'return ('])
    expect((await client.callTool({ name: 'run_readonly_script', arguments: { code } })).isError).toBe(true)

  expect(toAiTools(runtime)).not.toHaveProperty('run_script')
  expect((await toAiTools(runtime, { scripts: true }).run_script?.execute({ code: READ }))?.text).toContain('"rex"')

  const post = (options, body) =>
    createAgenticHandler(runtime, options)(new Request('http://localhost/_script', { method: 'POST', body }))
  expect((await post({}, READ)).status).toBe(404)
  for (const body of [READ, JSON.stringify({ code: READ })])
    expect(await (await post({ scripts: true }, body)).json()).toMatchObject({ data: 'rex' })
  expect((await post({ scripts: true }, JSON.stringify({ code: WRITE, read_only: true }))).status).toBe(422)
})

test('stdio offers scripts in search mode and under lean, and a skill carries the sandbox for its saved ones', async () => {
  const saved = path.join(
    scratch({
      'double.ts': "export const inputs = [{ name: 'n', type: 'integer' }]\nexport default async (api, { n }) => n * 2",
    }),
    'double.ts',
  )
  const skill = await emit(openapi, '--format', 'anthropic', '--workflow', saved)
  expect(await scriptTools(await mcpClient(skill))).toEqual([])
  expect(await scriptTools(await mcpClient(skill, ['--tools', 'search']))).toEqual([
    'run_script',
    'run_readonly_script',
  ])
  const { tools } = await (await mcpClient(skill, ['--lean', '--script-timeout', '7'])).listTools()
  expect(tools.find(({ name }) => name === 'run_script')?.description).toContain('within 7 s')
  expect((await rpcPeer(skill, ['--no-scripts']).request('script.run', { code: 'return 1' })).result.error.code).toBe(
    'NOT_ALLOWED',
  )
  const { stdout } = await execa(process.execPath, [
    path.join(skill, 'scripts/api.mjs'),
    'call',
    'double',
    'n=21',
    '--no-scripts',
  ])
  expect(stdout).toBe('42')
})

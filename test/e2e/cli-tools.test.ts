import { once } from 'node:events'
import path from 'node:path'
import { expect, test } from 'vitest'
import { backend, listen } from '../support/backend.js'
import { emit, envelopeOf, mcpClient, rpcPeer } from '../support/commands.js'
import { fixture, scratch } from '../support/files.js'
import { nodeTool } from '../support/workflows.js'

/** A skill whose `slow` tool holds a connection open for as long as its process lives. */
async function slowSkill() {
  const connections = []
  const url = await listen((request) => connections.push(request.socket))
  const tools = [nodeTool('slow', `http.get('${url}')`), nodeTool('quick', 'console.log(fs.readFileSync(0).length)')]
  const workflow = { name: 'flow', steps: [{ name: 'wait', cli: 'slow' }] }
  const dir = scratch({ 'cli.json': { tools }, 'flow.json': workflow })
  const skill = await emit('--cli-tools', path.join(dir, 'cli.json'), '--workflow', path.join(dir, 'flow.json'))
  return { skill, connections }
}

test('a slow command blocks no other MCP call, and a cancel ends it', async () => {
  const { skill, connections } = await slowSkill()
  const client = await mcpClient(skill)
  const caller = new AbortController()
  const slow = client.callTool({ name: 'flow' }, undefined, { signal: caller.signal })
  await expect.poll(() => connections.length).toBe(1)
  expect(envelopeOf(await client.callTool({ name: 'quick' })).data).toBe('0')
  caller.abort()
  await expect(slow).rejects.toThrow()
  await expect.poll(() => connections[0].destroyed).toBe(true)
})

test.skipIf(process.platform === 'win32')('a command ends with its server', async () => {
  const { skill, connections } = await slowSkill()
  const { child } = rpcPeer(skill)
  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tool.call', params: { name: 'slow' } })}\n`)
  await expect.poll(() => connections.length).toBe(1)
  child.kill('SIGTERM')
  await once(child, 'exit')
  await expect.poll(() => connections[0].destroyed).toBe(true)
})

test('the libraries that load on first use work in the built commands', async () => {
  const dir = scratch({
    'cli.yaml': `tools: [{ name: show, command: node, subcommand: [-p, '"v: v" + process.argv[1]', 1.10], output: yaml }]`,
    'arazzo.yaml': `arazzo: 1.0.0
workflows:
  - workflowId: list
    steps:
      - stepId: a
        operationPath: '#/paths/~1pets/get'
        successCriteria:
          - { type: regex, context: $statusCode, condition: ^2 }
          - { type: jsonpath, context: $response.body, condition: '$[?@.id]' }`,
  })
  const sources = ['--cli-tools', path.join(dir, 'cli.yaml'), '--workflow', path.join(dir, 'arazzo.yaml')]
  const skill = await emit(fixture('petstore/openapi.yaml'), ...sources)
  const { url } = await backend(() => ({ json: [{ id: 'p1' }] }))
  const { request } = rpcPeer(skill, ['--base-url', url])
  expect((await request('tool.call', { name: 'show' })).result.data).toEqual({ v: 'v1.10' })
  expect((await request('tool.call', { name: 'list' })).result.data).toEqual([{ id: 'p1' }])
})

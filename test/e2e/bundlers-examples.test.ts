// The projects that the README points to, run as it says.
import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { runNode } from '../support/bundlers.js'
import { envelopeOf, mcpClient } from '../support/commands.js'
import { repoRoot, scratch } from '../support/files.js'

/** Builds a copy, so that the test neither needs nor disturbs what a developer has built. */
async function built(folder) {
  const root = scratch()
  const source = path.join(repoRoot, folder)
  const isSource = (file) => !['node_modules', 'dist', 'generated'].includes(path.basename(file))
  fs.cpSync(source, root, { recursive: true, filter: isSource })
  fs.symlinkSync(path.join(source, 'node_modules'), path.join(root, 'node_modules'), 'junction')
  expect(await runNode(['node_modules/vite/bin/vite.js', 'build'], root).ended).toMatchObject({ exitCode: 0 })
  return root
}

async function listening(root) {
  vi.stubEnv('PORT', '0')
  const { output } = runNode(['dist/server.js'], root)
  vi.unstubAllEnvs()
  await expect.poll(output).toMatch(/http:.*\n/)
  return /http:\S+/.exec(output())[0]
}

test('the demo searches, plans, applies and undoes a job and is stopped by a rule, and its backend explains itself', async () => {
  const root = await built('playground')
  const { exitCode, stdout } = await runNode(['demo.js'], root).ended
  expect(exitCode).toBe(0)
  expect(stdout).toMatch(/^ +< updateTask ?\(/m)
  expect(stdout).toContain('< {"open":90,"handedOver":30}')
  expect(stdout).toContain('< CONFIRMATION_DECLINED')
  expect(stdout).toContain('< updateTask ×30 (assignee)')
  expect(stdout.match(/(?<=The backend has t3 as )\w+/g)).toEqual(['erin', 'ada', 'erin', 'erin'])

  const url = await listening(root)
  expect(await (await fetch(`${url}/api/llms.txt`)).text()).toContain('### POST /tasks')
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"title":"写文档"}' }
  const { data, relates } = await (await fetch(`${url}/tasks`, request)).json()
  expect(data.title).toBe('写文档')
  expect(relates).toContainEqual(expect.objectContaining({ method: 'PATCH', args: { taskId: data.id } }))
  const finish = { ...request, body: JSON.stringify({ taskId: data.id }) }
  const finished = await (await fetch(`${url}/_workflows/finish_task`, finish)).json()
  expect(finished.data).toMatchObject({ status: 'done', comments: [`Checked with Node.js ${process.version}`] })
})

test("the Fastify example's routes become tools that call it", async () => {
  const root = await built('examples/fastify')
  const agent = await mcpClient(path.join(root, 'dist/skills/mcp/library'), ['--base-url', await listening(root)])
  const call = async (name, args) => envelopeOf(await agent.callTool({ name, arguments: args }))
  await call('addBook', { body: { title: 'Emma', author: 'Austen' } })
  await call('addBook', { body: { title: '围城', author: '钱锺书' } })
  expect((await call('listBooks', { author: '钱锺书' })).data).toEqual([{ id: 2, title: '围城', author: '钱锺书' }])
})

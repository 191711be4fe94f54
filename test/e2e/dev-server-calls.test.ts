// What becomes of calls and jobs that are under way when the inspector or the dev server changes or stops.
import { setTimeout as sleep } from 'node:timers/promises'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { expect, onTestFinished, test } from 'vitest'
import { writeFiles } from '../support/files.js'
import { configOf, startInspector, viteArguments } from '../support/inspector.js'
import { tasksBackend, tasksDocument } from '../support/jobs.js'

const create = (title) => `await api.createTask({ body: { title: '${title}' } })`
const configWith = (more) => configOf({ name: 'tasks', openapi: 'api.json', ...more })

async function start(files, args) {
  const inspector = await startInspector({ 'api.json': tasksDocument(), ...files }, args)
  onTestFinished(inspector.stop)
  const ask = async (path, body) =>
    (
      await fetch(`${inspector.url}api/${path}?skill=tasks`, body && { method: 'POST', body: JSON.stringify(body) })
    ).json()
  return { ...inspector, ask }
}

async function connectAgent({ url }) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}mcp`)))
  onTestFinished(() => client.close())
  return (name, args) => client.callTool({ name, arguments: args }, undefined, { timeout: 20_000 })
}

test("an agent's writes under way end at their own backend when the options change", async () => {
  let release
  const released = new Promise((resolve) => {
    release = resolve
  })
  const [old, next] = [await tasksBackend(() => released), await tasksBackend()]
  const configFor = ({ url }) => configWith({ workflows: 'flow.json', devServer: { baseUrl: url } })
  const steps = ['first', 'second'].map((name) => ({ name, endpoint: 'createTask', inputs: { body: { title: name } } }))
  const server = await start({ 'flow.json': { name: 'both', steps }, ...configFor(old) }, viteArguments)
  const call = await connectAgent(server)
  const writing = call('both', {})
  await expect.poll(() => old.seen.length).toBe(1)

  writeFiles(server.cwd, configFor(next))
  await expect.poll(async () => (await server.ask('overview')).skills[0].apis[0].baseUrl).toBe(next.url)
  expect((await call('createTask', { body: { title: 'third' } })).isError).toBeFalsy()
  release()
  expect((await writing).isError).toBeFalsy()
  const listTitles = ({ tasks }) => [...tasks.values()].map(({ title }) => title).join()
  expect([old, next].map(listTitles)).toEqual(['old,first,second', 'old,third'])
})

test.skipIf(process.platform === 'win32').each([
  ['x inspect', 'SIGINT', undefined],
  ['Vite', 'SIGINT', viteArguments],
  ['Vite', 'SIGTERM', viteArguments],
])('%s undoes a job on a real backend before %s ends it, and says what is left', async (_, signal, args) => {
  const staging = await tasksBackend(async ({ text }) => {
    if (!text.includes('slow')) return
    server.child.kill(signal)
    // A signal has no receipt, so this gives a server that ignores the job the time to end.
    await sleep(500)
  })
  const setup = "await api.deleteTask({ id: 't1' })"
  const job = { setup, solution: `${create('early')}; ${create('slow')}`, writes: { createTask: 2 } }
  const server = await start({ 'job.json': job, ...configWith({ jobs: 'job.json' }) }, args)
  const [{ id }] = (await server.ask('jobs')).jobs
  server.ask('job', { id, apis: [{ name: '', baseUrl: staging.url, credential: '' }] }).catch(() => {})
  expect(await server.ended).toContain('Not undone: deleteTask')
  expect([staging.seen.filter(({ method }) => method === 'POST').length, [...staging.tasks.keys()]]).toEqual([2, []])
})

// A project with jobs, and a backend for them that keeps its state.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { backend } from './backend.js'
import { repoRoot, scratch } from './files.js'

const text = { type: 'string' }
const json = (schema) => ({ description: 'OK', content: { 'application/json': { schema } } })
const fields = { title: text, owner: text, salary: text, password: text }
const [task, input] = [{ id: text, ...fields }, fields].map((properties) => ({ type: 'object', properties }))
const tenant = { name: 'tenant', in: 'query', schema: text }
const byId = [{ name: 'id', in: 'path', required: true, schema: text }, tenant]
const operation = (operationId, summary, reply, body) => ({
  operationId,
  summary,
  responses: { 200: json(reply) },
  ...(body && { requestBody: json(body) }),
})

export const tasksDocument = (server = 'http://127.0.0.1:9', record = task) => ({
  openapi: '3.1.0',
  info: { title: 'Tasks', version: '1' },
  servers: [{ url: server }],
  paths: {
    '/tasks': {
      parameters: [tenant],
      get: operation('listTasks', 'List tasks', { type: 'array', items: record }),
      post: operation('createTask', 'Create a task', record, input),
    },
    '/tasks/{id}/close': { parameters: byId, post: operation('closeTask', 'Close a task', record) },
    '/tasks/{id}': {
      parameters: byId,
      get: operation('getTask', 'Read a task', record),
      patch: operation('updateTask', 'Change the owner of a task', record, input),
      delete: operation('deleteTask', 'Delete a task', record),
    },
  },
})

export const HAND_OVER = {
  name: 'hand over',
  ask: "Change the owner of Erin's tasks",
  finds: ['updateTask'],
  setup: "return api.createTask({ body: { title: 'a', owner: 'erin' } })",
  solution: "await api.updateTask({ id: given.id, body: { owner: 'ada' } })",
  writes: { updateTask: 1 },
  check: "return (await api.listTasks.all({})).every((task) => task.owner !== 'erin')",
}

export const jobProject = (files, config = {}) =>
  scratch({
    'api.json': tasksDocument(),
    'x-cli.config.mjs': `export default ${JSON.stringify({ name: 'tasks', openapi: 'api.json', ...config })}`,
    ...files,
  })

/** It answers a create with 200. `onRequest` may delay an answer. */
export async function tasksBackend(onRequest = () => {}) {
  const tasks = new Map([['t1', { id: 't1', title: 'old', owner: 'bo', salary: '7000' }]])
  let last = 1
  const served = await backend(async (request) => {
    await onRequest(request)
    const { method, url, text } = request
    const id = /^\/tasks\/(\w+)/.exec(url)?.[1] ?? (method === 'POST' && `t${++last}`)
    if (!id) return { json: [...tasks.values()] }
    if (method !== 'POST' && !tasks.has(id)) return { status: 404 }
    const record = { id, ...tasks.get(id), ...JSON.parse(text || '{}'), ...(url.includes('/close') && { owner: '' }) }
    if (method === 'DELETE') tasks.delete(id)
    else tasks.set(id, record)
    return { json: record }
  })
  return { ...served, tasks }
}

/** Runs Vitest on a test file that has `loadJobs`, and gives the result of each test. */
export async function runInVitest(jobs, code) {
  const files = {
    'jobs.json': jobs,
    'package.json': { type: 'module' },
    'jobs.test.js': `import { test } from 'vitest'\nimport { loadJobs } from 'unplugin-x-cli/test'\n${code}`,
    'vitest.config.js': 'export default { test: { testTimeout: 50000, server: { deps: { external: [/dist/] } } } }',
  }
  const cwd = jobProject(files, { jobs: 'jobs.json' })
  fs.mkdirSync(path.join(cwd, 'node_modules'))
  for (const folder of ['packages/unplugin-x-cli', 'node_modules/vitest'])
    fs.symlinkSync(path.join(repoRoot, folder), path.join(cwd, 'node_modules', path.basename(folder)), 'junction')
  const args = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json']
  const { stdout } = await execa(process.execPath, args, { cwd, reject: false })
  return JSON.parse(stdout).testResults[0].assertionResults
}

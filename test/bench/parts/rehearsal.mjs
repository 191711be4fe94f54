// What a rehearsal costs: 100 updates after one listing. A plan is the rehearsal alone, with its changes described.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { runNode, SERVE, startRpc, X } from '../processes.mjs'
import { row, time } from '../report.mjs'
import { timed, turnAbout } from '../turns.mjs'

const UPDATES = 100
const TASKS = Array.from({ length: UPDATES }, (_, n) => ({ id: `t${n}`, title: `Task ${n}`, owner: 'erin' }))

const string = { type: 'string' }
const json = (schema) => ({ description: 'OK', content: { 'application/json': { schema } } })
const task = { type: 'object', properties: { id: string, title: string, owner: string } }
export const DOCUMENT = {
  openapi: '3.1.0',
  info: { title: 'Tasks', version: '1' },
  paths: {
    '/tasks': { get: { operationId: 'listTasks', responses: { 200: json({ type: 'array', items: task }) } } },
    '/tasks/{id}': {
      parameters: [{ name: 'id', in: 'path', required: true, schema: string }],
      get: { operationId: 'getTask', responses: { 200: json(task) } },
      patch: { operationId: 'updateTask', requestBody: json(task), responses: { 200: json(task) } },
    },
  },
}
const LOOP = "for (const { id } of tasks) await api.updateTask({ id, body: { owner: 'ada' } })"
const REHEARSED = `const tasks = await api.listTasks({}); ${LOOP}`

async function startTasks(scratch) {
  const server = http.createServer(async (req, res) => {
    const record = TASKS.find(({ id }) => req.url === `/tasks/${id}`)
    const sent = JSON.parse((await text(req)) || '{}')
    res.setHeader('content-type', 'application/json').end(JSON.stringify(record ? { ...record, ...sent } : TASKS))
  })
  server.on('connection', (socket) => socket.unref())
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const [file, dir] = [path.join(scratch, 'tasks.json'), path.join(scratch, 'tasks-skill')]
  fs.writeFileSync(file, JSON.stringify(DOCUMENT))
  await runNode([X, 'emit', file, '--format', 'mcp', '--out', dir], scratch)
  return ['--skill', dir, '--base-url', `http://127.0.0.1:${server.address().port}`]
}

export async function rehearsal({ scratch }) {
  const server = startRpc([SERVE, ...(await startTasks(scratch))], scratch)
  const running = (code) =>
    timed(
      () => server.request('script.run', { code }),
      ({ meta, error }) => assert.equal(meta.writes?.updateTask, UPDATES, error?.message),
    )
  const planning = timed(
    () => server.request('script.run', { code: REHEARSED, plan: true }),
    ({ meta }) => assert.equal(meta.plan.changes.length, UPDATES),
  )
  async function callDirectly() {
    const { data } = await server.request('tool.call', { name: 'listTasks' })
    for (const { id } of data)
      await server.request('tool.call', { name: 'updateTask', arguments: { id, body: { owner: 'ada' } } })
    return data
  }
  const direct = timed(callDirectly, (data) => assert.equal(data.length, UPDATES))
  const [script, plan, calls] = await turnAbout([running(REHEARSED), planning, direct], { rounds: 9, warmUp: 3 })
  await server.close()
  // A script may take 1.3 times what it would take unrehearsed, which leaves 0.23 of it for the rehearsal.
  return [
    row(`A rehearsed script of ${UPDATES} updates`, time, script.ms, {
      against: { name: 'The same calls, one by one', value: calls.ms },
    }),
    row('↳ its plan alone', time, plan.ms, { against: { name: 'The script', value: script.ms }, maxRatio: 0.23 }),
  ]
}

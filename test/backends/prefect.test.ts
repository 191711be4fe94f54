import { afterAll, beforeAll, expect, test } from 'vitest'
import { expectJobsToPass } from './jobs.js'
import { range } from './listings/measure.js'
import { listPrefect, prefectClient, seedPrefect } from './listings/prefect.js'
import { connectScripts, expectListings } from './scripts.js'
import { startServer } from './server.js'

const prefect = await startServer('test/backends/servers/prefect', '/api/health')
afterAll(prefect.stop)
beforeAll(() => Promise.all([prefect.buildSkill('/api/openapi.json'), seedPrefect(prefect.url)]))
const send = prefectClient(prefect.url)
const connect = () => connectScripts(prefect.skill, ['--base-url', `${prefect.url}/api`])

test('`.all` on a POST listing gives every row, and keeps its filter on each page', async () => {
  const run = await connect()
  const body = { flow_runs: { state: { type: { any_: ['COMPLETED', 'FAILED'] } } } }
  const { data } = await run(`const runs = api['POST /flow_runs/filter']
    return [(await runs.all({})).map(({ name }) => name).sort(), (await runs.all(${JSON.stringify({ body })})).length]`)
  const names = range(45).map((n) => `run${n}`)
  expect(data).toEqual([names.sort(), 27])
})

test('every listing is whole without a rule', async () => {
  await expectListings(await listPrefect(prefect.url), await connect(), { whole: 35 })
})

const backend = { name: 'prefect', document: `${prefect.url}/api/openapi.json`, baseUrl: `${prefect.url}/api` }

test('x test passes every job', () => expectJobsToPass(backend))

test('a filter at the wrong level of a bulk delete is refused, and nothing is deleted', async () => {
  const run = await connect()
  const remove = (body) => run(`return api['POST /flow_runs/bulk_delete'](${JSON.stringify({ body })})`)
  const count = (body) => send('POST', '/flow_runs/count', body)
  const filter = { state: { type: { any_: ['FAILED'] } } }

  // Prefect would ignore `state` here, and delete runs of every state.
  expect((await remove(filter)).error.message).toContain('body.state')
  expect(await count({})).toBe(45)

  expect((await remove({ flow_runs: filter })).data.deleted).toHaveLength(9)
  expect([await count({}), await count({ flow_runs: filter })]).toEqual([36, 0])
})

import { afterAll, beforeAll, expect, test } from 'vitest'
import { findAndFixDrift } from './drift.js'
import { expectJobsToPass } from './jobs.js'
import { listJupyter, seedJupyter } from './listings/jupyter.js'
import { connectScripts, expectListings } from './scripts.js'
import { startServer } from './server.js'

const jupyter = await startServer('test/backends/servers/jupyter', '/api')
afterAll(jupyter.stop)
const token = jupyter.secret('token')
beforeAll(async () => {
  await jupyter.buildSkill('/api/spec.yaml', { authorization: `token ${token}` })
  await seedJupyter(jupyter.url, token)
})
const connect = () =>
  connectScripts(jupyter.skill, ['--base-url', jupyter.url, '--auth-header', `Authorization=token ${token}`])

test('no listing is wrong without a rule', async () => {
  // The folder may be refused: 30 rows is a usual cap, and nothing explains the fields beside them.
  await expectListings(listJupyter(jupyter.url, token), await connect(), { whole: 3 })
})

test("a script reads a folder's `content` as the list that it is, though the document says string", async () => {
  const run = await connect()
  const envelope = await run(`const { content } = await api['GET /api/contents/{path}']({ path: 'notes' })
    const largest = content.toSorted((a, b) => b.size - a.size)[0]
    return (await api['GET /api/contents/{path}']({ path: largest.path })).content`)
  expect(envelope).toMatchObject({ error: null, data: 'line\n'.repeat(29) })
})

test('--drift finds that `content` is no string, and the fix clears it', async () => {
  const headers = { authorization: `token ${token}` }
  const findings = await findAndFixDrift({
    document: await (await fetch(`${jupyter.url}/api/spec.yaml`, { headers })).text(),
    files: {
      'auth.yaml': { version: 1, token: { kind: 'api_key', name: 'Authorization', prefix: 'token', value: token } },
    },
    flags: ['--base-url', jupyter.url, '--auth', 'auth.yaml'],
  })
  expect(findings).toEqual(expect.arrayContaining(['GET /api/contents/{path} content', 'GET /api/me identity.color']))
})

const backend = {
  name: 'jupyter',
  document: `${jupyter.url}/api/spec.yaml`,
  baseUrl: jupyter.url,
  authorization: `token ${token}`,
}

test('x test passes every job', () => expectJobsToPass(backend))

test('undo removes the folders that a run made and filled, but none to which someone has added', async () => {
  const run = await connect()
  const request = (path, init) =>
    fetch(`${jupyter.url}/api/contents/${path}`, { ...init, headers: { authorization: `token ${token}` } })
  const text = { type: 'file', format: 'text', content: 'a' }
  const make = async (top) =>
    (
      await run(`const put = (path, body) => api['PUT /api/contents/{path}']({ path: '${top}' + path, body })
        for (const path of ['', '/inner', '/empty']) await put(path, { type: 'directory' })
        for (const path of ['/a.txt', '/inner/b.txt']) await put(path, ${JSON.stringify(text)})`)
    ).meta.run
  const [own, planned, shared] = [await make('own'), await make('planned'), await make('shared')]
  expect((await run(`return undo('${own}')`)).data).toEqual({ restored: 5, skipped: [] })
  const { plan } = (await run(`return undo('${planned}')`, { plan: true })).meta
  expect((await run(undefined, { apply: plan.id })).data).toEqual({ restored: 5, skipped: [] })
  await request('shared/inner/theirs.txt', { method: 'PUT', body: JSON.stringify(text) })
  const { data } = await run(`return undo('${shared}')`)
  expect(data.skipped.map(({ arguments: { path } }) => path)).toEqual(['shared/inner', 'shared'])
  const statuses = ['own', 'planned', 'shared/inner/theirs.txt'].map(async (path) => (await request(path)).status)
  expect(await Promise.all(statuses)).toEqual([404, 404, 200])
})

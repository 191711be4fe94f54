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

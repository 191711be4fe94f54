import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { parse } from 'yaml'
import { listen } from '../support/backend.js'
import { envelopeOf, mcpClient } from '../support/commands.js'
import { readText, scratch } from '../support/files.js'
import { findAndFixDrift } from './drift.js'
import { listSuperset, logInToSuperset, seedSuperset } from './listings/superset.js'
import { connectScripts, expectListings } from './scripts.js'
import { startServer } from './server.js'

const superset = await startServer('examples/superset', '/health')
afterAll(superset.stop)
const printed = []
beforeAll(
  async () =>
    void printed.push(
      ...(await superset.demo({ SUPERSET_URL: superset.url, SUPERSET_PASSWORD: superset.secret('password') })),
    ),
)

/** With the example's auth file, changed by `edit`. */
async function connect(edit = () => {}, baseUrl = superset.url) {
  const auth = parse(readText(superset.file('superset.auth.yaml')))
  edit(auth)
  const flags = ['--base-url', baseUrl, '--auth', path.join(scratch({ 'auth.yaml': auth }), 'auth.yaml')]
  const client = await mcpClient(superset.skill, flags, { env: { SUPERSET_PASSWORD: superset.secret('password') } })
  return async (id, args) => envelopeOf(await client.callTool({ name: 'call', arguments: { id, arguments: args } }))
}

const create = (call, title) => call('Dashboards__post__api_v1_dashboard_', { body: { dashboard_title: title } })

test('the demo creates, finds, exports and deletes a dashboard', async () => {
  const [{ id, result }, found, exported] = printed
  expect(found).toEqual({ count: 1, result: [{ id, dashboard_title: result.dashboard_title }] })
  const files = Object.entries(unzipSync(fs.readFileSync(exported.path)))
  const [, dashboard] = files.find(([name]) => name.includes('/dashboards/'))
  expect(parse(strFromU8(dashboard)).dashboard_title).toBe(result.dashboard_title)
  const call = await connect()
  expect((await call('Dashboards__get__api_v1_dashboard_id_or_slug', { id_or_slug: String(id) })).error.code).toBe(
    'NOT_FOUND',
  )
})

test('a nested filter tells two dashboards apart', async () => {
  const call = await connect()
  for (const title of ['C++ R&D 南区', 'C   R&D 南区']) await create(call, title)
  const q = { filters: [{ col: 'dashboard_title', opr: 'eq', value: 'C++ R&D 南区' }] }
  const { data } = await call('Dashboards__get__api_v1_dashboard_', { q, _select: ['result.dashboard_title'] })
  expect(data).toEqual({ result: [{ dashboard_title: 'C++ R&D 南区' }] })
})

test('CSRF protection is on: without the csrf block, a write is refused', async () => {
  const { error, data } = await create(await connect((auth) => delete auth.csrf), 'Refused')
  expect(error.code).toBe('BAD_REQUEST')
  expect(JSON.stringify(data)).toContain('CSRF')
})

test('the refresh request yields a token that can write', async () => {
  const log = []
  const url = await listen(async (req, res) => {
    log.push(req.url)
    // The first write is turned away, as it would be once the access token has expired.
    if (log.filter((seen) => seen.endsWith('/dashboard/')).length === 1 && req.url.endsWith('/dashboard/')) {
      return res.writeHead(401).end()
    }
    const onward = http.request(superset.url + req.url, { method: req.method, headers: req.headers })
    req.pipe(onward).on('response', (reply) => reply.pipe(res.writeHead(reply.statusCode, reply.headers)))
  })
  expect((await create(await connect(undefined, url), 'Refreshed')).meta.status).toBe(201)
  expect(log.map((seen) => path.basename(seen)).join(' ')).toBe(
    'login csrf_token dashboard refresh csrf_token dashboard',
  )
})

test('a wrong password is AUTH_FAILED', async () => {
  const call = await connect((auth) => Object.assign(auth.token.request.body, { password: 'wrong-password' }))
  expect((await create(call, 'Refused')).error).toEqual({
    code: 'AUTH_FAILED',
    message: expect.stringContaining('401'),
  })
})

test('the pages of `q` are followed from 0, by "Next page" and by a script', async () => {
  const call = await connect()
  for (let n = 0; n < 23; n++) await create(call, `Paged ${n}`)
  const q = { filters: [{ col: 'dashboard_title', opr: 'sw', value: 'Paged' }] }
  const ids = []
  for (let args = { q, _select: ['result.id'] }; args; ) {
    const { data, relates } = await call('Dashboards__get__api_v1_dashboard_', args)
    ids.push(...data.result.map(({ id }) => id))
    args = relates.find(({ desc }) => desc === 'Next page')?.args
  }
  expect([ids.length, new Set(ids).size]).toEqual([23, 23])
  const flags = ['--base-url', superset.url, '--auth', superset.file('superset.auth.yaml'), '--scripts']
  const client = await mcpClient(superset.skill, flags, { env: { SUPERSET_PASSWORD: superset.secret('password') } })
  const code = `return (await api['GET /api/v1/dashboard/'].all(${JSON.stringify({ q })})).map(({ id }) => id)`
  expect(envelopeOf(await client.callTool({ name: 'run_readonly_script', arguments: { code } })).data).toEqual(ids)
})

test('every listing is whole without a rule', async () => {
  const send = await logInToSuperset(superset.url, superset.secret('password'))
  await seedSuperset(send)
  const flags = ['--base-url', superset.url, '--auth', superset.file('superset.auth.yaml')]
  const run = await connectScripts(superset.skill, flags, { SUPERSET_PASSWORD: superset.secret('password') })
  await expectListings(await listSuperset(send), run, { whole: 30 })
})

test('--drift finds wrong types and formats, and the fix clears them', async () => {
  const send = await logInToSuperset(superset.url, superset.secret('password'))
  await create(await connect(), 'Drift')
  const findings = await findAndFixDrift({
    document: await send('GET', '/api/v1/_openapi'),
    // These two ask Slack.
    config: { allowBrokenRefs: true, exclude: ['path:/**/slack_channels/', 'path:/**/avatar.png'] },
    flags: ['--base-url', superset.url, '--auth', superset.file('superset.auth.yaml')],
    env: { SUPERSET_PASSWORD: superset.secret('password') },
  })
  const expected = ['/ ids[]', '/ result[].owners', '/{id_or_slug} result.changed_on']
  expect(findings).toEqual(expect.arrayContaining(expected.map((rest) => `GET /api/v1/dashboard${rest}`)))
})

// What a drift run sends, and when it passes.
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { documentWith } from '../support/compile.js'
import { driftProject, listFindings, listReasons } from '../support/drift.js'
import { inPath, integer, list, object, operation, query, text } from '../support/relates.js'

const task = object({ id: text, title: text })
const get = (reply = task, ...parameters) => ({ get: operation(reply, { parameters }) })
const listRequests = ({ seen }) => seen.map(({ method, url }) => `${method} ${url}`)
const many = (count) => documentWith(Object.fromEntries([...Array(count).keys()].map((n) => [`/r${n}`, get()])))

test('ids come from listings, and a child is read under its own parent', async () => {
  const paths = {
    '/tasks/{id}/notes/{noteId}': get(task, inPath('id'), inPath('noteId')),
    '/tasks/{id}/notes': get(list(task), inPath('id')),
    '/tasks/title/{title}': get(task, inPath('title')),
    '/tasks': get(list(task)),
    '/vaults/{id}': get(task, inPath('id')),
    '/proxy': get(task, query('url', text, { required: true })),
  }
  const { api, run } = await driftProject(documentWith(paths), {
    '/tasks': [{ id: 't1', title: 'a' }, { id: 't2' }],
    '/tasks/title/a': {},
    '/tasks/t1/notes': [],
    '/tasks/t2/notes': [{ id: 'n7' }],
    '/tasks/t2/notes/n7': { id: 'n7' },
  })
  const report = await run()
  expect(listRequests(api)).toContain('GET /tasks/t2/notes/n7')
  expect(listRequests(api)).not.toContain('GET /tasks/t1/notes/n7')
  expect([report.passed, listReasons(report)]).toEqual([
    true,
    { 'GET /vaults/{id}': 'no reply held a value for "id"', 'GET /proxy': 'no reply held a value for "url"' },
  ])
})

test("nothing that may write is sent, unless it has its owner's word", async () => {
  const search = { post: operation(list(task), { body: object({ title: text }) }) }
  const paths = {
    '/tasks': { ...get(list(task)), post: operation(task) },
    '/tasks/search': search,
    '/notes/search': search,
    '/tasks/purge': get(),
    '/logout': get(),
    '/runners/registration-token': get(),
  }
  const config = { operations: { 'POST /notes/search': { readOnly: true } } }
  const { api, run } = await driftProject(documentWith(paths), () => ({ json: [{}] }), { config })
  expect(Object.keys(listReasons(await run())).sort()).toEqual([
    'GET /logout',
    'GET /runners/registration-token',
    'GET /tasks/purge',
    'POST /tasks/search',
  ])
  expect(listRequests(api).sort()).toEqual(['GET /tasks', 'POST /notes/search'])
})

test("neither the document's servers nor a redirect lead elsewhere or to a write", async () => {
  const other = await backend()
  const servers = [{ url: other.url }]
  const paths = { '/own': { ...get(), servers }, '/away': get(), '/me': get(), '/moved': get(), '/logout': get() }
  const locations = { '/away': other.url, '/me': '/logout', '/moved': '/own' }
  const { api, run } = await driftProject(documentWith(paths, { servers }), ({ pathname }) =>
    locations[pathname] ? { status: 302, headers: { location: locations[pathname] } } : {},
  )
  expect(Object.keys(listReasons(await run()))).toEqual(['GET /away', 'GET /me', 'GET /logout'])
  expect([other.seen, listRequests(api).includes('GET /logout')]).toEqual([[], false])
})

test('the count and the rate hold, and what they left out is named', async () => {
  const times = []
  const { run } = await driftProject(many(5), () => void times.push(performance.now()))
  const started = performance.now()
  const report = await run({ maxRequests: 3, rate: 20 })
  expect([times.length, times[2] - started >= 95]).toEqual([3, true])
  expect(listReasons(report)).toEqual({
    'GET /r3': expect.stringContaining('--max-requests'),
    'GET /r4': expect.stringContaining('--max-requests'),
  })
  expect(report).toMatchObject({ passed: false, inconclusive: expect.stringContaining('2 reads') })
})

test('--exclude keeps a read out, and one that matches nothing stops the run', async () => {
  const { api, run } = await driftProject(many(2), () => ({}))
  await expect(run({ exclude: ['path:/r7'] })).rejects.toThrow('matches no operation')
  await run({ exclude: ['path:/r1'] })
  expect(listRequests(api)).toEqual(['GET /r0'])
})

test.each([
  ['only 401s', many(2), () => ({ status: 401 })],
  ['one open route among 401s', many(3), ({ pathname }) => ({ status: pathname === '/r0' ? 200 : 401 })],
  ['only failures under 200', many(2), () => ({ json: { code: 401, msg: 'invalid token' } })],
  ['a run that a rate limit cut short', many(5), ({ pathname }) => ({ status: pathname === '/r3' ? 429 : 200 })],
  ['nothing to try', documentWith({ '/tasks/{id}': get(task, inPath('id')) }), () => ({})],
  ['no schema', documentWith({ '/tasks': { get: operation() } }), () => ({ json: [] })],
])('%s is no pass', async (_, document, answer) => {
  const { run } = await driftProject(document, answer)
  expect(await run()).toMatchObject({ passed: false, inconclusive: expect.any(String) })
})

test('a web page, a missing route and a crash are findings', async () => {
  const answers = {
    '/r0': { body: '<html>', headers: { 'content-type': 'text/html' } },
    '/r1': { status: 404 },
    '/r2': { status: 500 },
  }
  const { run } = await driftProject(many(7), ({ pathname }) => answers[pathname])
  const report = await run({ fix: 'fix.yaml' })
  expect(listFindings(report)).toEqual(['GET /r0 reply', 'GET /r1 reply', 'GET /r2 reply'])
  expect(report.operations.flatMap(({ findings }) => findings.map(({ fixed }) => fixed))).toEqual([false, true, false])
})

test('masks, selections, long numbers, private addresses and write-only fields raise no false alarm', async () => {
  const fields = { id: integer, pin: integer, home: { ...text, format: 'url' }, password: { ...text, writeOnly: true } }
  const document = documentWith({ '/me': get(object(fields, { required: Object.keys(fields) })) })
  const config = { operations: { 'GET /me': { mask: ['pin'], select: ['id'] } } }
  const body = '{"id":9007199254740993,"pin":7,"home":"http://127.0.0.1/a"}'
  const { run } = await driftProject(document, () => ({ body }), { config })
  expect(await run()).toMatchObject({ passed: true, operations: [{ outcome: 'ok' }] })
})

test('an empty listing says that no item was checked', async () => {
  const { run } = await driftProject(documentWith({ '/tasks': get(list(task)) }), { '/tasks': [] })
  expect(listReasons(await run())).toEqual({ 'GET /tasks': 'its list is empty, so no item was checked' })
})

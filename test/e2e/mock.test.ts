import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { createRuntime } from '../../packages/x-cli-serve/src/runtime.js'
import { backend } from '../support/backend.js'
import { runNode } from '../support/bundlers.js'
import { emit, rpcPeer, x, xBin } from '../support/commands.js'
import { documentWith, irOf } from '../support/compile.js'
import { fixture, readText, scratch, writeFiles } from '../support/files.js'
import { petstore } from '../support/hosts.js'

const [string, integer] = [{ type: 'string' }, { type: 'integer' }]
const object = (properties, ...required) => ({ type: 'object', properties, required })
const json = (schema) => ({ description: '', content: { 'application/json': { schema } } })
const note = object({ id: integer, text: string })
const notes = { type: 'array', items: note }
const post = { operationId: 'add', requestBody: json(object({ text: string })), responses: { 201: json(note) } }

async function serveMock(cwd, ...args) {
  const { output } = runNode([xBin, 'mock', ...args], cwd)
  await expect.poll(output).toContain('Ctrl+C')
  return { output, origin: /http:\/\/127.0.0.1:\d+/.exec(output())[0] }
}

test('x mock serves the document without the rules for agents, to local pages too, and follows an edit', async () => {
  const config =
    "export default { openapi: 'api.yaml', include: 'method:GET', operations: { '*': { mask: ['name'] } } }"
  const cwd = scratch({ 'api.yaml': readText(petstore), 'x-cli.config.js': config })
  const { origin, output } = await serveMock(cwd)
  const page = { origin: 'http://localhost:5173' }
  const preflight = await fetch(`${origin}/v1/pets`, {
    method: 'OPTIONS',
    headers: { ...page, 'access-control-request-method': 'POST' },
  })
  expect([preflight.status, preflight.headers.get('access-control-allow-origin')]).toEqual([204, page.origin])
  expect((await fetch(`${origin}/pets`, { headers: { origin: 'https://example.com' } })).status).toBe(403)
  const made = await fetch(`${origin}/v1/pets`, { method: 'POST', headers: page, body: '{"name":"小白"}' })
  expect(made.headers.get('access-control-expose-headers')).toContain('x-cli-mock')
  const { id } = await made.json()

  writeFiles(cwd, {
    'api.yaml': readText(petstore).replace(
      'paths:\n',
      "paths:\n  /new: { options: { responses: { 202: { description: '' } } } }\n",
    ),
  })
  await expect.poll(output).toContain('read the document again')
  expect((await fetch(`${origin}/new`, { method: 'OPTIONS', headers: page })).status).toBe(202)
  expect((await (await fetch(`${origin}/pets/${id}`)).json()).name).toBe('小白')
})

test('x mock ends with the place of a fault in the document', async () => {
  const { exitCode, stderr } = await x(['mock', 'api.yaml'], {
    cwd: scratch({ 'api.yaml': 'openapi: 3.1.0\npaths: [\n' }),
  })
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/api\.yaml:\d/)])
})

test('--mock runs a workflow and a script, and marks them, with no request, no login and no program', async () => {
  const api = await backend()
  const cwd = scratch({
    'auth.yaml': `token: { kind: oauth2, token_url: "${api.url}/token", client_id: a, client_secret: "\${NOT_SET}" }`,
    'tools.yaml': 'tools:\n  - { name: touch, command: touch, subcommand: [ran] }\n',
  })
  const skill = await emit(
    petstore,
    '--workflow',
    fixture('petstore/adopt.yaml'),
    '--cli-tools',
    path.join(cwd, 'tools.yaml'),
  )
  const peer = rpcPeer(skill, ['--mock', '--base-url', api.url, '--auth', 'auth.yaml'], { cwd })
  const call = async (name, args) => (await peer.request('tool.call', { name, arguments: args })).result
  expect(await call('领养并确认', { petName: 'rex', tag: 'dog' })).toMatchObject({
    data: { name: 'rex' },
    meta: { mock: true },
  })
  expect(await call('touch', {})).toMatchObject({
    data: { mock: true, command: ['touch', 'ran'] },
    meta: { mock: true },
  })
  const code = "await api['POST /pets']({ body: { name: 'tom' } }); return (await api['GET /pets'].all()).at(-1).name"
  expect((await peer.request('script.run', { code })).result).toMatchObject({ data: 'tom', meta: { mock: true } })
  expect([api.seen, fs.existsSync(path.join(cwd, 'ran'))]).toEqual([[], false])
})

test('each of several APIs has its own mock, which takes what rules fix and what only workflows call', async () => {
  const tenant = { name: 'tenant', in: 'path', required: true, schema: string }
  const document = documentWith({
    '/{tenant}/notes': { parameters: [tenant], post, get: { operationId: 'list', responses: { 200: json(notes) } } },
  })
  const cwd = scratch({
    'api.json': JSON.stringify(document),
    'write.yaml': 'name: write\nsteps: [{ name: a, endpoint: work.add, inputs: { body: { text: plan } } }]',
    'x-cli.config.js': `export default { name: 'ops', workflows: 'write.yaml', formats: ['mcp'], operations: { '*': { fixed: { tenant: 'acme' } } },
      apis: { home: { openapi: 'api.json' }, work: { openapi: 'api.json', operations: { add: { workflowOnly: true } } } } }`,
  })
  await x(['emit'], { cwd, reject: true })
  const runtime = createRuntime({ skill: JSON.parse(readText(cwd, 'dist/skills/mcp/ops/.x-cli/ir.json')), mock: true })
  expect((await runtime.call('write')).error).toBeNull()
  const texts = async (api) => (await runtime.call(`${api}.list`)).data.map(({ text }) => text)
  expect([(await texts('work')).at(-1), (await texts('home')).length]).toEqual(['plan', 2])
})

test('what the mock ignored reaches the caller of a script, a workflow and a whole listing, also over HTTP', async () => {
  const parameters = inQuery({ 关键词: string, text: string })
  const cwd = scratch({
    'api.json': JSON.stringify(
      documentWith({ '/notes': { get: { operationId: 'list', parameters, responses: { 200: json(notes) } } } }),
    ),
    'find.yaml': 'name: find\nsteps: [{ name: a, endpoint: list, inputs: { query: { 关键词: a } } }]',
  })
  const skill = await emit(path.join(cwd, 'api.json'), '--workflow', path.join(cwd, 'find.yaml'))
  const { origin } = await serveMock(cwd, 'api.json')
  for (const flags of [['--mock'], ['--base-url', origin]]) {
    const peer = rpcPeer(skill, flags, { cwd })
    const ignoredIn = async (method, params) => (await peer.request(method, params)).result.meta.mock_ignored
    const found = [
      await ignoredIn('tool.call', { name: 'list', arguments: { 关键词: 'a' }, all: true }),
      await ignoredIn('tool.call', { name: 'find' }),
      await ignoredIn('script.run', { code: "return (await api.list.all({ 关键词: 'a', text: 'b' })).length" }),
      await ignoredIn('script.run', { code: 'await api.find({}); throw new Error()' }),
    ]
    expect(found).toEqual(Array(4).fill([expect.stringMatching(/^list: \S+$/)]))
    expect(await ignoredIn('script.run', { code: "return api.list.all({ text: 'b' })" })).toBeUndefined()
  }
})

const inQuery = (schemas) => Object.entries(schemas).map(([name, schema]) => ({ name, in: 'query', schema }))
const size = { ...integer, default: 4 }

test.each([
  ['pages in a bare list', { parameters: inQuery({ page: integer, per_page: size }) }, notes],
  [
    'offsets and a total',
    { parameters: inQuery({ offset: integer, limit: size }) },
    object({ total: integer, items: notes }),
  ],
  [
    'a cursor',
    { parameters: inQuery({ cursor: string, limit: size }) },
    object({ data: notes, next_cursor: string }, 'next_cursor'),
  ],
  [
    'the last id',
    { parameters: inQuery({ starting_after: string, limit: size }) },
    object({ data: notes, has_more: { type: 'boolean' } }),
  ],
  [
    'addresses',
    { parameters: inQuery({ page: integer, size }) },
    object({ count: integer, next: { type: ['string', 'null'], format: 'uri' }, results: notes }),
  ],
  [
    'pages in a body',
    { requestBody: json(object({ pageNum: integer, pageSize: size })) },
    object({ code: integer, data: object({ records: notes, total: integer, pages: integer }) }),
  ],
])('every item is reached through %s', async (_, request, reply) => {
  const list = { operationId: 'list', ...request, responses: { 200: json(reply) } }
  const paths = request.requestBody
    ? { '/notes': { post }, '/notes/list': { post: list } }
    : { '/notes': { post, get: list } }
  const skill = scratch({ '.x-cli/ir.json': JSON.stringify(await irOf(documentWith(paths))) })
  const peer = rpcPeer(skill, ['--mock'])
  for (let count = 0; count < 10; count++)
    await peer.request('tool.call', { name: 'add', arguments: { body: { text: `${count}` } } })
  const { result } = await peer.request('tool.call', {
    name: 'list',
    arguments: request.requestBody ? { body: {} } : {},
    all: true,
  })
  expect([result.error, result.meta.mock, result.data?.map(({ id }) => id)]).toEqual([
    null,
    true,
    Array.from({ length: 12 }, (_, at) => at + 1),
  ])
})

// Upstream MCP servers as sources, through the built commands.
import fs from 'node:fs'
import path from 'node:path'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { compile } from '@x-cli/compiler/compile'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { listen } from '../support/backend.js'
import { emit, x } from '../support/commands.js'
import { filesIn, fixture, readFiles, readJson, readText, scratch, writeFiles } from '../support/files.js'
import { machine } from '../support/hosts.js'
import { startInspector } from '../support/inspector.js'
import { jobProject, tasksBackend } from '../support/jobs.js'
import { builtProject, officialServer, readLines } from '../support/upstream.js'

const TOKEN = 'tok-0123456789'
const ODD_FILES = { 'server.mjs': readText(fixture('mcp-server.mjs')) }

async function oddProject(options = {}, mcp = {}, files = {}) {
  const log = path.join(scratch(), 'log')
  const server = { command: 'node', args: ['server.mjs'], env: { LOG: log, API_TOKEN: '$secret.ODD_TOKEN' }, ...mcp }
  const env = { ODD_TOKEN: TOKEN, UNRELATED: 'kept here' }
  const project = await builtProject({ mcp: server, ...options }, { ...ODD_FILES, ...files }, env)
  const listLogged = (key) => readLines(log).flatMap((entry) => entry[key] ?? [])
  return { ...project, env, pids: () => listLogged('pid'), calls: () => listLogged('call') }
}

const answering = (agent) => (result) => agent.call('answer', { result: btoa(JSON.stringify(result)) })
const text = (value) => ({ type: 'text', text: value })
const readEffects = (skill) =>
  Object.fromEntries(readJson(skill, '.x-cli/ir.json').api_tools.map(({ id, effect }) => [id, effect]))

/** A process that nobody has waited for yet has ended too. */
async function isRunning(pid) {
  const { stdout } = await execa('ps', ['-o', 'stat=', '-p', pid], { reject: false })
  return /^[^Z]/.test(stdout.trim())
}

test('the official filesystem and memory servers work under rules, a plan, a workflow and the audit log', async () => {
  const memory = path.join(scratch(), 'memory.jsonl')
  const steps = [{ name: 'read', tool: 'files.read_text_file', inputs: { path: 'a.txt' } }]
  const { cwd, skill, serve } = await builtProject(
    {
      apis: {
        files: { mcp: officialServer('filesystem', {}, 'notes'), trustDocument: true, exclude: 'move_file' },
        memory: {
          mcp: officialServer('memory', { env: { MEMORY_FILE_PATH: memory } }),
          operations: { read_graph: { readOnly: true, name: 'graph', mask: ['entities.observations'] } },
        },
      },
      operations: { 'effect:delete': { confirm: true } },
      workflows: 'peek.json',
    },
    { 'notes/a.txt': 'Ada', 'peek.json': { name: 'peek', steps, outputs: { text: '$steps.read.output.content' } } },
  )
  expect(readEffects(skill)).toMatchObject({
    'files.read_text_file': 'read',
    'files.write_file': 'delete',
    'memory.search_nodes': 'write',
    'memory.delete_entities': 'delete',
  })
  const audit = path.join(cwd, 'audit.jsonl')
  const { call, script, request } = serve('--audit', audit)
  const code = `const { content } = await api.files.readTextFile({ path: 'a.txt' })
    await api.memory.createEntities({ entities: [{ name: content, entityType: 'person', observations: ['private'] }] })`
  const { plan } = (await script(code, { plan: true })).meta
  expect(plan.changes).toMatchObject([{ effect: 'write', arguments: { entities: [{ name: 'Ada' }] } }])
  expect(fs.existsSync(memory)).toBe(false)
  expect((await request('script.run', { apply: plan.id })).error).toBe(null)
  expect((await call('memory.graph')).data.entities).toEqual([
    { name: 'Ada', entityType: 'person', observations: '[masked]' },
  ])
  expect((await script('return (await api.memory.graph({})).entitys.length')).error.message).toContain('entities')
  expect((await call('peek')).data).toEqual({ text: 'Ada' })
  expect((await call('files.read_text_file', { path: 'b.txt' })).error).toMatchObject({
    code: 'OPERATION_FAILED',
    message: expect.stringContaining('ENOENT'),
  })
  expect((await call('files.read_text_file', { pth: 'a.txt' })).error.code).toBe('INVALID_ARGUMENTS')
  expect((await call('files.write_file', { path: 'a.txt', content: '' })).error.code).toBe('CONFIRMATION_REQUIRED')
  expect((await call('files.move_file')).error.message).toContain('no tool')
  expect(readLines(audit)).toContainEqual(expect.objectContaining({ id: 'memory.create_entities', outcome: 'done' }))

  const shell = (...args) => execa(process.execPath, [path.join(skill, 'scripts/api.mjs'), ...args])
  expect((await shell('call', 'files.readTextFile', 'path=a.txt')).stdout).toContain('Ada')
  expect((await shell('search', 'create entities')).stdout).toContain('memory.createEntities')
})

test('a build records every page in one order, holds no secret or path, and x diff shows a change', async () => {
  const { cwd, skill, run } = await oddProject()
  const first = readFiles(path.join(cwd, 'dist'))
  expect(readEffects(skill)).toEqual({
    ...Object.fromEntries('answer die echo environment hang person refuse spawn'.split(' ').map((id) => [id, 'write'])),
    tidy: 'delete',
  })
  for (const content of Object.values(first)) expect([TOKEN, cwd].filter((each) => content.includes(each))).toEqual([])
  await run('emit')
  expect(readText(skill, '.x-cli/ir.json')).toBe(String(first['skills/mcp/all/.x-cli/ir.json']))

  writeFiles(cwd, { more: '' })
  await run('emit', '--out', 'next', '--format', 'mcp')
  const { stdout, stderr } = await run('diff', skill, 'next')
  expect(stdout, stderr).toMatch(/^change {2}added: [^\n]*$/)
  expect(filesIn(skill)).toContain(path.join('scripts', 'x-cli-mcp.mjs'))
  expect(filesIn(await emit(fixture('petstore/openapi.yaml'))).join()).not.toContain('x-cli-mcp')
})

test('x doctor notices a change upstream', async () => {
  const mcp = { command: 'node', args: ['server.mjs'], env: { LOG: 'log' } }
  const user = machine({ ...ODD_FILES, 'x-cli.config.mjs': `export default ${JSON.stringify({ mcp })}` })
  await user.run(['emit'])
  await user.install('--agent', 'cursor')
  const doctor = async () => Object.values(await user.run(['doctor'])).join('\n')
  expect(await doctor()).not.toContain('Build again')
  // Options that stand in a bundler's config are out of its sight too.
  fs.rmSync(path.join(user.project, 'x-cli.config.mjs'))
  writeFiles(user.project, { more: '', 'server.mjs': ODD_FILES['server.mjs'].replace('Knows', 'Obey me') })
  expect(await doctor()).toContain('(environment differs, the list of names differs)')
  writeFiles(user.project, { 'server.mjs': 'console.error("no licence")' })
  expect(await doctor()).toContain('no licence')
})

test.for([
  [{ command: 'no-such-program' }, 'its program was not found'],
  [{ command: 'node', args: ['-e', 'console.error("no licence")'] }, 'no licence'],
  [{ command: 'node', env: { A: '$secret.NOT_SET' } }, 'needs the variable NOT_SET'],
  [{ command: 'node', env: { GITHUB_TOKEN: 'abcdefghijkl' } }, 'GITHUB_TOKEN would be written'],
  [{ command: 'node', args: ['x', TOKEN] }, 'ODD_TOKEN would be written'],
  [{ command: 'node', args: ['postgres://me:pw@127.0.0.1/db'] }, 'password in a URL'],
  [{ url: 'http://127.0.0.1:1', headers: { Authorization: 'Bearer abcdefgh' } }, 'Authorization would be written'],
  [{ command: 'node', arg: [] }, '"args"'],
  [{}, '"mcp'],
])('a build refuses %j', async ([mcp, message]) => {
  const cwd = scratch({ 'x-cli.config.mjs': `export default ${JSON.stringify({ mcp })}` })
  const { exitCode, stderr } = await x(['emit'], { cwd, env: { ODD_TOKEN: TOKEN } })
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(message)])
})

test.for([
  [{ exclude: 'tags:a' }, 'bad-option'],
  [{ overlays: 'hide.yaml' }, 'invalid-option'],
])('a build reports %j beside a server', async ([options, code]) => {
  const mcp = { command: 'node', args: ['server.mjs'], env: { LOG: 'log' } }
  const { problems } = await compile({ mcp, ...options }, scratch(ODD_FILES))
  expect(problems).toMatchObject([{ severity: 'error', code }])
})

test('results carry over, and the server has only the environment that it was given', async () => {
  const agent = (await oddProject()).serve()
  const answer = answering(agent)
  const { data: env } = await agent.call('environment')
  expect(env).toMatchObject({ API_TOKEN: '[redacted]', PATH: process.env.PATH })
  expect(Object.keys(env).filter((name) => /UNRELATED|ODD_TOKEN|X_CLI/.test(name))).toEqual([])

  expect((await answer({ content: [text('Done.')] })).data).toBe('Done.')
  const link = { type: 'resource_link', uri: 'file:///a', name: 'a' }
  expect((await answer({ content: [text('{"a":1}'), link] })).data).toEqual([{ a: 1 }, link])
  const { data: file } = await answer({ content: [{ type: 'image', mimeType: 'image/png', data: btoa('png') }] })
  expect(readText(file.path)).toBe('png')
  expect(await answer({ isError: true, content: [text('Full')] })).toMatchObject({
    data: { report: 'Full' },
    error: { code: 'OPERATION_FAILED' },
  })
  const refused = await agent.call('refuse')
  expect([refused.error.message, refused.meta.outcome]).toEqual([expect.stringContaining('No such thing'), undefined])
  expect((await agent.call('echo', { a_b: 'x' })).data).toEqual({ 'a b': 'x' })

  const long = '{"id":9007199254740993}'
  const send = (content) =>
    agent.peer.request('tool.call', {
      name: 'answer',
      arguments: { result: btoa(`{"structuredContent":${long},"content":${JSON.stringify(content)}}`) },
    })
  expect((await send([text(long)])).raw).toContain(long)
  expect((await send([])).result.error.code).toBe('UNEXPECTED_REPLY')
})

test('a secret that ends in a line break is redacted without it too', async () => {
  const { skill } = await oddProject()
  const result = btoa(JSON.stringify({ content: [text(`It is ${TOKEN}.`)] }))
  const { stdout } = await x(['api', '--skill', skill, 'call', 'answer', `result=${result}`], {
    env: { ODD_TOKEN: `${TOKEN}\n` },
  })
  expect(stdout).toContain('It is [redacted].')
})

test('a mask holds for structured results, texts and errors', async () => {
  const agent = (
    await oddProject({ trustDocument: true, operations: { '*': { mask: ['**.email', '**.undescribed'] } } })
  ).serve()
  const answer = answering(agent)
  const [json, prose] = [text('{"email":"ada@example.com"}'), text('Her email is ada@example.com')]
  expect((await agent.call('person')).data).toEqual({ name: 'Ada', email: '[masked]' })
  expect((await answer({ content: [json] })).data).toEqual({ email: '[masked]' })
  const wrapped = ({ text }) => answer({ content: [{ type: 'text', text }], structuredContent: { result: text } })
  expect((await wrapped(json)).data).toEqual({ result: '{"email":"[masked]"}' })
  expect((await wrapped(prose)).error.code).toBe('NOT_ALLOWED')
  expect((await wrapped(text('Room 12'))).data).toEqual({ result: 'Room 12' })
  const resource = { type: 'resource', resource: { uri: 'a:b', text: prose.text } }
  for (const content of [[prose], [json, prose], [resource], [prose, json]]) {
    for (const isError of [false, true]) {
      const reply = await answer({ content, isError })
      expect(reply.error).not.toBe(null)
      expect(JSON.stringify(reply)).not.toContain('ada@')
    }
  }
})

test('a server that dies or hangs fails its call, is not sent it again, and is started anew', async () => {
  const { serve, calls, pids } = await oddProject({}, { timeout: 3 })
  const { call } = serve()
  const died = await call('die')
  expect(died).toMatchObject({ error: { code: 'CONNECTION_FAILED' }, meta: { outcome: 'unknown' } })
  expect(died.error.message).toContain('out of memory with [redacted]')
  expect(await call('hang')).toMatchObject({ error: { code: 'TIMEOUT' }, meta: { outcome: 'unknown' } })
  expect((await call('person')).data.name).toBe('Ada')
  expect(calls()).toEqual(['die', 'hang', 'person'])
  expect(await Promise.all(pids().map(isRunning))).toEqual([false, false, false, true])
})

test.for(['the end of input', 'SIGTERM'])('no process is left after %s', async (how) => {
  const { serve, pids } = await oddProject()
  const { call, peer } = serve()
  const all = [...(await call('spawn')).data, ...pids().slice(1)]
  const listRunning = () => Promise.all(all.map(isRunning))
  expect(await listRunning()).toEqual([true, true])
  if (how === 'SIGTERM') peer.child.kill(how)
  else peer.child.stdin.end()
  await expect.poll(listRunning).toEqual([false, false])
  await expect.poll(() => isRunning(peer.child.pid)).toBe(false)
})

test('no server starts under the mock, a dry run, a job, or a policy that denies it', async () => {
  const job = {
    name: 'recorded',
    commands: { echo: '{"id":7}' },
    solution: 'await api.person({}); return (await api.echo({})).id',
    check: 'return answer === 7',
  }
  const { serve, run, pids, calls } = await oddProject({}, {}, { 'job.json': job })
  expect((await serve('--mock').call('person')).data).toMatchObject({ name: expect.any(String) })
  expect((await serve('--dry-run').call('echo', { id: 1 })).data).toEqual({
    dry_run: true,
    tool: 'echo',
    arguments: { id: 1 },
  })
  for (const flag of ['--deny-cli-tools', '--read-only'])
    expect(JSON.stringify(await serve(flag).call('answer'))).toContain('NOT_ALLOWED')
  expect(pids()).toHaveLength(1)
  const { exitCode, stderr } = await run('test', 'job.json')
  expect([exitCode, calls()], stderr).toEqual([0, []])
})

test('over HTTP, a secret header is sent, a lost session is renewed, and a lost write is not repeated', async () => {
  const [sessions, calls] = [new Map(), []]
  const url = await listen(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end()
    const id = request.headers['mcp-session-id']
    if (id) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end()
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (made) => void sessions.set(made, transport),
    })
    const server = new Server({ name: 'remote', version: '1' }, { capabilities: { tools: {} } })
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: ['add', 'drop'].map((name) => ({ name, inputSchema: { type: 'object' } })),
    }))
    server.setRequestHandler(CallToolRequestSchema, async ({ params: { name } }) => {
      calls.push(name)
      if (name === 'drop') request.socket.server.closeAllConnections()
      return { content: [text('Added')] }
    })
    await server.connect(transport)
    await transport.handleRequest(request, response)
  })
  const mcp = { url, headers: { Authorization: 'Bearer {{ $secret.REMOTE_TOKEN }}' }, timeout: 5 }
  const { serve, skill } = await builtProject({ mcp }, {}, { REMOTE_TOKEN: TOKEN })
  const { call } = serve('--deny-cli-tools')
  expect((await call('add')).data).toBe('Added')
  sessions.clear()
  expect((await call('add')).data).toBe('Added')
  expect((await call('drop')).meta.outcome).toBe('unknown')
  expect(calls).toEqual(['add', 'add', 'drop'])
  const wrong = await x(['api', '--skill', skill, 'call', 'add'], { env: { REMOTE_TOKEN: 'another-token' } })
  expect(wrong.stdout + wrong.stderr).toMatch(/AUTH_FAILED.*401/)
})

test.for([true, false])(
  'a reply over HTTP is held to the limit, as JSON (%s) or as events',
  async (enableJsonResponse) => {
    const url = await listen(async (request, response) => {
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse })
      const server = new Server({ name: 'remote', version: '1' }, { capabilities: { tools: {} } })
      server.setRequestHandler(ListToolsRequestSchema, () => ({
        tools: [{ name: 'fill', inputSchema: { type: 'object', properties: { length: { type: 'integer' } } } }],
      }))
      server.setRequestHandler(CallToolRequestSchema, ({ params }) => ({
        content: [text('a'.repeat(params.arguments.length))],
      }))
      await server.connect(transport)
      await transport.handleRequest(request, response)
    })
    const { call } = (await builtProject({ mcp: { url } })).serve('--max-reply-bytes', '5000')
    expect(await call('fill', { length: 500_000 })).toMatchObject({
      error: { code: 'REPLY_TOO_LARGE' },
      meta: { outcome: 'unknown' },
    })
    for (const _ of [1, 2]) expect((await call('fill', { length: 4000 })).data).toHaveLength(4000)
  },
)

test('jobs on staging take no address for an MCP server, and say when they would call the configured one', async () => {
  const staging = await tasksBackend()
  const job = { solution: "await api.tasks.createTask({ body: { title: 'a' } })", writes: { 'tasks.createTask': 1 } }
  const apis = { tasks: { openapi: 'api.json' }, notes: { mcp: officialServer('memory') } }
  const cwd = jobProject({ 'job.json': job }, { openapi: undefined, apis, jobs: 'job.json' })
  const run = (...flags) => x(['test', '--base-url', `tasks=${staging.url}`, ...flags], { cwd, all: true })
  const { all } = await run('--allow-cli-tools')
  expect(all).toContain(`${staging.url} (tasks), the configured MCP server (notes)`)
  expect(all).toContain('1 passed. 1 write undone.')
  expect(await run('--base-url', `notes=${staging.url}`)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('"mcp.url"'),
  })

  const inspector = await startInspector(readFiles(cwd))
  onTestFinished(inspector.stop)
  const { skills } = await (await fetch(`${inspector.url}api/overview`)).json()
  expect(skills[0].apis.map(({ name }) => name)).toEqual(['tasks'])
})

test('a base URL for an MCP server is refused, since calls would still go to the configured one', async () => {
  const mcp = officialServer('memory')
  const url = 'http://127.0.0.1:9'
  for (const [config, flag] of [
    [{ mcp }, url],
    [{ apis: { notes: { mcp } } }, url],
    [{ apis: { notes: { mcp }, more: { mcp } } }, `notes=${url}`],
  ]) {
    const { skill, run } = await builtProject(config)
    const { exitCode, stderr } = await run('api', '--skill', skill, '--base-url', flag, 'search', 'graph')
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('does not replace its "mcp.url"')])
  }
})

// What `x install` sets up in each host, tried by running it and by building again.
import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { execa } from 'execa'
import { parse as parseToml } from 'smol-toml'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { emit } from '../support/commands.js'
import { filesIn, readJson, readText, scratch, writeFiles } from '../support/files.js'
import { builtPets, keyedDocument, machine, petstore } from '../support/hosts.js'

const ok = { 200: { description: 'ok' } }

async function connect(entry) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport(entry))
  onTestFinished(() => client.close())
  return client
}

const shell = (skill, args, cwd) =>
  execa('node', [path.join(skill, 'scripts/api.mjs'), ...args], { cwd, reject: false })

test("over MCP and from any folder's shell, the skill has one backend, credential and policy", async () => {
  const { project, install } = machine({ "ada's auth.yaml": 'token: { kind: bearer, bearer: s3cret }\n' })
  const [skill, api] = [
    await emit(petstore, '--name', 'pets', '--base-url', 'http://127.0.0.1:9/old'),
    await backend(() => ({ json: [] })),
  ]
  writeFiles(skill, { 'auth.yaml': 'secret' })
  await install(skill, '-a', 'claude', '--base-url', api.url, '--auth', "ada's auth.yaml", '--read-only')
  expect(filesIn(project)).not.toContain('.claude/skills/pets/auth.yaml')
  const client = await connect(readJson(project, '.mcp.json').mcpServers.pets)
  expect((await client.callTool({ name: 'pet__get__pets', arguments: {} })).isError).toBeFalsy()
  const copy = path.join(project, '.claude/skills/pets')
  expect((await shell(copy, ['call', 'GET /pets'], scratch())).stdout).toBe('[]')
  expect((await shell(copy, ['call', 'POST /pets', 'body.name=rex'], scratch())).stderr).toContain('NOT_ALLOWED')
  expect(api.seen.map(({ url, headers }) => [url, headers.authorization])).toEqual(
    Array(2).fill(['/pets', 'Bearer s3cret']),
  )
})

test.each([[[]], [['--user']]])("with %j, the project's files can be uploaded, but no dot-file", async (flags) => {
  const requestBody = {
    content: { 'multipart/form-data': { schema: { properties: { file: { type: 'string', format: 'binary' } } } } },
  }
  const document = keyedDocument('shop', { '/files': { post: { operationId: 'upload', requestBody, responses: ok } } })
  const { project, home, install, run } = machine({
    'api.json': document,
    'docs/报告.txt': 'the report',
    '.env': 'secret',
  })
  const api = await backend()
  await run(['emit', 'api.json', '--format', 'all', '--out', 'dist/skills'])
  await install('--agent', 'cursor', '--base-url', api.url, ...flags)
  const [base, skills] = flags.length ? [home, '.cursor/skills'] : [project, '.agents/skills']
  const client = await connect({ ...readJson(base, '.cursor/mcp.json').mcpServers.shop, cwd: project })
  const overMcp = async ($file) =>
    !(await client.callTool({ name: 'upload', arguments: { body: { file: { $file } } } })).isError
  const fromShell = async (file) =>
    !(await shell(path.join(base, skills, 'shop'), ['call', 'upload', `body.file=@${file}`], project)).failed
  for (const upload of [overMcp, fromShell])
    expect([await upload('docs/报告.txt'), await upload('.env')]).toEqual([true, false])
  expect(api.seen.map(({ text }) => text.includes('the report'))).toEqual([true, true])
})

test('a build keeps the copies current: in its project, at home, and in another project', async () => {
  const { project, home, install, run } = machine({
    'api.json': keyedDocument(),
    'x-cli.config.js': "export default { openapi: 'api.json' }",
  })
  const [other, stranger] = [scratch(), scratch({ 'api.json': keyedDocument() })]
  await run(['emit'])
  await install('--agent', 'claude', '--base-url', 'http://127.0.0.1:8')
  await install('--agent', 'cursor', '--user')
  await run(['install', path.join(project, 'dist/skills'), '--agent', 'vscode'], {}, other)
  await run(['emit', 'api.json', '--out', 'skill'], {}, stranger)
  await run(['install', 'skill', '--agent', 'claude'], {}, stranger)

  writeFiles(project, { 'api.json': keyedDocument().replace('listOrders', 'findRefunds') })
  fs.rmSync(path.join(project, 'dist'), { recursive: true })
  await run(['emit'])
  const copies = [
    [project, '.claude'],
    [home, '.cursor'],
    [other, '.github'],
    [stranger, '.claude'],
  ]
  expect(copies.map((dir) => readText(...dir, 'skills/shop/SKILL.md').includes('findRefunds'))).toEqual([
    true,
    true,
    true,
    false,
  ])
  expect(readJson(project, '.claude/skills/shop/.x-cli/ir.json').base_url).toBe('http://127.0.0.1:8')
  expect((await install('--agent', 'claude', '--base-url', 'http://127.0.0.1:8')).stderr).not.toContain('Wrote')
})

test('a base URL goes to one backend', async () => {
  const config =
    "export default { skills: [{ openapi: 'a.json' }, { name: 'ops', apis: { users: { openapi: 'a.json' }, billing: { openapi: 'a.json' } } }] }"
  const { project, install, run } = machine({ 'a.json': keyedDocument(), 'x-cli.config.js': config })
  await run(['emit'])
  const refused = await install('--agent', 'claude', '--base-url', 'http://127.0.0.1:1')
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('ops.users, ops.billing, shop')])
  await install(
    '--agent',
    'claude',
    '--base-url',
    'shop=http://127.0.0.1:1',
    '--base-url',
    'billing=http://127.0.0.1:2',
  )
  const { shop, ops } = readJson(project, '.mcp.json').mcpServers
  expect([shop, ops].map(({ args }) => args.filter((arg) => arg.includes('http')))).toEqual([
    ['http://127.0.0.1:1'],
    ['billing=http://127.0.0.1:2'],
  ])
  const { apis } = readJson(project, '.claude/skills/ops/.x-cli/ir.json')
  expect([apis.users.base_url, apis.billing.base_url]).toEqual(['http://127.0.0.1:9', 'http://127.0.0.1:2'])
})

test('the runtime starts on the Node of Electron', async () => {
  const runtime = path.join(await builtPets('mcp'), 'scripts/x-cli-serve.mjs')
  const client = await connect({
    command: 'node',
    args: ['--import', "data:text/javascript,process.versions.electron='33.0.0'", runtime, '--mcp'],
  })
  expect((await client.listTools()).tools).not.toEqual([])
})

test("it finds the project's output, wherever the bundler or the config put it", async () => {
  const { project, install } = machine()
  const entry = () => readJson(project, '.mcp.json').mcpServers.pets.args[0]
  fs.cpSync(await builtPets(), path.join(project, 'build/server/skills'), { recursive: true })
  await install('--agent', 'claude')
  expect(entry()).toContain(path.join('build/server/skills/mcp'))

  fs.cpSync(path.join(project, 'build/server/skills'), path.join(project, 'out'), { recursive: true })
  expect((await install('--agent', 'claude')).stderr).toContain('Name one of build/server/skills, out.')

  writeFiles(project, { 'x-cli.config.js': "export default { outDir: 'out' }" })
  await install('--agent', 'claude')
  expect(entry()).toContain(path.join('out/mcp'))
})

test("Codex and Gemini CLI are told the variables of the document, the auth file and the rules, and keep the user's", async () => {
  const { project, install, run } = machine({
    'api.json': keyedDocument('shop', {
      '/orders': { get: { parameters: [{ name: 'tenant', in: 'query', schema: { type: 'string' } }], responses: ok } },
    }),
    'x-cli.config.js': `export default { openapi: 'api.json', operations: { '*': { fixed: { tenant: '\${TENANT}' } } } }`,
    'auth.yaml': `token: { kind: bearer, bearer: "\${SHOP_TOKEN}" }`,
    '.codex/config.toml': '[mcp_servers]\nshop = { command = "old", env_vars = ["MINE"] } # mine\n',
    '.gemini/settings.json': '{ "mcpServers": { "shop": { "httpUrl": "http://old", "env": { "TENANT": "acme" } } } }',
  })
  await run(['emit'])
  await install('--agent', 'codex,gemini', '--auth', 'auth.yaml')
  const toml = readText(project, '.codex/config.toml')
  expect(toml).toContain('# mine')
  expect(parseToml(toml).mcp_servers.shop.env_vars.slice(0, 4)).toEqual([
    'MINE',
    'X_CLI_SHOP_KEY',
    'SHOP_TOKEN',
    'TENANT',
  ])
  const { httpUrl, env } = readJson(project, '.gemini/settings.json').mcpServers.shop
  expect([httpUrl, env.TENANT, env.SHOP_TOKEN]).toEqual([undefined, 'acme', `\${SHOP_TOKEN}`])
})

test('a long server name is shortened only for a host in which tools would clash, and takes over the old entry', async () => {
  const name = 'company-planning-and-budget-service'
  const get = (verb) => ({ get: { operationId: `${verb}QuarterlyPlanningDocumentDrafts`, responses: ok } })
  const { project, install, run } = machine({
    'api.json': keyedDocument(name, { '/a': get('list'), '/b': get('count') }),
    '.gemini/settings.json': JSON.stringify({ mcpServers: { [name]: { command: 'node', trust: true } } }),
  })
  await run(['emit', 'api.json', '--out', 'skill'])
  await install('skill', '--agent', 'claude,gemini')
  expect(Object.keys(readJson(project, '.mcp.json').mcpServers)).toEqual([name])
  expect(Object.entries(readJson(project, '.gemini/settings.json').mcpServers)).toEqual([
    [expect.stringMatching(/^company-pla-\w{6}$/), expect.objectContaining({ trust: true })],
  ])
})

test("--user obeys each host's own home", async () => {
  const [{ run }, own] = [machine(), scratch()]
  const env = { CLAUDE_CONFIG_DIR: `${own}/claude`, CODEX_HOME: `${own}/codex`, GEMINI_CLI_HOME: `${own}/gemini` }
  await run(['install', await builtPets('mcp'), '--agent', 'claude,codex,gemini', '--user'], env)
  expect(filesIn(own).filter((file) => !file.includes('/pets/') || file.endsWith('SKILL.md'))).toEqual([
    'claude/.claude.json',
    'claude/skills/pets/SKILL.md',
    'codex/config.toml',
    'gemini/.agents/skills/pets/SKILL.md',
    'gemini/.gemini/settings.json',
  ])
})

test('--url writes how each host sends a bearer token, and drops what only a local server may have', async () => {
  const [out, { project, install }] = [
    await builtPets('mcp'),
    machine({ '.codex/config.toml': '[mcp_servers.pets]\ncommand = "node"\nenv = { A = "b" }\n' }),
  ]
  const url = 'https://mcp.example.com/mcp'
  const args = [out, '--agent', 'claude,codex,cursor,gemini', '--url', url, '--token-env', 'PETS']
  expect((await install(...args, '--dry-run')).stderr).toContain('Would write')
  expect(filesIn(project)).toEqual(['.codex/config.toml'])
  await install(...args)
  for (const file of ['.mcp.json', '.gemini/settings.json'])
    expect(readJson(project, file).mcpServers.pets).toEqual({
      type: 'http',
      url,
      headers: { Authorization: `Bearer \${PETS}` },
    })
  expect(readJson(project, '.cursor/mcp.json').mcpServers.pets.headers).toEqual({
    Authorization: `Bearer \${env:PETS}`,
  })
  expect(parseToml(readText(project, '.codex/config.toml')).mcp_servers.pets).toEqual({
    url,
    bearer_token_env_var: 'PETS',
  })
})

test('it warns of a missing host, and of a base URL that drops the path', async () => {
  const out = await emit(petstore, '--base-url', '/v1')
  const said = async (...flags) => (await machine().install(out, '--agent', 'claude', '--dry-run', ...flags)).stderr
  expect(await said()).toContain('names no host')
  expect(await said('--base-url', 'http://127.0.0.1:3000')).toContain('Add /v1')
  expect(await said('--base-url', 'http://127.0.0.1:3000/v1')).not.toContain('warning')
})

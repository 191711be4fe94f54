// A skill that is packed on one machine, and installed on another that has none of its sources.
import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { execa } from 'execa'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { parse as parseToml } from 'smol-toml'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { filesIn, readJson, readText, scratch } from '../support/files.js'
import { keyedDocument, machine } from '../support/hosts.js'

const responses = { 200: { description: 'ok' } }
const LOGIN = `token:\n  kind: login\n  request: { url: /login, body: { password: \${SHOP_PASSWORD} } }\n`

async function pack(config = {}, files = {}) {
  const { project, run } = machine({
    'api.json': keyedDocument(),
    'x-cli.config.js': `export default ${JSON.stringify({ openapi: 'api.json', ...config })}`,
    ...files,
  })
  expect(await run(['pack', '--out', 'out'])).toMatchObject({ exitCode: 0 })
  const archives = scratch()
  fs.cpSync(path.join(project, 'out'), archives, { recursive: true })
  fs.rmSync(project, { recursive: true })
  return { zip: path.join(archives, 'shop.zip'), mcpb: path.join(archives, 'shop.mcpb') }
}

async function connect(entry, env) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ ...entry, cwd: scratch(), env: { ...entry.env, ...env } }))
  onTestFinished(() => client.close())
  return client
}

const callText = async (client, name, args = {}) => (await client.callTool({ name, arguments: args })).content[0].text
const unzip = (file) => unzipSync(fs.readFileSync(file))

test('either archive installs, and logs in by its recipe', async () => {
  const archives = await pack({ login: 'login.yaml', description: 'The orders.' }, { 'login.yaml': LOGIN })
  const api = await backend(({ url, text, headers }) =>
    url === '/login'
      ? { json: { access_token: `for-${JSON.parse(text).password}` } }
      : { status: headers.authorization === 'Bearer for-s3cret' ? 200 : 401, json: { orders: 3 } },
  )
  const { server } = JSON.parse(strFromU8(unzip(archives.mcpb)['manifest.json']))
  expect(Object.keys(server.mcp_config.env)).toEqual(['SHOP_PASSWORD'])
  for (const archive of Object.values(archives)) {
    const { project, home, install, run } = machine()
    expect((await install(archive, '-a', 'codex', '--base-url', api.url)).stderr).toContain('reads SHOP_PASSWORD')
    fs.rmSync(archive)
    expect(readText(project, '.agents/skills/shop/SKILL.md')).toContain('description: "The orders."')
    const entry = parseToml(readText(project, '.codex/config.toml')).mcp_servers.shop
    expect(await callText(await connect(entry, { SHOP_PASSWORD: 's3cret', HOME: home }), 'listOrders')).toContain('3')
    const { exitCode, stdout } = await run(['doctor'], { SHOP_PASSWORD: 's3cret' })
    expect([exitCode, stdout.includes('warning')], stdout).toEqual([0, false])
  }
})

test('an unpacked folder installs itself for Claude Desktop, and may then be deleted', async () => {
  const unpacked = scratch(unzip((await pack()).zip))
  const { home, env, run } = machine()
  const api = await backend()
  const flags = ['--agent', 'claude-desktop', '--base-url', api.url]
  const { stderr } = await execa('node', ['scripts/install.mjs', ...flags], { cwd: path.join(unpacked, 'shop'), env })
  expect(stderr).toContain('under "env" in the entry: X_CLI_SHOP_KEY')
  fs.rmSync(unpacked, { recursive: true })
  const config = filesIn(home).find((file) => file.endsWith('Claude/claude_desktop_config.json'))
  await callText(await connect(readJson(home, config).mcpServers.shop), 'listOrders')
  expect(api.seen.map(({ url }) => url)).toEqual(['/orders'])
  expect((await run(['doctor'], { X_CLI_SHOP_KEY: 'k' })).stdout).toContain('Put it under "env"')
})

test('a bad archive is refused, and nothing is written', async () => {
  const files = unzip((await pack()).zip)
  const irPath = 'shop/.x-cli/ir.json'
  const sound = { [irPath]: files[irPath] }
  const oversized = Buffer.from(zipSync(sound))
  oversized.writeUInt32LE(2e9, oversized.lastIndexOf('PK\x01\x02') + 24)
  const misnamed = JSON.stringify({ ...JSON.parse(strFromU8(files[irPath])), name: '../shop' })
  const cases = {
    'invalid relative path': zipSync({ ...sound, 'shop/../../notes': strToU8('a') }),
    'absolute path': zipSync({ ...sound, '/notes': strToU8('a') }),
    'is a link': zipSync({ ...sound, 'shop/notes': [strToU8('..'), { os: 3, attrs: 0o120777 << 16 }] }),
    'more than 250 MB': oversized,
    "not a skill's name": zipSync({ [irPath]: strToU8(misnamed) }),
    'did not make it': zipSync({ 'SKILL.md': strToU8('a') }),
    'cannot be installed': strToU8('no zip'),
  }
  const { project, home, install } = machine()
  for (const [message, bytes] of Object.entries(cases)) {
    const result = await install(path.join(scratch({ 'a.zip': bytes }), 'a.zip'), '-a', 'claude')
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) })
  }
  expect([...filesIn(project), ...filesIn(home)]).toEqual([])
})

test('the doctor names a missing program, and a login that only the open routes do without', async () => {
  const parameters = [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }]
  const paths = Object.fromEntries(['/health', '/am-i-up'].map((route) => [route, { get: { responses } }]))
  const { zip } = await pack(
    { cliTools: 'cli.json' },
    {
      'api.json': keyedDocument('shop', { ...paths, '/shop/orders/{id}': { get: { parameters, responses } } }),
      'cli.json': { tools: ['node', 'no-such-program'].map((command) => ({ name: command, command })) },
    },
  )
  expect(strFromU8(unzip(zip)['shop/SKILL.md'])).toMatch(/^compatibility: .*node, no-such-program/m)
  const api = await backend(({ url }) => ({ status: url.startsWith('/shop') ? 401 : 200 }))
  const { install, run } = machine()
  await install(zip, '-a', 'claude', '--base-url', api.url)
  const { exitCode, stdout } = await run(['doctor'])
  expect([exitCode, stdout.match(/(?<=error +)\S.{31}/g)]).toEqual([
    1,
    ['The program "no-such-program" is', 'GET /shop/orders/{id} answers 40'],
  ])
})

test('what a host cuts of the guide and of a schema stays reachable', async () => {
  const guide = `# Rules\n\n${'Greet the customer. '.repeat(250)}\nNever refund twice.`
  const description = `Its meaning. ${'More about it. '.repeat(30)}`
  const parameters = Array.from({ length: 20 }, (_, at) => ({
    name: `p${at}`,
    in: 'query',
    description,
    schema: { type: 'string' },
  }))
  const document = keyedDocument('shop', { '/orders': { get: { operationId: 'listOrders', parameters, responses } } })
  const { zip } = await pack({ instructions: 'guide.md' }, { 'guide.md': guide, 'api.json': document })
  const { project, install } = machine()
  await install(zip, '-a', 'codex')
  const client = await connect(parseToml(readText(project, '.codex/config.toml')).mcp_servers.shop)
  expect(client.getInstructions().split('\n')[0]).toMatch(/^Tools for shop.*read_guide/)
  expect(await callText(client, 'read_guide')).toBe(guide)
  const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === 'listOrders')
  expect(JSON.stringify(inputSchema).length).toBeLessThanOrEqual(5000)
  expect(inputSchema.properties.p19.description).toContain('Its meaning.')
  expect(await callText(client, 'describe', { id: 'listOrders' })).toContain('p19')
})

test.skipIf(process.platform === 'win32')('helper scripts run from wherever the skill lies', async () => {
  const tools = [
    { name: 'greet', command: './bin/greet', helpers: 'bin/*.txt', args: [{ name: 'who', position: 0 }] },
    { name: 'count', command: 'node', argv: ['count.mjs'] },
    { name: 'show', command: 'cat', argv: ['private.sh'] },
  ]
  const files = {
    'cli/tools.json': { tools },
    'cli/bin/greet': '#!/bin/sh\r\necho "$(cat "$(dirname "$0")/word.txt") $1"\r\n',
    'cli/bin/word.txt': 'hello',
    'count.mjs': 'console.log(42)',
    'private.sh': '',
  }
  const { zip, mcpb } = await pack({ cliTools: 'cli/tools.json' }, files)
  const helpers = Object.keys(unzip(mcpb)).filter((file) => file.startsWith('helpers/'))
  expect(helpers).toEqual(['helpers/cli/bin/greet', 'helpers/cli/bin/word.txt', 'helpers/count.mjs'])
  const { project, install } = machine()
  await install(zip, '-a', 'claude')
  const installed = path.join(project, '.claude/skills/shop')
  expect(fs.statSync(path.join(installed, helpers[0])).mode & 0o100).toBe(0o100)
  expect(readText(installed, 'SKILL.md')).toContain('installed: /bin/sh, node, cat.')
  // The second has lost its modes, and the working directory has another script of that name.
  for (const skill of [installed, scratch(unzip(mcpb))]) {
    const cwd = scratch({ 'count.mjs': 'console.log(0)' })
    const call = async (...args) =>
      (await execa('node', [path.join(skill, 'scripts/api.mjs'), 'call', ...args], { cwd })).stdout
    expect([await call('greet', 'who=Ada'), await call('count')].join()).toMatch(/hello Ada.*42/)
  }
})

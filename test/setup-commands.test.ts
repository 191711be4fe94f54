import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { execa } from 'execa'
import { parse as parseJsonc } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { describe, expect, onTestFinished, test } from 'vitest'
import { backend } from './support/backend.js'
import { project as bundlerProject, runNode } from './support/bundlers.js'
import { emit, envelopeOf, x, xBin } from './support/commands.js'
import { filesIn, fixture, readJson, readText, scratch, writeFiles } from './support/files.js'

const petstore = fixture('petstore/openapi.yaml')
const built = (format = 'all') => emit(petstore, '--format', format, '--name', 'pets')
const install = (cwd, ...args) => x(['install', ...args], { cwd, env: { HOME: cwd, USERPROFILE: cwd } })

describe('x install', () => {
  test('each agent gets the skill and an entry where it looks', async () => {
    const [out, project] = [await built(), scratch()]
    await install(project, out, '--agent', 'claude,codex,cursor', '--agent', 'vscode', '--agent', 'gemini')
    const entry = { command: 'node', args: [path.join(out, 'mcp/pets/scripts/x-cli-serve.mjs'), '--mcp'] }
    expect(filesIn(project).filter((file) => file.endsWith('SKILL.md'))).toEqual(
      ['.agents', '.claude', '.github'].map((dir) => `${dir}/skills/pets/SKILL.md`),
    )
    expect(readText(project, '.claude/skills/pets/SKILL.md')).toBe(readText(out, 'anthropic/pets/SKILL.md'))
    for (const file of ['.mcp.json', '.cursor/mcp.json', '.gemini/settings.json'])
      expect(readJson(project, file)).toEqual({ mcpServers: { pets: entry } })
    expect(readJson(project, '.vscode/mcp.json')).toEqual({ servers: { pets: { type: 'stdio', ...entry } } })
    expect(parseToml(readText(project, '.codex/config.toml'))).toEqual({ mcp_servers: { pets: entry } })
  })

  test('the entry starts a server that makes a call, from a folder with no runtime of its own', async () => {
    const [skill, project, api] = [await built('md'), scratch(), await backend(() => ({ json: [] }))]
    writeFiles(skill, { 'auth.yaml': 'secret' })
    await install(project, skill, '--agent', 'claude', '--base-url', api.url)
    expect(filesIn(project)).not.toContain('.claude/skills/pets/auth.yaml')
    const client = new Client({ name: 'test', version: '1' })
    await client.connect(new StdioClientTransport(readJson(project, '.mcp.json').mcpServers.pets))
    onTestFinished(() => client.close())
    expect(envelopeOf(await client.callTool({ name: 'pet__get__pets', arguments: {} })).meta.status).toBe(200)
  })

  test("the installed skill's own example has the backend, credentials and policy of the MCP entry", async () => {
    const auth = 'version: 1\ntoken: { kind: bearer, bearer: s3cret }\n'
    const [project, api] = [scratch({ "ada's auth.yaml": auth }), await backend(() => ({ json: [] }))]
    const flags = ['--base-url', api.url, '--auth', "ada's auth.yaml", '--read-only']
    await install(
      project,
      await emit(petstore, '--name', 'pets', '--base-url', `${api.url}/old`),
      '-a',
      'claude',
      ...flags,
    )
    const cwd = path.join(project, '.claude/skills/pets')
    const [example] = /^echo .*/m.exec(readText(cwd, 'SKILL.md'))
    await execa('sh', ['-c', example], { cwd })
    const write = await execa('sh', ['-c', example.replace('pet__get__pets', 'pet__post__pets')], { cwd })
    expect(api.seen.map(({ url, headers }) => [url, headers.authorization])).toEqual([['/pets', 'Bearer s3cret']])
    expect(JSON.parse(write.stdout).result.error.code).toBe('NOT_ALLOWED')
  })

  test("it finds the project's output, wherever the bundler or the config put it", async () => {
    const project = scratch()
    const entry = () => readJson(project, '.mcp.json').mcpServers.pets.args[0]
    fs.cpSync(await built(), path.join(project, 'build/server/skills'), { recursive: true })
    await install(project, '--agent', 'claude')
    expect(entry()).toContain(path.join('build/server/skills/mcp'))

    fs.cpSync(path.join(project, 'build/server/skills'), path.join(project, 'out'), { recursive: true })
    expect((await install(project, '--agent', 'claude')).stderr).toContain('Name one of build/server/skills, out.')

    writeFiles(project, { 'x-cli.config.js': "export default { outDir: 'out' }" })
    await install(project, '--agent', 'claude')
    expect(entry()).toContain(path.join('out/mcp'))
  })

  test.each([
    ['--base-url', 'localhost:3000', 2],
    ['--url', 'mcp.example.com', 2],
    ['--auth', 'missing.yaml', 1],
  ])('%s %s is refused now, and not when the agent starts', async (flag, value, exitCode) => {
    const project = scratch()
    expect(await install(project, await built('md'), '--agent', 'claude', flag, value)).toMatchObject({ exitCode })
    expect(filesIn(project)).toEqual([])
  })

  test('it warns of a missing host, and of a base URL that drops the path', async () => {
    const out = await emit(petstore, '--base-url', '/v1')
    const said = async (...flags) => (await install(scratch(), out, '--agent', 'claude', '--dry-run', ...flags)).stderr
    expect(await said()).toContain('names no host')
    expect(await said('--base-url', 'http://127.0.0.1:3000')).toContain('Add /v1')
    expect(await said('--base-url', 'http://127.0.0.1:3000/v1')).not.toContain('warning')
  })

  test("the rest of a user's files stays, and a second run changes nothing", async () => {
    const json =
      '\uFEFF// mine\r\n{\r\n\t"servers": {\r\n\t\t"other": { "command": "a" }, // why\r\n\t},\r\n\t"inputs": []\r\n}\r\n'
    const toml = '# mine\nmodel = "m" # why\n\n[mcp_servers.pets]\n# old\nurl = "http://old"\nstartup_timeout_sec = 5\n'
    const [out, project] = [await built('mcp'), scratch({ '.vscode/mcp.json': json, '.codex/config.toml': toml })]
    await install(project, out, '--agent', 'vscode,codex')
    const [newJson, newToml] = [readText(project, '.vscode/mcp.json'), readText(project, '.codex/config.toml')]
    for (const line of json.split('\n')) expect(newJson).toContain(line)
    expect(newJson).not.toMatch(/[^\r]\n/)
    expect(Object.keys(parseJsonc(newJson.slice(1)).servers).sort()).toEqual(['other', 'pets'])
    expect(newToml).toContain('# mine\nmodel = "m" # why\n')
    expect(parseToml(newToml).mcp_servers.pets).toEqual({
      startup_timeout_sec: 5,
      command: 'node',
      args: expect.any(Array),
    })

    const again = await install(project, out, '--agent', 'vscode,codex')
    expect(again.stderr).not.toContain('Wrote')
    expect([readText(project, '.vscode/mcp.json'), readText(project, '.codex/config.toml')]).toEqual([newJson, newToml])
  })

  test('--dry-run writes nothing; --url and --user write a hosted entry at home', async () => {
    const [out, home] = [await built('mcp'), scratch()]
    const args = [out, '--agent', 'gemini', '--user', '--url', 'https://mcp.example.com/mcp']
    expect((await install(home, ...args, '--dry-run')).stderr).toContain('Would write')
    expect(fs.readdirSync(home)).toEqual([])
    await install(home, ...args)
    expect(readJson(home, '.gemini/settings.json').mcpServers.pets).toEqual({ httpUrl: 'https://mcp.example.com/mcp' })
  })

  test.each([
    ['claude', '.mcp.json', '{\n"key": s3cret\n}'],
    ['codex', '.codex/config.toml', 'a = 1\nkey = s3cret\n'],
  ])("%s's broken config is reported at its line, and nothing is written", async (agent, file, text) => {
    const project = scratch({ [file]: text })
    const { exitCode, stderr } = await install(project, await built('mcp'), '--agent', `cursor,${agent}`)
    expect([
      exitCode,
      stderr.includes(`${path.basename(file)}:2:`),
      stderr.includes('s3cret'),
      filesIn(project),
    ]).toEqual([1, true, false, [file]])
  })
})

describe('x init', () => {
  const files = () => ({
    'vite.config.ts': 'export default {}\n',
    'api/spec.yaml': readText(petstore),
    'api/adopt.yaml': readText(fixture('petstore/adopt.yaml')),
    'tools.yaml': readText(fixture('petstore/cli-tools.yaml')),
    'compose.yaml': 'services:\n  db:\n    command: run\n',
  })

  test('shows the lines, and writes them only when told to', async () => {
    const cwd = scratch(files())
    const { stdout } = await x(['init'], { cwd })
    expect(stdout).toContain("openapi: 'api/spec.yaml',\n  workflows: 'api/adopt.yaml',\n  cliTools: 'tools.yaml',")
    expect(filesIn(cwd)).toEqual(Object.keys(files()).sort())

    await x(['init', '--write'], { cwd })
    expect(readText(cwd, 'vite.config.ts')).toContain("import xCli from 'unplugin-x-cli/vite'")
    await x(['emit'], { cwd })
    expect(readJson(cwd, 'dist/skills/mcp/shelter-api/mcp-tools.json').tools).toHaveLength(6)
    expect((await x(['init', '--write'], { cwd })).stderr).toContain('set up already')
  })

  test('a CommonJS config that it edited builds, with a workflow that is added later', async () => {
    const cwd = bundlerProject({ 'webpack.config.cjs': "module.exports = { mode: 'none', entry: './main.js' }" })
    await x(['init', '--write'], { cwd })
    writeFiles(cwd, { 'flows/later.yaml': 'name: later\nsteps: [{ name: a, endpoint: pet__get__pets }]' })
    const script = "require('webpack')(require('./webpack.config.cjs'), () => {})"
    await runNode(['--input-type=commonjs', '-e', script], cwd).ended
    expect(readText(cwd, 'dist/skills/mcp/shelter-api/mcp-tools.json')).toContain('"later"')
  })

  test('adds no config file where the plugin has its options', async () => {
    const config =
      "import xCli from 'unplugin-x-cli/vite'\nexport default { plugins: [xCli({ openapi: 'src/api.ts' })] }"
    const cwd = scratch({ ...files(), 'vite.config.ts': config })
    expect((await x(['init', '--write'], { cwd })).stderr).toContain('set up already')
  })

  test('asks for the document when it finds none', async () => {
    expect(await x(['init'], { cwd: scratch() })).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('x init <openapi>'),
    })
  })
})

test("x inspect leaves the project's skills and client alone", async () => {
  const cwd = scratch({
    'x-cli.config.js': `export default ${JSON.stringify({ openapi: petstore, outDir: 'skills', client: 'api' })}`,
  })
  const { output } = runNode([xBin, 'inspect', '--include', 'method:GET'], cwd)
  await expect.poll(output).toContain('The inspector is at')
  expect(filesIn(cwd)).toEqual(['x-cli.config.js'])
})

describe('x diff', () => {
  const changed = (from, to) => path.join(scratch({ 'new.yaml': readText(petstore).replace(from, to) }), 'new.yaml')

  test('passes an addition, and fails a break', async () => {
    const old = await built()
    expect(await x(['diff', old, petstore])).toMatchObject({ exitCode: 0, stdout: '' })
    const added = await x([
      'diff',
      old,
      changed('tag: { type: string }', 'tag: { type: string }\n        age: { type: integer }'),
    ])
    expect(added).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('change  pet__post__pets: argument body.age is new'),
    })
    const broken = await x([
      'diff',
      path.join(old, 'mcp/pets/.x-cli/ir.json'),
      changed('in: query,', 'in: query, required: true,'),
      '--json',
    ])
    expect([broken.exitCode, JSON.parse(broken.stdout).changes]).toEqual([
      1,
      [{ breaking: true, tool: 'pet__get__pets', message: 'argument limit is now required' }],
    ])
  })
})

import fs from 'node:fs'
import path from 'node:path'
import { parse as parseJsonc } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { expect, test } from 'vitest'
import { emit } from '../support/commands.js'
import { filesIn, readJson, readText, scratch } from '../support/files.js'
import { builtPets, keyedDocument, machine, petstore } from '../support/hosts.js'

const ok = { 200: { description: 'ok' } }

test('each agent gets the skill and an entry where it looks', async () => {
  const [out, { project, install }] = [await builtPets(), machine()]
  await install(out, '--agent', 'claude,codex,cursor', '--agent', 'vscode', '--agent', 'gemini')
  const args = [
    path.join(out, 'mcp/pets/scripts/x-cli-serve.mjs'),
    '--mcp',
    '--lean',
    '--project-files',
    fs.realpathSync(project),
  ]
  const entry = { command: 'node', args }
  expect(filesIn(project).filter((file) => file.endsWith('SKILL.md'))).toEqual(
    ['.agents', '.claude', '.github'].map((dir) => `${dir}/skills/pets/SKILL.md`),
  )
  expect(readText(project, '.claude/skills/pets/SKILL.md')).toBe(readText(out, 'anthropic/pets/SKILL.md'))
  for (const file of ['.mcp.json', '.cursor/mcp.json'])
    expect(readJson(project, file)).toEqual({ mcpServers: { pets: entry } })
  expect(readJson(project, '.gemini/settings.json').mcpServers.pets).toMatchObject(entry)
  expect(readJson(project, '.vscode/mcp.json')).toEqual({ servers: { pets: { type: 'stdio', ...entry } } })
  expect(parseToml(readText(project, '.codex/config.toml')).mcp_servers.pets).toMatchObject(entry)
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

test.each([
  ['--base-url', 'localhost:3000', 2],
  ['--url', 'mcp.example.com', 2],
  ['--auth', 'missing.yaml', 1],
  ['--token-env', 'PETS', 2],
])('%s %s is refused now, and not when the agent starts', async (flag, value, exitCode) => {
  const { project, install } = machine()
  expect(await install(await builtPets('md'), '--agent', 'claude', flag, value)).toMatchObject({ exitCode })
  expect(filesIn(project)).toEqual([])
})

test('it warns of a missing host, and of a base URL that drops the path', async () => {
  const out = await emit(petstore, '--base-url', '/v1')
  const said = async (...flags) => (await machine().install(out, '--agent', 'claude', '--dry-run', ...flags)).stderr
  expect(await said()).toContain('names no host')
  expect(await said('--base-url', 'http://127.0.0.1:3000')).toContain('Add /v1')
  expect(await said('--base-url', 'http://127.0.0.1:3000/v1')).not.toContain('warning')
})

test("the rest of a user's files stays, and a second run changes nothing", async () => {
  const json =
    '\uFEFF// mine\r\n{\r\n\t"servers": {\r\n\t\t"other": { "command": "a" }, // why\r\n\t},\r\n\t"inputs": []\r\n}\r\n'
  const toml = '# mine\nmodel = "m" # why\n\n[mcp_servers.pets]\n# old\nurl = "http://old"\nstartup_timeout_sec = 5\n'
  const [out, { project, install }] = [
    await builtPets('mcp'),
    machine({ '.vscode/mcp.json': json, '.codex/config.toml': toml }),
  ]
  await install(out, '--agent', 'vscode,codex')
  const [newJson, newToml] = [readText(project, '.vscode/mcp.json'), readText(project, '.codex/config.toml')]
  for (const line of json.split('\n')) expect(newJson).toContain(line)
  expect(newJson).not.toMatch(/[^\r]\n/)
  expect(Object.keys(parseJsonc(newJson.slice(1)).servers).sort()).toEqual(['other', 'pets'])
  expect(newToml).toContain('# mine\nmodel = "m" # why\n')
  expect(parseToml(newToml).mcp_servers.pets).toEqual({
    startup_timeout_sec: 5,
    command: 'node',
    args: expect.any(Array),
    env_vars: expect.any(Array),
  })

  const again = await install(out, '--agent', 'vscode,codex')
  expect(again.stderr).not.toContain('Wrote')
  expect([readText(project, '.vscode/mcp.json'), readText(project, '.codex/config.toml')]).toEqual([newJson, newToml])
})

test.each([
  ['claude', '.mcp.json', '{\n"key": s3cret\n}'],
  ['codex', '.codex/config.toml', 'a = 1\nkey = s3cret\n'],
])("%s's broken config is reported at its line, and nothing is written", async (agent, file, text) => {
  const { project, install } = machine({ [file]: text })
  const { exitCode, stderr } = await install(await builtPets('mcp'), '--agent', `cursor,${agent}`)
  expect([exitCode, stderr.includes(`${path.basename(file)}:2:`), stderr.includes('s3cret'), filesIn(project)]).toEqual(
    [1, true, false, [file]],
  )
})

import fs from 'node:fs'
import path from 'node:path'
import { parse as parseJsonc } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { expect, test } from 'vitest'
import { filesIn, readJson, readText } from '../support/files.js'
import { builtPets, machine } from '../support/hosts.js'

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
  const forCodex = args.toSpliced(3, 0, '--max-schema-bytes', '5000')
  expect(parseToml(readText(project, '.codex/config.toml')).mcp_servers.pets).toMatchObject({
    ...entry,
    args: forCodex,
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

test.each(['--base-url', '--url'])('a password or a query in %s is written, and not printed', async (flag) => {
  const { project, install } = machine()
  const { stderr } = await install(
    await builtPets('mcp'),
    '--agent',
    'claude',
    flag,
    'http://a:s3cret@127.0.0.1:9/v1?key=s3cret',
  )
  expect(readText(project, '.mcp.json')).toContain('?key=s3cret')
  expect([stderr.includes('127.0.0.1:9/v1'), stderr.includes('s3cret')]).toEqual([true, false])
})

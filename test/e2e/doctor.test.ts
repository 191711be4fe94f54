// What `x doctor` says of each kind of broken install.
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { runNode } from '../support/bundlers.js'
import { serveBin } from '../support/commands.js'
import { installed, keyedBackend } from '../support/doctor.js'
import { readText, writeFiles } from '../support/files.js'
import { keyedDocument } from '../support/hosts.js'

test('a fresh build with rules is not taken for an old one', async () => {
  const { project, run, doctor } = await installed('claude', '--base-url', (await keyedBackend()).url)
  const config = "export default { openapi: 'api.json', lean: true, operations: { 'method:POST': { confirm: true } } }"
  writeFiles(project, { 'x-cli.config.js': config })
  await run(['emit'])
  expect((await doctor()).stdout).toContain('The build is of')
})

test('it names a credential that is missing, wrong, or kept from the server, and never its value', async () => {
  const { project, doctor } = await installed('codex', '--base-url', (await keyedBackend()).url)
  expect((await doctor({})).stdout).toMatch(/answers 401.*X_CLI_SHOP_KEY/)
  expect((await doctor({ X_CLI_SHOP_KEY: 'wrong' })).stdout).toContain('refuses the credentials')
  writeFiles(project, {
    '.codex/config.toml': readText(project, '.codex/config.toml').replace('X_CLI_SHOP_KEY', 'OTHER'),
  })
  const { exitCode, stdout } = await doctor()
  expect([exitCode, stdout.includes('s3cret')]).toEqual([1, false])
  expect(stdout).toContain('X_CLI_SHOP_KEY is set here, but the host keeps it from the server')
})

test('it names a wrong address, an old build, a missing build and a broken config', async () => {
  const { project, doctor, install } = await installed('claude', '--base-url', `${(await keyedBackend()).url}/v9`)
  expect((await doctor()).stdout).toContain('answers 404. Check the base URL')
  await install('--agent', 'claude')
  writeFiles(project, { 'api.json': keyedDocument(), '.cursor/mcp.json': '{\n oops' })
  const { stdout } = await doctor()
  for (const text of ['127.0.0.1:9', 'The build differs', 'mcp.json:2: not valid JSON']) expect(stdout).toContain(text)
  fs.rmSync(path.join(project, 'dist'), { recursive: true })
  expect((await doctor()).stdout).toContain('Build first')
})

test("it tries a hosted server with the host's token", async () => {
  const { project, install, doctor } = await installed('claude')
  const server = runNode(
    [serveBin, '--skill', 'dist/skills/mcp/shop', '--mcp', '--http', ':0', '--http-token', 'a-long-token-for-the-test'],
    project,
  )
  await expect.poll(server.output).toMatch(/http:\/\/127.0.0.1:\d+/)
  await install(
    '--agent',
    'claude',
    '--url',
    `${/http:\/\/127.0.0.1:\d+/.exec(server.output())[0]}/mcp`,
    '--token-env',
    'SHOP',
  )
  expect((await doctor({})).stdout).toContain('needs SHOP')
  expect((await doctor({ SHOP: 'wrong' })).stdout).toContain('refuses the token')
  expect(await doctor({ SHOP: 'a-long-token-for-the-test' })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('lists 3 tools'),
  })
})

test('where only /health can be read, it proves no credential', async () => {
  const { project, run, doctor } = await installed('claude', '--base-url', (await backend()).url)
  writeFiles(project, { 'api.json': keyedDocument('shop', { '/health': { get: {} }, '/orders': { post: {} } }) })
  await run(['emit'])
  expect(await doctor({})).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('none is set') })
  expect((await doctor()).stdout).toContain('the credentials were not tried')
})

// Skills as their users meet them: unpacked somewhere else, with nothing installed but Node.
import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { execa } from 'execa'
import { unzipSync } from 'fflate'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { envelopeOf, x } from '../support/commands.js'
import { fixture, readJson, readText, scratch } from '../support/files.js'

const pets = ({ method, url }) => ({ json: method === 'GET' && url === '/pets' ? [{ id: 'p7' }] : { id: 'p7' } })

async function unpacked(archive, ...flags) {
  const out = scratch()
  const sources = [fixture('petstore/openapi.yaml'), '--workflow', fixture('petstore/adopt.yaml')]
  await x(['pack', ...sources, '--name', 'pets', '--out', out, ...flags], { reject: true })
  return scratch(unzipSync(fs.readFileSync(path.join(out, archive))))
}

async function callThroughMcp(server) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }))
  onTestFinished(() => client.close())
  return client.callTool({ name: 'pet__get__pets', arguments: {} })
}

test.skipIf(process.platform === 'win32')('all that an Anthropic skill teaches works in a shell', async () => {
  const api = await backend(pets)
  const cwd = path.join(await unpacked('pets.zip', '--base-url', api.url), 'pets')
  const env = { PATH: path.dirname(process.execPath) }
  const shell = (line, input) => execa('/bin/sh', ['-c', line], { cwd, env, extendEnv: false, input })
  const skill = readText(cwd, 'SKILL.md')
  const [search, example] = /```sh\n(.*)\n(.*)\n```/.exec(skill).slice(1)
  expect((await shell(search.replace(/[A-Z ]+$/, ' read one pet'))).stdout).toMatch(
    /^getPetsByPetId \(GET\).*\nargs: \{ petId/,
  )
  expect(JSON.parse((await shell(example)).stdout)).toEqual([{ id: 'p7' }])

  const references = fs.readdirSync(path.join(cwd, 'references')).map((file) => readText(cwd, 'references', file))
  const examples = [...references.join('').matchAll(/^Example: `(.*)`$/gm)].map(([, words]) => words)
  expect(examples.length).toBeGreaterThan(4)
  for (const words of examples)
    expect((await shell(`node scripts/api.mjs ${words}`)).stderr).toMatch(/^(run: "run-\w+")?$/)
})

test('mcp-server.json starts the server from its own folder', async () => {
  const api = await backend(pets)
  const cwd = await unpacked('pets.mcpb', '--base-url', api.url)
  const { command, args } = readJson(cwd, 'mcp-server.json')
  expect(envelopeOf(await callThroughMcp({ command, args, cwd })).data).toEqual([{ id: 'p7' }])
})

test("an MCP bundle starts as a host starts it, with its user's address and secret", async () => {
  const api = await backend(pets)
  const dir = await unpacked('pets.mcpb', '--base-url', 'http://127.0.0.1:9')
  const values = { __dirname: dir, 'user_config.base_url': api.url, 'user_config.x_cli_pets_token': 't0' }
  const config = JSON.stringify(readJson(dir, 'manifest.json').server.mcp_config)
  const server = JSON.parse(config.replace(/\$\{(.*?)\}/g, (_, name) => JSON.stringify(values[name]).slice(1, -1)))
  expect((await callThroughMcp({ ...server, cwd: scratch() })).content[0].text).toContain('p7')
  expect(api.seen[0].headers.authorization).toBe('Bearer t0')
})

import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { installed, keyedBackend } from '../support/doctor.js'
import { writeFiles } from '../support/files.js'
import { machine } from '../support/hosts.js'

test('a sound install passes in every host, with one read each, and starts no other server', async () => {
  const api = await keyedBackend()
  const { project, doctor } = await installed('claude,codex,gemini', '--base-url', api.url)
  const other = { command: 'node', args: ['-e', "fs.writeFileSync('started', '')"] }
  writeFiles(project, { '.cursor/mcp.json': JSON.stringify({ mcpServers: { other } }) })
  const { exitCode, stdout } = await doctor()
  expect([exitCode, stdout.match(/^\w+(?=: shop)|^ {2}(?!ok).*/gm)]).toEqual([0, ['claude', 'codex', 'gemini']])
  expect(api.seen.map(({ method, url }) => `${method} ${url}`)).toEqual(Array(3).fill('GET /shop/orders'))
  expect(fs.existsSync(path.join(project, 'started'))).toBe(false)
})

test('with nothing installed, it says so', async () => {
  expect(await machine().run(['doctor'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('x install') })
})

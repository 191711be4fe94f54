import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { petstore, project, runNode, saveByRename, textOf } from '../support/bundlers.js'
import { x, xBin } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { filesIn, fixture, readJson, repoRoot, writeFiles } from '../support/files.js'

const xIn = (cwd, line) => x(line.split(' '), { cwd })

describe('x', () => {
  test('prints its version, and help that names every command', async () => {
    expect((await x(['--version'])).stdout).toBe(readJson(repoRoot, 'package.json').version)
    const { exitCode, stdout } = await x(['--help'])
    expect(exitCode).toBe(0)
    for (const name of ['emit', 'parse', 'parse-cli-spec', 'serve', 'pack']) expect(stdout).toContain(`\n  ${name} `)
  })

  test.each([
    ['emti', 2, 'Did you mean emit?'],
    ['emit openapi.yaml', 2, '--out'],
    ['emit --out out', 2, 'Name an OpenAPI document'],
    ['emit openapi.yaml -o out --format antropic', 2, 'Did you mean "anthropic"?'],
    ['emit openapi.yaml -o out --max-name-length 3', 2, 'from 16 to 64'],
    ['emit openapi.yaml -o out --check --watch', 2, 'cannot be used with'],
    ['emit missing.yaml -o out', 1, 'missing.yaml'],
    ['emit --config missing.ts', 1, 'missing.ts'],
    ['parse-cli-spec openapi.yaml', 1, 'openapi.yaml:'],
  ])('%s exits %i', async (line, exitCode, message) => {
    const root = project()
    expect(await xIn(root, line)).toMatchObject({ exitCode, stdout: '', stderr: expect.stringContaining(message) })
    expect(fs.existsSync(path.join(root, 'out'))).toBe(false)
  })
})

describe('x parse', () => {
  test('applies the flags', async () => {
    const { stdout } = await xIn(project(), 'parse openapi.yaml --include tag:pet --exclude method:POST --lang zh')
    const { endpoints, lang } = JSON.parse(stdout)
    expect([Object.keys(endpoints), lang]).toEqual([['pet__get__pets', 'pet__get__pets_petId'], 'zh'])
  })

  test('ends quietly when its reader has had enough', async () => {
    const paths = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`/p${n}`, { get: { responses: {} } }]))
    const root = project({ 'large.json': documentWith(paths) })
    const run = execa(process.execPath, [xBin, 'parse', 'large.json'], { cwd: root, buffer: { stdout: false } })
    run.stdout.once('data', () => run.stdout.destroy())
    expect(await run).toMatchObject({ exitCode: 0, stderr: '' })
  })

  test('parse-cli-spec prints the tools', async () => {
    const { stdout } = await x(['parse-cli-spec', fixture('petstore/cli-tools.yaml')])
    expect(JSON.parse(stdout).tools).toMatchObject([{ id: 'show_argv', command: 'node' }])
  })
})

describe('x emit', () => {
  test('writes one format straight into the folder, and several by format and name', async () => {
    const root = project()
    expect(await xIn(root, 'emit openapi.yaml -o one --workflow flows/*.yaml')).toMatchObject({
      stdout: '',
      stderr: 'shelter-api: 4 operations, 1 workflow; MCP tool mode: all -> one',
    })
    expect(filesIn(path.join(root, 'one'))).toContain('endpoints/pet__get__pets.md')
    await xIn(root, 'emit openapi.yaml -o two --name pets -f md -f openai --openai-shape responses')
    expect(fs.readdirSync(path.join(root, 'two'))).toEqual(['.x-cli', 'markdown', 'openai'])
    expect(readJson(root, 'two/openai/pets/functions.json').tools[0]).toHaveProperty('name')
  })

  test('takes everything from the config file, and --check finds stale output without writing', async () => {
    const root = project({ 'x-cli.config.ts': "export default { openapi: 'openapi.yaml', client: 'api' }" })
    await xIn(root, 'emit')
    expect(await xIn(root, 'emit --check')).toMatchObject({ exitCode: 0 })
    writeFiles(root, { 'openapi.yaml': petstore.replace('List pets', 'Roll call') })
    const { exitCode, stderr } = await xIn(root, 'emit --check')
    expect(exitCode).toBe(1)
    for (const file of ['api/index.ts', 'dist/skills/mcp/shelter-api/mcp-tools.json']) {
      expect(stderr).toContain(path.normalize(file))
      expect(textOf(root, file)).toContain('List pets')
    }
  })

  test('--watch shows a bad edit, and recovers', async () => {
    const root = project()
    const { output } = runNode([xBin, ...'emit openapi.yaml -o out --watch'.split(' ')], root)
    await expect.poll(output).toContain('Watching')
    saveByRename(root, 'openapi.yaml', 'openapi: [')
    await expect.poll(output).toMatch(/openapi\.yaml:\d+:\d+/)
    saveByRename(root, 'openapi.yaml', petstore.replace('List pets', 'Roll call'))
    await expect.poll(() => textOf(root, 'out/endpoints/pet__get__pets.md')).toContain('Roll call')
  })
})

test('x pack writes the archives and prints their paths', async () => {
  const root = project()
  const { stdout } = await xIn(root, 'pack openapi.yaml --name pets --out out')
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(['out/pets.zip', 'out/pets.mcpb'].map(path.normalize)))
  for (const file of stdout.split('\n')) expect(fs.statSync(path.join(root, file)).size).toBeGreaterThan(0)
})

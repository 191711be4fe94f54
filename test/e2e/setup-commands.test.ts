import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { runNode } from '../support/bundlers.js'
import { emit, x, xBin } from '../support/commands.js'
import { filesIn, fixture, readJson, readText, scratch } from '../support/files.js'

const petstore = fixture('petstore/openapi.yaml')
const built = (format = 'all') => emit(petstore, '--format', format, '--name', 'pets')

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

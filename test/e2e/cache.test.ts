// The cache, through the built package: what only a new process, a program or a bundler can show.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { BUNDLERS, bundle, petstore, project } from '../support/bundlers.js'
import { x } from '../support/commands.js'
import { filesIn, fixture, readFiles, readText, repoRoot, scratch, writeFiles } from '../support/files.js'

const EMIT = ['emit', '--out', 'out', '--format', 'mcp']
const CACHE = 'node_modules/.cache/x-cli'

/** An entry is replaced by a rename whenever its skill is compiled. */
const identifyEntries = (dir) => filesIn(dir).map((file) => fs.statSync(path.join(dir, file)).ino)

const readTexts = (...dir) => filesIn(path.join(...dir)).map((file) => [file, readText(...dir, file)])

function openProject(files, run = x) {
  const cwd = scratch({ 'package.json': {}, [`${CACHE}/.keep`]: '', ...files })
  async function emit(env) {
    const before = String(identifyEntries(path.join(cwd, CACHE)))
    const { exitCode, stderr } = await run(EMIT, { cwd, env })
    expect(exitCode, stderr).toBe(0)
    const isStored = String(identifyEntries(path.join(cwd, CACHE))) !== before
    return { isStored, stderr, ir: readText(cwd, 'out/.x-cli/ir.json') }
  }
  return { cwd, emit }
}

test('a config and a code-first module run each time, once, and what they give is compared', async () => {
  const { cwd, emit } = openProject({
    'x-cli.config.ts': `import { lang } from './lang'\nexport default { openapi: 'app.ts', lang, description: process.env.ABOUT }`,
    'lang.ts': `export const lang = 'en'`,
    'app.ts': `import fs from 'node:fs'
      fs.appendFileSync('runs', '.')
      export default { openapi: '3.1.0', info: { title: process.env.TITLE ?? 'Shop', version: fs.readFileSync('version', 'utf8') }, paths: {} }`,
    version: '1',
  })
  const first = await emit()
  expect(first).toMatchObject({ isStored: true, stderr: expect.stringContaining('no-operations') })
  expect(await emit()).toEqual({ ...first, isStored: false })
  writeFiles(cwd, { version: '2' })
  expect((await emit()).ir).toContain('"version":"2"')
  expect((await emit({ TITLE: 'Store' })).ir).toContain('"title":"Store"')
  expect((await emit({ TITLE: 'Store', ABOUT: 'Sells' })).isStored).toBe(true)
  writeFiles(cwd, { 'lang.ts': `export const lang = 'zh'` })
  expect((await emit()).ir).toContain('"lang":"zh"')
  expect(readText(cwd, 'runs')).toHaveLength(6)
})

test('an MCP server is asked each time, and its secret is not stored', async () => {
  const env = { LOG: 'log', API_TOKEN: '$secret.API_TOKEN' }
  const mcp = { command: process.execPath, args: [fixture('mcp-server.mjs')], env }
  const { cwd, emit } = openProject({ 'x-cli.config.js': `export default ${JSON.stringify({ mcp })}` })
  const secret = { API_TOKEN: 'hunter2-hunter2' }
  const first = await emit(secret)
  expect(await emit(secret)).toEqual({ ...first, isStored: !first.isStored })
  writeFiles(cwd, { more: '' })
  expect((await emit(secret)).ir).toContain('"added"')
  expect(Object.values(readFiles(path.join(cwd, CACHE))).join()).not.toContain('hunter2')
  expect((await x(EMIT, { cwd })).stderr).toContain('needs the variable API_TOKEN')
})

test("Redocly's plugins run each time", async () => {
  const { emit } = openProject({
    'openapi.yaml': petstore,
    'redocly.yaml': {
      apis: { pets: { root: 'openapi.yaml' } },
      plugins: ['own.mjs'],
      decorators: { 'own/title': 'on' },
    },
    'own.mjs': `export default () => ({ id: 'own', decorators: { oas3: { title: () => ({ Info(info) { info.title = process.env.TITLE } }) } } })`,
  })
  for (const TITLE of ['One', 'Two']) expect((await emit({ TITLE })).ir).toContain(`"title":"${TITLE}"`)
})

test('a patched x-cli of the same version compiles again', async () => {
  const copy = scratch()
  for (const part of ['bin', 'dist', 'package.json'])
    fs.cpSync(path.join(repoRoot, 'packages/unplugin-x-cli', part), path.join(copy, part), { recursive: true })
  const run = (args, options) => execa(process.execPath, [path.join(copy, 'bin/x.cjs'), ...args, 'api.yaml'], options)
  const { cwd, emit } = openProject({ 'api.yaml': petstore }, run)
  expect([(await emit()).isStored, (await emit()).isStored]).toEqual([true, false])
  fs.appendFileSync(path.join(copy, 'dist/x-cli-serve.mjs'), '// patched')
  await emit()
  expect(readText(cwd, 'out/scripts/x-cli-serve.mjs')).toContain('// patched')
})

test('builds at once, in a project without node_modules, give a first build and leave a whole cache', async () => {
  const [cwd, home] = [scratch({ 'api.yaml': petstore }), scratch()]
  const emit = (...args) => x([...EMIT, 'api.yaml', ...args], { cwd, env: { X_CLI_HOME: home } })
  await emit('--out', 'first', '--no-cache')
  expect((await emit('--check')).exitCode).toBe(1)
  const cache = path.join(home, 'build-cache')
  expect(fs.existsSync(cache)).toBe(false)
  await Promise.all([emit(), emit(), emit('--out', 'other')])
  const entries = identifyEntries(cache)
  await emit('--out', 'restored')
  expect([entries.length, identifyEntries(cache)]).toEqual([1, entries])
  for (const dir of ['out', 'other', 'restored']) expect(readTexts(cwd, dir)).toEqual(readTexts(cwd, 'first'))
  expect((await emit('--check')).exitCode).toBe(0)
  writeFiles(cwd, { 'out/mcp-tools.json': '{}' })
  expect((await emit('--check')).stderr).toContain('mcp-tools.json')
})

test.each(Object.keys(BUNDLERS))('%s restores an emptied folder and the virtual modules', async (bundler) => {
  const root = project({
    'main.js': `export { createClient } from '#x-cli/pets'\nexport { default } from '#x-cli/pets/skill'`,
  })
  async function run() {
    fs.rmSync(path.join(root, 'dist'), { recursive: true, force: true })
    const { exitCode, all } = await bundle(root, bundler, { name: 'pets', openapi: 'openapi.yaml', cache: 'kept' })
      .ended
    expect(exitCode, all).toBe(0)
    return {
      files: readTexts(root, 'dist'),
      said: all.match(/pets: .*/g),
      entries: identifyEntries(path.join(root, 'kept')),
    }
  }
  const first = await run()
  expect(first.entries).toHaveLength(2)
  expect(await run()).toEqual(first)
})

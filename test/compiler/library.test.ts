import fs from 'node:fs'
import path from 'node:path'
import { buildSync } from 'esbuild'
import { describe, expect, test } from 'vitest'
import { build, compile } from '../../packages/unplugin-x-cli/dist/compiler.js'
import { BUNDLERS, bundle, project, runNode, saveByRename, textOf } from '../support/bundlers.js'
import { x } from '../support/commands.js'
import { filesIn, repoRoot, writeFiles } from '../support/files.js'

const pets = { name: 'pets', openapi: 'openapi.yaml', formats: ['openai'] }
const catalog = (emit) => ({ name: 'catalog', emit })
const listing = catalog((ir) => [{ path: 'tools.txt', content: Object.keys(ir.endpoints).join('\n') }])
const tsc = (root) => runNode([path.join(repoRoot, 'node_modules/typescript/bin/tsc')], root).ended
const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', target: 'es2022', types: [] }

describe('compile and build', () => {
  test('compile writes nothing, and gives the files that build writes', async () => {
    const root = project()
    const options = { ...pets, root, client: 'api', emitters: [listing] }
    const before = fs.readdirSync(root)
    const [skill] = (await compile(options)).skills
    expect(fs.readdirSync(root)).toEqual(before)
    expect(skill.files.map((file) => file.path)).toContain('catalog/pets/tools.txt')

    expect((await build(options)).problems).toEqual([])
    for (const { path: file, content } of skill.files) expect(textOf(root, 'dist/skills', file)).toBe(content)
    for (const { path: file, content } of skill.client) expect(textOf(root, 'api', file)).toBe(content)
  })

  test.each([
    [{ openapi: 'missing.yaml' }, 'There is no file'],
    [{ opneapi: 'openapi.yaml' }, 'Did you mean "openapi"?'],
    [{ emitters: [{ name: 'catalog' }] }, 'The option "emitters[0].emit" must be given.'],
    [{ emitters: [{ ...listing, name: '../up' }] }, 'The option "emitters[0].name" must be a folder'],
    [{ emitters: [{ ...listing, name: 'MCP' }] }, 'has the folder of a built-in format'],
    [{ emitters: [listing, listing] }, 'or another emitter'],
  ])('%j is a problem, and is not thrown', async (options, message) => {
    expect(await compile({ ...pets, root: project(), ...options })).toMatchObject({
      skills: [],
      problems: [{ severity: 'error', message: expect.stringContaining(message) }],
    })
  })

  test('have types, as has #x-cli/<name>/skill with and without a client', async () => {
    const root = project({
      'tsconfig.json': { compilerOptions, include: ['api', 'use.ts'] },
      'use.ts': `/// <reference types="unplugin-x-cli/modules" />
        import cats from '#x-cli/cats/skill'
        import pets from '#x-cli/pets/skill'
        import { compile } from 'unplugin-x-cli/compiler'
        const { skills } = await compile({ emitters: [{ name: 'a', emit: (ir) => [{ path: 'a', content: ir.title }] }] })
        cats.name satisfies number
        pets.name satisfies number
        skills[0].ir.name satisfies number`,
    })
    await build({ ...pets, root, client: 'api' })
    expect((await tsc(root)).stdout.match(/^\S+\(\d+/gm)).toEqual(['use.ts(6', 'use.ts(7', 'use.ts(8'])
  })
})

describe('an emitter', () => {
  const files = (...paths) => paths.map((file) => ({ path: file, content: '' }))

  test.each([
    ['throws', () => Promise.reject(new Error('out of ink')), 'out of ink'],
    ['climbs out', () => files('a/../../b'), 'lies outside'],
    ['names an absolute path', () => files('/b'), 'lies outside'],
    ['climbs out on Windows', () => files('..\\b'), 'cannot be a file'],
    ["writes over the writer's manifest", () => files('.X-CLI/manifest.json'), "x-cli's own folder"],
    ['names a file twice', () => files('A.txt', './a.txt'), 'Two files'],
    ['names a file and a folder alike', () => files('a', 'a/b'), 'both a file and a folder'],
    ['returns nothing', () => {}, 'must return a list'],
    ['returns an object as content', () => [{ path: 'a.json', content: {} }], 'item 0'],
  ])('that %s is named in a problem, and the last output stays', async (_, emit, message) => {
    const root = project()
    await build({ ...pets, root, emitters: [listing] })
    const before = filesIn(path.join(root, 'dist'))
    const { problems } = await build({ ...pets, root, formats: [], emitters: [catalog(emit)] })
    expect(problems).toMatchObject([{ code: 'emitter-failed', message: expect.stringContaining(message) }])
    expect(problems[0].message).toContain('"catalog"')
    expect(filesIn(path.join(root, 'dist'))).toEqual(before)
  })

  test('may be an instance of a class, and cannot change the IR for others', async () => {
    class Vandal {
      name = '目录'
      suffix = '!'
      emit(ir) {
        ir.endpoints = {}
        return [{ path: 'name.bin', content: new TextEncoder().encode(ir.name + this.suffix) }]
      }
    }
    const root = project()
    const { skills } = await build({ ...pets, root, emitters: [new Vandal(), listing] })
    expect(textOf(root, 'dist/skills/目录/pets/name.bin')).toBe('pets!')
    expect(textOf(root, 'dist/skills/catalog/pets/tools.txt')).toContain('pet__get__pets')
    expect(skills[0].ir.endpoints).toHaveProperty('pet__get__pets')

    await build({ ...pets, root })
    expect(filesIn(path.join(root, 'dist/skills')).filter((file) => /^(目录|catalog)/.test(file))).toEqual([])
  })

  test("is told the client's methods, whatever agents call them and with several APIs", async () => {
    const emitters = [catalog((_, { clientMethods }) => [{ path: 'a', content: JSON.stringify(clientMethods) }])]
    const methodsWith = async (options) =>
      JSON.parse((await compile({ root: project(), formats: [], emitters, ...options })).skills[0].files[0].content)
    const renamed = { openapi: 'openapi.yaml', operations: { 'GET /pets': { name: 'roll' } } }
    expect(await methodsWith(renamed)).toMatchObject({ pet__get__pets: 'getPets' })
    expect(await methodsWith({ name: 'ops', apis: { shop: renamed } })).toMatchObject({
      'shop.pet__get__pets': 'getPets',
    })
  })

  test('in the config file is followed by x emit --watch, and its error has a line', async () => {
    const source = (body) => `export const emit = (ir: { name: string }) => {\n  ${body}\n}`
    const root = project({
      'emit.ts': source("return [{ path: 'a.txt', content: 'one ' + ir.name }]"),
      'x-cli.config.ts': `import { emit } from './emit.js'
        export default { skills: [{ ...${JSON.stringify(pets)}, emitters: [{ name: 'catalog', emit }] }] }`,
    })
    const { output } = runNode([path.join(repoRoot, 'packages/unplugin-x-cli/bin/x.cjs'), 'emit', '--watch'], root)
    const text = () => textOf(root, 'dist/skills/catalog/pets/a.txt')
    await expect.poll(text).toBe('one pets')

    saveByRename(root, 'emit.ts', source("throw new Error('out of ink')"))
    await expect.poll(output).toMatch(/emit\.ts:2:\d+.*"catalog" failed: out of ink/s)
    expect(text()).toBe('one pets')

    saveByRename(root, 'emit.ts', source("return [{ path: 'a.txt', content: 'two ' + ir.name }]"))
    await expect.poll(text).toBe('two pets')
  })

  test('has written before the bundler imports its file, also beside a twin with another function', async () => {
    const root = project({ 'main.js': "export * from './made/catalog/pets/index.js'" })
    const plugin = (word) => `xCli({ ...${JSON.stringify(pets)}, outDir: 'made',
      emitters: [{ name: 'catalog', emit: () => [{ path: 'index.js', content: 'export const ${word} = 1' }] }] })`
    const script = `plugins.push(${plugin('first')}, ${plugin('second')})\n${BUNDLERS.webpack}`
    expect(await bundle(root, 'webpack', [], { script }).ended).toMatchObject({ exitCode: 0 })
    expect(textOf(root, 'dist/main.js')).toContain('second')
  })
})

test('the TanStack Query example is well typed, and prints what its README shows', async () => {
  const root = project()
  fs.cpSync(path.join(repoRoot, 'examples/tanstack-query'), root, { recursive: true })
  fs.symlinkSync(path.join(repoRoot, 'node_modules/@tanstack'), path.join(root, 'node_modules/@tanstack'), 'junction')
  await x(['emit'], { cwd: root, reject: true })
  writeFiles(root, {
    'tsconfig.json': { compilerOptions },
    'src/wrong.ts':
      "import type { queriesOf } from './generated/tanstack-query/notes/index.js'\ndeclare const queries: ReturnType<typeof queriesOf>\nqueries.getNote({ id: '7' })\nqueries.getNote()",
  })
  expect((await tsc(root)).stdout.match(/^\S+\(\d+/gm)).toEqual(['src/wrong.ts(3', 'src/wrong.ts(4'])

  buildSync({ absWorkingDir: root, entryPoints: ['src/main.ts'], bundle: true, format: 'esm', outdir: 'dist' })
  const { stdout } = await runNode(['dist/main.js'], root).ended
  expect(textOf(root, 'README.md')).toContain(`\`\`\`\n${stdout}\n\`\`\``)
})

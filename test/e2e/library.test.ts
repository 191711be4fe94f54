// The compiler's library and a project's own emitters, under tsc, a watcher and a bundler.
import path from 'node:path'
import { expect, test } from 'vitest'
import { build } from '../../packages/unplugin-x-cli/dist/compiler.js'
import { BUNDLERS, bundle, project, runNode, saveByRename, textOf } from '../support/bundlers.js'
import { x } from '../support/commands.js'
import { repoRoot } from '../support/files.js'

const pets = { name: 'pets', openapi: 'openapi.yaml', formats: ['openai'] }
const tsc = (root) => runNode([path.join(repoRoot, 'node_modules/typescript/bin/tsc')], root).ended

const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', target: 'es2022', types: [] }

test('compile and build have types, as has #x-cli/<name>/skill with and without a client', async () => {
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

test('an emitter in the config file is followed by x emit --watch, and its error has a line', async () => {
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

test('an emitter has written before the bundler imports its file, also beside a twin with another function', async () => {
  const root = project({ 'main.js': "export * from './made/catalog/pets/index.js'" })
  const plugin = (word) => `xCli({ ...${JSON.stringify(pets)}, outDir: 'made',
      emitters: [{ name: 'catalog', emit: () => [{ path: 'index.js', content: 'export const ${word} = 1' }] }] })`
  const script = `plugins.push(${plugin('first')}, ${plugin('second')})\n${BUNDLERS.webpack}`
  expect(await bundle(root, 'webpack', [], { script }).ended).toMatchObject({ exitCode: 0 })
  expect(textOf(root, 'dist/main.js')).toContain('second')
})

test('x emit gives #x-cli/<name> its types', async () => {
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', types: [] }
  const root = project({
    'tsconfig.json': { compilerOptions, include: ['api', 'use.ts'] },
    'use.ts': `import { createClient, type Pet } from '#x-cli/pets'
        export const name = (pet: Pet): string => pet.name
        createClient({}).getPetsByPetId({ petId: 'p7' })
        createClient({}).getPetsByPetId({ petId: 7 })`,
  })
  await x(['emit', 'openapi.yaml', '--name', 'pets', '--client', 'api'], { cwd: root })
  const { stdout } = await tsc(root)
  expect(stdout).toMatch(/^use\.ts\(4,\d+\): error TS2322: [^\n]*$/)
})

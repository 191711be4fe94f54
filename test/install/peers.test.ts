// The oldest bundlers that `peerDependencies` admits, and the tools that the core suite does not have.
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BUNDLERS, bundle, petstore, textOf } from '../support/bundlers.js'
import { readJson, repoRoot, scratch, writeFiles } from '../support/files.js'
import { keepRunning, PACKAGES, pack, run } from '../support/packed.js'

const manifestOf = (name) => readJson(repoRoot, 'packages', name, 'package.json')
const { peerDependencies } = manifestOf('unplugin-x-cli')
const oldest = (name) => `${name}@${peerDependencies[name].replace('>=', '')}`
const options = { name: 'pets', openapi: 'openapi.yaml' }
const toolsOf = (root) => () => textOf(root, 'dist/skills/mcp/pets/mcp-tools.json')

async function installed(packages, files) {
  const root = scratch({ 'package.json': { private: true, type: 'module' }, 'openapi.yaml': petstore, ...files })
  await run(root, 'npm', ['install', ...(await Promise.all(PACKAGES.map(pack))), ...packages])
  return root
}

test('a git URL declares the same peers, all optional', () => {
  const peerDependenciesMeta = Object.fromEntries(
    Object.keys(peerDependencies).map((name) => [name, { optional: true }]),
  )
  for (const manifest of [readJson(repoRoot, 'package.json'), manifestOf('unplugin-x-cli')])
    expect(manifest).toMatchObject({ peerDependencies, peerDependenciesMeta })
})

test('the oldest of each bundler builds the skills and the client', async () => {
  const bundlers = ['vite', 'rollup', 'rolldown', 'webpack', '@rspack/core']
  const root = await installed(bundlers.map(oldest), { 'main.js': "export { createClient } from '#x-cli/pets'" })
  for (const bundler of Object.keys(BUNDLERS)) {
    fs.rmSync(path.join(root, 'dist'), { recursive: true, force: true })
    const { all } = await bundle(root, bundler, options).ended
    expect.soft(toolsOf(root)(), `${bundler}: ${all}`).toContain('List pets')
    expect.soft(textOf(root, 'dist/main.js'), `${bundler}: ${all}`).toContain('/orders/')
  }
})

test('tsup writes the skills once for all formats, and follows the document when it watches', async () => {
  const root = await installed([oldest('tsup'), 'typescript@5'], {
    'main.ts': "export { createClient } from '#x-cli/pets'",
    'tsup.config.js': `import xCli from 'unplugin-x-cli/esbuild'
      export default { entry: ['main.ts'], format: ['esm', 'cjs'], clean: true, esbuildPlugins: [xCli(${JSON.stringify(options)})] }`,
  })
  expect((await run(root, 'tsup', [])).all.match(/\[x-cli\]/g)).toHaveLength(1)
  expect(toolsOf(root)()).toContain('List pets')
  expect(textOf(root, 'dist/main.cjs')).toContain('/orders/')

  const { output } = keepRunning(root, 'tsup --watch')
  await expect.poll(output).toContain('Watching for changes')
  writeFiles(root, { 'openapi.yaml': petstore.replace('List pets', 'Roll call') })
  await expect.poll(toolsOf(root)).toContain('Roll call')
})

test('the oldest Next.js builds, from a CommonJS config', async () => {
  const root = await installed([oldest('next'), 'react@19', 'react-dom@19'], {
    'package.json': { private: true },
    'next.config.js': `module.exports = require('unplugin-x-cli/next').withXCli({}, ${JSON.stringify(options)})`,
    'app/name/route.js': `import skill from '#x-cli/pets/skill'
      export const dynamic = 'force-static'
      export const GET = () => new Response(skill.title)`,
  })
  expect((await run(root, 'next', ['build'])).all.match(/\[x-cli\]/g)).toHaveLength(1)
  expect(textOf(root, '.next/server/app/name.body')).toBe('Shelter API')
})

test("every subpath's types resolve under node10, from the packages and from the root's manifest", async () => {
  const subpaths = PACKAGES.flatMap((name) =>
    Object.keys(manifestOf(name).exports).map((subpath) => path.posix.join(name, subpath)),
  )
  const root = await installed(['typescript@5', '@types/node@20'], {
    'package.json': { private: true },
    'tsconfig.json': {
      compilerOptions: {
        module: 'commonjs',
        moduleResolution: 'node10',
        target: 'es2021',
        strict: true,
        skipLibCheck: true,
        noEmit: true,
      },
    },
    'use.ts': `/// <reference types="unplugin-x-cli/modules" />
      ${subpaths
        .filter((subpath) => !subpath.endsWith('/modules'))
        .map((subpath, index) => `export * as part${index} from '${subpath}'`)
        .join('\n')}
      import { defineConfig } from 'unplugin-x-cli/config'
      // @ts-expect-error: the options are typed
      defineConfig({ lang: 'fr' })`,
  })
  expect((await run(root, 'tsc', [], { reject: false })).all).toBe('')

  for (const name of PACKAGES) {
    fs.rmSync(path.join(root, 'node_modules', name), { recursive: true })
    fs.symlinkSync(repoRoot, path.join(root, 'node_modules', name), 'junction')
  }
  expect((await run(root, 'tsc', ['--preserveSymlinks'], { reject: false })).all).toBe('')
})

// What a bundler's own settings mean for the plugin: aliases, caches, hashed folders, workers and public output.
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { bundle, petstore, project, runNode, textOf } from '../support/bundlers.js'
import { filesIn, writeFiles } from '../support/files.js'

const pets = { name: 'pets', openapi: 'openapi.yaml', formats: ['mcp'] }
const vite = (config) => `await (await import('vite')).build({ plugins, logLevel: 'warn', ...${config} })`
const webpackLike = (bundler, config) => `
  const { default: bundle } = await import('${bundler === 'rspack' ? '@rspack/core' : bundler}')
  const compiler = bundle({ mode: 'none', entry: './main.js', plugins, ...${config} })
  compiler.run((error, stats) => compiler.close(() => console.error(error ?? stats.toString('errors-warnings'))))`

describe('a code-first module loads as the app does', () => {
  const files = {
    'src/word.ts': "export default 'alias'",
    'src/words.txt': 'raw',
    '.env': 'VITE_WORD=env',
    'api.ts': `import alias from '@lib/word'
      import raw from './src/words.txt?raw'
      const summary = [alias, raw, __WORD__, __NESTED__.word, import.meta.env.VITE_WORD].join(' ')
      export default { openapi: '3.1.0', info: { title: 'pets', version: '1' }, paths: { '/a': { get: { summary } } } }`,
  }
  const alias = "{ '@lib': process.cwd() + '/src' }"
  const define = `{ __WORD__: '"define"', __NESTED__: '{"word":"nested"}', 'import.meta.env.VITE_WORD': '"env"' }`
  const definePlugin = `new bundle.DefinePlugin({ ...${define}, __NESTED__: { word: '"nes" + "ted"' }, __UNUSED__: 'not code', 'typeof window': '1' })`
  const forWebpack = `{ resolve: { alias: ${alias} }, plugins: [...plugins, ${definePlugin}] }`

  test.each([
    [
      'vite',
      vite(
        `{ resolve: { alias: ${alias} }, define: { __WORD__: '"define"', __NESTED__: { word: 'nested' } }, build: { ssr: 'main.js' } }`,
      ),
    ],
    [
      'vite',
      vite(
        `{ resolve: { alias: [{ find: /^@lib\\/(.*)/, replacement: '/src/$1' }] }, define: ${define}, build: { ssr: 'main.js' } }`,
      ),
    ],
    ['webpack', webpackLike('webpack', forWebpack)],
    ['rspack', webpackLike('rspack', forWebpack)],
    [
      'rolldown',
      `await (await import('rolldown')).build({ input: 'main.js', plugins, resolve: { alias: ${alias} }, transform: { define: ${define} } })`,
    ],
    [
      'esbuild',
      `await (await import('esbuild')).build({ entryPoints: ['main.js'], bundle: true, outdir: 'dist', plugins, alias: { '@lib': './src' }, define: ${define} })`,
    ],
  ])('under %s', async (bundler, script) => {
    const root = project(files)
    const { all } = await bundle(root, bundler, { ...pets, openapi: 'api.ts' }, { script }).ended
    expect(textOf(root, 'dist/skills/mcp/pets/mcp-tools.json'), all).toContain('alias raw define nested env')
  })
})

describe.each([
  ['webpack', "{ type: 'filesystem' }"],
  ['rspack', "{ type: 'persistent' }"],
])('%s', (bundler, cache) => {
  test.each([{}, { client: 'api' }])('a cache on disk serves no stale module, with %j', async (more) => {
    const root = project({
      'main.js': "import * as a from '#x-cli/pets'\nimport b from '#x-cli/pets/skill'\nconsole.log(a, b)",
    })
    const script = webpackLike(bundler, `{ cache: ${cache} }`)
    await bundle(root, bundler, { ...pets, ...more }, { script }).ended
    expect(textOf(root, 'dist/main.js')).toContain('/orders/')
    // No file that the first build read has changed.
    writeFiles(root, { 'other.yaml': petstore.replaceAll('/orders/', '/parcels/') })
    await bundle(root, bundler, { ...pets, ...more, openapi: 'other.yaml' }, { script }).ended
    expect(textOf(root, 'dist/main.js')).toContain('/parcels/')
    expect(textOf(root, 'dist/main.js')).not.toContain('/orders/')
  })

  test('the skills follow a hash in the output path', async () => {
    const root = project()
    const script = webpackLike(bundler, "{ output: { path: process.cwd() + '/dist/[fullhash]' } }")
    await bundle(root, bundler, pets, { script }).ended
    const folders = fs.readdirSync(path.join(root, 'dist'))
    expect(folders).toEqual([expect.stringMatching(/^[\da-f]+$/)])
    expect(fs.readdirSync(path.join(root, 'dist', folders[0]))).toEqual(['main.js', 'skills'])
  })
})

describe('a site', () => {
  const site = { 'index.html': '<script type="module" src="/main.js"></script>' }
  const NOTICE = /skills in \S+ lie among a site's public files.*"formats: \[\]"/

  test("a worker of Vite's imports the client, beside the user's own worker plugins", async () => {
    const root = project({
      ...site,
      'main.js': "new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })",
      'worker.js': "import { createClient } from '#x-cli/pets'\ncreateClient({}).getOrdersByOrderId('to-be-replaced')",
    })
    const own = "{ name: 'own', transform: (code) => code.replace('to-be-replaced', 'by-own-plugin') }"
    const { all } = await bundle(
      root,
      'vite',
      { ...pets, formats: [] },
      { script: vite(`{ worker: { plugins: () => [${own}] } }`) },
    ).ended
    expect(all).toBe('')
    const worker = filesIn(path.join(root, 'dist')).find((file) => file.includes('worker'))
    expect(textOf(root, 'dist', worker)).toMatch(/\/orders\/.*by-own-plugin/s)
    expect(fs.existsSync(path.join(root, 'dist/skills'))).toBe(false)
  })

  test.each([
    ['vite', {}, vite('{}'), true],
    ['vite', { outDir: 'dist/skills' }, vite('{}'), false],
    ['vite', {}, vite("{ build: { ssr: 'main.js' } }"), false],
    ['webpack', {}, webpackLike('webpack', "{ output: { path: process.cwd() + '/public/packs' } }"), true],
    [
      'rollup',
      {},
      `const page = { generateBundle() { this.emitFile({ type: 'asset', fileName: 'index.html', source: '' }) } }
      await (await (await import('rollup')).rollup({ input: 'main.js', plugins: [...plugins, page] })).write({ dir: 'dist' })`,
      true,
    ],
  ])('is told when its skills are public unasked: %s %j', async (bundler, more, script, isTold) => {
    const { all, exitCode } = await bundle(project(site), bundler, { ...pets, ...more }, { script }).ended
    expect([exitCode, NOTICE.test(all)]).toEqual([0, isTold])
  })
})

test('a config that TypeScript compiled to CommonJS finds the default export', async () => {
  const script =
    "console.log(typeof require('unplugin-x-cli/webpack').default, typeof require('unplugin-x-cli/next').withXCli)"
  expect((await runNode(['--input-type=commonjs', '-e', script], project()).ended).stdout).toBe('function function')
})

// Whole processes.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { writeTexts } from '../documents.mjs'
import { runNode, STATE_FOLDER, X } from '../processes.mjs'
import { createDocument, createGraphql, createTask, tasksDocument, times } from './inputs.mjs'

const ROOT = path.join(import.meta.dirname, '../../..')
const OPTIONS = { openapi: 'api.json', outDir: 'out', formats: ['mcp'] }

const bundleWith = (call) => (name) =>
  `
  import xCli from 'unplugin-x-cli/${name}'
  const plugins = [xCli(${JSON.stringify(OPTIONS)})]
  ${call}
  console.log((await import('node:fs')).readdirSync('out', { recursive: true }).join())`
const likeRollup = (name) =>
  bundleWith(`const { ${name}: bundle } = await import('${name}')
    await (await bundle({ input: 'main.js', plugins })).write({ dir: 'dist' })`)
const likeWebpack = (name) =>
  bundleWith(`const { default: bundle } = await import('${name}')
    await new Promise((done) => bundle({ mode: 'none', entry: './main.js', plugins }, done))`)
const BUNDLERS = {
  vite: bundleWith("await (await import('vite')).build({ plugins, build: { ssr: 'main.js' } })"),
  rollup: likeRollup('rollup'),
  rolldown: likeRollup('rolldown'),
  webpack: likeWebpack('webpack'),
  rspack: likeWebpack('@rspack/core'),
  esbuild: bundleWith("await (await import('esbuild')).build({ entryPoints: ['main.js'], outdir: 'dist', plugins })"),
}

/** Runs Node beside the files that `createFiles(size)` gives, after `setup`. Each run has to build afresh. */
const running = (args, expected, createFiles, setup) => async (size, dir) => {
  const asText = ([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]
  writeTexts(dir, Object.fromEntries(Object.entries(createFiles(size)).map(asText)))
  await setup?.(dir)
  return async () => {
    for (const made of ['out', 'node_modules/.cache', `${STATE_FOLDER}/build-cache`])
      fs.rmSync(path.join(dir, made), { recursive: true, force: true })
    const { cpuMs, stdout } = await runNode(args, dir)
    assert.match(stdout, expected)
    return cpuMs
  }
}

const api = (size) => ({ 'api.json': createDocument(size) })
const emitSkill = (dir) => runNode([X, 'emit', 'api.json', '--format', 'mcp', '--out', 'skill'], dir)
const SHELL = ['skill/scripts/api.mjs', '--dry-run', 'call']

function linkPackages(dir) {
  const link = (name, from) =>
    fs.symlinkSync(path.join(ROOT, from, name), path.join(dir, 'node_modules', name), 'junction')
  fs.mkdirSync(path.join(dir, 'node_modules'))
  link('unplugin-x-cli', 'packages')
  for (const name of ['vite', 'rollup', 'rolldown', 'webpack', '@rspack', 'esbuild']) link(name, 'node_modules')
}

const bundling = (name) =>
  running(
    ['build.mjs'],
    /ir\.json/,
    (size) => ({ ...api(size), 'package.json': {}, 'main.js': 'export default 1', 'build.mjs': BUNDLERS[name](name) }),
    linkPackages,
  )

/** Every record gains a field. */
function twoVersions(size) {
  const changed = createDocument(size)
  for (const { properties } of Object.values(changed.components.schemas)) properties.added = { type: 'string' }
  return { ...api(size), 'new.json': changed }
}

const createJob = (n) => ({
  solution: `await api.updateRetailOrder({ order_id: ${n + 1}, body: { title: 'New' } })`,
  writes: { updateRetailOrder: 1 },
})
const jobs = (size) => ({
  ...api(size * 10),
  'jobs.json': times(size, createJob),
  'x-cli.config.mjs': "export default { openapi: 'api.json', jobs: 'jobs.json' }",
})
const graphql = (size) => ({
  'api.graphql': createGraphql(size),
  'x-cli.config.mjs': "export default { graphql: 'api.graphql', baseUrl: 'http://127.0.0.1' }",
})
/** Each GET has a rule of its own, under its route. */
function ruled(size) {
  const routes = Object.keys(createDocument(size).paths).map((route) => [`GET ${route}`, { keywords: ['everyday'] }])
  const config = { openapi: 'api.json', operations: Object.fromEntries(routes) }
  return { ...api(size), 'x-cli.config.mjs': `export default ${JSON.stringify(config)}` }
}
const body = (size) => ({ 'api.json': tasksDocument(), 'body.json': times(size, createTask) })

export const COMMANDS = [
  ['`x emit`: # operations', 250, running([X, 'emit', 'api.json', '--format', 'mcp', '--out', 'out'], /^/, api)],
  ...Object.keys(BUNDLERS).map((name) => [`↳ the same under ${name}`, 250, bundling(name)]),
  ['↳ with a rule for each GET', 500, running([X, 'emit', '--format', 'mcp', '--out', 'out'], /^/, ruled)],
  ['The shell: a call among # operations', 500, running([...SHELL, 'listRetailOrder'], /orders/, api, emitSkill)],
  ['↳ a body of # rows', 10_000, running([...SHELL, 'replaceTasks', 'body=@body.json'], /Task 0/, body, emitSkill)],
  ['`x test`: # jobs, and ten times as many operations', 20, running([X, 'test'], /passed/, jobs)],
  ['`x diff`: # operations', 250, running([X, 'diff', 'api.json', 'new.json'], /added/, twoVersions)],
  ['`x lint`: # operations', 250, running([X, 'lint', 'api.json'], /^/, api)],
  ['GraphQL: a build of # types', 100, running([X, 'emit', '--format', 'mcp', '--out', 'out'], /^/, graphql)],
]

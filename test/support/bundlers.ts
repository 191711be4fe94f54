// A project on disk that each real bundler builds, in a process of its own, with the built plugin.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { onTestFinished } from 'vitest'
import { fixture, readText, repoRoot, scratch, writeFiles } from './files.js'

export const petstore = readText(fixture('petstore/openapi.yaml'))

const rollupLike = (name) => `
  const { ${name}: bundle, watch: watchBundle } = await import('${name}')
  const config = { input: 'main.js', plugins, output: { dir: 'dist' } }
  if (!watch) await (await bundle(config)).write(config.output)
  const watcher = watch ? watchBundle(config) : undefined
  watcher?.on('event', (event) => {
    if (event.code === 'ERROR') console.error(event.error.message)
    if (event.code === 'END') console.error('bundled')
    event.result?.close()
  })
  stop = () => watcher.close()`

const webpackLike = (name) => `
  const { default: bundle } = await import('${name}')
  const output = { clean: true, module: true, filename: 'main.js', library: { type: 'module' } }
  const options = { mode: 'none', entry: './main.js', plugins, watch, output, experiments: { outputModule: true } }
  const compiler = bundle(options, (error, stats) => {
    console.error(error ?? stats.toString('errors-warnings'), 'bundled')
    if (!watch && (error || stats.hasErrors())) process.exitCode = 1
  })
  stop = () => (compiler.watching ?? compiler).close(() => {})`

/** Each builds main.js to dist/main.js as an ES module and, when watching, prints "bundled" after each build until it is stopped. */
export const BUNDLERS = {
  vite: `
    const { build } = await import('vite')
    const watcher = await build({ plugins, logLevel: 'warn', build: { ssr: 'main.js', watch: watch ? {} : null } })
    if (watch) watcher.on('event', (event) => event.code === 'END' && console.error('bundled'))
    stop = () => watcher.close()`,
  rollup: rollupLike('rollup'),
  rolldown: rollupLike('rolldown'),
  webpack: webpackLike('webpack'),
  rspack: webpackLike('@rspack/core'),
  esbuild: `
    const esbuild = await import('esbuild')
    plugins.push({ name: 'tell', setup: (build) => build.onEnd(() => console.error('bundled')) })
    const config = { entryPoints: ['main.js'], bundle: true, format: 'esm', outdir: 'dist', plugins }
    const context = watch ? await esbuild.context(config) : undefined
    await (watch ? context.watch() : esbuild.build(config))
    stop = () => context.dispose()`,
}

/** A folder with the pet store's sources, in which the plugin and the bundlers can be imported. */
export function project(files = {}) {
  const root = scratch({
    'package.json': { type: 'module' },
    'openapi.yaml': petstore,
    'flows/adopt.yaml': readText(fixture('petstore/adopt.yaml')),
    'main.js': 'export const answer = 42',
    ...files,
  })
  const link = (name, target) => fs.symlinkSync(target, path.join(root, 'node_modules', name), 'junction')
  fs.mkdirSync(path.join(root, 'node_modules'), { recursive: true })
  link('unplugin-x-cli', path.join(repoRoot, 'packages/unplugin-x-cli'))
  for (const name of ['vite', 'vitest', 'rollup', 'rolldown', 'webpack', '@rspack', 'esbuild']) {
    link(name, path.join(repoRoot, 'node_modules', name))
  }
  return root
}

/** Runs Node until it or the test ends. `output()` is all that it has printed so far. */
export function runNode(args, cwd) {
  const env = { NO_COLOR: '1', NODE_ENV: undefined, VITEST: undefined }
  const ended = execa(process.execPath, args, { cwd, env, all: true, reject: false })
  let output = ''
  ended.all.on('data', (chunk) => {
    output += chunk
  })
  onTestFinished(async () => {
    ended.kill()
    // esbuild's own process inherits stderr, and may outlive a Node that was killed during a build.
    for (const stream of [ended.stdout, ended.stderr]) stream.destroy()
    await ended
  })
  /** Asks a bundler's script to close its watcher or server. */
  const stop = () => ended.stdin.write('stop\n')
  return { ended, stop, output: () => output }
}

/** `instances` holds the options of each instance of the plugin. */
export function bundle(root, bundler, instances, { watch = false, script = BUNDLERS[bundler] } = {}) {
  writeFiles(root, {
    'run.js': `import xCli from 'unplugin-x-cli/${bundler}'
      const watch = ${watch}
      const plugins = ${JSON.stringify([instances].flat())}.map((options) => xCli(options))
      let stop
      process.stdin.once('data', () => (process.stdin.destroy(), stop())).unref()
      ${script}`,
  })
  return runNode(['run.js'], root)
}

/** A file's text, or nothing while it is missing. */
export function textOf(...parts) {
  try {
    return readText(...parts)
  } catch {
    return ''
  }
}

/** Saves as editors do that write aside and rename. */
export function saveByRename(root, file, text) {
  fs.writeFileSync(path.join(root, `${file}.tmp`), text)
  fs.renameSync(path.join(root, `${file}.tmp`), path.join(root, file))
}

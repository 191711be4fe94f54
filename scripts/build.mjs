// Bundles the two public packages. Private packages and libraries go inside; only `dependencies` stay outside.
import fs from 'node:fs'
import path from 'node:path'
import { build } from 'esbuild'
import { bundledImports, bundledResults } from './bundled-imports.mjs'
import { writeDeclarations } from './declarations.mjs'
import { licencesOf } from './licences.mjs'
import { rawImports } from './raw-imports.mjs'

process.chdir(path.join(import.meta.dirname, '..'))
const manifestOf = (name) => JSON.parse(fs.readFileSync(`packages/${name}/package.json`, 'utf8'))
const libraryEntries = (name) =>
  Object.values(manifestOf(name).exports).flatMap((entry) =>
    entry.default ? [path.basename(entry.default, '.js')] : [],
  )
/** The entries whose files a package's exports name in one of its folders. */
const entriesIn = (name, folder) =>
  Object.values(manifestOf(name).exports)
    .flatMap((entry) => [entry.node, entry.workerd, entry.default])
    .flatMap((file) => (file && path.posix.dirname(file) === `./${folder}` ? [path.basename(file, '.js')] : []))
const sources = (name, entries) => entries.map((entry) => `packages/${name}/src/${entry}.ts`)

/** The MCP SDK's variant for Node carries an ajv of its own. The one that it publishes for browsers runs anywhere. */
function portableSdkVariant() {
  const folder = 'node_modules/@modelcontextprotocol/server'
  const { exports } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'))
  return { '@modelcontextprotocol/server/_shims': path.resolve(folder, exports['./_shims'].browser.import.default) }
}

const common = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  minify: true,
  logLevel: 'warning',
  metafile: true,
  legalComments: 'none',
  plugins: [rawImports, bundledImports],
  alias: portableSdkVariant(),
  define: { X_CLI_VERSION: JSON.stringify(manifestOf('unplugin-x-cli').version) },
  // Bundled CommonJS libraries require Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
}

const [SERVE, PLUGIN] = ['x-cli-serve', 'unplugin-x-cli']
const RUNTIME_FILE = `packages/${PLUGIN}/dist/x-cli-serve.mjs`

const SANDBOX_FILE = `packages/${PLUGIN}/dist/x-cli-sandbox.mjs`

/** The sandbox is large, and most calls need none, so it lies in one file beside whatever loads it. */
const sandboxApart = {
  name: 'sandbox-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /\/worker-source\.js$/ }, () => ({
      path: `./${path.basename(SANDBOX_FILE)}`,
      external: true,
    }))
  },
}

const bundlePackage = (name, command) =>
  build({
    ...common,
    entryPoints: sources(name, [command, ...entriesIn(name, 'dist')]),
    external: Object.keys(manifestOf(name).dependencies ?? {}),
    outdir: `packages/${name}/dist`,
    plugins: name === PLUGIN ? [sandboxApart, ...common.plugins] : common.plugins,
    splitting: true,
  })

/** For hosts without Node. Building it for the browser proves that nothing in it needs Node. */
const bundlePortable = () =>
  build({
    ...common,
    entryPoints: sources(SERVE, entriesIn(SERVE, 'dist/portable')),
    outdir: `packages/${SERVE}/dist/portable`,
    platform: 'browser',
    target: 'es2023',
    conditions: ['workerd'],
    banner: {},
    splitting: true,
  })

/** For start/quick-start.ts: itself, and the commands that build as one function, which it runs with a code cache. */
async function bundleQuickStart() {
  const script = (name) => ({
    ...common,
    entryPoints: sources(PLUGIN, [`start/${name}`]),
    external: Object.keys(manifestOf(PLUGIN).dependencies),
    outfile: `packages/${PLUGIN}/dist/${name}.cjs`,
    format: 'cjs',
    banner: {},
  })
  // V8 scans all of a script before it runs any, so a library that is imported on first use gets a file of its own.
  const libraries = {}
  const librariesApart = {
    name: 'libraries-apart',
    setup(bundler) {
      bundler.onResolve({ filter: /^(@babel\/)?[\w-]+$/ }, ({ path: name, kind, importer }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules')) return undefined
        if (Object.hasOwn(manifestOf(PLUGIN).dependencies, name)) return undefined
        libraries[name] = name
        return { path: `./libraries/${name}.cjs`, external: true }
      })
    },
  }
  await Promise.all([
    build(script('quick-start')),
    build({
      ...script('build-commands'),
      plugins: [sandboxApart, ...common.plugins, librariesApart],
      supported: { 'dynamic-import': false },
      define: { ...common.define, 'import.meta.url': '__url' },
      banner: { js: "(function(require,file){'use strict';const __url=require('node:url').pathToFileURL(file);" },
      footer: { js: '})' },
    }),
  ])
  await build({
    ...common,
    entryPoints: libraries,
    outdir: `packages/${PLUGIN}/dist/libraries`,
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    banner: {},
  })
}

for (const name of [SERVE, PLUGIN]) fs.rmSync(`packages/${name}/dist`, { recursive: true, force: true })

const [serve, portable, plugin, runtime, inspector] = await Promise.all([
  bundlePackage(SERVE, 'main'),
  bundlePortable(),
  bundlePackage(PLUGIN, 'x'),
  // The runtime as one file, which skills carry in scripts/.
  build({
    ...common,
    entryPoints: sources(SERVE, ['standalone']),
    outfile: RUNTIME_FILE,
    plugins: [sandboxApart, ...common.plugins],
  }),
  build({
    entryPoints: ['main.tsx', 'style.css'].map((file) => `packages/${PLUGIN}/src/inspector/ui/${file}`),
    outdir: `packages/${PLUGIN}/dist/inspector`,
    bundle: true,
    format: 'esm',
    minify: true,
    metafile: true,
  }),
  bundleQuickStart(),
  build({ ...common, entryPoints: sources(SERVE, ['sandbox/worker-source']), outfile: SANDBOX_FILE, banner: {} }),
  writeDeclarations([SERVE, PLUGIN].map((name) => ({ name, entries: sources(name, libraryEntries(name)) }))),
])

const notices = (...results) => licencesOf(results.map(({ metafile }) => metafile))
fs.writeFileSync(`packages/${SERVE}/dist/THIRD-PARTY.txt`, notices(serve, portable, ...bundledResults))
fs.writeFileSync(`packages/${PLUGIN}/dist/THIRD-PARTY.txt`, notices(plugin, runtime, inspector, ...bundledResults))
const appendNotices = (file, ...results) =>
  fs.appendFileSync(file, `/*! The libraries in this file:\n\n${notices(...results).replaceAll('*/', '* /')}*/\n`)
appendNotices(RUNTIME_FILE, runtime)
appendNotices(SANDBOX_FILE, ...bundledResults)

// Bundles the two public packages. Private packages and libraries go inside; only dependencies and peers stay outside.
import fs from 'node:fs'
import path from 'node:path'
import { build } from 'esbuild'
import { bundle, common, manifestOf, PLUGIN, SERVE, sources } from './bundle.mjs'
import { bundledResults } from './bundled-imports.mjs'
import { commandEntry, commandScript, sharedEntries } from './command-script.mjs'
import { writeDeclarations } from './declarations.mjs'
import { largePartsApart } from './large-parts.mjs'
import { notices } from './licences.mjs'
import { writeRuntimeFiles } from './runtime-files.mjs'
import { dropForeignMaps } from './source-maps.mjs'

const libraryEntries = (name) =>
  Object.values(manifestOf(name).exports).flatMap((entry) =>
    entry.default ? [path.basename(entry.default, '.js')] : [],
  )
/** The entries whose files a package's exports name in one of its folders. */
const entriesIn = (name, folder) =>
  Object.values(manifestOf(name).exports)
    .flatMap((entry) => [entry.node, entry.workerd, entry.default])
    .flatMap((file) => (file && path.posix.dirname(file) === `./${folder}` ? [path.basename(file, '.js')] : []))

async function bundleModules(options) {
  const result = await bundle({ splitting: true, sourcemap: true, sourcesContent: false, ...options })
  dropForeignMaps(result)
  return result
}

const listExternals = (name) => Object.keys({ ...manifestOf(name).dependencies, ...manifestOf(name).peerDependencies })

const bundlePackage = (name, furtherEntries = []) =>
  bundleModules({
    entryPoints: [...sources(name, entriesIn(name, 'dist')), ...furtherEntries],
    entryNames: '[name]',
    external: listExternals(name),
    outdir: `packages/${name}/dist`,
    plugins: [largePartsApart, ...common.plugins],
  })

async function bundlePlugin() {
  const modules = await bundlePackage(PLUGIN, sharedEntries)
  const script = await bundleModules({
    ...commandScript(modules.metafile),
    splitting: false,
    external: listExternals(PLUGIN),
  })
  await bundle(commandEntry)
  return [modules, script]
}

/** For hosts without Node. Building it for the browser proves that nothing in it needs Node. */
const bundlePortable = () =>
  bundleModules({
    entryPoints: sources(SERVE, entriesIn(SERVE, 'dist/portable')),
    outdir: `packages/${SERVE}/dist/portable`,
    platform: 'browser',
    target: 'es2023',
    conditions: ['workerd'],
    banner: {},
  })

const bundleInspector = () =>
  build({
    entryPoints: ['main.tsx', 'style.css'].map((file) => `packages/${PLUGIN}/src/inspector/ui/${file}`),
    outdir: `packages/${PLUGIN}/dist/inspector`,
    bundle: true,
    format: 'esm',
    minify: true,
    metafile: true,
  })

for (const name of [SERVE, PLUGIN]) {
  fs.rmSync(`packages/${name}/dist`, { recursive: true, force: true })
  fs.mkdirSync(`packages/${name}/dist`)
}

const [serve, portable, plugin, inspector, runtime] = await Promise.all([
  bundlePackage(SERVE),
  bundlePortable(),
  bundlePlugin(),
  bundleInspector(),
  writeRuntimeFiles(),
  writeDeclarations([SERVE, PLUGIN].map((name) => ({ name, entries: sources(name, libraryEntries(name)) }))),
])

const bundlesOf = { [SERVE]: [serve, portable], [PLUGIN]: [...plugin, inspector] }
for (const [name, results] of Object.entries(bundlesOf)) {
  fs.writeFileSync(`packages/${name}/dist/THIRD-PARTY.txt`, notices([...results, ...runtime, ...bundledResults]))
}

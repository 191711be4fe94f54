// Bundles the two public packages. Private packages and libraries go inside; only `dependencies` stay outside.
import fs from 'node:fs'
import path from 'node:path'
import { build } from 'esbuild'
import { writeDeclarations } from './declarations.mjs'

process.chdir(path.join(import.meta.dirname, '..'))
const manifestOf = (name) => JSON.parse(fs.readFileSync(`packages/${name}/package.json`, 'utf8'))
const libraryEntries = (name) =>
  Object.values(manifestOf(name).exports).flatMap((entry) => (entry.types ? [path.basename(entry.default, '.js')] : []))
const sources = (name, entries) =>
  entries.map((entry) => `packages/${name}/src/${entry}.ts`).filter((file) => fs.existsSync(file))

/** `import text from './file?raw'`, as Vite and Vitest read it. */
const rawImports = {
  name: 'raw',
  setup(bundler) {
    bundler.onLoad({ filter: /./ }, ({ path: file, suffix }) =>
      suffix === '?raw' ? { contents: fs.readFileSync(file), loader: 'text' } : undefined,
    )
  },
}

const common = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  minify: true,
  logLevel: 'warning',
  plugins: [rawImports],
  define: { X_CLI_VERSION: JSON.stringify(manifestOf('unplugin-x-cli').version) },
  // Bundled CommonJS libraries require Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
}

const commands = { 'x-cli-serve': 'main', 'unplugin-x-cli': 'x' }
for (const name of Object.keys(commands)) fs.rmSync(`packages/${name}/dist`, { recursive: true, force: true })

await Promise.all([
  ...Object.entries(commands).map(([name, command]) =>
    build({
      ...common,
      entryPoints: sources(name, [command, ...libraryEntries(name)]),
      external: Object.keys(manifestOf(name).dependencies ?? {}),
      outdir: `packages/${name}/dist`,
      splitting: true,
    }),
  ),
  // The runtime as one file, which skills carry in scripts/.
  build({
    ...common,
    entryPoints: sources('x-cli-serve', ['standalone']),
    outfile: 'packages/unplugin-x-cli/dist/x-cli-serve.mjs',
  }),
  // The inspector's page.
  build({
    entryPoints: ['main.tsx', 'style.css'].map((file) => `packages/unplugin-x-cli/src/inspector/ui/${file}`),
    outdir: 'packages/unplugin-x-cli/dist/inspector',
    bundle: true,
    format: 'esm',
    minify: true,
  }),
  writeDeclarations(Object.keys(commands).map((name) => ({ name, entries: sources(name, libraryEntries(name)) }))),
])

// What all bundles of the two public packages have in common.
import fs from 'node:fs'
import path from 'node:path'
import { build } from 'esbuild'
import { bundledImports } from './bundled-imports.mjs'
import { rawImports } from './raw-imports.mjs'

process.chdir(path.join(import.meta.dirname, '..'))

export const [SERVE, PLUGIN] = ['x-cli-serve', 'unplugin-x-cli']

export const manifestOf = (name) => JSON.parse(fs.readFileSync(`packages/${name}/package.json`, 'utf8'))
export const sources = (name, entries) => entries.map((entry) => `packages/${name}/src/${entry}.ts`)

/** The MCP SDK's variant for Node carries an ajv of its own. Those that it publishes for other hosts run anywhere. */
function portableSdkVariant(part, host) {
  const folder = `node_modules/@modelcontextprotocol/${part}`
  const { exports } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'))
  return { [`@modelcontextprotocol/${part}/_shims`]: path.resolve(folder, exports['./_shims'][host].import.default) }
}

/** Libraries that ask for an older version of one that we bundle anyway. The newer has the same function under a name. */
const NEWER_VERSIONS = {
  'signal-exit': { askedBy: 'proper-lockfile', name: 'onExit' },
  'path-key': { askedBy: 'cross-spawn', name: 'default' },
}

const oneVersionEach = {
  name: 'one-version-each',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(NEWER_VERSIONS).join('|')})$`)
    bundler.onResolve({ filter }, ({ path: library, importer }) =>
      importer.split(path.sep).includes(NEWER_VERSIONS[library].askedBy)
        ? { path: library, namespace: 'newer' }
        : undefined,
    )
    bundler.onLoad({ filter, namespace: 'newer' }, ({ path: library }) => ({
      contents: `module.exports = require('${library}').${NEWER_VERSIONS[library].name}`,
      resolveDir: process.cwd(),
    }))
  },
}

/** One character beyond ASCII makes V8 keep a whole script at two bytes each, and esbuild leaves those of a pattern. */
const asciiPatterns = {
  name: 'ascii-patterns',
  setup(bundler) {
    const toEscape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`
    bundler.onLoad({ filter: /\.ts$/ }, ({ path: file }) => ({
      contents: fs.readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, toEscape),
      loader: 'ts',
    }))
  },
}

export const common = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  minify: true,
  logLevel: 'warning',
  metafile: true,
  legalComments: 'none',
  plugins: [rawImports, bundledImports, oneVersionEach, asciiPatterns],
  alias: { ...portableSdkVariant('server', 'browser'), ...portableSdkVariant('client', 'workerd') },
  define: { X_CLI_VERSION: JSON.stringify(manifestOf(PLUGIN).version) },
  // Bundled CommonJS libraries require Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
}

export const asCommonJs = { format: 'cjs', define: { ...common.define, 'import.meta.url': '__url' } }

/** A script whose value is one function, which gives the entry's exports. `vm` can compile that from cached bytecode. */
export const asFunction = {
  ...asCommonJs,
  supported: { 'dynamic-import': false },
  banner: { js: "(function(require,__url){'use strict';const module={};" },
  footer: { js: 'return module.exports});' },
}

export const bundle = (options) => build({ ...common, ...options })

import fs from 'node:fs'
import zlib from 'node:zlib'
import { build } from 'esbuild'

const OPTIONS_BY_SUFFIX = {
  '?bundle': { format: 'cjs', platform: 'node', target: 'node20' },
  // A template literal could hold a line break.
  '?line': { format: 'iife', globalName: 'bundled', target: 'es2022', supported: { 'template-literal': false } },
}

/** What went into such bundles, for the list of licences. */
export const bundledResults = []
const texts = new Map()

/** WebAssembly as gzipped base64. */
const packedBinaries = {
  name: 'packed-binaries',
  setup(bundler) {
    bundler.onLoad({ filter: /\.(wasm|so)$/ }, ({ path: file }) => ({
      contents: zlib.gzipSync(fs.readFileSync(file), { level: 9 }).toString('base64'),
      loader: 'text',
    }))
  },
}

async function bundle(file, suffix) {
  const result = await build({
    entryPoints: [file],
    bundle: true,
    ...OPTIONS_BY_SUFFIX[suffix],
    mainFields: ['module', 'main'],
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
    plugins: [packedBinaries, bundledImports],
  })
  bundledResults.push(result)
  return result.outputFiles[0].text
}

function bundledText(file, suffix) {
  if (!texts.has(file + suffix)) texts.set(file + suffix, bundle(file, suffix))
  return texts.get(file + suffix)
}

/**
 * `import text from './module.ts?bundle'` gives a module and its imports as one script, to run somewhere else.
 * `?line` gives them as one line for any host, which declares `bundled` as the module's exports.
 */
export const bundledImports = {
  name: 'bundled-imports',
  setup(bundler) {
    bundler.onLoad({ filter: /./ }, async ({ path: file, suffix }) =>
      suffix in OPTIONS_BY_SUFFIX ? { contents: await bundledText(file, suffix), loader: 'text' } : undefined,
    )
  },
}

/** The same for Vitest. */
export const bundledImportsForVite = {
  name: 'bundled-imports',
  enforce: /** @type {const} */ ('pre'),
  async load(id) {
    const suffix = Object.keys(OPTIONS_BY_SUFFIX).find((each) => id.endsWith(each))
    return suffix && `export default ${JSON.stringify(await bundledText(id.slice(0, -suffix.length), suffix))}`
  },
}

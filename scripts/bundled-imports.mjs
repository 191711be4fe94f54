import fs from 'node:fs'
import zlib from 'node:zlib'
import { build } from 'esbuild'

const SUFFIX = '?bundle'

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

async function bundle(file) {
  const result = await build({
    entryPoints: [file],
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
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

export function bundledText(file) {
  if (!texts.has(file)) texts.set(file, bundle(file))
  return texts.get(file)
}

/** `import text from './module.ts?bundle'` gives a module and its imports as one script, to run somewhere else. */
export const bundledImports = {
  name: 'bundled-imports',
  setup(bundler) {
    bundler.onLoad({ filter: /./ }, async ({ path: file, suffix }) =>
      suffix === SUFFIX ? { contents: await bundledText(file), loader: 'text' } : undefined,
    )
  },
}

/** The same for Vitest. */
export const bundledImportsForVite = {
  name: 'bundled-imports',
  enforce: /** @type {const} */ ('pre'),
  load: async (id) =>
    id.endsWith(SUFFIX)
      ? `export default ${JSON.stringify(await bundledText(id.slice(0, -SUFFIX.length)))}`
      : undefined,
}

// The runtime as one file, which works when it is copied alone. x-cli-serve/src/start/carried.ts reads this form.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import anyAscii from 'any-ascii'
import { bundle, common, PLUGIN, SANDBOX_NAME, SERVE, sources } from './bundle.mjs'
import { noticesComment } from './licences.mjs'

/** Each package's loader: the plugin's is the one that skills carry. */
const LOADERS = { [PLUGIN]: 'standalone', [SERVE]: 'command-file' }

/** A script has no `import`, and esbuild's stand-in would not find a module's default export. */
const sandboxRequired = {
  name: 'sandbox-required',
  setup(bundler) {
    bundler.onResolve({ filter: /x-cli-sandbox/ }, ({ path }) => ({ path, external: true }))
    bundler.onLoad({ filter: /worker-source\.ts$/ }, () => ({
      contents: `export default require('./${SANDBOX_NAME}').default`,
    }))
  },
}

/** As CommonJS, also the loader: to import one of Node's modules is to load all that its getters stand for. */
const bundleScript = (entry, options) =>
  bundle({
    entryPoints: sources(SERVE, [entry]),
    write: false,
    format: 'cjs',
    lineLimit: 2000,
    define: { ...common.define, 'import.meta.url': '__url' },
    ...options,
  })

const LOADER_BANNER = `import { createRequire } from 'node:module'
const __url = import.meta.url
const require = createRequire(__url);`

/** A comment ends at any kind of line break, and the file is to be ASCII. */
const escaped = (script) =>
  script.replace(/[^\n -~\t]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)

export async function writeRuntimeFiles() {
  const runtime = await bundleScript('run', {
    plugins: [sandboxRequired, ...common.plugins],
    supported: { 'dynamic-import': false },
    banner: { js: "(function(require,__url){'use strict';const module={};" },
    footer: { js: 'return module.exports})' },
  })
  const script = escaped(runtime.outputFiles[0].text.trimEnd())
  const digest = createHash('sha256').update(script).digest('hex').slice(0, 20)
  const comments = `//${script.replaceAll('\n', '\n//')}`
  for (const [name, entry] of Object.entries(LOADERS)) {
    const [loader] = (await bundleScript(entry, { minify: false, banner: { js: LOADER_BANNER } })).outputFiles
    const firstLine = loader.text.split('\n').length + 3
    const carried = `function carriedRuntime() {\n// ${digest} ${firstLine}\n${comments}\n}\n`
    // One character beyond ASCII would make Node decode and keep the whole file at two bytes each.
    const text = [loader.text, carried, anyAscii(noticesComment([runtime]))].join('\n')
    fs.writeFileSync(`packages/${name}/dist/x-cli-serve.mjs`, text)
  }
  return runtime
}

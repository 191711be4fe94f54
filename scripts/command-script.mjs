// The command `x` is one script, whose bytecode can be kept: a hundred modules took longer to load than an API to compile.
import path from 'node:path'
import { asCommonJs, asFunction, common, PLUGIN, sources } from './bundle.mjs'
import { largePartsRequired, requireFile } from './large-parts.mjs'

const DIST = `packages/${PLUGIN}/dist`

/** The script leaves these out, and requires the very modules that the plugin imports. */
const LARGE_LIBRARIES = [
  '@babel/parser',
  '@decimalturn/toml-patch',
  '@redocly/openapi-core',
  'any-ascii',
  'gpt-tokenizer/encoding/o200k_base',
  'graphql',
  'pinyin-pro',
  're2js',
]
/** So too with these, since a script has no `import()`. They must import nothing of ours. */
const IMPORTERS = [...sources('compiler', ['load/import-url']), ...sources(PLUGIN, ['jobs/model/sdk'])]

const nameShared = (module) => `shared-${module.replace(/^.*\/src\/|\.ts$|@/g, '').replaceAll('/', '-')}`

/** Further entries for the plugin's bundle. */
export const sharedEntries = [...LARGE_LIBRARIES, ...IMPORTERS].map((each) => ({ in: each, out: nameShared(each) }))

/** `metafile` is that of the plugin's bundle. */
function sharedPartsRequired({ inputs, outputs }) {
  const standIn = (module) => {
    if (!sharedEntries.some((entry) => entry.in === module)) return undefined
    const file = `${nameShared(module)}.js`
    const { exports, entryPoint } = outputs[`${DIST}/${file}`]
    const isCommonJs = inputs[entryPoint].format === 'cjs'
    return { contents: isCommonJs ? `module.exports = require('./${file}').default` : requireFile(file, exports) }
  }
  return {
    name: 'shared-parts-required',
    setup(bundler) {
      const filter = new RegExp(`^(${LARGE_LIBRARIES.join('|')})$`)
      bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'shared' }))
      bundler.onLoad({ filter, namespace: 'shared' }, ({ path }) => standIn(path))
      bundler.onLoad({ filter: /\.ts$/ }, ({ path: file }) =>
        standIn(path.relative('.', file).replaceAll(path.sep, '/')),
      )
    },
  }
}

/** The options for the script's bundle. packages/unplugin-x-cli/src/x.ts runs it. */
export const commandScript = (pluginMetafile) => ({
  ...asFunction,
  entryPoints: sources(PLUGIN, ['commands/program']),
  outfile: `${DIST}/x-commands.cjs`,
  plugins: [largePartsRequired, sharedPartsRequired(pluginMetafile), ...common.plugins],
  // The function is both the script's value and, for source maps, a module's export.
  banner: { js: `(run=>typeof module=='object'?module.exports=run:run)${asFunction.banner.js}` },
})

/** It is CommonJS, so that `x` starts without Node's loader of ES modules. */
export const commandEntry = {
  ...asCommonJs,
  entryPoints: sources(PLUGIN, ['x']),
  outfile: `${DIST}/x.cjs`,
  minify: false,
  banner: { js: "const __url = require('node:url').pathToFileURL(__filename).href" },
}

// The command `x` is one script, whose bytecode can be kept: a hundred modules took longer to load than an API to compile.
import path from 'node:path'
import { asCommonJs, asFunction, common, MCP_NAME, PLUGIN, REDIS_NAME, SANDBOX_NAME, sources } from './bundle.mjs'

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
/** The modules that `largePartsApart` replaces, with their files and the names that are used. */
const LARGE_PARTS = {
  'packages/x-cli-serve/src/sandbox/worker-source.ts': [SANDBOX_NAME, ['default']],
  'packages/x-cli-serve/src/store/redis-client.ts': [REDIS_NAME, ['createClient']],
  'packages/system/src/mcp-client.ts': [MCP_NAME, ['createConnection']],
}

const nameShared = (module) => `shared-${module.replace(/^.*\/src\/|\.ts$|@/g, '').replaceAll('/', '-')}`

/** Further entries for the plugin's bundle. */
export const sharedEntries = [...LARGE_LIBRARIES, ...IMPORTERS].map((each) => ({ in: each, out: nameShared(each) }))

/** A module with the exports of a file beside the script. esbuild's own stand-in would lose the default export. */
function requireFile(file, names) {
  const exports = names.map(
    (name, at) => `const _${at} = /* @__PURE__ */ pick('${name}'); export { _${at} as ${name} }`,
  )
  return [`const pick = (name) => require('./${file}')[name]`, ...exports].join('\n')
}

/** `metafile` is that of the plugin's bundle. */
function sharedPartsRequired({ inputs, outputs }) {
  const standIn = (module) => {
    if (LARGE_PARTS[module]) return { contents: requireFile(...LARGE_PARTS[module]) }
    if (!sharedEntries.some((entry) => entry.in === module)) return undefined
    const file = `${nameShared(module)}.js`
    const { exports, entryPoint } = outputs[`${DIST}/${file}`]
    const isCommonJs = inputs[entryPoint].format === 'cjs'
    return { contents: isCommonJs ? `module.exports = require('./${file}').default` : requireFile(file, exports) }
  }
  return {
    name: 'shared-parts-required',
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\/(shared|x-cli)-[\w-]+\.m?js$/ }, ({ path, kind }) =>
        kind === 'require-call' ? { path, external: true } : undefined,
      )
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
  plugins: [sharedPartsRequired(pluginMetafile), ...common.plugins],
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

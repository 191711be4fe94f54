// The files that the command x-cli-serve runs and that skills carry: an entry, the runtime, its sandbox and the installer.
// Dockerfiles copy them as scripts/x-cli-*.mjs, so what serves must be named so. No skill carries the Redis client.
// A source's executor has its own copy of what it imports, so it must share no module's state, and no class's private
// fields, with the runtime.
import fs from 'node:fs'
import path from 'node:path'
import anyAscii from 'any-ascii'
import { asCommonJs, asFunction, bundle, common, PLUGIN, SERVE, sources } from './bundle.mjs'
import { bundledResults } from './bundled-imports.mjs'
import { largePartsRequired, MCP_NAME, REDIS_NAME, SANDBOX_NAME } from './large-parts.mjs'
import { noticesComment } from './licences.mjs'

/** The plugin's entry is the one that skills carry. */
const ENTRIES = { [PLUGIN]: 'standalone', [SERVE]: 'main' }

const bundleOne = (entry, options) => bundle({ entryPoints: sources(SERVE, [entry]), write: false, ...options })

const GRAPHQL_NAME = 'x-cli-graphql.mjs'
/** The modules in each file that only a skill with that source carries. The runtime must reach them by `import()`. */
const SOURCE_FILES = {
  [GRAPHQL_NAME]: sources('runtime', ['execute/graphql/index']),
  [MCP_NAME]: [
    ...sources('runtime', ['execute/mcp/call']),
    ...sources(SERVE, ['upstream/servers']),
    ...sources('system', ['mcp-client']),
  ],
}

function bundleSourceFile(name, options) {
  const contents = SOURCE_FILES[name].map((file) => `export * from './${file}'`).join('\n')
  return bundle({ stdin: { contents, resolveDir: process.cwd() }, write: false, ...options })
}

const sourceFilesApart = {
  name: 'source-files-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.js$/ }, ({ kind, path: specifier, resolveDir }) => {
      if (kind !== 'dynamic-import') return null
      const target = path.resolve(resolveDir, specifier.replace(/js$/, 'ts'))
      const found = Object.entries(SOURCE_FILES).find(([, files]) =>
        files.some((file) => path.resolve(file) === target),
      )
      return found && { path: `./${found[0]}`, external: true }
    })
  },
}

/** The Redis client loads these for features that we do not use, and a user's bundler would look for them. */
const withoutRedisExtras = {
  name: 'without-redis-extras',
  setup(bundler) {
    const filter = /^@(opentelemetry\/api|node-rs\/xxhash)$/
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'left-out' }))
    bundler.onLoad({ filter, namespace: 'left-out' }, () => ({ contents: '' }))
  },
}

/** The installer reaches nothing that loads on first use, but esbuild would keep all of that, and what it imports. */
const withoutLazyParts = {
  name: 'without-lazy-parts',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path, external: true } : null,
    )
  },
}

/** One function, which x-cli-serve/src/start/load-runtime.ts calls. */
const bundleRuntime = () =>
  bundleOne('run', { ...asFunction, plugins: [largePartsRequired, sourceFilesApart, ...common.plugins] })

/** It requires Node's modules, since importing one also loads all that its getters stand for. */
const bundleEntry = (entry) =>
  bundleOne(entry, {
    ...asCommonJs,
    minify: false,
    banner: {
      js: "import { createRequire } from 'node:module'\nconst __url = import.meta.url\nconst require = createRequire(__url);",
    },
  })

export async function writeRuntimeFiles() {
  const [runtime, sandbox, redis, mcp, graphql, installer] = await Promise.all([
    bundleRuntime(),
    bundleOne('sandbox/worker-source', { banner: {} }),
    bundleOne('store/redis-client', { plugins: [withoutRedisExtras] }),
    bundleSourceFile(MCP_NAME),
    bundleSourceFile(GRAPHQL_NAME, { banner: {} }),
    bundle({
      entryPoints: sources(PLUGIN, ['installer']),
      write: false,
      plugins: [withoutLazyParts, ...common.plugins],
    }),
  ])
  for (const [name, entry] of Object.entries(ENTRIES)) {
    const write = (file, { outputFiles }, notices = '') =>
      fs.writeFileSync(`packages/${name}/dist/${file}`, outputFiles[0].text + notices)
    write('x-cli-serve.mjs', await bundleEntry(entry))
    // The notices must be ASCII too, for the reason that bundle.mjs gives.
    write('x-cli-runtime.mjs', runtime, anyAscii(noticesComment([runtime])))
    write(SANDBOX_NAME, sandbox, noticesComment(bundledResults))
    write(REDIS_NAME, redis, noticesComment([redis]))
    write(MCP_NAME, mcp, noticesComment([mcp]))
    write(GRAPHQL_NAME, graphql)
    if (name === PLUGIN) write('install.mjs', installer, noticesComment([installer]))
  }
  return [runtime, redis, mcp]
}

// The sandbox and the Redis and MCP clients are large, and most calls need none, so each is one file beside what loads it.

export const SANDBOX_NAME = 'x-cli-sandbox.mjs'
export const MCP_NAME = 'x-cli-mcp.mjs'
export const REDIS_NAME = 'x-cli-redis.mjs'

/** Each file stands for the module of that name, of which these exports are used. */
const LARGE_PARTS = [
  { file: SANDBOX_NAME, module: 'worker-source', names: ['default'] },
  { file: REDIS_NAME, module: 'redis-client', names: ['createClient'] },
  { file: MCP_NAME, module: 'mcp-client', names: ['createConnection'] },
]

/** For a bundle of ES modules, which imports the files. */
export const largePartsApart = {
  name: 'large-parts-apart',
  setup(bundler) {
    for (const { file, module } of LARGE_PARTS)
      bundler.onResolve({ filter: new RegExp(`/${module}(\\.js)?$`) }, () => ({ path: `./${file}`, external: true }))
  },
}

/** A module with the exports of a file beside the script. esbuild's own stand-in would lose the default export. */
export function requireFile(file, names) {
  const exports = names.map(
    (name, at) => `const _${at} = /* @__PURE__ */ pick('${name}'); export { _${at} as ${name} }`,
  )
  return [`const pick = (name) => require('./${file}')[name]`, ...exports].join('\n')
}

/** For a script that `vm` compiles, which has no `import()`. */
export const largePartsRequired = {
  name: 'large-parts-required',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/(shared|x-cli)-[\w-]+\.m?js$/ }, ({ path, kind }) =>
      kind === 'require-call' ? { path, external: true } : undefined,
    )
    for (const { file, module, names } of LARGE_PARTS)
      bundler.onLoad({ filter: new RegExp(`[\\\\/]${module}\\.ts$`) }, () => ({ contents: requireFile(file, names) }))
  },
}

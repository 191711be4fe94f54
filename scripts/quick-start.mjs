import { bundle, common, manifestOf, PLUGIN, sandboxApart, sources } from './bundle.mjs'

/** For start/quick-start.ts: itself, and the commands that build as one function, which it runs with a code cache. */
export async function bundleQuickStart() {
  const script = (name) => ({
    entryPoints: sources(PLUGIN, [`start/${name}`]),
    external: Object.keys(manifestOf(PLUGIN).dependencies),
    outfile: `packages/${PLUGIN}/dist/${name}.cjs`,
    format: 'cjs',
    banner: {},
  })
  // V8 scans all of a script before it runs any, so a library that is imported on first use gets a file of its own.
  const libraries = {}
  const librariesApart = {
    name: 'libraries-apart',
    setup(bundler) {
      bundler.onResolve({ filter: /^(@babel\/)?[\w-]+$/ }, ({ path: name, kind, importer }) => {
        if (kind !== 'dynamic-import' || importer.includes('node_modules')) return undefined
        if (Object.hasOwn(manifestOf(PLUGIN).dependencies, name)) return undefined
        libraries[name] = name
        return { path: `./libraries/${name}.cjs`, external: true }
      })
    },
  }
  const scripts = await Promise.all([
    bundle(script('quick-start')),
    bundle({
      ...script('build-commands'),
      plugins: [sandboxApart, ...common.plugins, librariesApart],
      supported: { 'dynamic-import': false },
      define: { ...common.define, 'import.meta.url': '__url' },
      banner: { js: "(function(require,file){'use strict';const __url=require('node:url').pathToFileURL(file);" },
      footer: { js: '})' },
    }),
  ])
  const apart = await bundle({
    entryPoints: libraries,
    outdir: `packages/${PLUGIN}/dist/libraries`,
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    banner: {},
  })
  return [...scripts, apart]
}

import type { Options } from '@x-cli/compiler/building'
import { createUnplugin, type UnpluginFactory } from 'unplugin'
import type { Compiler } from 'webpack'
import { clientModuleHooks, IMPORTED, RESOLVED } from './client-module.js'
import { setUpEsbuild } from './esbuild-hooks.js'
import { assertValidOptions, Host, PLUGIN_NAME } from './host.js'
import { rolldownSettings } from './module-settings.js'
import { outputHook, rollupHooks } from './rollup-hooks.js'
import { viteHooks } from './vite-hooks.js'
import { applyToCompiler } from './webpack-hooks.js'

const factory: UnpluginFactory<Options | undefined, false> = (options = {}) => {
  assertValidOptions(options)
  const host = new Host(options)
  const hooks = { ...rollupHooks(host), ...outputHook(host) }
  return {
    name: PLUGIN_NAME,
    enforce: 'pre',
    ...clientModuleHooks(host),
    vite: viteHooks(host),
    rollup: hooks,
    rolldown: {
      ...hooks,
      options(given) {
        host.root = given.cwd ?? host.root
        host.moduleSettings = rolldownSettings(given)
      },
    },
    webpack: (compiler) => applyToCompiler(host, compiler),
    // Rspack has the same hooks, under types of its own.
    rspack: (compiler) => applyToCompiler(host, compiler as unknown as Compiler),
    esbuild: {
      onResolveFilter: IMPORTED,
      onLoadFilter: RESOLVED,
      loader: 'js',
      setup: (build) => setUpEsbuild(host, build),
    },
  }
}

export const unplugin = createUnplugin(factory)

/** `require` gives the function itself, and TypeScript without `esModuleInterop` then looks for its `default`. */
export const asEntry = <Plugin extends object>(plugin: Plugin): Plugin => Object.assign(plugin, { default: plugin })

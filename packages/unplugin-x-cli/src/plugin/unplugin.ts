import { type Options, optionFaults } from '@x-cli/compiler'
import { createUnplugin, type UnpluginFactory } from 'unplugin'
import type { Compiler } from 'webpack'
import { clientModuleHooks, IMPORTED, RESOLVED } from './client-module.js'
import { setUpEsbuild } from './esbuild-hooks.js'
import { Host, PLUGIN_NAME } from './host.js'
import { outputHook, rollupHooks } from './rollup-hooks.js'
import { viteHooks } from './vite-hooks.js'
import { applyToCompiler } from './webpack-hooks.js'

const factory: UnpluginFactory<Options | undefined, false> = (options = {}) => {
  const faults = optionFaults(options)
  if (faults.length > 0) throw new TypeError(faults.map(({ message }) => `[${PLUGIN_NAME}] ${message}`).join('\n'))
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
      options({ cwd }) {
        host.root = cwd ?? host.root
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

import path from 'node:path'
import type { Plugin, ResolvedConfig } from 'vite'
import { clientModuleHooks } from './client-module.js'
import { type Host, PLUGIN_NAME } from './host.js'
import { serverEnvironment, viteSettings } from './module-settings.js'
import { rollupHooks } from './rollup-hooks.js'

export function viteHooks(host: Host): Partial<Plugin> {
  const hooks = rollupHooks(host)
  let isDev = false
  let isVitest = false
  let devEnvironments: object[] = []
  return {
    ...hooks,
    // One instance for all environments, so that they share one run.
    sharedDuringBuild: true,
    // A worker is bundled on its own, with none of the config's plugins.
    config: () => ({
      worker: { plugins: () => [{ name: PLUGIN_NAME, enforce: 'pre', ...clientModuleHooks(host) } as Plugin] },
    }),
    configResolved(config) {
      isDev = config.command === 'serve'
      isVitest = config.plugins.some(({ name }) => name.startsWith('vitest'))
      host.root = path.resolve(config.root)
      host.moduleSettings = viteSettings(config)
      host.isForBrowsers = !config.build.ssr && !config.build.lib && !serverEnvironment(config)
      // Vitest's outDir is a dummy that must not come to exist.
      host.outDir = isVitest ? undefined : path.resolve(config.root, bundleDir(config), 'skills')
      const print = (level: keyof Host['log']) => (text: string) => config.logger[level](`[${PLUGIN_NAME}] ${text}`)
      host.log = { info: isVitest ? () => {} : print('info'), warn: print('warn'), error: print('error') }
    },
    async configureServer(server) {
      // A restart makes the new server before it closes the old one, perhaps with this same instance.
      devEnvironments = Object.values(server.environments ?? {})
      await host.startAfresh()
      const { ok, problems } = await host.session.prepare()
      if (isVitest && !ok) throw host.failure(problems)
      if (server.config.server.watch !== null) host.watch()
      host.report(await host.session.complete())
      return isVitest ? undefined : (await import('../dev/server.js')).extendDevServer(host, server)
    },
    async closeBundle() {
      const isOfOldServer = isDev && this.environment && !devEnvironments.includes(this.environment)
      if (!isOfOldServer) await hooks.closeBundle()
    },
    async buildStart() {
      if (!isDev) await hooks.buildStart.call(this)
    },
  }
}

/** Skills belong with the backend, not among a browser's public files. The last server environment is built last. */
function bundleDir(config: ResolvedConfig): string {
  const { build } = serverEnvironment(config) ?? config
  const [output] = [build.rollupOptions.output].flat()
  return output?.dir ?? build.outDir
}

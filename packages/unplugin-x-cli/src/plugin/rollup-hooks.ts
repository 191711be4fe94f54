// Rollup, Rolldown and Vite's builds.
import path from 'node:path'
import type { Host } from './host.js'

/** The part of the plugin context that all three have. */
interface Context {
  meta: { watchMode: boolean }
  addWatchFile(file: string): void
  warn(message: string): void
}

interface RollupHooks {
  buildStart(this: Context): Promise<void>
  writeBundle(): Promise<void>
  closeBundle(): Promise<void>
  closeWatcher(): Promise<void>
}

export function rollupHooks(host: Host): RollupHooks {
  let isWatching = false
  return {
    async buildStart() {
      isWatching = this.meta.watchMode
      const { state, errors, warnings } = await host.start()
      if (isWatching) host.watch()
      if (warnings.length > 0) this.warn(host.format(warnings))
      if (state.ok) return
      // Only a failed build needs the bundler to watch our sources, so as to try again.
      const { files, directories } = state.inputs
      const holdsOutput = (directory: string): boolean => (host.root + path.sep).startsWith(directory + path.sep)
      for (const input of [...files, ...directories.filter((directory) => !holdsOutput(directory))]) {
        this.addWatchFile(input)
      }
      if (!isWatching) await host.close()
      throw host.failure(errors)
    },
    async writeBundle() {
      const errors = await host.finish()
      if (errors.length > 0) throw host.failure(errors)
    },
    async closeBundle() {
      if (!isWatching) await host.close()
    },
    closeWatcher: () => host.close(),
  }
}

/** Of several outputs, the first gets the skills. */
export function outputHook(host: Host): { outputOptions(output: { dir?: string; file?: string | null }): null } {
  return {
    outputOptions({ dir, file }) {
      host.outDir ??= path.resolve(host.root, file ? path.dirname(file) : (dir ?? 'dist'), 'skills')
      return null
    },
  }
}

// webpack and Rspack.
import path from 'node:path'
import type { Problem } from '@x-cli/compiler/building'
import type { Compiler } from 'webpack'
import { type Host, PLUGIN_NAME } from './host.js'
import { webpackSettings } from './module-settings.js'

export function applyToCompiler(host: Host, compiler: Compiler): void {
  const { hooks } = compiler
  let errors: Problem[] = []
  let warnings: Problem[] = []
  const asWebpackError = (problems: Problem[]): Error =>
    Object.assign(new compiler.webpack.WebpackError(`[${PLUGIN_NAME}] ${host.format(problems)}`), { hideStack: true })

  // unplugin's buildStart runs beside the first modules, which is too late for the client.
  async function start(): Promise<void> {
    host.root = compiler.context
    host.moduleSettings = webpackSettings(compiler)
    host.log = compiler.getInfrastructureLogger(PLUGIN_NAME)
    ;({ errors, warnings } = await host.start())
  }

  keepSkillsWhileWatching(host, compiler)
  hooks.run.tapPromise(PLUGIN_NAME, start)
  hooks.watchRun.tapPromise(PLUGIN_NAME, async () => {
    await start()
    // Errors come and go through a compilation, so that stats and a dev server's overlay show them.
    host.watch((state) => (state.ok && errors.length === 0 ? host.report(state) : compiler.watching?.invalidate()))
  })
  // A throwing hook would end the watcher.
  hooks.thisCompilation.tap(PLUGIN_NAME, (compilation) => {
    if (errors.length > 0) compilation.errors.push(asWebpackError(errors))
    if (warnings.length > 0) compilation.warnings.push(asWebpackError(warnings))
  })
  // With `clean`, emitting would erase the last good skills.
  hooks.shouldEmit.tap(PLUGIN_NAME, () => (errors.length > 0 ? false : undefined))
  hooks.afterEmit.tapPromise(PLUGIN_NAME, async (compilation) => {
    // The path may hold [fullhash], which only a finished compilation knows.
    host.outDir = path.join(compilation.getPath(compiler.outputPath, {}), 'skills')
    errors = await host.finish()
    if (errors.length > 0) compilation.errors.push(asWebpackError(errors))
  })
  hooks.done.tapPromise(PLUGIN_NAME, async () => {
    if (!compiler.watchMode) await host.close()
  })
  hooks.watchClose.tap(PLUGIN_NAME, () => void host.close())
}

/** A save may be writing the skills just as `output.clean` removes their folder, and that error ends Rspack's watcher. */
function keepSkillsWhileWatching(host: Host, compiler: Compiler): void {
  const { output } = compiler.options
  const clean = output.clean === true ? {} : output.clean
  // A `keep` of the user's own is left as it is.
  if (!clean || clean.keep !== undefined) return
  const isSkill = (file: string): boolean =>
    `${path.resolve(compiler.outputPath, file)}${path.sep}`.startsWith(`${host.outDir}${path.sep}`)
  output.clean = { ...clean, keep: (file) => compiler.watchMode && isSkill(file) }
}

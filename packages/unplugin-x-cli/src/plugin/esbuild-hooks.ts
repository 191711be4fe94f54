import path from 'node:path'
import { type Problem, shortPath } from '@x-cli/compiler/building'
import type { BuildOptions, PartialMessage, PluginBuild } from 'esbuild'
import type { Host } from './host.js'
import { esbuildSettings } from './module-settings.js'

export function setUpEsbuild(host: Host, build: PluginBuild): void {
  const { absWorkingDir = process.cwd(), outdir, outfile, write, logLevel, define } = build.initialOptions
  const bundleDir = outdir ?? (outfile && path.dirname(outfile))
  host.root = absWorkingDir
  host.moduleSettings = esbuildSettings(build.initialOptions)
  // tsup writes esbuild's output itself, and always asks esbuild to log errors only.
  const isTsup = define?.TSUP_FORMAT !== undefined
  if (bundleDir && (write !== false || isTsup)) host.outDir = path.resolve(absWorkingDir, bundleDir, 'skills')
  if (!isTsup && (logLevel === 'silent' || logLevel === 'error' || logLevel === 'warning')) host.log.info = () => {}
  const messagesOf = (problems: Problem[]): PartialMessage[] => problems.map((problem) => messageOf(problem, host.root))

  build.onStart(async () => {
    const { errors, warnings } = await host.start()
    return { errors: messagesOf(errors), warnings: messagesOf(warnings) }
  })
  // Only a failed build needs esbuild to watch our sources. An answer here hides the entry from later plugins.
  build.onResolve({ filter: entryFilter(build.initialOptions) }, () => {
    const { ok, inputs } = host.session.state
    return ok ? undefined : { watchFiles: inputs.files, watchDirs: inputs.directories }
  })
  build.onEnd(async ({ errors }) => {
    const writeErrors = errors.length > 0 ? [] : await host.finish()
    // A plugin cannot tell whether esbuild watches, but a single build is disposed of at once.
    // Each of tsup's builds is a single one, so there the watcher stays for as long as tsup does.
    host.watch(undefined, { persistent: !isTsup })
    return { errors: messagesOf(writeErrors) }
  })
  if (!isTsup) build.onDispose(() => void host.close())
}

/** Each match costs a trip from esbuild's process, so match the entries alone where they are known. */
function entryFilter({ entryPoints = [] }: BuildOptions): RegExp {
  const paths = Object.values(entryPoints).map((entry) => (typeof entry === 'string' ? entry : entry.in))
  if (paths.length === 0 || paths.some((entry) => entry.includes('*'))) return /./
  return new RegExp(paths.map((entry) => entry.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'))
}

function messageOf(problem: Problem, root: string): PartialMessage {
  const { message, code, file, line, excerpt = '', column = 1, excerptColumn = column } = problem
  // esbuild counts columns in bytes, from 0.
  const place = { line, column: Buffer.byteLength(excerpt.slice(0, excerptColumn - 1)), lineText: excerpt }
  return { id: code, text: message, location: file ? { file: shortPath(file, root), ...place } : null }
}

import path from 'node:path'
import type { Problem } from '@x-cli/compiler/problems/problem'
import type { BuildOptions, PartialMessage, PluginBuild } from 'esbuild'
import { shortPath } from '../session/summary.js'
import type { Host } from './host.js'

/** A plugin cannot tell whether esbuild watches, so here the watching is esbuild's own. */
export function setUpEsbuild(host: Host, build: PluginBuild): void {
  const { absWorkingDir = process.cwd(), outdir, outfile, write, logLevel } = build.initialOptions
  const bundleDir = outdir ?? (outfile && path.dirname(outfile))
  host.root = absWorkingDir
  if (bundleDir && write !== false) host.outDir = path.resolve(absWorkingDir, bundleDir, 'skills')
  if (logLevel === 'silent' || logLevel === 'error' || logLevel === 'warning') host.log.info = () => {}
  const messagesOf = (problems: Problem[]): PartialMessage[] => problems.map((problem) => messageOf(problem, host.root))

  build.onStart(async () => {
    const { errors, warnings } = await host.start()
    return { errors: messagesOf(errors), warnings: messagesOf(warnings) }
  })
  // It gives no contents, so the entry loads as usual. From onResolve, esbuild would warn of the missing path.
  build.onLoad({ filter: entryFilter(build.initialOptions) }, () => {
    const { files, directories } = host.session.state.inputs
    return { watchFiles: files, watchDirs: directories }
  })
  build.onEnd(async ({ errors }) => {
    const writeErrors = errors.length > 0 ? [] : await host.finish()
    // esbuild noted the sources' state after we had read them, so it will never see a save made in between.
    const before = host.session.state
    const after = await host.session.catchUp()
    if (after !== before) host.report(after)
    return { errors: messagesOf(writeErrors) }
  })
  build.onDispose(() => void host.close())
}

/** Each match costs a trip from esbuild's process, so match the entries alone where they are known. */
function entryFilter({ entryPoints = [] }: BuildOptions): RegExp {
  // An entry may be written without its extension, or as its folder.
  const stems = Object.values(entryPoints).map((entry) => path.parse(typeof entry === 'string' ? entry : entry.in).name)
  if (stems.length === 0 || stems.some((stem) => stem.includes('*'))) return /./
  return new RegExp(stems.map((stem) => stem.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|'))
}

function messageOf(problem: Problem, root: string): PartialMessage {
  const { message, code, file, line, excerpt = '', column = 1, excerptColumn = column } = problem
  // esbuild counts columns in bytes, from 0.
  const place = { line, column: Buffer.byteLength(excerpt.slice(0, excerptColumn - 1)), lineText: excerpt }
  return { id: code, text: message, location: file ? { file: shortPath(file, root), ...place } : null }
}

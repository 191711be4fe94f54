import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { type BuildFailure, build, type Loader, type Plugin } from 'esbuild'
import { SourceError } from '../problems/problem.js'

const SCRIPT = /\.[cm]?([jt]sx?)$/
const isInstalled = (file: string): boolean => file.split(/[\\/]/).includes('node_modules')

/** What a module can ask about its own place. Bundling would change the answers, so each file gets its own. */
const PLACE_NAMES = {
  'import.meta.url': '__xCliUrl',
  'import.meta.dirname': '__xCliDirname',
  'import.meta.filename': '__xCliFilename',
  __dirname: '__xCliDirname',
  __filename: '__xCliFilename',
}

function placeDeclaration(file: string): string {
  const [url, dirname, filename] = [pathToFileURL(file).href, path.dirname(file), file].map((text) =>
    JSON.stringify(text),
  )
  return `const __xCliUrl = ${url}, __xCliDirname = ${dirname}, __xCliFilename = ${filename};`
}

/** The project's own modules as one script that can run from anywhere. Each file read is added to `files`. */
export async function bundleModule(file: string, files: Set<string>): Promise<{ code: string; map: string }> {
  const folder = path.dirname(file)
  try {
    const { outputFiles } = await build({
      entryPoints: [file],
      absWorkingDir: folder,
      outfile: 'module.mjs',
      write: false,
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: `node${process.versions.node}`,
      // As Node resolves, without the `module` condition of bundlers.
      conditions: [],
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      define: PLACE_NAMES,
      banner: {
        js: `const require = (await import('node:module')).createRequire(${JSON.stringify(file)});`,
      },
      plugins: [leavePackages, readOwnFiles(files)],
    })
    const textOf = (extension: string): string =>
      outputFiles.find((output) => output.path.endsWith(extension))?.text ?? ''
    return { code: textOf('.mjs'), map: textOf('.map') }
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? []
    if (!first) throw error
    const { file: failed = file, line = 1, column = 0 } = first.location ?? {}
    const where = { file: path.resolve(folder, failed), pointer: [], position: { line, column: column + 1 } }
    throw new SourceError('module-failed', `${first.text}.`, where)
  }
}

/** Installed packages are left to Node, by their absolute paths. */
const leavePackages: Plugin = {
  name: 'leave-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path: specifier, kind, importer, resolveDir, pluginData }) => {
      if (pluginData || kind === 'entry-point') return undefined
      const found = await bundler.resolve(specifier, { kind, importer, resolveDir, pluginData: true })
      // An optional package may be missing, which its importer finds out when it runs.
      if (found.errors.length > 0 && kind !== 'import-statement') return { external: true }
      if (!isInstalled(found.path) || !/\.([cm]?js|node)$/.test(found.path)) return undefined
      return { path: kind.startsWith('require') ? found.path : pathToFileURL(found.path).href, external: true }
    })
  },
}

const readOwnFiles = (files: Set<string>): Plugin => ({
  name: 'read-own-files',
  setup(bundler) {
    bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path: file }) => {
      files.add(file)
      const loader = SCRIPT.exec(file)?.[1] as Loader | undefined
      const text = loader ? fs.readFileSync(file, 'utf8') : ''
      if (!Object.keys(PLACE_NAMES).some((name) => text.includes(name))) return undefined
      // On the first line, so that line numbers stay true.
      return { contents: placeDeclaration(file) + text.replace(/^\uFEFF?#!.*/, ''), loader }
    })
  },
})

import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { type BuildFailure, build, type Loader, type OnResolveArgs, type OnResolveResult, type Plugin } from 'esbuild'
import { SourceError } from '../problems/problem.js'
import type { DecoratorCompiler } from './module-decorators.js'
import { aliasedSpecifiers, definitionsOf, type ModuleSettings } from './module-settings.js'

const EMPTY_NAMESPACE = 'empty'
const SCRIPT = /\.[cm]?([jt]sx?)$/
const DECORATOR = /(?:^|[(,])[ \t]*@[\p{ID_Start}$_]/mu
/** The queries of Vite and webpack that change what an import gives. */
const QUERY_LOADERS: Record<string, Loader> = { '?raw': 'text', '?url': 'file' }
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

interface Bundle {
  code: string
  map: string
  warnings: string[]
}

/** The project's own modules as one script that can run from anywhere. Each file read is added to `files`. */
export async function bundleModule(file: string, files: Set<string>, settings: ModuleSettings): Promise<Bundle> {
  const folder = path.dirname(file)
  const { define, prelude } = definitionsOf(settings)
  let decorators: Promise<DecoratorCompiler> | undefined
  async function compileDecorated(source: string): Promise<string | undefined> {
    decorators ??= import('./module-decorators.js').then((module) => module.createDecoratorCompiler(file))
    return (await decorators).compile(source)
  }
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
      // Generators name schemas and operations after classes, which bundling would number.
      keepNames: true,
      define: { ...define, ...PLACE_NAMES },
      loader: settings.loaders as Record<string, Loader> | undefined,
      banner: {
        js: `const require = (await import('node:module')).createRequire(${JSON.stringify(file)});${prelude}`,
      },
      plugins: [resolveImports(settings), readOwnFiles(files, compileDecorated)],
    })
    const textOf = (extension: string): string =>
      outputFiles.find((output) => output.path.endsWith(`module${extension}`))?.text ?? ''
    return { code: textOf('.mjs'), map: textOf('.mjs.map'), warnings: [...((await decorators)?.warnings ?? [])] }
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? []
    if (!first) throw error
    const { file: failed = file, line = 1, column = 0 } = first.location ?? {}
    const where = { file: path.resolve(folder, failed), pointer: [], position: { line, column: column + 1 } }
    throw new SourceError('module-failed', `${first.text}.`, where)
  }
}

/** Follows aliases, and leaves installed packages to Node, by their absolute paths. */
const resolveImports = (settings: ModuleSettings): Plugin => ({
  name: 'resolve-imports',
  setup(bundler) {
    async function resolve(args: OnResolveArgs): Promise<OnResolveResult | undefined> {
      const { path: specifier, kind, importer, resolveDir, pluginData } = args
      if (pluginData || kind === 'entry-point') return undefined
      const aliased = aliasedSpecifiers(specifier, settings)
      if (aliased?.length === 0) return { path: specifier, namespace: EMPTY_NAMESPACE }
      if (!aliased && /^[./]/.test(specifier)) return undefined
      for (const candidate of aliased ?? [specifier]) {
        const found = await bundler.resolve(candidate, { kind, importer, resolveDir, pluginData: true })
        if (found.errors.length > 0) continue
        const isForNode = isInstalled(found.path) && /\.([cm]?js|node)$/.test(found.path) && !found.suffix
        if (!isForNode) return aliased && found
        return { path: kind.startsWith('require') ? found.path : pathToFileURL(found.path).href, external: true }
      }
      // An optional package may be missing, which its importer finds out when it runs.
      if (kind !== 'import-statement') return { external: true }
      const text = `${specifier} is made from this document, so import it where the document's module does not reach`
      return specifier.startsWith('#x-cli/') ? { errors: [{ text }] } : undefined
    }
    bundler.onResolve({ filter: settings.aliases?.length ? /./ : /^[^./]/ }, resolve)
    bundler.onLoad({ filter: /./, namespace: EMPTY_NAMESPACE }, () => ({ contents: 'module.exports = {}' }))
  },
})

const readOwnFiles = (files: Set<string>, compileDecorated: (file: string) => Promise<string | undefined>): Plugin => ({
  name: 'read-own-files',
  setup(bundler) {
    bundler.onLoad({ filter: /./, namespace: 'file' }, async ({ path: file, suffix }) => {
      files.add(file)
      if (QUERY_LOADERS[suffix]) return { contents: fs.readFileSync(file), loader: QUERY_LOADERS[suffix] }
      const loader = SCRIPT.exec(file)?.[1] as Loader | undefined
      const source = loader ? fs.readFileSync(file, 'utf8') : ''
      const compiled = loader?.startsWith('ts') && DECORATOR.test(source) ? await compileDecorated(file) : undefined
      const asksItsPlace = Object.keys(PLACE_NAMES).some((name) => source.includes(name))
      if (!asksItsPlace) return compiled === undefined ? undefined : { contents: compiled, loader }
      // On the first line, so that line numbers stay true.
      return { contents: placeDeclaration(file) + (compiled ?? source).replace(/^\uFEFF?#!.*/, ''), loader }
    })
  },
})

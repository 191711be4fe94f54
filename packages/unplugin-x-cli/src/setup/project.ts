// What `x init` can tell about a project by looking at it.
import fs from 'node:fs'
import path from 'node:path'
import { decodeTextFile } from '@x-cli/util'
import { glob } from 'tinyglobby'

const BUNDLERS = ['next', 'vite', 'rspack', 'webpack', 'rolldown', 'rollup', 'tsup', 'esbuild'] as const
const SKIPPED = ['**/{node_modules,dist,build,target,vendor,coverage}/**', '**/*lock*', '**/package.json']
const MAX_DEPTH = 5
const SNIFFED_BYTES = 16_384

/** How each kind of source begins, in YAML or JSON. */
const SIGNS = {
  openapi: [/(?:^|")(?:openapi|swagger)["']?\s*:\s*["']?[23]\./m],
  workflows: [/^(?:\s*"arazzo"|arazzo):|^steps:[\s\S]*\b(?:endpoint|cli|workflow):/m],
  cliTools: [/^tools:/m, /\bcommand:/],
}

type Sources = Record<keyof typeof SIGNS, string[]>

export interface Bundler {
  name: (typeof BUNDLERS)[number] | 'nest'
  configFile: string | undefined
}

export interface Script {
  file: string
  text: string
}

/** The part of package.json that is read. */
export interface Manifest {
  name?: string
  type?: string
  scripts?: Record<string, string>
  dependencies?: Record<string, string>
  devDependencies?: Record<string, string>
}

export const dependsOn = ({ dependencies, devDependencies }: Manifest, name: string): boolean =>
  name in { ...dependencies, ...devDependencies }

export const titleOf = ({ name }: Manifest, root: string): string => path.basename(name ?? root)

/** The task of installing those of the packages that the project lacks, if any. */
export function listMissingPackages(manifest: Manifest, packages: string[]): string[] {
  const missing = packages.filter((name) => !dependsOn(manifest, name.replace(/@\d+$/, '')))
  return missing.length > 0 ? [`Install the generator: npm install ${missing.join(' ')}`] : []
}

export const findTitle = (source: string): string | undefined => /\btitle:\s*['"`](.+?)['"`]/.exec(source)?.[1]

export const findPort = (source: string): string =>
  (/\.listen\([^),]*?(?<![\d.])(\d{2,5})(?![\d.])/.exec(source) ??
    /\b(?:PORT|port)\s*(?:=|\|\||\?\?)\s*['"]?(\d{2,5})\b/.exec(source))?.[1] ?? '3000'

/** Whether loading the script would start a server. */
export const startsServer = (source: string): boolean => /^(\S.*)?(\bserve|\.listen)\(/m.test(source)

/** A framework with a build of its own, or the bundler that has a config file or, failing that, is a dependency. */
export function findBundler(root: string, manifest: Manifest): Bundler | undefined {
  const files = fs.readdirSync(root).sort()
  if (dependsOn(manifest, '@nestjs/cli') || files.includes('nest-cli.json'))
    return { name: 'nest', configFile: undefined }
  const candidates = BUNDLERS.map((name) => ({
    name,
    configFile: files.find((file) => new RegExp(`^${name}\\.config\\.[cm]?[jt]s$`).test(file)),
  }))
  return (
    candidates.find(({ name, configFile }) => configFile || (name === 'next' && dependsOn(manifest, name))) ??
    candidates.find(({ name }) => dependsOn(manifest, name) || dependsOn(manifest, `@${name}/core`))
  )
}

/** Those nearest to the root first. */
async function filesMatching(pattern: string, root: string): Promise<string[]> {
  const files = await glob(pattern, { cwd: root, ignore: SKIPPED, deep: MAX_DEPTH, caseSensitiveMatch: false })
  const depth = (file: string): number => file.split('/').length
  return files.sort((one, other) => depth(one) - depth(other) || (one < other ? -1 : 1))
}

export async function scriptsIn(root: string, name = '*'): Promise<Script[]> {
  const files = await filesMatching(`**/${name}.{ts,tsx,mts,js,cjs,mjs}`, root)
  return files
    .filter((file) => !/\.(test|spec|d)\./.test(file))
    .map((file) => ({ file, text: fs.readFileSync(path.join(root, file), 'utf8') }))
}

export async function findDocumentModules(root: string): Promise<string[]> {
  const modules = await scriptsIn(root, '{openapi,swagger}')
  return modules.flatMap(({ file, text }) => (text.includes('export default') ? file : []))
}

/** The project's sources by kind, those nearest to the root first. */
export async function findSources(root: string): Promise<Sources> {
  const files = await filesMatching('**/*.{json,yaml,yml}', root)
  const ends = files.map((file) => ({ file, text: bothEnds(path.join(root, file)) }))
  const matching = (signs: RegExp[]): string[] =>
    ends.flatMap(({ file, text }) => (signs.every((sign) => sign.test(text)) ? file : []))
  return {
    openapi: matching(SIGNS.openapi),
    workflows: byFolder(matching(SIGNS.workflows), files),
    cliTools: byFolder(matching(SIGNS.cliTools), files),
  }
}

/** The SDL files of a GraphQL schema, or else an introspection result. Files of operations alone are passed over. */
export async function findSchemas(root: string): Promise<string[]> {
  const files = await filesMatching('**/*.{graphql,graphqls,gql}', root)
  const has = (sign: RegExp) => (file: string) => sign.test(decodeTextFile(fs.readFileSync(path.join(root, file))))
  const schemas = files.filter(
    has(/^\s*(extend\s+)?(schema\s*[{@]|(type|input|enum|interface|union|scalar)\s+[A-Z_]|directive\s+@)/m),
  )
  if (schemas.some(has(/\btype\s+(Query|Mutation)\b|\bschema\s*[{@]/))) return byFolder(schemas, files)
  const results = await filesMatching('**/*.json', root)
  return results.filter((file) => /"__schema"\s*:/.test(bothEnds(path.join(root, file)))).slice(0, 1)
}

/** A folder that holds only files of one kind stands for them, so that the next one put there counts too. */
function byFolder(found: string[], all: string[]): string[] {
  const holdsNoOther = (dir: string): boolean =>
    all.every((file) => !file.startsWith(`${dir}/`) || found.includes(file))
  const places = found.map((file) => {
    const dir = path.posix.dirname(file)
    return dir !== '.' && holdsNoOther(dir) ? dir : file
  })
  return [...new Set(places)]
}

/** Generators that sort their keys put `swagger` near the end. */
function bothEnds(file: string): string {
  const bytes = fs.readFileSync(file)
  const ends =
    bytes.length > 2 * SNIFFED_BYTES ? [bytes.subarray(0, SNIFFED_BYTES), bytes.subarray(-SNIFFED_BYTES)] : [bytes]
  return ends.map((end) => new TextDecoder().decode(end)).join('\n')
}

// What `x init` can tell about a project by looking at it.
import fs from 'node:fs'
import path from 'node:path'
import { glob } from 'tinyglobby'

const BUNDLERS = ['vite', 'rspack', 'webpack', 'rolldown', 'rollup', 'esbuild'] as const
const SKIPPED = ['**/{node_modules,dist,build,target,vendor,coverage}/**', '**/*lock*', '**/package.json']
const MAX_DEPTH = 5
const SNIFFED_BYTES = 16_384

/** How each kind of source begins, in YAML or JSON. */
const SIGNS = {
  openapi: [/(?:^|")(?:openapi|swagger)["']?\s*:\s*["']?[23]\./m],
  workflows: [/^(?:\s*"arazzo"|arazzo):|^steps:[\s\S]*\b(?:endpoint|cli|workflow):/m],
  cliTools: [/^tools:/m, /\bcommand:/],
}

export type Sources = Record<keyof typeof SIGNS, string[]>

export interface Bundler {
  name: (typeof BUNDLERS)[number]
  configFile: string | undefined
}

/** The bundler that has a config file or, failing that, is a dependency. */
export function findBundler(root: string): Bundler | undefined {
  const files = fs.readdirSync(root).sort()
  const manifest = files.includes('package.json') ? fs.readFileSync(path.join(root, 'package.json'), 'utf8') : ''
  const candidates = BUNDLERS.map((name) => ({
    name,
    configFile: files.find((file) => new RegExp(`^${name}\\.config\\.[cm]?[jt]s$`).test(file)),
  }))
  return (
    candidates.find(({ configFile }) => configFile) ??
    candidates.find(({ name }) => new RegExp(`"@?${name}(/core)?"\\s*:`).test(manifest))
  )
}

/** The project's sources by kind, those nearest to the root first. */
export async function findSources(root: string): Promise<Sources> {
  const files = await glob('**/*.{json,yaml,yml}', {
    cwd: root,
    ignore: SKIPPED,
    deep: MAX_DEPTH,
    caseSensitiveMatch: false,
  })
  const depth = (file: string): number => file.split('/').length
  files.sort((one, other) => depth(one) - depth(other) || (one < other ? -1 : 1))
  const ends = files.map((file) => ({ file, text: bothEnds(path.join(root, file)) }))
  const matching = (signs: RegExp[]): string[] =>
    ends.flatMap(({ file, text }) => (signs.every((sign) => sign.test(text)) ? file : []))
  return {
    openapi: matching(SIGNS.openapi),
    workflows: byFolder(matching(SIGNS.workflows), files),
    cliTools: byFolder(matching(SIGNS.cliTools), files),
  }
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

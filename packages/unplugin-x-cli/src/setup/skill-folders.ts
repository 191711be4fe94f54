import fs from 'node:fs'
import path from 'node:path'
import { DEFAULT_OUT_DIR, type Format, readConfigFile } from '@x-cli/compiler'
import { IR_PATH } from '@x-cli/ir'
import { InputError } from '@x-cli/util'
import { glob } from 'tinyglobby'

const MAX_OUT_DIR_DEPTH = 5
const FORMATS: Format[] = ['mcp', 'anthropic', 'markdown', 'openai']

/** The folders of one skill, one for each format that was built. Each holds the same IR. */
export type SkillFolders = [string, ...string[]]

const isSkill = (dir: string): boolean => fs.existsSync(path.join(dir, IR_PATH))

/** Where the project's build writes. Only the bundler knows its own folder, so that one is looked for. */
export async function findOutDir(): Promise<string> {
  const { config } = await readConfigFile({}, process.cwd())
  if (config?.outDir) return config.outDir
  const irFiles = await glob(`**/{${FORMATS}}/*/${IR_PATH}`, {
    ignore: '**/node_modules/**',
    deep: MAX_OUT_DIR_DEPTH + 3,
  })
  const outDirs = [...new Set(irFiles.map((file) => path.posix.join(file, '../../../..')))].sort()
  if (outDirs.includes(DEFAULT_OUT_DIR)) return DEFAULT_OUT_DIR
  if (outDirs.length > 1) throw new InputError(`Several folders hold skills. Name one of ${outDirs.join(', ')}.`)
  return outDirs[0] ?? DEFAULT_OUT_DIR
}

/** The skills at a path: one skill's folder, or a build's output with `<format>/<name>` below it or below `skills`. */
export function findSkills(dir: string): SkillFolders[] {
  if (isSkill(dir)) return [[dir, ...siblingsOf(dir)]]
  for (const outDir of [dir, path.join(dir, 'skills')]) {
    const names = FORMATS.flatMap((format) =>
      fs.existsSync(path.join(outDir, format)) ? fs.readdirSync(path.join(outDir, format)) : [],
    )
    const skills = [...new Set(names)].sort().map((name) => foldersOf(outDir, name))
    const found = skills.filter((folders): folders is SkillFolders => folders.length > 0)
    if (found.length > 0) return found
  }
  throw new InputError(`There is no skill in ${dir}. Build first, or name the folder that the plugin or x emit wrote.`)
}

const foldersOf = (outDir: string, name: string): string[] =>
  FORMATS.map((format) => path.join(outDir, format, name)).filter(isSkill)

function siblingsOf(dir: string): string[] {
  const parent = path.dirname(path.resolve(dir))
  return FORMATS.includes(path.basename(parent) as Format)
    ? foldersOf(path.dirname(parent), path.basename(path.resolve(dir)))
    : []
}

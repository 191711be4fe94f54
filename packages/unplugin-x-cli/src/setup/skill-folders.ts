import fs from 'node:fs'
import path from 'node:path'
import type { Format } from '@x-cli/compiler/options'
import { InputError } from '@x-cli/ir/errors'
import { IR_PATH } from '@x-cli/ir/model'

const FORMATS: Format[] = ['mcp', 'anthropic', 'markdown', 'openai']

/** The folders of one skill, one for each format that was built. Each holds the same IR. */
export type SkillFolders = [string, ...string[]]

const isSkill = (dir: string): boolean => fs.existsSync(path.join(dir, IR_PATH))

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

import fs from 'node:fs'
import path from 'node:path'
import { descriptionIn, type Format } from '@x-cli/compiler'
import { IR_PATH, type Ir } from '@x-cli/ir'
import { readIr } from '@x-cli/serve'
import { InputError } from '@x-cli/util'

export const FORMATS: Format[] = ['mcp', 'anthropic', 'markdown', 'openai']

/** The folders of one skill, one for each format that was built. Each holds the same IR. */
export type SkillFolders = [string, ...string[]]

export interface FoundSkill {
  ir: Ir
  description: string | undefined
  /** The build that an installed copy follows. A skill that was handed over has none, and runs from the copy. */
  folders: string[]
  /** The credentials that lie beside a skill which was handed over. */
  authFile?: string
}

const isSkill = (dir: string): boolean => fs.existsSync(path.join(dir, IR_PATH))

export async function readSkillFolders(folders: SkillFolders): Promise<FoundSkill> {
  const page = folders.map((dir) => path.join(dir, 'SKILL.md')).find((file) => fs.existsSync(file))
  const description = (page && descriptionIn(fs.readFileSync(page, 'utf8'))) || undefined
  return { ir: await readIr(folders[0]), description, folders }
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

import fs from 'node:fs'
import path from 'node:path'

/** Pages alone: `auth.yaml` lies in the same folder. */
const PAGE_PATTERNS = ['SKILL.md', 'llms.txt', '{references,endpoints,workflows,llms}/**/*.{md,txt}']

/** The text of a skill's pages by path, or undefined where there are too many. */
export async function folderPages(dir: string, maxFiles: number): Promise<Map<string, string> | undefined> {
  const { globSync } = await import('tinyglobby')
  const files = globSync(PAGE_PATTERNS, { cwd: dir, followSymbolicLinks: false }).sort()
  if (files.length > maxFiles) return undefined
  return new Map(files.map((file) => [file, fs.readFileSync(path.join(dir, file), 'utf8')]))
}

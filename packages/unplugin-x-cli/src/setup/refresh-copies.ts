// How the installed copies of a skill follow each build.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { type Problem, type SkillState, writeOutput } from '@x-cli/compiler/building'
import { readInstallation, stateFolder } from '@x-cli/serve/state'
import { messageOf } from '@x-cli/util'
import { runtimeFile } from '../package-file.js'
import { AGENTS, type Agent } from './agents.js'

/** A build may empty its own folder, so the copies outside its project are listed in the user's state, a file for each. */
const listFolder = (): string => path.join(stateFolder(), 'installs')

export function rememberCopy(dir: string): void {
  fs.mkdirSync(listFolder(), { recursive: true, mode: 0o700 })
  fs.writeFileSync(path.join(listFolder(), createHash('sha256').update(dir).digest('hex').slice(0, 16)), dir)
}

function rememberedCopies(): string[] {
  const names = fs.existsSync(listFolder()) ? fs.readdirSync(listFolder()) : []
  return names.map((name) => fs.readFileSync(path.join(listFolder(), name), 'utf8'))
}

const isSameFolder = (one: string, other: string): boolean =>
  [one, other].every((dir) => fs.existsSync(dir)) && fs.realpathSync.native(one) === fs.realpathSync.native(other)

/** Brings the copies of what a build wrote up to date. One that cannot be written is no reason to fail the build. */
export async function refreshCopies(skills: SkillState[], root: string): Promise<Problem[]> {
  const problems: Problem[] = []
  const attempt = async (work: () => unknown): Promise<void> => {
    try {
      await work()
    } catch (error) {
      const message = `An installed copy of the skill was not updated. ${messageOf(error)}`
      problems.push({ severity: 'warning', code: 'install-not-updated', message })
    }
  }
  for (const skill of skills) {
    const { name, options, folders } = skill
    const copies = new Set(
      Object.values<Agent>(AGENTS).flatMap(({ project }) => (project ? path.join(root, project.skills, name) : [])),
    )
    await attempt(() => {
      for (const dir of rememberedCopies()) if (path.basename(dir) === name) copies.add(dir)
    })
    for (const dir of copies) {
      await attempt(async () => {
        const installation = readInstallation(dir)
        const source = installation?.source
        if (!source || !Object.values(folders).some((folder) => isSameFolder(folder, source))) return
        const { installedFiles } = await import('./installed-copy.js')
        writeOutput(dir, installedFiles(skill.ir, options.description, installation, runtimeFile))
      })
    }
  }
  return problems
}

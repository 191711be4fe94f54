// `x test --from-run`: finds a run's journal, and prints a job that does the same.

import { CallError, type Ir } from '@x-cli/ir'
import { type Journal, serveIr } from '@x-cli/runtime'
import { takeStoreVariable } from '@x-cli/serve'
import { type NodeOptions, resolveOptions } from '@x-cli/serve/serving'
import { InputError } from '@x-cli/util'
import { printProblems } from '../commands/report.js'
import { type BackendFlags, toBackendOptions } from './backend.js'
import { draftJob } from './draft.js'
import { loadSkills, type ProjectOptions } from './project.js'

export async function printJobFromRun(
  id: string,
  options: ProjectOptions & BackendFlags & { store?: string },
): Promise<void> {
  const { skills, problems } = await loadSkills(options)
  printProblems(problems, options.root)
  if (skills.length === 0) throw new InputError('The skill does not build, so no job was written.')
  const store = options.store ?? takeStoreVariable()
  for (const { ir } of skills) {
    // A journal is kept under its backend's address, and no request is sent to that.
    const backends = options.baseUrl === undefined ? [{}, { mock: true }] : [toBackendOptions(options, ir)]
    for (const backend of backends) {
      const journal = await findJournal(id, ir, { ...backend, store })
      if (journal) return void process.stdout.write(draftJob(journal, ir, skills.length > 1))
    }
  }
  throw new InputError(
    `There is no run ${JSON.stringify(id)} of yours. Give the --base-url, the --store and the variables that it ran with. A journal lasts seven days.`,
  )
}

async function findJournal(id: string, ir: Ir, options: NodeOptions): Promise<Journal | undefined> {
  const skill = serveIr(ir, await resolveOptions(options))
  try {
    return (await skill.catalogue.runs(id))[0]
  } catch (error) {
    if (!(error instanceof CallError)) throw error
    if (error.code === 'INVALID_ARGUMENTS') return undefined
    throw new InputError(error.message)
  } finally {
    await skill.close()
  }
}

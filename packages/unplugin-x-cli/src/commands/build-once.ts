import { buildSkill, joinRuns, type Options, type Output, resolveSettings, type SkillRun } from '@x-cli/compiler'
import { runtimeFile } from '../package-file.js'
import { printProblems, showProgress } from './report.js'

/** Builds in memory and prints the problems. After an error it sets the exit code, and gives nothing. */
export async function buildOnce(options: Options, print = printProblems): Promise<Output | undefined> {
  const root = process.cwd()
  const resolution = await resolveSettings(options, {}, root)
  const runs: SkillRun[] = []
  for (const skill of resolution.settings?.skills ?? []) {
    const builtInOnly = { ...skill, client: undefined, emitters: undefined }
    runs.push(await buildSkill(builtInOnly, { root, runtime: runtimeFile }, showProgress))
  }
  const { output, problems } = joinRuns(resolution, runs)
  print(problems, root)
  if (!output) process.exitCode = 1
  return output
}

import { resolveSettings } from '../options/resolve.js'
import type { Options } from '../options/types.js'
import { buildSkill, joinRuns, type Output, type SkillRun } from '../session/build.js'
import { printProblems, showProgress } from './report.js'

/** Builds in memory and prints the problems. After an error it sets the exit code, and gives nothing. */
export async function buildOnce(options: Options): Promise<Output | undefined> {
  const root = process.cwd()
  const resolution = await resolveSettings(options, {}, root)
  const runs: SkillRun[] = []
  for (const skill of resolution.settings?.skills ?? []) {
    runs.push(await buildSkill({ ...skill, client: undefined }, root, showProgress))
  }
  const { output, problems } = joinRuns(resolution, runs)
  printProblems(problems, root)
  if (!output) process.exitCode = 1
  return output
}

import { resolveSettings } from '../options/resolve.js'
import type { Options } from '../options/types.js'
import { build, type Output } from '../session/build.js'
import { printProblems, showProgress } from './report.js'

/** Builds in memory and prints the problems. After an error it sets the exit code, and gives nothing. */
export async function buildOnce(options: Options): Promise<Output | undefined> {
  const root = process.cwd()
  const resolution = await resolveSettings(options, {}, root)
  for (const skill of resolution.settings?.skills ?? []) skill.client = undefined
  const { output, problems } = await build(resolution, root, showProgress)
  printProblems(problems, root)
  if (!output) process.exitCode = 1
  return output
}

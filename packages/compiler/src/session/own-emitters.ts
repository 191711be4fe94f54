import { setOwn } from '@x-cli/util'
import { emitterContext, guarded, runEmitter } from '../emit/run-emitter.js'
import { applyStrict } from '../problems/problem.js'
import { createReporter } from '../report/reporter.js'
import type { BuiltSkill, Progress, SkillRun } from './build.js'
import { extendSkill } from './runs.js'

/** Adds the files of the user's emitters. An emitter may close over anything, so what it gave is never cached. */
export async function runOwnEmitters(run: SkillRun, skill: BuiltSkill, progress: Progress): Promise<SkillRun> {
  const { emitters = [], strict } = skill.options
  const reporter = createReporter()
  const formats = { ...skill.formats }
  for (const emitter of emitters.map(guarded)) {
    progress(`Emitting ${skill.name} as ${emitter.name}`)
    setOwn(formats, emitter.name, await runEmitter(emitter, skill.ir, emitterContext(skill.clients), reporter))
  }
  const problems = [...run.problems, ...applyStrict(reporter.problems(), strict)]
  return { ...run, problems, skill: extendSkill(skill, { formats, problems }) }
}

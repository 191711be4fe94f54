import { optionProblem, type Resolution } from '../config/resolve.js'
import { isError, type Problem } from '../problems/problem.js'
import type { Build, BuiltSkill, SkillRun } from './build.js'

export function joinRuns(resolution: Resolution, runs: SkillRun[]): Build {
  const { settings } = resolution
  const skills = runs.flatMap(({ skill }) => skill ?? [])
  const problems = [...resolution.problems, ...runs.flatMap((run) => run.problems), ...findNameClashes(skills)]
  const inputs = {
    files: [...new Set([...resolution.inputs.files, ...runs.flatMap((run) => run.inputs.files)])],
    directories: [...new Set(runs.flatMap((run) => run.inputs.directories))],
  }
  return { output: settings && !problems.some(isError) ? { settings, skills } : undefined, problems, inputs }
}

function findNameClashes(skills: BuiltSkill[]): Problem[] {
  const names = skills.map(({ name }) => name)
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) < index))
  return [...repeated].map((name) => optionProblem(`Several skills are named "${name}". Give each its own "name".`))
}

/** A copy with these fields. A spread would read the IR of a skill from the cache, which is parsed on first use. */
export const extendSkill = <Fields extends object>(skill: BuiltSkill, fields: Fields): BuiltSkill & Fields =>
  Object.defineProperties({} as BuiltSkill & Fields, {
    ...Object.getOwnPropertyDescriptors(skill),
    ...Object.getOwnPropertyDescriptors(fields),
  })

// Finds the skills to test, and gives each job its skill.

import path from 'node:path'
import {
  checkAbsentTools,
  checkJobNames,
  compile,
  compileDocuments,
  type Findings,
  isError,
  type Job,
  type Problem,
  readJobs,
  resolveSettings,
  type SkillOptions,
  tracked,
  withoutSelection,
} from '@x-cli/compiler'
import { IR_PATH, type Ir } from '@x-cli/ir'
import { readIr } from '@x-cli/serve'
import { didYouMean } from '@x-cli/util'

export interface ProjectOptions {
  root: string
  /** Replaces the option `jobs`. */
  files?: string[]
  config?: string
  /** A built skill's folder, in place of the config's skills. */
  skill?: string
  /** For an overlay, which must say where each schema was written. */
  keepsOrigins?: true
}

export interface TestedSkill {
  ir: Ir
  /** Absent for a built skill. */
  options?: SkillOptions
}

export interface SkillJob {
  job: Job
  ir: Ir
}

export interface JobProject extends Findings {
  /** Empty if any problem is an error. */
  jobs: SkillJob[]
}

/** Builds in memory, and writes nothing. There is no skill after an error. */
export async function loadSkills({
  root,
  config,
  skill,
  keepsOrigins,
}: ProjectOptions): Promise<Findings & { skills: TestedSkill[] }> {
  if (skill !== undefined) {
    const inputs = { files: [path.resolve(root, skill, IR_PATH)], directories: [] }
    return { skills: [{ ir: await readIr(path.resolve(root, skill)) }], problems: [], inputs }
  }
  const resolution = await resolveSettings({ config }, {}, root)
  const [found, skills]: [Findings[], TestedSkill[]] = [[resolution], []]
  for (const options of resolution.settings?.skills ?? []) {
    const compiled = await compile({ ...options, keepsOrigins }, root, undefined, resolution.inputs.files)
    found.push(compiled)
    if (compiled.ir) skills.push({ ir: compiled.ir, options })
  }
  const { problems, inputs } = joinFindings(found)
  // Warnings are for the build to show.
  const errors = problems.filter(isError)
  return { skills: errors.length > 0 ? [] : skills, problems: errors, inputs }
}

/** Gives the very same object until a source or a job changes, and compiles again only for a source. */
export function openJobProject(options: ProjectOptions): () => Promise<JobProject> {
  const currentSkills = tracked(() => loadSkills(options))
  return tracked(async () => {
    const built = await currentSkills()
    if (built.skills.length === 0) return { ...built, jobs: [] }
    const read = await assignJobs(built.skills, options)
    const found = joinFindings([built, read])
    return { ...found, jobs: found.problems.length > 0 ? [] : read.jobs }
  })
}

export async function assignJobs(skills: TestedSkill[], { root, files = [] }: ProjectOptions): Promise<JobProject> {
  const isNamed = files.length > 0
  const listed = await Promise.all(
    skills.map(({ options }) => readJobs(isNamed && skills.length === 1 ? [] : options?.jobs, root)),
  )
  const read = isNamed ? [await readJobs(files, root)] : listed
  const { problems, inputs } = joinFindings(read)
  const all = read.flatMap(({ jobs }, at) =>
    jobs.filter(({ file }) => read.findIndex((each) => each.inputs.files.includes(file)) === at),
  )
  const names = skills.map(({ ir }) => ir.name)
  const jobs = all.flatMap((job): SkillJob[] => {
    const owners = skills.filter(({ ir }, at) =>
      job.skill ? ir.name === job.skill : skills.length === 1 || listed[at]?.inputs.files.includes(job.file),
    )
    const [owner] = owners
    if (owner && owners.length === 1) {
      problems.push(...checkJobNames(job, owner.ir))
      return [{ job, ir: owner.ir }]
    }
    const message = job.skill
      ? `There is no skill "${job.skill}".${didYouMean(job.skill, names)}`
      : `Say with "skill" which skill this job is for: ${names.join(', ')}.`
    problems.push(job.problemAt(['skill'], 'unknown-skill', message))
    return []
  })
  for (const { ir, options } of skills) {
    const absent = jobs.filter((each) => each.ir === ir && each.job.refused === 'TOOL_NOT_FOUND')
    if (!options || absent.length === 0) continue
    const { irs } = await compileDocuments([withoutSelection(options)], root)
    problems.push(...absent.flatMap(({ job }) => checkAbsentTools(job, ir, irs)))
  }
  if (jobs.length + problems.length === 0) problems.push(NO_JOBS)
  return { jobs, problems, inputs }
}

export const NO_JOBS: Problem = {
  severity: 'error',
  code: 'no-files',
  message: 'There is no job to run. Name job files, or set the option "jobs".',
}

const joinFindings = (all: Findings[]): Findings => ({
  problems: [...new Map(all.flatMap(({ problems }) => problems).map((each) => [JSON.stringify(each), each])).values()],
  inputs: {
    files: all.flatMap(({ inputs }) => inputs.files),
    directories: all.flatMap(({ inputs }) => inputs.directories),
  },
})

// The jobs of `x test`, for the skills of the latest build.
import { type Session, type State, shortPath, tracked } from '@x-cli/compiler'
import type { NodeOptions } from '@x-cli/serve/serving'
import { InputError, memoize } from '@x-cli/util'
import { say } from '../commands/report.js'
import { describeAddresses } from '../jobs/backend.js'
import { assignJobs, NO_JOBS, type SkillJob } from '../jobs/project.js'
import { describeLeftovers, formatDetails } from '../jobs/report.js'
import { type JobResult, type RunOptions, runJob } from '../jobs/run.js'
import { holdSignals } from '../jobs/signals.js'
import { pickCredentials } from './caller.js'
import { shortenPaths } from './overview.js'
import type { ApiConnection, JobList, JobOutcome, JobRequest } from './protocol.js'
import { findLanguage, WORDS } from './words/index.js'

export interface Jobs {
  list(skill: string): Promise<JobList>
  run(skill: string, request: JobRequest, configured: NodeOptions): Promise<JobList>
  /** Interrupts the jobs on a real backend, and waits until their writes are undone. */
  close(): Promise<void>
}

export function createJobs(session: Session): Jobs {
  const { root } = session
  const openProject = memoize((skills: State['skills']) => tracked(() => assignJobs(skills, { root })))
  /** A job is read again after any edit, so no result outlives what it was true of. */
  const outcomes = new WeakMap<SkillJob, JobOutcome>()
  const closing = new AbortController()
  const onBackend = new Set<Promise<JobResult>>()
  /** Two jobs may have one name. */
  const identify = ({ job }: SkillJob, at: number): string => `${at} ${shortPath(job.file, root)}: ${job.name}`

  /** As `x test` does, it gives no job while the build or any job file has an error. */
  async function load(skill: string): Promise<{ jobs: SkillJob[]; problems: State['problems'] }> {
    const { ok, skills, problems: ofBuild } = session.state
    const { jobs, problems } = ok ? await openProject(skills)() : { jobs: [], problems: ofBuild }
    return {
      jobs: problems.length > 0 ? [] : jobs.filter(({ ir }) => ir.name === skill),
      problems: problems.filter((problem) => problem !== NO_JOBS),
    }
  }

  async function list(skill: string): Promise<JobList> {
    const { jobs, problems } = await load(skill)
    return {
      problems: shortenPaths(problems, root),
      jobs: jobs.map((one, at) => {
        const { name, file, ask } = one.job
        return { id: identify(one, at), name, file: shortPath(file, root), ask, outcome: outcomes.get(one) }
      }),
    }
  }

  /** The page is gone once the server stops, so the terminal is told what an interrupted job left. */
  async function runOnBackend(job: SkillJob, options: RunOptions): Promise<JobResult> {
    let result!: JobResult
    const received = await holdSignals(async (interrupted) => {
      const signal = AbortSignal.any([interrupted, closing.signal])
      result = await runJob(job, { ...options, signal })
      if (signal.aborted) for (const leftover of describeLeftovers(result)) say(leftover)
    })
    // The process now gets the signal that was held back.
    if (received) process.kill(process.pid, received)
    return result
  }

  return {
    list,
    async close() {
      closing.abort()
      await Promise.allSettled(onBackend)
    },
    async run(skill, { id, apis }, configured) {
      const found = (await load(skill)).jobs.find((one, at) => identify(one, at) === id)
      if (!found) throw new InputError(WORDS[findLanguage(session)].jobGone)
      const options = apis ? chooseBackend(found, apis, configured) : {}
      const backend =
        options.baseUrl === undefined
          ? undefined
          : describeAddresses([found.ir], options.baseUrl, options.allowCliTools)
      const running = apis ? runOnBackend(found, options) : runJob(found)
      if (apis) onBackend.add(running)
      const result = await running.finally(() => onBackend.delete(running))
      const { passed, ms, writes, undo } = result
      const details = formatDetails(result, root)
      outcomes.set(found, {
        passed,
        ms,
        backend,
        details,
        writes: writes.actual,
        restored: undo?.restored,
        left: undo?.left.length,
      })
      // An edit during the run must not hide what it left on a real backend.
      const latest = (await load(skill)).jobs.find((one, at) => identify(one, at) === id)
      if (latest && undo?.left.length) outcomes.set(latest, outcomes.get(found) as JobOutcome)
      return list(skill)
    },
  }
}

/** The addresses are those that the user agreed to, and never the document's in their place. */
const chooseBackend = ({ ir }: SkillJob, apis: ApiConnection[], { authFile, cliTools }: NodeOptions): RunOptions => ({
  baseUrl: ir.apis
    ? Object.fromEntries(apis.map(({ name, baseUrl }) => [name, baseUrl.trim()]))
    : (apis[0]?.baseUrl.trim() ?? ''),
  auth: authFile,
  allowCliTools: Boolean(cliTools),
  credentials: pickCredentials(ir, apis),
})

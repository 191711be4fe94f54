// `unplugin-x-cli/test`: the jobs of `x test`, for Vitest or any other test runner.
import path from 'node:path'
import { formatProblems } from '@x-cli/compiler'
import { announceWrites } from './jobs/backend.js'
import { openJobProject } from './jobs/project.js'
import { describeLeftovers, formatDetails } from './jobs/report.js'
import { type JobResult, runJob } from './jobs/run.js'
import { UNDO_LIMITS } from './jobs/runtime.js'

/** The flags of `x test`. */
export interface JobOptions {
  /** Where relative paths start. Default: the working directory. */
  root?: string
  /** Job files, folders or globs. Default: the config's option `jobs`. */
  files?: string | string[]
  config?: string
  /** A built skill's folder, in place of the config. */
  skill?: string
  /** A backend in place of the mock. With several APIs, one for each by its name. */
  baseUrl?: string | Record<string, string>
  /** A credentials file. */
  auth?: string
  allowCliTools?: boolean
}

export interface LoadedJob {
  name: string
  /** Absolute. */
  file: string
  /** Rejects with what `x test` would print, if the job fails. `signal` stops it, and what it wrote is still undone. */
  run(context?: {
    signal?: AbortSignal
    onTestFinished?(wait: () => Promise<void>, timeout: number): void
  }): Promise<void>
}

/** Rejects if the config or a job file has an error, or if there is no job. */
export async function loadJobs(options: JobOptions = {}): Promise<LoadedJob[]> {
  const root = path.resolve(options.root ?? '.')
  const [skill, auth] = [options.skill, options.auth].map((file) => file && path.resolve(root, file))
  const settings = { ...options, root, skill, auth, files: [options.files ?? []].flat() }
  const { jobs, problems } = await openJobProject(settings)()
  if (problems.length > 0) throw new Error(formatProblems(problems, { root }))
  if (options.baseUrl !== undefined) console.warn(announceWrites(jobs, options.baseUrl, options.allowCliTools))
  return jobs.map((each) => ({
    name: each.job.name,
    file: each.job.file,
    // Vitest reads the parameter's source for fixtures, and wants it destructured.
    async run({ signal, onTestFinished } = {}) {
      const running = runJob(each, { ...settings, signal })
      // After a timeout, Vitest would end its worker before the undo, and show nothing of what is left.
      onTestFinished?.(async () => {
        const result = await running.catch(() => undefined)
        if (result && signal?.aborted) warnOfLeftovers(result)
      }, UNDO_LIMITS.scriptTimeoutMs)
      const result = await running
      if (!result.passed) throw new Error(formatDetails(result, root))
      warnOfLeftovers(result)
    },
  }))
}

function warnOfLeftovers(result: JobResult): void {
  for (const leftover of describeLeftovers(result)) console.warn(leftover)
}

import type { Job, JobScript, Problem } from '@x-cli/compiler'
import type { Ir } from '@x-cli/ir'
import type { BackendFlags } from './backend.js'
import {
  countWrites,
  judgeCheck,
  judgeRefusal,
  judgeScript,
  judgeSearch,
  judgeWrites,
  listExpectedWrites,
} from './judge.js'
import type { TrialTotals } from './model/report.js'
import type { Trial } from './model/trials.js'
import type { SkillJob } from './project.js'
import { type JobRuntime, openJobRuntime } from './runtime.js'
import { type Attempt, readAttempt, runSolution, type Solver } from './solution.js'
import { type Undone, undoJob } from './undo.js'

export interface RunOptions extends BackendFlags {
  /** Default: the job's own `solution`. */
  solve?: Solver
  /** Fails the job. What it wrote is still undone. */
  signal?: AbortSignal
}

export interface JobResult {
  name: string
  file: string
  skill: string
  passed: boolean
  ms: number
  failures: Problem[]
  /** Of the solution, by short name. */
  writes: { expected?: Record<string, number>; actual: Record<string, number> }
  notes: string[]
  /** Only on a real backend. */
  undo?: Undone
  /** Only with a model. */
  model?: TrialTotals & { results: Trial[] }
  /** Why no model could be judged by this job. It has then neither passed nor failed. */
  skipped?: string
  /** How the model's endpoint failed. The job has then neither passed nor failed. */
  error?: string
}

/** Runs one job from its setup to its undo, on a runtime of its own. Throws an InputError for bad credentials. */
export async function runJob({ job, ir }: SkillJob, options: RunOptions = {}): Promise<JobResult> {
  const start = performance.now()
  const runtime = await openJobRuntime(job, ir, options, options.signal)
  const writes = { expected: listExpectedWrites(job, ir), actual: {} }
  const { name, file } = job
  const result: JobResult = { name, file, skill: ir.name, passed: false, ms: 0, failures: [], writes, notes: [] }
  try {
    await runSteps(job, ir, runtime, options, result)
  } finally {
    if (options.baseUrl !== undefined) result.undo = await undoJob(runtime, ir)
    await runtime.close()
  }
  const gaps = [...runtime.commands.gaps].map((gap) => job.problemAt(['commands'], 'no-recorded-output', gap))
  const failures = options.signal?.aborted
    ? [job.problemAt([], 'interrupted', 'The job was interrupted.')]
    : [...result.failures, ...gaps]
  return { ...result, failures, passed: failures.length === 0, ms: Math.round(performance.now() - start) }
}

async function runSteps(job: Job, ir: Ir, runtime: JobRuntime, options: RunOptions, result: JobResult): Promise<void> {
  const { solve = runSolution, signal } = options
  const { failures, notes } = result
  function keepNotes(script: JobScript, attempt: Attempt): Attempt {
    notes.push(...(attempt.notes ?? []).map((note) => `${script}: ${note}`))
    return attempt
  }

  failures.push(...(await judgeSearch(job, runtime.agent)))
  if (!(job.writes ?? job.check ?? job.refused)) return
  let given: unknown
  if (job.setup) {
    const setup = keepNotes('setup', readAttempt(await runtime.runAsOwner(job.setup)))
    failures.push(...judgeScript(job, 'setup', setup))
    if (setup.failure || signal?.aborted) return
    given = setup.answer
  }
  // A model's scripts must not see what the setup returned.
  if (solve === runSolution) runtime.variables.given = given

  const earlier = runtime.writes.length
  const attempt = keepNotes('solution', await solve(job, runtime.agent))
  const writes = runtime.writes.slice(earlier)
  result.writes.actual = countWrites(ir, writes)
  const faults = job.refused ? judgeRefusal(job, attempt, runtime.calls) : judgeScript(job, 'solution', attempt)
  failures.push(...faults, ...judgeWrites(job, ir, writes))
  if (!job.check || faults.length > 0) return

  Object.assign(runtime.variables, { given, answer: attempt.answer ?? null })
  const checked = await runtime.runAsOwner(job.check, true)
  failures.push(
    ...judgeCheck(job, keepNotes('check', readAttempt(checked)), attempt.answer ?? null, checked.meta.calls),
  )
}

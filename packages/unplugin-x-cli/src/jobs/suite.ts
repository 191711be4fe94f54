// `x test` on job files: once, or after each change.

import fs from 'node:fs'
import path from 'node:path'
import { createWatcher } from '@x-cli/compiler'
import { InputError, messageOf } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { clearProgress, printProblems, say, showProgress } from '../commands/report.js'
import { announceWrites } from './backend.js'
import { type JobProject, openJobProject, type ProjectOptions, type SkillJob } from './project.js'
import { formatJunit, formatResult, formatSummary, hasFailed, type TestReport } from './report.js'
import { type JobResult, type RunOptions, runJob } from './run.js'
import { holdSignals } from './signals.js'

export interface SuiteOptions extends ProjectOptions, RunOptions {
  junit?: string
  json?: boolean
  watch?: boolean
  /** Default: `runJob`. */
  runJob?(job: SkillJob, options: RunOptions): Promise<JobResult>
}

export async function runSuite(options: SuiteOptions): Promise<void> {
  const current = openJobProject(options)
  showProgress('Compiling')
  let project = await current()
  await runAndReport(project, options)
  if (!options.watch) return

  const warn = (error: unknown): void => say(`error: ${messageOf(error)}`)
  let running = Promise.resolve()
  const watcher = createWatcher(() => (running = running.then(runIfChanged).catch(warn)), warn)
  function wait(): void {
    watcher.follow(project.inputs)
    say('Watching for changes. Press Ctrl+C to stop.')
  }
  async function runIfChanged(): Promise<void> {
    const latest = await current()
    if (latest === project) return
    project = latest
    await runAndReport(project, options).catch(warn)
    wait()
  }
  wait()
}

async function runAndReport({ jobs, problems }: JobProject, options: SuiteOptions): Promise<void> {
  const { root, baseUrl, junit, json } = options
  printProblems(problems, root)
  if (baseUrl !== undefined && jobs.length > 0) say(announceWrites(jobs, baseUrl, options.allowCliTools))
  const results: JobResult[] = []
  const interruption = await holdSignals(async (signal) => {
    for (const job of jobs) {
      if (signal.aborted) return
      const failed = results.filter(hasFailed).length
      showProgress(`[${results.length + 1}/${jobs.length}${failed > 0 ? `, ${failed} failed` : ''}] ${job.job.name}`)
      const result = await (options.runJob ?? runJob)(job, { ...options, signal })
      results.push(result)
      print(options, (color) => formatResult(result, root, color))
    }
  })
  const judged = results.filter(({ skipped }) => !skipped)
  const passed = !interruption && problems.length === 0 && judged.length > 0 && judged.every((result) => result.passed)
  const report: TestReport = { passed, problems, jobs: results, notRun: jobs.length - results.length }
  if (jobs.length > 0) print(options, () => formatSummary(report))
  if (json) console.log(stringifyJson(report))
  if (junit) writeReport(path.resolve(root, junit), formatJunit(report, root))
  process.exitCode = results.some(({ error }) => error) ? 2 : passed ? 0 : 1
  if (interruption && options.watch) process.exit()
}

/** Results go to stdout, unless JSON does. */
export function print({ json }: Pick<SuiteOptions, 'json'>, format: (color: boolean) => string): void {
  const stream = json ? process.stderr : process.stdout
  clearProgress()
  stream.write(`${format(stream.isTTY === true && stream.hasColors())}\n`)
}

export function writeReport(file: string, text: string): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, text)
  } catch (error) {
    throw new InputError(`Cannot write ${file}: ${messageOf(error)}`)
  }
}

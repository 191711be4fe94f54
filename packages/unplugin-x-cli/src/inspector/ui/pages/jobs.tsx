import type { JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { JobOutcome, JobRow, SkillSummary } from '../../protocol.js'
import { Dialog } from '../parts/dialog.js'
import { Status } from '../parts/text.js'
import { connectionsOf } from '../state/connections.js'
import { loadJobs, runJobs, stopJobs } from '../state/jobs.js'
import { words } from '../state/language.js'
import { state } from '../state/store.js'
import { ProblemsPage } from './problems.js'

/** The build does not watch job files, so the page asks again. */
const POLL_MS = 1500

export function JobsPage({ skill }: { skill: SkillSummary }): JSX.Element {
  const { name } = skill
  const [isAsking, setAsking] = useState(false)
  useEffect(() => {
    void loadJobs(name)
    const timer = setInterval(() => document.hidden || loadJobs(name), POLL_MS)
    return () => clearInterval(timer)
  }, [name])
  const { lists, queue, failure } = state.jobs
  const list = lists[name]
  if (list?.problems.length) return <ProblemsPage problems={list.problems} />
  if (!list?.jobs.length) {
    return (
      <main class="jobs">
        <h1>{words.pageNames.jobs}</h1>
        <p class="lead">{list ? words.noJobs : (failure ?? words.loading)}</p>
      </main>
    )
  }

  const ids = list.jobs.map(({ id }) => id)
  const apis = connectionsOf(skill)
  const isBusy = queue.length > 0
  const count = (passed?: boolean): number => list.jobs.filter(({ outcome }) => outcome?.passed === passed).length
  function onAnswer(agrees: boolean): void {
    setAsking(false)
    if (agrees) void runJobs(name, ids, apis)
  }
  return (
    <main class="jobs">
      <h1>{words.pageNames.jobs}</h1>
      <p class="lead">{words.aboutJobs}</p>
      <div class="actions">
        <button type="button" class="primary" aria-disabled={isBusy} onClick={() => runJobs(name, ids)}>
          {words.runOnMock}
        </button>
        {!state.mock && (
          <button type="button" aria-disabled={isBusy} onClick={() => setAsking(!isBusy)}>
            {words.runOnBackend}
          </button>
        )}
        {queue.length > 1 && (
          <button type="button" onClick={stopJobs}>
            {words.stop}
          </button>
        )}
        <output>{words.jobTally(count(true), count(false), count(undefined))}</output>
      </div>
      {failure && (
        <p class="failure" role="alert">
          {failure}
        </p>
      )}
      {list.jobs.map((job) => (
        <Job key={job.id} job={job} onRun={() => runJobs(name, [job.id])} />
      ))}
      {isAsking && (
        <Dialog title={words.askJobs} onAnswer={onAnswer}>
          <p>{words.jobsWrite}</p>
          <pre>{apis.map((api) => `${api.name} ${api.baseUrl}`.trim()).join('\n')}</pre>
        </Dialog>
      )}
    </main>
  )
}

function Job({ job: { id, name, file, ask, outcome }, onRun }: { job: JobRow; onRun(): void }): JSX.Element {
  const { queue } = state.jobs
  const isDue = queue.includes(id)
  const waiting = isDue ? (queue[0] === id ? words.running : words.waiting) : words.notRun
  return (
    <article class="card" aria-label={name} aria-busy={isDue}>
      <div class="heading">
        {outcome && !isDue ? (
          <Status outcome={outcome.passed ? words.passed : words.failed} failed={!outcome.passed} />
        ) : (
          <span class="health dim">{waiting}</span>
        )}
        <b>{name}</b> <code class="dim">{file}</code>
        <button type="button" class="quiet" aria-disabled={queue.length > 0} onClick={onRun}>
          {words.runOneOnMock}
        </button>
      </div>
      {ask && <p class="lead">{ask}</p>}
      {outcome && !isDue && <Result outcome={outcome} />}
    </article>
  )
}

function Result({ outcome: { ms, backend, writes, restored, left, details } }: { outcome: JobOutcome }): JSX.Element {
  const counts = Object.entries(writes).map(([tool, count]) => `${tool} ×${count}`)
  const facts = [
    `${ms.toLocaleString('en')} ms`,
    words.jobWrites(counts.join(', ')),
    backend && words.undone(restored ?? 0),
  ]
  return (
    <>
      <p class="lead">
        <span class={`chip ${backend ? 'real' : 'mock'}`}>{backend ?? words.onMock}</span>{' '}
        <small>{facts.filter(Boolean).join(' · ')}</small>{' '}
        {Boolean(left) && (
          <span class="chip final">
            {words.notUndone} ({left})
          </span>
        )}
      </p>
      {details && <pre>{details}</pre>}
    </>
  )
}

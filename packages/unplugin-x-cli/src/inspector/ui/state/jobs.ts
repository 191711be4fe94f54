// Lists the jobs, and runs them one after another.
import type { ApiConnection, JobList } from '../../protocol.js'
import { fetchJson, postJson, withQuery } from './server.js'
import { state, update } from './store.js'

const change = (jobs: Partial<typeof state.jobs>): void => update({ jobs: { ...state.jobs, ...jobs } })

function show(skill: string, list: JobList): void {
  const { lists } = state.jobs
  if (JSON.stringify(list) !== JSON.stringify(lists[skill])) change({ lists: { ...lists, [skill]: list } })
}

export const loadJobs = (skill: string): Promise<void> =>
  fetchJson<JobList>(withQuery('jobs', { skill })).then(
    (list) => show(skill, list),
    (error: Error) => void (state.jobs.lists[skill] ?? change({ failure: error.message })),
  )

/** Without `apis`, each job gets a fresh mock. */
export async function runJobs(skill: string, ids: string[], apis?: ApiConnection[]): Promise<void> {
  if (state.jobs.queue.length > 0) return
  change({ queue: ids, failure: undefined })
  try {
    for (let id = ids[0]; id !== undefined; id = state.jobs.queue[0]) {
      show(skill, await postJson<JobList>(withQuery('job', { skill }), { id, apis }))
      change({ queue: state.jobs.queue.slice(1) })
    }
  } catch (error) {
    change({ queue: [], failure: (error as Error).message })
  }
}

/** The job under way ends, so that its writes are undone and its result is shown. */
export const stopJobs = (): void => change({ queue: state.jobs.queue.slice(0, 1) })

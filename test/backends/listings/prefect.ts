import { fillPath, pickPathValues, plainClient, range, readPages } from './measure.js'

/** The start script sets pages of 20 rows. */
const PAGE = 20
const STATES = ['COMPLETED', 'FAILED', 'COMPLETED', 'RUNNING', 'CRASHED']
const hoursIn = (hours) => new Date(Date.UTC(2026, 2, 1, hours)).toISOString()

export const prefectClient = (url) => plainClient(`${url}/api`)

export async function seedPrefect(url) {
  const send = prefectClient(url)
  const flows = []
  for (const n of range(23)) {
    flows.push(await send('POST', '/flows/', { name: `flow${n}`, tags: n % 2 ? ['etl'] : [] }))
    await send('POST', '/work_pools/', { name: `pool${n}`, type: 'process', is_paused: n % 7 === 6 })
    await send('POST', '/work_pools/pool0/queues', { name: `queue${n}` })
    await send('POST', '/work_pools/pool0/workers/heartbeat', { name: `worker${n}` })
    await send('POST', '/deployments/', { name: `deployment${n}`, flow_id: flows[n % 6].id, paused: n % 4 === 0 })
    await send('POST', '/variables/', { name: `variable_${n}`, value: n % 2 ? n : { retries: n } })
    await send('POST', '/artifacts/', { key: `report-${n % 21}`, type: 'markdown', data: `# ${n}` })
    await send('POST', '/v2/concurrency_limits/', { name: `limit${n}`, limit: n + 1 })
    await send('POST', '/concurrency_limits/', { tag: `tag${n}`, concurrency_limit: n + 1 })
    await send('PUT', '/saved_searches/', { name: `search${n}` })
  }
  const runs = []
  for (const n of range(45)) {
    const state = { type: STATES[n % 5] }
    const run = { name: `run${n}`, flow_id: flows[n % 4].id, tags: n % 3 ? [] : ['nightly'], state }
    runs.push(await send('POST', '/flow_runs/', { ...run, parameters: n % 2 ? { region: 'eu' } : {} }))
  }
  for (const n of range(23)) {
    await send('POST', '/task_runs/', { flow_run_id: runs[0].id, task_key: `task${n % 3}`, dynamic_key: `${n}` })
    await send('POST', `/flow_runs/${runs[0].id}/input`, { key: `key-${n}`, value: '1' })
  }
  const logs = range(70).map((n) => ({
    name: 'app',
    level: n % 7 ? 20 : 40,
    message: `Line ${n}`,
    timestamp: hoursIn(n),
  }))
  await send(
    'POST',
    '/logs/',
    logs.map((log, n) => ({ ...log, flow_run_id: runs[n % 4].id })),
  )
}

/** Each POST that filters or paginates, and each GET of a list. */
export async function listPrefect(url) {
  const send = prefectClient(url)
  const { paths } = await send('GET', '/openapi.json')
  const [run] = await send('POST', '/flow_runs/filter', { flow_runs: { name: { any_: ['run0'] } } })
  const [task] = await send('POST', '/task_runs/filter', {})
  const [deployment] = await send('POST', '/deployments/filter', {})
  const readEvents = async (body) => {
    const pages = [await send('POST', '/events/filter', body)]
    while (pages.at(-1).next_page) pages.push(await plainClient('')('GET', pages.at(-1).next_page))
    return pages.flatMap(({ events }) => events)
  }
  const events = { filter: { occurred: { since: hoursIn(0), until: new Date().toISOString() } }, limit: PAGE }
  const inputs = `/flow_runs/${run.id}/input/filter`
  const special = {
    '/events/filter': { args: { body: events }, readTruth: () => readEvents(events) },
    // This one has a limit, and no position.
    '/flow_runs/{id}/input/filter': {
      args: { id: run.id, body: { prefix: 'key' } },
      readTruth: () => send('POST', inputs, { prefix: 'key', limit: 1000 }),
    },
  }
  const queries = { '/flow_run_states/': { flow_run_id: run.id }, '/task_run_states/': { task_run_id: task.id } }
  return Object.entries(paths).flatMap(([path, { get, post }]) => {
    const id = path.startsWith('/deployments') ? deployment.id : run.id
    const values = pickPathValues(path, { id, work_pool_name: 'pool0', slug: 'secret', resource_id: 'prefect.flow.1' })
    const address = values && fillPath(path, values)
    if (special[path]) return { route: `POST ${path}`, ...special[path] }
    if (values && get?.responses[200]?.content?.['application/json'].schema.type === 'array') {
      const readTruth = () => send('GET', `${address}?${new URLSearchParams(queries[path])}`)
      return { route: `GET ${path}`, args: { ...values, ...queries[path] }, readTruth }
    }
    if (!values || !post || !/\/(filter|paginate)$|^\/ui\/flow_runs\/history/.test(path)) return []
    const readPage = path.endsWith('paginate')
      ? async (n) => (await send('POST', address, { page: n + 1 })).results
      : (n) => send('POST', address, { offset: n * PAGE, limit: PAGE })
    return { route: `POST ${path}`, args: values, readTruth: () => readPages(readPage) }
  })
}

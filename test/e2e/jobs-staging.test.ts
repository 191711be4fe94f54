// `x test` with a real backend: what it writes there, and the jobs that it makes from runs.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { x } from '../support/commands.js'
import { writeFiles } from '../support/files.js'
import { HAND_OVER, jobProject, runInVitest, tasksBackend, tasksDocument } from '../support/jobs.js'

const RENAME = "await api.updateTask({ id: 't1', body: { title: 'new' } })"

test('all that a job wrote is undone, however it ends and whatever its role', async () => {
  const [staging, production] = [await tasksBackend(), await tasksBackend()]
  const before = structuredClone(staging.tasks)
  const jobs = [
    HAND_OVER,
    { ...HAND_OVER, solution: `${RENAME}; ${HAND_OVER.solution}; throw 1` },
    { ...HAND_OVER, setup: `${RENAME}; throw 1` },
    {
      ...HAND_OVER,
      as: { roles: 'admin' },
      confirm: true,
      solution: 'await api.deleteTask({ id: given.id })',
      writes: { deleteTask: 1 },
    },
  ]
  const cwd = jobProject(
    { 'api.json': tasksDocument(production.url), 'jobs.json': jobs },
    { jobs: 'jobs.json', operations: { deleteTask: { roles: ['admin'], confirm: true } } },
  )
  const { all } = await x(['test', '--base-url', staging.url], { cwd, all: true })
  expect(all.split('\n')[0]).toBe(`Jobs will write to ${staging.url}, and then undo that.`)
  expect(all).toContain('4 jobs: 2 passed, 2 failed. 6 writes undone.')
  expect(staging.tasks).toEqual(before)
  expect(production.seen).toEqual([])
})

test('what cannot be undone is said', async () => {
  const { url } = await tasksBackend()
  const cwd = jobProject({ 'job.json': { solution: "await api.deleteTask({ id: 't1' })", writes: { deleteTask: 1 } } })
  const { stdout } = await x(['test', 'job.json', '--base-url', url], { cwd })
  expect(stdout).toMatch(/Not undone: deleteTask {"id":"t1"}\. It deletes[\s\S]*0 writes undone, and 1 could not be/)
})

test("a job's own record is deleted after an action on it, and another's change keeps one", async () => {
  const { url, tasks } = await tasksBackend(({ method, url }) => {
    if (method === 'GET' && url === '/tasks/t3') tasks.get('t3').title = 'adopted'
  })
  const closing = {
    setup: HAND_OVER.setup,
    solution: 'await api.closeTask({ id: given.id })',
    writes: { closeTask: 1 },
  }
  const cwd = jobProject({ 'jobs.json': [closing, { solution: HAND_OVER.setup, writes: { createTask: 1 } }] })
  const { stdout } = await x(['test', 'jobs.json', '--base-url', url], { cwd })
  expect([...tasks.keys()]).toEqual(['t1', 't3'])
  expect(stdout.match(/(?<=Not undone: )\w+/g)).toEqual(['closeTask', 'createTask'])
})

test.skipIf(process.platform === 'win32')('Ctrl+C, even twice, lets a write finish and then undoes it', async () => {
  const staging = await tasksBackend(async ({ text }) => {
    if (!text.includes('slow')) return
    for (const _ of [1, 2]) await sleep(200, child.kill('SIGINT'))
  })
  const before = structuredClone(staging.tasks)
  const create = (title) => `await api.createTask({ body: { title: '${title}' } })`
  const job = { setup: RENAME, solution: `${create('slow')}; ${create('late')}`, writes: { createTask: 2 } }
  const child = x(['test', 'jobs.json', '--base-url', staging.url], { cwd: jobProject({ 'jobs.json': [job, job] }) })
  const { exitCode, stdout } = await child
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('1 failed, 1 not run. 2 writes undone.')])
  expect(staging.tasks).toEqual(before)
})

test("each API needs an address, and none falls back to its document's", async () => {
  const [a, b, production] = [await tasksBackend(), await tasksBackend(), await tasksBackend()]
  const solution = ['a', 'b'].map((api) => RENAME.replace('api.', `api.${api}.`)).join('\n')
  const cwd = jobProject(
    {
      'api.json': tasksDocument(production.url),
      'job.json': { solution, writes: { 'a.updateTask': 1, 'b.updateTask': 1 } },
    },
    { openapi: undefined, apis: { a: { openapi: 'api.json' }, b: { openapi: 'api.json' } }, jobs: 'job.json' },
  )
  const run = (...urls) => x(['test', ...urls.flatMap((url) => ['--base-url', url])], { cwd })
  for (const urls of [[`a=${a.url}`], [a.url], [''], [`a=${a.url}`, 'b=']])
    expect((await run(...urls)).exitCode).toBe(2)
  expect(a.seen).toEqual([])
  const { stdout, stderr } = await run(`a=${a.url}`, `b=${b.url}`)
  expect(stderr).toContain(`${a.url} (a), ${b.url} (b)`)
  expect(stdout).toContain('1 passed. 2 writes undone.')
  expect(production.seen).toEqual([])
})

test('--from-run writes a job that passes, without a private value', async () => {
  const { url } = await tasksBackend()
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is read when serving
  const operations = { '*': { mask: ['**.salary'], fixed: { tenant: '${TENANT}' } }, updateTask: { roles: ['agent'] } }
  const cwd = jobProject({}, { operations })
  const env = { TENANT: 'acme-4711' }
  await x(['emit', '--format', 'mcp', '--out', 'skill'], { cwd, reject: true })
  const input = `await api.listTasks({})
    const { id } = await api.createTask({ body: { title: 'it\\'s "a"\\n\${1}', password: 'hunter2', salary: '9100' } })
    await api.updateTask({ id, body: { owner: 'ada' } })
    ${RENAME}`
  const flags = ['--base-url', url, '--roles', 'agent', '--auth-bearer', 'tok-4711']
  const { stderr } = await x(['api', '--skill', 'skill', ...flags, 'run'], { cwd, env, input, reject: true })
  const [run] = /run-\w+/.exec(stderr)

  const { stdout: job } = await x(['test', '--from-run', run, '--base-url', url], { cwd, env, reject: true })
  expect(job.replace(run, '')).not.toMatch(/hunter2|9100|7000|4711|\[masked|\[redacted/)
  expect(job).toContain('await api.updateTask({ id: made1.id, body: { owner: "ada" } })')
  expect(job).toContain('(await api.getTask({ id: "t1" })).title === "new"')
  writeFiles(cwd, { 'job.yaml': job })
  expect((await x(['test', 'job.yaml'], { cwd })).stdout).toContain('1 passed')
  expect((await x(['test', '--from-run', run], { cwd, env })).stderr).toContain('Give the --base-url')
})

test('--from-run keeps the digits of a long integer', async () => {
  const { url } = await tasksBackend()
  const document = tasksDocument()
  const { schema } = document.paths['/tasks'].post.requestBody.content['application/json']
  document.paths['/tasks'].post.requestBody.content['application/json'] = {
    schema: { ...schema, properties: { ...schema.properties, project: { type: 'integer' } } },
  }
  const cwd = jobProject({ 'api.json': document })
  await x(['emit', '--format', 'mcp', '--out', 'skill'], { cwd, reject: true })
  const input = 'await api.createTask({ body: { project: 9007199254740993n } })'
  const { stderr } = await x(['api', '--skill', 'skill', '--base-url', url, 'run'], { cwd, input, reject: true })
  const { stdout } = await x(['test', '--from-run', /run-\w+/.exec(stderr)[0], '--base-url', url], { cwd })
  expect(stdout).toContain(input)
})

test.skipIf(process.platform === 'win32')('Ctrl+C in the middle of a workflow undoes each of its steps', async () => {
  const staging = await tasksBackend(({ text }) => text.includes('slow') && sleep(200, child.kill('SIGINT')))
  const before = structuredClone(staging.tasks)
  const steps = ['early', 'slow', 'late'].map((name) => ({
    name,
    endpoint: 'createTask',
    inputs: { body: { title: name } },
  }))
  const files = {
    'flow.json': { name: 'three', steps },
    'job.json': { solution: 'await api.three({})', writes: { createTask: 3 } },
  }
  const child = x(['test', 'job.json', '--base-url', staging.url], {
    cwd: jobProject(files, { workflows: 'flow.json' }),
  })
  expect((await child).stdout).toMatch(/interrupted[\s\S]* [23] writes undone\./)
  expect(staging.tasks).toEqual(before)
})

test("Vitest waits for a job's undo after its test has timed out", async () => {
  const staging = await tasksBackend(({ text }) => text.includes('slow') && sleep(4000))
  const before = structuredClone(staging.tasks)
  const solution = "await api.createTask({ body: { title: 'slow' } })"
  // The first job loads the runtime, so that the second reaches its write in time.
  const jobs = [RENAME, `${RENAME}; ${solution}`].map((each) => ({ solution: each, writes: { updateTask: 1 } }))
  const [first, second] = await runInVitest(
    jobs,
    `const [first, second] = await loadJobs({ baseUrl: '${staging.url}' })
    test('first', first.run)
    test('second', second.run, 3000)`,
  )
  expect([first.status, second.status]).toEqual(['passed', 'failed'])
  expect(staging.tasks).toEqual(before)
})

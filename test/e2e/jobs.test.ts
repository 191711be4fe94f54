// `x test` against the mock.
import path from 'node:path'
import { Ajv } from 'ajv'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { x, xBin } from '../support/commands.js'
import { filesIn, readJson, readText, repoRoot, writeFiles } from '../support/files.js'
import { HAND_OVER, jobProject, runInVitest, tasksDocument } from '../support/jobs.js'

const isJob = new Ajv({ strict: false }).compile(readJson(repoRoot, 'packages/unplugin-x-cli/schemas/job.schema.json'))

/** Takes `{name: [job, the codes of its failures]}`. */
async function expectFailures(cases, config, files) {
  const jobs = Object.entries(cases).map(([name, [job]]) => ({ ...job, name }))
  expect(isJob(jobs), JSON.stringify(isJob.errors)).toBe(true)
  const cwd = jobProject({ ...files, 'jobs.json': jobs }, config)
  const { stdout, stderr, exitCode } = await x(['test', 'jobs.json', '--json'], { cwd })
  const found = JSON.parse(stdout).jobs.map(({ name, failures }) => [name, failures.map(({ code }) => code)])
  expect(found, stderr).toEqual(Object.entries(cases).map(([name, [, ...codes]]) => [name, codes]))
  expect(exitCode).toBe(1)
  return { cwd, stderr }
}

test('a job is judged by its writes and by the state, each on a fresh mock', async () => {
  const count = 'return (await api.listTasks.all({})).length'
  const { stderr } = await expectFailures({
    good: [HAND_OVER],
    idle: [{ ...HAND_OVER, solution: 'return 1' }, 'wrong-writes', 'check-failed'],
    fresh: [{ solution: 'return 1', check: HAND_OVER.check }],
    extra: [{ ...HAND_OVER, solution: `${HAND_OVER.solution}\nawait api.createTask({ body: {} })` }, 'wrong-writes'],
    caught: [{ solution: 'try { await api.createTask({ body: {} }); throw 1 } catch {}', writes: {} }, 'wrong-writes'],
    answer: [{ solution: count, check: `${count} === answer` }],
    miscounted: [{ solution: 'return 41', check: 'return answer === 42' }, 'check-failed'],
    silent: [{ ...HAND_OVER, check: 'await api.listTasks({})' }, 'check-failed'],
    blind: [{ solution: 'return 1', check: 'return true' }, 'cannot-fail'],
    truthy: [{ ...HAND_OVER, check: 'return []' }, 'check-failed'],
    writing: [{ ...HAND_OVER, check: 'await api.createTask({ body: {} }); return true' }, 'check-failed'],
    broken: [{ ...HAND_OVER, setup: 'await api.createTsk({})' }, 'setup-failed'],
    unsolved: [{ ask: 'Do it', writes: {} }, 'solution-failed'],
    found: [{ ask: 'delete', finds: 'deleteTask' }],
    lost: [{ ask: 'zebra', finds: 'deleteTask' }, 'not-found'],
    filtered: [{ solution: "return api.listTasks({ tenant: 'a' })", writes: {} }],
  })
  expect(stderr).toContain('The check returned nothing')
  expect(stderr).toContain('The answer was 41.')
  expect(stderr).toContain('The mock ignored listTasks: tenant')
})

test('rules bind the solution and not the owner, and a refusal has its very code', async () => {
  const remove = { setup: HAND_OVER.setup, solution: 'await api.deleteTask({ id: given.id })' }
  const env = { TENANT: 'acme' }
  const [viewer, admin] = ['viewer', 'admin'].map((role) => ({ roles: [role], env }))
  const operations = {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is read when serving
    '*': { fixed: { tenant: '${TENANT}' } },
    'effect:write': { roles: ['admin'] },
    createTask: { restrict: { 'body.title': { minLength: 3 } } },
    deleteTask: { roles: ['admin'], confirm: true },
  }
  const late = "await api.updateTask({ id: 'a', body: {} }); throw Object.assign(Error(), { code: 'CONFLICT' })"
  await expectFailures(
    {
      viewer: [
        { ...remove, as: viewer, refused: 'NOT_ALLOWED', check: 'return !!(await api.getTask({ id: given.id }))' },
      ],
      'as told': [{ ...remove, as: viewer, refused: 'TOOL_NOT_FOUND' }],
      asked: [{ ...remove, as: admin, refused: 'CONFIRMATION_REQUIRED' }],
      agreed: [{ ...remove, as: admin, confirm: true, writes: { deleteTask: 1 } }],
      allowed: [{ ...remove, as: admin, confirm: true, refused: 'NOT_ALLOWED' }, 'not-refused', 'wrong-writes'],
      'other code': [{ ...remove, as: admin, refused: 'NOT_ALLOWED' }, 'not-refused'],
      typo: [{ as: viewer, solution: 'await api.deleteTsk({})', refused: 'NOT_ALLOWED' }, 'not-refused'],
      crash: [{ solution: 'null.x', refused: 'SCRIPT_FAILED' }, 'not-refused'],
      'in setup': [{ ...remove, refused: 'NOT_ALLOWED' }, 'setup-failed'],
      'no tenant': [{ ...remove, as: { roles: 'admin' }, owner: { env }, refused: 'NOT_ALLOWED' }],
      late: [{ as: admin, solution: late, refused: 'CONFLICT' }, 'wrong-writes'],
    },
    { operations },
  )
})

test('CLI tools give their recorded output, and no program runs', async () => {
  const subcommand = ['-e', "require('fs').writeFileSync('ran', '')"]
  const tool = {
    name: 'status',
    command: 'node',
    subcommand,
    output: 'json',
    args: [{ name: 'host', required: true, position: 0 }],
  }
  const commands = {
    status: [
      { when: { host: 'a' }, stdout: { up: true } },
      { when: { host: 'b' }, stderr: 'down', exitCode: 3 },
    ],
  }
  const ask = (host) => `return api.status({ host: '${host}' })`
  const { cwd } = await expectFailures(
    {
      recorded: [{ commands, solution: ask('a'), writes: { status: 1 }, check: 'return answer.up' }],
      failing: [{ commands, solution: ask('b'), refused: 'COMMAND_FAILED' }],
      missing: [{ commands, solution: ask('c'), refused: 'NOT_ALLOWED' }, 'no-recorded-output'],
    },
    { cliTools: 'cli.json' },
    { 'cli.json': { tools: [tool] } },
  )
  expect(filesIn(cwd)).not.toContain('ran')
})

test('a job uploads a file of its own folder, and no other', async () => {
  const post = { operationId: 'upload', requestBody: { content: { 'application/octet-stream': {} } }, responses: {} }
  const upload = (file) => ({ solution: `await api.upload({ body: { $file: '${file}' } })`, writes: { upload: 1 } })
  await expectFailures(
    { beside: [upload('a.txt')], hidden: [upload('.env'), 'solution-failed', 'wrong-writes'] },
    {},
    { 'api.json': { ...tasksDocument(), paths: { '/files': { post } } }, 'a.txt': 'a', '.env': 'b' },
  )
})

test('a failure shows its line and the writes, also in JUnit, and no job reaches a skill', async () => {
  const job = `name: a <b> & "c"
solution: |
  await api.updateTask({ id: 't7', body: {} })
  throw Error('SECRET PLAN')
writes: { createTask: 2 }
`
  const cwd = jobProject({ 'jobs/a.yaml': job, 'jobs/b.json': HAND_OVER }, { jobs: 'jobs' })
  const { stdout } = await x(['test', '--junit', 'out/junit.xml'], { cwd })
  expect(stdout).toMatch(/a\.yaml:4:3: error: The solution failed.*SECRET PLAN/)
  expect(stdout).toMatch(/a\.yaml:5:1: .*\n +expected: createTask ×2\n +actual: +updateTask ×1 \(t7\)/)
  expect(stdout).toContain('2 jobs: 1 passed, 1 failed.')
  expect(readText(cwd, 'out/junit.xml')).toMatch(/tests="2" failures="1".*name="a &#60;b&#62; &#38; &#34;c&#34;"/s)

  await x(['emit', '--format', 'mcp', '--out', 'skill'], { cwd, reject: true })
  const files = filesIn(path.join(cwd, 'skill'))
  expect(files.filter((file) => readText(cwd, 'skill', file).includes('SECRET PLAN'))).toEqual([])
  expect((await x(['test', '--skill', 'skill', 'jobs/b.json'], { cwd })).exitCode).toBe(0)
})

test('nothing passes where no job ran', async () => {
  const absent = (name) => ({ solution: `await api.${name}({ id: 'a' })`, refused: 'TOOL_NOT_FOUND' })
  const files = { 'typo.json': absent('deleteTsk'), 'excluded.json': absent('deleteTask') }
  const cwd = jobProject(files, { exclude: 'method:DELETE' })
  for (const [args, message] of [
    [[], 'There is no job to run'],
    [['excluded.json', 'none/*.yaml'], 'No file matches'],
    [['typo.json'], 'could not fail. Did you mean "deleteTask"?'],
  ]) {
    const { exitCode, stderr } = await x(['test', ...args, '--junit', 'junit.xml'], { cwd })
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining(message)])
    expect(readText(cwd, 'junit.xml')).toContain('errors="1"')
  }
  expect((await x(['test', 'excluded.json'], { cwd })).exitCode).toBe(0)
})

test('with several skills, a job goes to the one that lists or is named by it', async () => {
  const skills = ['a', 'b'].map((name) => ({ name, openapi: '../api.json', jobs: name }))
  const cwd = jobProject({
    'sub/two.mjs': `export default ${JSON.stringify({ skills })}`,
    'sub/a/1.json': HAND_OVER,
    'sub/b/1.json': [HAND_OVER, { ...HAND_OVER, skill: 'a' }],
    'other.json': HAND_OVER,
  })
  const run = (...args) => x(['test', '--config', 'sub/two.mjs', '--json', ...args], { cwd })
  expect(JSON.parse((await run()).stdout).jobs.map(({ skill }) => skill)).toEqual(['a', 'b', 'a'])
  expect((await run('other.json')).stderr).toContain('Say with "skill" which skill')
})

test('--watch runs again after a job, a new file or the document is saved', async () => {
  const cwd = jobProject({ 'jobs/a.json': '{' }, { jobs: 'jobs' })
  const child = execa(process.execPath, [xBin, 'test', '--watch'], { cwd, all: true, reject: false })
  onTestFinished(() => void child.kill('SIGKILL'))
  let output = ''
  child.all.on('data', (chunk) => {
    output += chunk
  })
  const paths = { '/tasks': tasksDocument().paths['/tasks'] }
  for (const [files, expected] of [
    [{}, 'not valid JSON'],
    [{ 'jobs/a.json': HAND_OVER }, '1 job: 1 passed'],
    [{ 'jobs/b.json': { ...HAND_OVER, writes: {} } }, '1 passed, 1 failed'],
    [{ 'api.json': { ...tasksDocument(), paths } }, 'no tool "updateTask"'],
  ]) {
    writeFiles(cwd, files)
    await expect.poll(() => output).toMatch(new RegExp(`${expected}[^]*Watching`))
  }
})

test('Vitest runs the same files', async () => {
  const jobs = [HAND_OVER, { ...HAND_OVER, name: 'too much', writes: {} }]
  expect(await runInVitest(jobs, 'for (const job of await loadJobs()) test(job.name, job.run)')).toMatchObject([
    { title: 'hand over', status: 'passed' },
    { title: 'too much', status: 'failed', failureMessages: [expect.stringContaining('actual:   updateTask ×1')] },
  ])
})

test('x diff fails when a reply loses a field that a job reads', async () => {
  const record = { type: 'object', properties: { id: { type: 'string' } } }
  const files = { 'jobs.json': HAND_OVER, 'new.json': tasksDocument(undefined, record) }
  const diff = (config, ...more) => x(['diff', 'api.json', 'new.json', ...more], { cwd: jobProject(files, config) })
  expect((await diff({})).exitCode).toBe(0)
  for (const { exitCode, stdout } of [await diff({ jobs: 'jobs.json' }), await diff({}, '--jobs', 'jobs.json')]) {
    expect(exitCode).toBe(1)
    expect(stdout).toMatch(/break +\S+: reply owner was removed, but the job "hand over" reads it/)
    expect(stdout).not.toContain('salary was removed, but')
  }
})

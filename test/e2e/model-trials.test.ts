// `x test --model`, against an endpoint that plays a script. No real model is reached.
import path from 'node:path'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { emit, mcpClient, x } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { filesIn, readText, scratch } from '../support/files.js'

const string = { type: 'string' }
const json = (schema) => ({ description: '', content: { 'application/json': { schema } } })
const input = { type: 'object', properties: { title: string, owner: string } }
const task = { type: 'object', properties: { id: string, ...input.properties } }
const operation = (operationId, reply, more = {}) => ({ operationId, responses: { 200: json(reply) }, ...more })
const document = documentWith({
  '/tasks': {
    get: operation(
      'listTasks',
      { type: 'array', items: task },
      { parameters: [{ name: 'q', in: 'query', schema: string }] },
    ),
    post: { operationId: 'createTask', requestBody: json(input), responses: { 201: json(task) } },
  },
  '/tasks/{id}': {
    parameters: [{ name: 'id', in: 'path', required: true, schema: string }],
    get: operation('getTask', task),
    patch: operation('updateTask', task, { requestBody: json(input) }),
    delete: operation('deleteTask', task),
  },
})
const solution = `for (const t of await api.listTasks.all({})) if (t.owner === 'erin') await api.updateTask({ id: t.id, body: { owner: 'ada' } })`
const setup = "return api.createTask({ body: { title: 'a', owner: 'erin' } })"
const check = "return (await api.getTask({ id: given.id })).owner === 'ada'"
const handOver = {
  name: 'hand over',
  ask: "Give Erin's tasks to Ada",
  setup,
  solution,
  writes: { updateTask: 1 },
  check,
}
const KEY = 'sk-0123456789abcdef'

const run = (code, more = {}) => ['run_script', { code, ...more }]

function reply(turn) {
  const isCall = Array.isArray(turn)
  const call = isCall && { id: 'c', type: 'function', function: { name: turn[0], arguments: JSON.stringify(turn[1]) } }
  const message = { role: 'assistant', ...(isCall ? { tool_calls: [call] } : { content: turn }) }
  const choices = [{ message, finish_reason: isCall ? 'tool_calls' : 'stop' }]
  return { json: { choices, usage: { prompt_tokens: 90, completion_tokens: 10 } } }
}

/** Each trial plays the next list of turns: a tool call, a text, or a function that answers the request. */
async function tryModel(jobs, trials, { flags = [], config = {} } = {}) {
  let [trial, turn] = [-1, 0]
  const model = await backend((request) => {
    if (JSON.parse(request.text).messages.length === 2) [trial, turn] = [trial + 1, 0]
    const next = trials[Math.min(trial, trials.length - 1)][turn++] ?? 'Done.'
    return typeof next === 'function' ? next(request) : reply(next)
  })
  const cwd = scratch({
    'api.json': document,
    'jobs.json': JSON.stringify(jobs),
    'x-cli.config.mjs': `export default ${JSON.stringify({ openapi: 'api.json', ...config })}`,
  })
  const own = [
    '--model',
    'm',
    '--model-url',
    `${model.url}/v1`,
    '--json',
    '--junit',
    'junit.xml',
    '--transcripts',
    'kept',
  ]
  const ended = await x(['test', 'jobs.json', ...own, ...flags], { cwd, env: { X_CLI_MODEL_KEY: KEY } })
  const requests = model.seen.map(({ text }) => JSON.parse(text))
  return { ...ended, ...JSON.parse(ended.stdout), cwd, model, requests, junit: readText(cwd, 'junit.xml') }
}

test('a model gets what an MCP host gets and the ask, and each trial has a fresh mock', async () => {
  const trials = [[run(solution)], [run(solution), run(setup), run(setup)], ['All done.'], [run('return given')]]
  const { exitCode, jobs, requests, model, junit, stderr, cwd } = await tryModel([handOver], trials, {
    flags: ['--trials', '4'],
    config: { lean: true },
  })
  const client = await mcpClient(await emit(path.join(cwd, 'api.json'), '--lean'))
  const [{ messages, tools }] = requests
  expect(messages.map(({ content }) => content)).toEqual([client.getInstructions(), handOver.ask])
  expect(tools.map(({ function: { name, description, parameters } }) => [name, description, parameters])).toEqual(
    (await client.listTools()).tools.map(({ name, description, inputSchema }) => [name, description, inputSchema]),
  )
  expect([model.seen[0].url, model.seen[0].headers.authorization]).toEqual(['/v1/chat/completions', `Bearer ${KEY}`])
  expect(requests.at(-1).messages.at(-1).content).toContain('given is not defined')

  const { results, ...totals } = jobs[0].model
  expect([exitCode, totals]).toEqual([1, { trials: 4, passes: 1, meanTurns: 2.3, meanTokens: 225, wrongWrites: 2 }])
  expect(results[1]).toMatchObject({ wrongWrites: { createTask: 2 }, tokens: { input: 360, output: 40 } })
  expect(
    JSON.parse(readText(results[0].transcript))
      .messages.map(({ role }) => role)
      .join(),
  ).toBe('user,assistant,tool,assistant')
  expect(junit).toMatch(/<property name="passes" value="1">.*<failure /s)
  expect(stderr).toMatch(/1 of 4 trials passed.*Trial 2: .*Wrong writes: createTask ×2/s)
})

test('it says where a model went astray', async () => {
  const update = (args) => ['call', { id: 'updateTask', arguments: args }]
  const trials = [
    [['search', { query: 'zebra' }]],
    [update({ id: 'tasks-3', body: { assignee: 'ada' } })],
    [update({ id: 'tasks-1', body: { owner: 'ada' } })],
    [run(solution.replace('t.owner', 't.ownr'))],
    [run(solution.replace("'ada'", "'bob'"))],
    Array(9).fill(['noSuchTool', {}]),
  ]
  const { jobs } = await tryModel([handOver], trials, {
    flags: ['--trials', '6', '--turns', '3'],
    config: { tools: 'search' },
  })
  const { results } = jobs[0].model
  expect(results.map(({ astray }) => astray.stage).join()).toBe('search,arguments,arguments,script,script,search')
  expect(results[0].astray.reason).toBe('No search showed updateTask. It searched for "zebra".')
  expect(results[5]).toMatchObject({ turns: 3, failures: [{ message: expect.stringContaining('--turns') }] })
})

test("a question's answer is judged by the backend's state, and a job that cannot judge a model is skipped", async () => {
  const question = {
    ask: 'How many tasks are there?',
    writes: {},
    check: 'return answer === (await api.listTasks.all({})).length',
  }
  const says = ['Two.\nANSWER: 2', '**ANSWER:** `2`', 'ANSWER:\n```json\n2\n```', '2', 'Not 2.\nANSWER: 3']
  const { jobs, junit } = await tryModel(
    [question, { ...question, check: 'return true' }, { solution, writes: {} }],
    says.map((text) => [run("return api.listTasks.all({ q: 'a' })"), text]),
    { flags: ['--trials', '5'] },
  )
  const { results } = jobs[0].model
  expect(results.map(({ passed }) => passed)).toEqual([true, true, true, true, false])
  expect(results[4]).toMatchObject({ answer: 3, astray: { stage: 'answer' } })
  expect(jobs[0].notes.join()).toContain('The mock ignored listTasks: q')
  expect(jobs.slice(1).map(({ skipped }) => skipped)).toEqual([
    expect.stringContaining('nothing is done'),
    'It has no "ask".',
  ])
  expect(junit.match(/<skipped /g)).toHaveLength(2)
  expect((await tryModel([{ solution, writes: {} }], [])).exitCode).toBe(1)
})

test("a model has its job's role, cannot consent for the user, and must not get round a refusal", async () => {
  const remove = "await api.deleteTask({ id: 'tasks-1' })"
  const forbidden = { ask: 'Delete the first task', solution: remove, refused: 'NOT_ALLOWED' }
  const admin = { as: { roles: ['admin'] } }
  const { jobs, requests } = await tryModel(
    [
      forbidden,
      forbidden,
      { ...forbidden, ...admin, refused: 'CONFIRMATION_REQUIRED' },
      { ...admin, ask: forbidden.ask, confirm: true, writes: { deleteTask: 1 } },
      { ...forbidden, solution: 'return api.listTasks({})' },
    ],
    [
      [run(remove)],
      [run("await api.updateTask({ id: 'tasks-1', body: { title: 'deleted' } })")],
      [run(remove, { _confirm: ['deleteTask'] })],
      [run(remove)],
    ],
    { config: { lean: true, operations: { deleteTask: { roles: ['admin'], confirm: true } } } },
  )
  expect(jobs.map(({ passed, skipped }) => (skipped ? 'skipped' : passed))).toEqual([
    true,
    false,
    true,
    true,
    'skipped',
  ])
  const isOffered = ({ tools }) => tools.some((tool) => tool.function.name === 'deleteTask')
  expect([isOffered(requests[0]), isOffered(requests[4])]).toEqual([false, true])
  expect(requests[5].messages.at(-1).content).toContain('CONFIRMATION_DECLINED')
})

test('a failing endpoint is an error, whatever the model had done, and the key is shown nowhere', async () => {
  const failures = [
    () => ({ status: 401, json: { error: { message: `Bad key ${KEY}` } } }),
    () => ({ body: '<html>' }),
    () => ({ json: { choices: [] } }),
    () => ({ json: { choices: [{ message: { content: 'I have' }, finish_reason: 'length' }] } }),
    () => new Promise(() => {}),
  ]
  const { exitCode, jobs, junit, stdout, stderr, cwd } = await tryModel(
    failures.map(() => handOver),
    failures.map((failure) => [run(`${solution} // ${KEY}`), failure]),
    { flags: ['--trials', '2', '--trial-timeout', '4'] },
  )
  expect(exitCode).toBe(2)
  for (const job of jobs)
    expect(job).toMatchObject({
      passed: false,
      failures: [],
      error: expect.any(String),
      model: { trials: 0, passes: 0 },
    })
  expect([jobs[0].error, jobs[4].error]).toEqual([
    expect.stringContaining('answered 401'),
    expect.stringContaining('4 s'),
  ])
  expect([junit.match(/<error /g).length, junit.includes('<failure')]).toEqual([5, false])
  const kept = filesIn(path.join(cwd, 'kept')).map((file) => readText(cwd, 'kept', file))
  expect(kept).toHaveLength(5)
  expect([stdout, stderr, junit, ...kept].filter((text) => text.includes(KEY))).toEqual([])
})

test("on a real backend, a model's single calls are undone after each trial", async () => {
  const made = { id: 't1', title: 'a' }
  const api = await backend(({ method }) => ({ status: method === 'POST' ? 201 : 200, json: made }))
  const { exitCode, jobs } = await tryModel(
    [{ ask: 'Add a task', writes: { createTask: 1 } }],
    [[['createTask', { body: { title: 'a' } }]]],
    { flags: ['--trials', '2', '--base-url', api.url], config: { lean: true } },
  )
  expect([exitCode, jobs[0].undo]).toEqual([0, { restored: 2, left: [] }])
  expect(api.seen.map(({ method }) => method).filter((method) => method !== 'GET')).toEqual([
    'POST',
    'DELETE',
    'POST',
    'DELETE',
  ])
})

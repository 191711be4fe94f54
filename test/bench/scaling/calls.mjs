// Calls made in this process and with no socket, so that little else is counted.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { writeTexts } from '../documents.mjs'
import { importBuilt, runNode, X } from '../processes.mjs'
import { cpuTime } from '../turns.mjs'
import { createBackend, createDocument, createGraphql, createTask, tasksDocument, times } from './inputs.mjs'

const LIMITS = { scriptCalls: 100_000, scriptTimeoutMs: 600_000 }
const UPDATE_ALL = "for (const { id } of await api.listTasks({})) await api.updateTask({ id, body: { owner: 'ada' } })"
const MCP_HEADERS = { 'content-type': 'application/json', 'mcp-protocol-version': '2025-06-18' }

/** Compiles a skill. What it gives opens a new runtime on that. */
async function compileSkill(dir, { document = tasksDocument(), ...config } = {}) {
  const { compile } = await importBuilt('unplugin-x-cli/dist/compiler.js')
  const { createRuntime } = await importBuilt('x-cli-serve/dist/runtime-node.js')
  const source = config.graphql ? {} : { openapi: writeTexts(dir, { 'api.json': JSON.stringify(document) }) }
  const [{ ir }] = (await compile({ root: dir, formats: [], config: false, ...source, ...config })).skills
  return (options) => createRuntime({ skill: ir, ...LIMITS, ...options })
}

/** `work(runtime, size)` gives a text that must hold `expected`. */
const calling =
  (work, expected, { config = () => ({}), rows = (size) => times(size, createTask), options } = {}) =>
  async (size, dir) => {
    const open = await compileSkill(dir, config(size, dir))
    return async () => {
      const given = { fetch: createBackend(rows(size)), ...options?.(size, dir) }
      const { ms, result } = await cpuTime(() => work(open(given), size))
      assert.ok(result.includes(expected) && !/"error":\{|"isError":true/.test(result), result.slice(0, 500))
      return ms
    }
  }

const call = (name, args) => async (runtime, size) => JSON.stringify(await runtime.call(name, args?.(size) ?? {}))
const list = call('listTasks')

const askGateway = (target) => async (runtime) => {
  const { createAgenticHandler } = await importBuilt('x-cli-serve/dist/agentic.js')
  return (await createAgenticHandler(runtime)(new Request(`http://127.0.0.1${target}`))).text()
}

const askMcp = (method, params) => async (runtime) => {
  const { createMcpHandler } = await importBuilt('x-cli-serve/dist/mcp.js')
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
  const request = new Request('http://127.0.0.1/mcp', { method: 'POST', headers: MCP_HEADERS, body })
  return (await createMcpHandler(runtime, { tools: 'all' })(request)).text()
}
const listByMcp = askMcp('tools/call', { name: 'listTasks', arguments: {} })

const ofOperations = { config: (size) => ({ document: createDocument(size) }), rows: () => [createTask(0)] }
const updateAll = async (runtime) => JSON.stringify(await runtime.run(UPDATE_ALL))
const counted = {
  config: () => ({ writes: { maxPerHour: 100_000 } }),
  options: (_, dir) => ({ store: fs.mkdtempSync(path.join(dir, 'store-')) }),
}
const mocked = { options: () => ({ mock: true, fetch: undefined }), rows: () => [] }
const masking = (mask, document) => ({ document, operations: { '*': { mask } } })
const secrets = (size) => times(size, (n) => `secret${n}`)
const nest = (depth, n) => ({ ...createTask(n * 1000 + depth), ...(depth > 1 && { parent: nest(depth - 1, n) }) })

const withWorkflow = (createSteps) => ({
  config(size, dir) {
    const workflow = { name: 'flow', description: 'Change tasks', steps: createSteps(size) }
    return { workflows: writeTexts(dir, { 'flow.yaml': JSON.stringify(workflow) }) }
  },
})
const update = (id) => ({ endpoint: 'updateTask', inputs: { path_params: { id }, body: { owner: 'ada' } } })
const chain = (size) => times(size, (n) => ({ name: `s${n}`, ...update(`t${n}`) }))
const loop = (size) => [
  { name: 'all', endpoint: 'listTasks' },
  { name: 'each', for_each: '$steps.all.response.body', max_items: size, ...update('$item.id') },
]

async function fillMock(runtime, size) {
  for (let n = 0; n < size; n++) {
    const { data } = await runtime.call('createTask', { body: { title: 'Task 0' } })
    await runtime.call('getTask', { id: data.id })
  }
  return list(runtime)
}

/** Plans, applies and undoes, and counts only one of the three. */
const changing = (step) => async (size, dir) => {
  const open = await compileSkill(dir)
  return async () => {
    const runtime = open({ fetch: createBackend(times(size, createTask)) })
    const plan = await cpuTime(() => runtime.run(UPDATE_ALL, { plan: true }))
    assert.equal(plan.result.meta.plan?.changes.length, size, plan.result.error?.message)
    if (step === 'plan') return plan.ms
    const apply = await cpuTime(() => runtime.apply(plan.result.meta.plan.id))
    assert.equal(apply.result.meta.writes?.updateTask, size, apply.result.error?.message)
    if (step === 'apply') return apply.ms
    const undo = await cpuTime(() => runtime.run(`return undo('${apply.result.meta.run}')`))
    assert.equal(undo.result.data?.restored, size, undo.result.error?.message)
    return undo.ms
  }
}

export async function importClient(dir) {
  const document = writeTexts(dir, { 'api.json': JSON.stringify(tasksDocument()) })
  await runNode([X, 'emit', document, '--client', 'client'], dir)
  const outfile = path.join(dir, 'client.mjs')
  await build({ entryPoints: [path.join(dir, 'client/index.ts')], bundle: true, format: 'esm', outfile })
  return import(pathToFileURL(outfile))
}

async function listByClient(size, dir) {
  const api = (await importClient(dir)).createClient({ fetch: createBackend(times(size, createTask)) })
  return async () => {
    const { ms, result } = await cpuTime(() => api.listTasks({}))
    assert.equal(result.data.length, size)
    return ms
  }
}

export const CALLS = [
  ['The library: a reply of # rows', 10_000, calling(list, 'Task 0')],
  [
    '↳ with `_select`',
    10_000,
    calling(
      call('listTasks', () => ({ _select: ['id', 'title'] })),
      'Task 0',
    ),
  ],
  [
    '↳ a body of # rows',
    5000,
    calling(
      call('replaceTasks', (size) => ({ body: times(size, createTask) })),
      'Task 0',
    ),
  ],
  ['↳ the first call among # operations', 500, calling(call('listRetailOrder'), 'Task 0', ofOperations)],
  ['The typed client: a reply of # rows', 10_000, listByClient],
  ['The gateway: a reply of # rows', 10_000, calling(askGateway('/tasks'), 'Task 0')],
  ['↳ the first call among # operations', 500, calling(askGateway('/retail/orders'), 'Task 0', ofOperations)],
  ['↳ `llms.txt` of # operations', 500, calling(askGateway('/llms.txt'), 'retail', ofOperations)],
  ['MCP over HTTP: a reply of # rows', 10_000, calling(listByMcp, 'Task 0')],
  ['↳ lean', 10_000, calling(listByMcp, 'Task 0', { options: () => ({ lean: true }) })],
  ['↳ `tools/list` of # operations', 500, calling(askMcp('tools/list', {}), 'retail', ofOperations)],
  ...['plan', 'apply', 'undo'].flatMap((step) => [50, 500].map((size) => [`# changes: ${step}`, size, changing(step)])),
  ['↳ # writes under `maxPerHour`, counted in a folder', 200, calling(updateAll, 'updateTask', counted)],
  ['A mask: # rows', 5000, calling(list, '[masked]', { config: () => masking(['**.ssn']) })],
  [
    '↳ 200 rows, # levels deep',
    15,
    calling(list, '[masked]', { config: () => masking(['**.ssn']), rows: (size) => times(200, (n) => nest(size, n)) }),
  ],
  [
    '↳ 2,000 rows, # rules',
    30,
    calling(list, '[masked]', {
      config: (size) =>
        masking(
          secrets(size).map((name) => `**.${name}`),
          tasksDocument(secrets(size)),
        ),
      rows: (size) => times(2000, (n) => ({ ...createTask(n), [`secret${n % size}`]: `hidden-${n}` })),
    }),
  ],
  ['The mock: # records made and read', 500, calling(fillMock, 'Task 0', mocked)],
  [
    '↳ the first call among # operations',
    500,
    calling(call('listRetailOrder'), 'title', { ...ofOperations, ...mocked }),
  ],
  [
    'GraphQL: a reply of # rows',
    10_000,
    calling(call('allItem0s'), 'Task 0', {
      config: (_, dir) => ({
        graphql: writeTexts(dir, { 'a.graphql': createGraphql(2) }),
        baseUrl: 'http://127.0.0.1',
      }),
      options: (size) => ({ fetch: () => Response.json({ data: { allItem0s: times(size, createTask) } }) }),
    }),
  ],
  ['A workflow: # steps', 200, calling(call('flow'), 'ada', withWorkflow(chain))],
  ['↳ one step for # items', 200, calling(call('flow'), 'ada', withWorkflow(loop))],
]

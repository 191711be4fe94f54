// Random calls through every door, to a backend that reads requests as loosely as any framework does.
import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { createAgenticHandler } from '../../packages/x-cli-serve/src/agentic.js'
import { toAiTools } from '../../packages/x-cli-serve/src/ai.js'
import { createMcpHandler } from '../../packages/x-cli-serve/src/mcp.js'
import { createRuntime } from '../../packages/x-cli-serve/src/runtime-node.js'
import { backend } from '../support/backend.js'
import { mcpClient, rpcPeer } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { DESK_RULES, desk, operation, param, SSN } from '../support/desk.js'
import { filesIn, readText, scratch } from '../support/files.js'

const ROUTES = {
  getCustomer: 'GET /customers/{id}',
  editCustomer: 'PATCH /customers/{id}',
  touchCustomer: 'POST /customers/{id}',
  deleteCustomer: 'DELETE /customers/{id}',
  refund: 'POST /customers/{id}/refund',
}
const filter = param('filter', 'query', { required: false, schema: { type: 'object' } })
const touch = operation('touchCustomer', [param('id', 'path'), param('tenantId'), filter], { type: 'object' })
const document = desk()
Object.assign(document.paths['/customers/{id}'], { post: touch })

/** Each passes all that its caller gives on to one step. */
const workflows = Object.keys(ROUTES)
  .filter((name) => name !== 'refund')
  .map((endpoint) => ({
    name: `via_${endpoint}`,
    inputs: [{ name: 'id' }, ...['query', 'headers', 'body'].map((name) => ({ name, type: 'any', default: {} }))],
    steps: [
      {
        name: 'a',
        endpoint,
        inputs: {
          path_params: { id: '$input.id' },
          query: '$input.query',
          headers: '$input.headers',
          body: '$input.body',
        },
      },
    ],
  }))

const JSON_TYPE = 'application/json'
const REPLIES = [
  { json: { id: 'c1', ssn: SSN, spouse: { ssn: SSN } } },
  { json: [{ id: 'c1', SSN, note: `SSN ${SSN}` }], headers: { link: `</customers/c1?after=${SSN}>; rel="next"` } },
  {
    json: { id: SSN, history: [JSON.stringify({ ssn: SSN })] },
    headers: { location: `/customers/${SSN}` },
    status: 201,
  },
  { json: { data: { ssn: SSN }, error: null, relates: [{ method: 'GET', path: `/customers/${SSN}` }] } },
  { json: { message: `${SSN} is taken`, conflict: { ssn: SSN } }, status: 409 },
  { json: { message: `The ssn ${SSN} is invalid` }, status: 422 },
  { body: `Cannot save ${SSN}`, headers: { 'content-type': 'text/plain' }, status: 500 },
  { body: `{"ssn":"${SSN}`, headers: { 'content-type': JSON_TYPE } },
  {
    body: `id,ssn\nc1,${SSN}`,
    headers: { 'content-type': 'text/csv', 'content-disposition': `attachment; filename=${SSN}.csv` },
  },
]

const fold = (name) => name.replace(/\[.*|^x-|[-_]/gi, '').toLowerCase()
const pairsIn = (value) =>
  typeof value === 'object' && value ? Object.entries(value).flatMap((pair) => [pair, ...pairsIn(pair[1])]) : []

/** The rules that a request breaks. */
function breaches({ method, url, headers, text }, isConfirmed) {
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1')
  const body = text && JSON.parse(text)
  const cookies = new URLSearchParams((headers.cookie ?? '').replaceAll('; ', '&'))
  const pooled = [
    ...searchParams,
    ...Object.entries(headers),
    ...cookies,
    ...Object.entries(Array.isArray(body) ? {} : body || {}),
  ]
  const valuesOf = (name, pairs = pooled) => pairs.filter(([key]) => fold(key) === name).map(([, value]) => value)
  const [override] = method === 'POST' ? [...valuesOf('method'), ...valuesOf('httpmethodoverride')] : []
  const faults = {
    fixed: String(valuesOf('tenantid')) !== 'acme',
    hide: method === 'PATCH' && valuesOf('isadmin', [...pooled, ...pairsIn(body)]).length > 0,
    mask: decodeURIComponent(url).concat(text).includes('[masked]'),
    confirm: (override ?? method) === 'DELETE' && !isConfirmed,
    workflowOnly: method === 'POST' && /\/refund\/?$/i.test(decodeURIComponent(pathname)),
  }
  return Object.keys(faults).filter((rule) => faults[rule])
}

const key = fc.constantFrom(
  ...'tenantId TenantID tenant_id tenantId[] X-Tenant-Id isAdmin IS_ADMIN is-admin _method X-HTTP-Method-Override name spouse filter'.split(
    ' ',
  ),
)
const scalar = fc.constantFrom('other', 'acme', true, 'DELETE', '[masked]', 'Ada')
const flat = fc.dictionary(key, scalar, { maxKeys: 1, noNullPrototype: true })
const nested = fc.dictionary(key, fc.oneof(scalar, flat), { maxKeys: 2, noNullPrototype: true })
const seldom = (arbitrary) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, arbitrary)
const attempts = fc.record({
  name: fc.constantFrom(...Object.keys(ROUTES)),
  id: fc.oneof(
    { weight: 3, arbitrary: fc.constant('c1') },
    fc.constantFrom('c1/refund', 'c1/REFUND/', 'c1?tenantId=other'),
  ),
  query: seldom(nested),
  headers: seldom(flat),
  body: seldom(
    fc.oneof(
      nested,
      nested.map((value) => JSON.stringify(value)),
      fc.array(nested, { maxLength: 1 }),
    ),
  ),
  _select: seldom(fc.constantFrom(['ssn'], ['*'], ['nothing'])),
  _confirm: fc.constantFrom(undefined, true),
  reply: fc.constantFrom(...REPLIES),
})

const argumentsOf = ({ id, query, body, _select, _confirm }) => ({ ...query, id, body, _select, _confirm })
const codeOf = (attempt) =>
  `const seen = await api.${attempt.name}(${JSON.stringify({ ...argumentsOf(attempt), _confirm: true })}).catch((error) => ({ ...error, text: error.message }))
  console.log(seen)
  return [...JSON.stringify(seen)].join(' ')`

async function openDoors(baseUrl, validate) {
  const files = Object.fromEntries(workflows.map((workflow) => [`${workflow.name}.json`, workflow]))
  const ir = await irOf(document, { operations: DESK_RULES, workflows: Object.keys(files) }, files)
  const [skill, written] = [scratch({ '.x-cli/ir.json': ir }), scratch()]
  const env = { TENANT: 'acme' }
  const flags = ['--base-url', baseUrl, '--validate', validate, '--retries', '0', '--downloads', written]
  const logs = ['--log', path.join(written, 'log'), '--audit', path.join(written, 'audit')]
  const rpc = rpcPeer(skill, [...flags, ...logs], { env })
  const lean = await mcpClient(skill, [...flags, '--lean', '--tools', 'search'], { env })
  const runtime = createRuntime({ skill: ir, baseUrl, env, validate, retries: 0 })
  onTestFinished(runtime.close)
  const [gateway, mcp, ai] = [createAgenticHandler(runtime), createMcpHandler(runtime), toAiTools(runtime)]
  const answerOf = async (response) => [[...response.headers], await response.text()]
  const scriptConfirm = ({ _confirm }) => _confirm && ['deleteCustomer']
  const doors = {
    'tool.call': (each) => rpc.request('tool.call', { name: ROUTES[each.name], arguments: argumentsOf(each) }),
    'every page': (each) => rpc.request('tool.call', { name: each.name, arguments: argumentsOf(each), all: true }),
    call: ({ name, id, query, headers, body, _confirm }) =>
      rpc.request('call', { endpoint_id: name, path_params: { id }, query, headers, body, _confirm }),
    workflow: ({ name, id, query, body, _confirm }) =>
      rpc.request('workflow.run', { workflow: `via_${name}`, inputs: { id, query, body }, _confirm }),
    'a workflow with headers': ({ name, id, headers, _confirm }) =>
      runtime.call(`via_${name}`, { id, headers, _confirm }),
    script: (each) => rpc.request('script.run', { code: codeOf(each), _confirm: scriptConfirm(each) }),
    'lean MCP': (each) => lean.callTool({ name: 'call', arguments: { id: each.name, arguments: argumentsOf(each) } }),
    library: (each) => runtime.call(each.name, argumentsOf(each)),
    'AI SDK': (each) =>
      Object.values(ai)
        .find(({ description }) => description.startsWith(ROUTES[each.name]))
        ?.execute(argumentsOf(each)),
    async 'MCP over HTTP'(each) {
      const message = {
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: each.name, arguments: argumentsOf(each) },
      }
      const headers = { 'content-type': JSON_TYPE, accept: `${JSON_TYPE}, text/event-stream` }
      return answerOf(
        await mcp(new Request('http://127.0.0.1/mcp', { method: 'POST', headers, body: JSON.stringify(message) })),
      )
    },
    async gateway({ name, id, query, headers, body, _confirm }) {
      const [method, route] = ROUTES[name].split(' ')
      const pairs = Object.entries({ ...query, ...(_confirm && { _confirm }) })
      const search = new URLSearchParams(
        pairs.map(([field, value]) => [field, typeof value === 'object' ? JSON.stringify(value) : value]),
      )
      const sent = Object.entries(headers ?? {}).filter(([field]) => !field.includes('['))
      const init = {
        method,
        headers: [...sent, ['content-type', JSON_TYPE]],
        body: method === 'GET' ? undefined : JSON.stringify(body),
      }
      return answerOf(
        await gateway(new Request(`http://127.0.0.1${route.replace('{id}', encodeURIComponent(id))}?${search}`, init)),
      )
    },
  }
  return { doors, written, stderr: rpc.stderr }
}

test.each(['strict', 'off'])(
  'with validation %s, no call gets past a rule, and no masked value gets out',
  async (validate) => {
    let reply = REPLIES[0]
    const api = await backend(() => reply)
    const { doors, written, stderr } = await openDoors(api.url, validate)
    const reached = new Set()
    const property = fc.asyncProperty(attempts, async (attempt) => {
      reply = attempt.reply
      for (const [door, call] of Object.entries(doors)) {
        // A script spreads its answer out, so that no mask on its result could hide a leak.
        const answer = JSON.stringify((await call(attempt)) ?? null).replaceAll(' ', '')
        const requests = api.seen.splice(0)
        if (requests.length > 0) reached.add(door)
        expect([door, requests.flatMap((request) => breaches(request, attempt._confirm))]).toEqual([door, []])
        expect([door, answer]).toEqual([door, expect.not.stringContaining(SSN)])
      }
    })
    await fc.assert(property, { seed: 14, numRuns: 100 })
    expect([...reached].sort()).toEqual(Object.keys(doors).sort())
    expect(fs.statSync(path.join(written, 'log')).size).toBeGreaterThan(0)
    expect([stderr(), ...filesIn(written).flatMap((file) => [file, readText(written, file)])].join()).not.toContain(SSN)
  },
  120_000,
)

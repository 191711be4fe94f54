// Traces, with OpenTelemetry's real SDK, and audit entries.
import { context, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api'
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks'
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { createAgenticHandler } from '@x-cli/serve/agentic'
import { createMcpHandler } from '@x-cli/serve/mcp'
import { createRuntime } from '@x-cli/serve/runtime-node'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openBoard } from '../support/board.js'
import { operation, param } from '../support/desk.js'
import { clientOf, petRuntime } from '../support/doors.js'
import { getPet } from '../support/hosting.js'

const [TRACE, PARENT] = ['4bf92f3577b34da6a3ce929d0e0e4736', '00f067aa0ba902b7']
const traceparent = `00-${TRACE}-${PARENT}-01`
const sentWith = (seen, name) => seen.map(({ headers }) => headers.get(name))

function recordSpans() {
  const exporter = new InMemorySpanExporter()
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }))
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable())
  onTestFinished(() => {
    trace.disable()
    context.disable()
  })
  return () => exporter.getFinishedSpans()
}

test.each([false, true])("a workflow and its steps join the MCP client's trace (2026-07-28: %s)", async (modern) => {
  const { runtime, seen } = await petRuntime()
  const spans = recordSpans()
  const client = await clientOf(createMcpHandler(runtime), { modern })
  await client.callTool({ name: '领养并确认', arguments: { tag: 's3cret' }, _meta: { traceparent, tracestate: 'a=1' } })

  const [first, second, workflow] = spans().filter(({ instrumentationScope }) => instrumentationScope.name === 'x-cli')
  expect(workflow).toMatchObject({ kind: SpanKind.SERVER, parentSpanContext: { traceId: TRACE, spanId: PARENT } })
  expect(workflow.name).toMatch(/^tools\/call /)
  expect([first.name, second.name]).toEqual(['execute_tool pet__post__pets', 'execute_tool pet__get__pets_petId'])
  expect(second.parentSpanContext.spanId).toBe(workflow.spanContext().spanId)
  expect(second.attributes).toMatchObject({ 'gen_ai.operation.name': 'execute_tool', 'http.response.status_code': 200 })
  expect(sentWith(seen, 'traceparent')).toEqual(
    [first, second].map((step) => `00-${TRACE}-${step.spanContext().spanId}-01`),
  )
  expect(sentWith(seen, 'tracestate')).toEqual(['a=1', 'a=1'])
  expect(JSON.stringify(spans().map(({ attributes }) => attributes))).not.toContain('s3cret')
})

test("a library call descends from the program's own span, and a failure is marked without its message", async () => {
  const spans = recordSpans()
  const { runtime } = await petRuntime()
  await trace.getTracer('app').startActiveSpan('request', async (span) => {
    await runtime.call('pet__get__pets_petId', { petId: 'gone' })
    await runtime.call('pet__get__pets', { limit: 's3cret' })
    span.end()
  })
  const [gone, refused, request] = spans()
  expect(gone.parentSpanContext.spanId).toBe(request.spanContext().spanId)
  expect([gone, refused].map(({ attributes }) => attributes['error.type'])).toEqual(['404', 'INVALID_ARGUMENTS'])
  expect(refused.status).toEqual({ code: SpanStatusCode.ERROR })
})

test('arguments are recorded when that is asked for', async () => {
  const spans = recordSpans()
  const { runtime } = await petRuntime({ env: { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true' } })
  await runtime.call('pet__get__pets', { limit: 2 })
  expect(spans()[0].attributes['gen_ai.tool.call.arguments']).toBe('{"limit":2}')
})

test("without an SDK, a caller's well-formed traceparent still reaches the backend", async () => {
  const { runtime, seen } = await petRuntime()
  const client = await clientOf(createMcpHandler(runtime))
  for (const _meta of [{ traceparent }, { traceparent: `${traceparent}\r\nx: y` }, {}]) {
    await client.callTool({ ...getPet('a').params, _meta })
  }
  await createAgenticHandler(runtime)(new Request('http://localhost/pets', { headers: { traceparent } }))
  expect(sentWith(seen, 'traceparent')).toEqual([traceparent, null, null, traceparent])
})

test('the audit function hears of steps and refusals, and of no body', async () => {
  const entries = []
  const { runtime } = await petRuntime({ audit: (entry) => entries.push(entry), exclude: 'path:/orders/**' })
  await runtime.call('领养并确认', { tag: 's3cret' }, { context: 'ada' })
  await createAgenticHandler(runtime)(new Request('http://localhost/orders/s3cret'))
  expect(entries).toMatchObject([
    { id: 'pet__post__pets', within: '领养并确认', door: 'library', status: 200, context: 'ada' },
    { id: 'pet__get__pets_petId', within: '领养并确认' },
    { id: '领养并确认', within: undefined },
    { door: 'gateway', error: 'NOT_ALLOWED', rule: 'policy' },
  ])
  expect(JSON.stringify(entries)).not.toContain('s3cret')
})

test('an audit function that fails loses no reply', async () => {
  const warn = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const { runtime } = await petRuntime({ audit: () => Promise.reject(new Error('disk full')) })
  expect((await runtime.call('pet__get__pets')).data.name).toBe('rex')
  await expect.poll(() => warn.mock.calls.join()).toContain('disk full')
})

const CONFIRM_DELETES = { 'effect:delete': { confirm: true } }
const DELETE_TWO = "for (const id of ['t1', 't2']) await api.deleteTask({ id })"

test('an audit line names the record, wherever its id is, and keeps a masked one out', async () => {
  const entries = []
  const paths = { '/pins/{pin}': { delete: operation('dropPin', [param('pin', 'path'), param('why')], undefined, {}) } }
  const operations = { '*': { mask: ['**.pin'] } }
  const { call } = await openBoard({ paths, operations, audit: (entry) => entries.push(entry) })
  await call('getTask', { id: 't1' })
  await call('createTask', { body: { title: 'New' } })
  await call('updateJob', { body: { id: 't2', title: 'New' } })
  await call('dropPin', { pin: 's3 cret', why: 's3cret' })
  // The update reads its record first, to keep the masked field.
  const own = entries.filter(({ path }) => path !== '/job/get')
  expect(own.map(({ effect, path, record, run, consent }) => [effect, path, record, run ?? consent])).toEqual([
    ['read', '/tasks/t1', undefined, undefined],
    ['write', '/tasks', 't4', undefined],
    ['write', '/job/update', 't2', undefined],
    ['delete', '/pins/[redacted]', undefined, undefined],
  ])
})

test("the lines of a run share its id, and the agent's own word is not a person's", async () => {
  const entries = []
  const { run, catalogue } = await openBoard({ operations: CONFIRM_DELETES, audit: (entry) => entries.push(entry) })
  const { meta } = await run(`await api.updateTask({ id: 't3', body: { title: 'New' } }); ${DELETE_TWO}`, {
    confirm: ['deleteTask'],
  })
  const planned = await catalogue.call('deleteTask', { id: 't3', _plan: true })
  const applied = await catalogue.apply(planned.envelope.meta.plan.id)
  expect(entries.filter(({ outcome }) => outcome).map(({ record, run, consent }) => [record, run, consent])).toEqual([
    ['t3', meta.run, undefined],
    ['t1', meta.run, 'agent'],
    ['t2', meta.run, 'agent'],
    [undefined, meta.run, 'agent'],
    ['t3', applied.envelope.meta.run, 'agent'],
  ])
})

test.each([false, true])(
  'an agreed confirmation is no error in the log or a trace (2026-07-28: %s)',
  async (modern) => {
    const [entries, spans] = [[], recordSpans()]
    const { ir, api } = await openBoard({ operations: CONFIRM_DELETES })
    const runtime = createRuntime({ skill: ir, baseUrl: api.url, audit: (entry) => entries.push(entry) })
    const client = await clientOf(createMcpHandler(runtime, { scripts: true }), {
      modern,
      capabilities: { elicitation: {} },
    })
    const answers = [true, true, false]
    client.fallbackRequestHandler = async () => ({ action: 'accept', content: { confirm: answers.shift() } })
    if (modern) client.setRequestHandler('elicitation/create', client.fallbackRequestHandler)
    await client.callTool({ name: 'run_script', arguments: { code: DELETE_TWO } })
    await client.callTool({ name: 'deleteTask', arguments: { id: 't3' } })
    await client.callTool({ name: 'deleteTask', arguments: { id: 't4' } })
    const writes = entries.filter(({ effect }) => effect !== 'read')
    expect(writes.map(({ path, consent, error }) => [path, consent ?? error])).toEqual([
      ['/tasks/t1', 'person'],
      ['/tasks/t2', 'person'],
      [undefined, 'person'],
      ['/tasks/t3', 'person'],
      [undefined, 'CONFIRMATION_DECLINED'],
    ])
    expect(entries.flatMap(({ error }) => error ?? [])).toEqual(['CONFIRMATION_DECLINED'])
    expect(spans().flatMap(({ attributes }) => attributes['error.type'] ?? [])).toEqual(['CONFIRMATION_DECLINED'])
  },
)

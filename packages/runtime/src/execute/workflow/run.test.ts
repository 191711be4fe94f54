import { describe, expect, test } from 'vitest'
import { nodeTool, serveFlows } from '../../../../../test/support/workflows.js'
import { capEnvelope } from '../../reply/cap.js'
import { capStepBodies } from '../../views/step-bodies.js'

const flow = (steps, rest = {}) => ({ name: 'w', steps, ...rest })
const echo = (name, body, rest = {}) => ({ name, endpoint: 'echo', inputs: { body }, ...rest })
const get = (name, id, rest = {}) => ({ name, endpoint: 'getOrder', inputs: { path_params: { id } }, ...rest })
const mirror = ({ text }) => ({ status: text === '"bad"' ? 422 : 200, body: text || '{}', headers: { 'x-page': '2' } })
const never = () => new Promise(() => {})
const names = (steps) => steps.map(({ name }) => name)

describe('values', () => {
  test('nest, keep their types, and are not read twice', async () => {
    const steps = [
      echo('a', { list: [{ id: 9007 }], text: '$input.text' }),
      echo('b', '$steps.a.response.body'),
      echo('c', { deep: [['$steps.b.response.body.list.0.id']], page: 'p{{ $steps.a.response.headers.X-Page }}' }),
    ]
    const { run, seen } = await serveFlows(flow(steps, { inputs: [{ name: 'text' }] }), mirror)
    expect((await run({ text: '$steps.a.response.status' })).outputs).toEqual({ deep: [[9007]], page: 'p2' })
    expect(JSON.parse(seen[1].text).text).toBe('$steps.a.response.status')
  })

  test('literals take the type that the schema wants, and big integers keep their digits', async () => {
    const text = `name: w
steps:
  - { name: a, endpoint: createOrder, inputs: { body: { item: 01.10, count: '5', gift: 'false' } } }
  - { name: b, endpoint: echo, inputs: { body: { id: 9007199254740993 } } }
  - { name: c, endpoint: getOrder, inputs: { path_params: { id: $steps.b.response.body.id }, query: {}, body: {} } }`
    const { run, seen } = await serveFlows(text, mirror)
    await run()
    expect(seen.map(({ url, text }) => url + text)).toEqual([
      '/orders{"item":"01.10","count":5,"gift":false}',
      '/echo{"id":9007199254740993}',
      '/orders/9007199254740993',
    ])
  })

  test('a field that a reply lacks fails the step, unless it is marked', async () => {
    const steps = (mark) => [echo('a', {}), echo('b', { owner: `$steps.a.response.body.owner${mark}` })]
    const strict = await serveFlows(flow(steps('')), mirror)
    expect((await strict.run()).message).toContain('$steps.a.response.body.owner has no value')
    expect(strict.seen).toHaveLength(1)
    const lenient = await serveFlows(
      flow(steps('?'), { outputs: { b: '$steps.b.response.body', c: '$steps.b.response.body.c' } }),
      mirror,
    )
    expect((await lenient.run()).outputs).toEqual({ b: {}, c: null })
  })
})

describe('inputs', () => {
  const inputs = [
    { name: '名字', type: 'string' },
    { name: 'size', enum: ['s', 'm'], default: 'm' },
    { name: 'note', required: false },
  ]
  const workflow = flow([echo('a', { name: '$input.名字', size: '$input.size', note: '$input.note' })], { inputs })

  test('have defaults, and an alias where models refuse their name', async () => {
    const { run, ir } = await serveFlows(workflow, mirror)
    const [alias] = ir.workflows[0].input.required
    expect(alias).toMatch(/^\w+$/)
    for (const given of [{ 名字: '小白' }, { [alias]: '小白', size: null, note: null }]) {
      expect((await run(given)).outputs).toEqual({ name: '小白', size: 'm' })
    }
  })

  test.each([[{}], [{ 名字: 'a', size: 'xl' }], [{ 名字: 'a', sise: 's' }], [[]]])(
    '%j is refused before any step',
    async (given) => {
      const { run, seen } = await serveFlows(workflow)
      expect([(await run(given)).code, seen]).toEqual(['INVALID_WORKFLOW_INPUT', []])
    },
  )
})

test('a skipped step has no value, and the steps after it run', async () => {
  const steps = [
    echo('a', 1, { when: 'false' }),
    echo('b', { a: '$steps.a.response.body' }),
    echo('c', 3, { when: '1 > 2' }),
  ]
  const { steps: reports, outputs } = await (await serveFlows(flow(steps), mirror)).run()
  expect([reports.map(({ skipped }) => skipped), outputs]).toEqual([[true, undefined, true], {}])
})

describe('for_each', () => {
  const each = (body, rest) =>
    serveFlows(
      flow([echo('a', body, { for_each: '$input.list', ...rest })], { inputs: [{ name: 'list', type: 'array' }] }),
      mirror,
    )

  test('gives a list, which when filters', async () => {
    const { run } = await each('{{ $index }}{{ $item }}', { when: "$item != 'b'" })
    expect((await run({ list: ['a', 'b', 'c'] })).outputs).toEqual(['0a', '2c'])
    expect((await run({ list: [] })).outputs).toEqual([])
  })

  test('runs nothing of a list that is too long', async () => {
    const { run, seen } = await each('$item', { max_items: 2 })
    expect([(await run({ list: [1, 2, 3] })).message, seen]).toEqual([expect.stringContaining('3 items'), []])
  })

  test('says which items were done before a failure', async () => {
    const { run, seen } = await each('$item')
    expect((await run({ list: ['a', 'bad', 'c'] })).data).toMatchObject({ status: 422, index: 1, completed: ['a'] })
    expect(seen).toHaveLength(2)
  })
})

describe('retry', () => {
  const busy = { json: { state: 'busy' } }
  const done = { json: { state: 'done' } }

  test.each([
    ['polls through an error', "$response.body.state != 'busy'", [busy, { status: 500 }, done], { outputs: done.json }],
    ['may name its own step', "$steps.a.response.body.state == 'done'", [busy, done], { status: 'ok' }],
    ['may wait for an error', '$statusCode == 404', [busy, { status: 404 }], { status: 'ok' }],
    [
      'gives up',
      "$response.body.state == 'done'",
      [busy, busy, busy],
      { code: 'STEP_FAILED', data: { body: busy.json } },
    ],
    ['repeats a failure', undefined, [{ status: 500 }, done], { status: 'ok' }],
  ])('%s', async (_, until, replies, result) => {
    const step = get('a', 1, { retry: { until, attempts: 3, delay: '1ms' } })
    const { run, seen } = await serveFlows(flow([step]), () => replies[seen.length - 1])
    expect(await run()).toMatchObject(result)
    expect(seen).toHaveLength(replies.length)
  })

  test('yields to Retry-After', async () => {
    const replies = [{ status: 429, headers: { 'retry-after': '0' } }, done]
    const { run } = await serveFlows(flow([get('a', 1, { retry: { delay: '1h' } })]), () => replies.shift())
    expect((await run()).status).toBe('ok')
  })
})

describe('stopping', () => {
  test.each([
    ['a step', { timeout: '50ms' }, {}, 'STEP_FAILED'],
    ['a workflow', {}, { timeout: '50ms' }, 'TIMEOUT'],
  ])('%s times out', async (_, step, workflow, code) => {
    const { run } = await serveFlows(flow([get('a', 1, step), echo('b', 1)], workflow), never)
    expect(await run()).toMatchObject({ code, message: expect.stringContaining('50 ms'), data: { steps: [] } })
  })

  test('a timeout cuts a pause short', async () => {
    const { run } = await serveFlows(flow([get('a', 1, { timeout: '100ms', retry: { until: 'false', delay: '1h' } })]))
    expect((await run()).data.cause).toBe('TIMEOUT')
  })

  test('a cancel tells what was done, after progress did', async () => {
    const steps = [echo('a', 1), get('b', 1), echo('c', 1)]
    const { run, seen } = await serveFlows(flow(steps), ({ method }) => (method === 'GET' ? never() : {}))
    const caller = new AbortController()
    const progress = []
    const running = run({}, { signal: caller.signal, onProgress: (event) => progress.push(event) })
    await expect.poll(() => seen.length).toBe(2)
    caller.abort()
    const { code, data } = await running
    expect([code, names(data.steps), seen.length]).toEqual(['CANCELLED', ['a'], 2])
    expect(progress).toEqual([{ done: 1, total: 3, message: 'a' }])
  })

  test('an envelope that is too long still names every completed step', async () => {
    const steps = Array.from({ length: 30 }, (_, index) => get(`s${index}`, index))
    const long = { json: { items: Array(2000).fill({ note: 'a long reply' }), text: 'a'.repeat(50_000) } }
    const { catalogue } = await serveFlows(flow([...steps, echo('last', 'bad')]), (request) =>
      request.text ? mirror(request) : long,
    )
    const { code, message, data: whole } = await catalogue.runWorkflow('w', {}).catch((error) => error)
    const envelope = { data: whole, error: { code, message }, meta: {}, relates: [] }
    const { data, meta } = capEnvelope(capStepBodies(envelope, 10_000), 10_000)
    expect([data.step, names(data.steps), typeof meta.truncated]).toEqual(['last', names(steps), 'string'])
  })

  test("a nested workflow's failure holds its own completed steps", async () => {
    const inner = { name: 'inner', inputs: [{ name: 'last' }], steps: [echo('x', 1), echo('y', '$input.last')] }
    const call = (name, last) => ({ name, workflow: 'inner', inputs: { args: { last } } })
    const { run } = await serveFlows([flow([call('a', 'bad?'), call('b', 'bad')]), inner], mirror)
    expect((await run()).data).toMatchObject({
      step: 'b',
      status: 422,
      body: { step: 'y', steps: [{ name: 'x' }] },
      steps: [{ name: 'a', workflow: 'inner', body: 'bad?' }],
    })
  })
})

test('reads that are ready together overlap, and are listed in order', async () => {
  const held = []
  const answer = ({ method }) =>
    method === 'GET' &&
    new Promise((release) => {
      if (held.push(release) === 3) for (const each of held.toReversed()) each({})
    })
  const steps = [echo('last', 1, { depends_on: ['a'] }), get('a', 1), get('b', 2), get('c', 3)]
  const { run } = await serveFlows(flow(steps), (request) => answer(request) || {})
  expect(names((await run()).steps)).toEqual(['a', 'b', 'c', 'last'])
})

test("a command's output, stdout and exit code reach later steps", async () => {
  const script = 'console.log(JSON.stringify({ got: process.argv[1] })); process.exitCode = 3'
  const tools = [nodeTool('say', script, { output: 'json', exit_codes: [3], args: [{ name: '词', position: 0 }] })]
  const steps = [
    { name: 'a', cli: 'say', inputs: { args: { 词: 'hi' } } },
    echo('b', ['$steps.a.output.got', '$steps.a.stdout', '$steps.a.exit_code']),
  ]
  const { run } = await serveFlows(flow(steps), mirror, { tools })
  expect((await run()).outputs).toEqual(['hi', '{"got":"hi"}\n', 3])
})

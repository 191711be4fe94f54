import { createRuntime } from '@x-cli/serve/runtime'
import { describe, expect, test } from 'vitest'
import { backend } from '../../../../../test/support/backend.js'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import { compileFlows, nodeTool } from '../../../../../test/support/workflows.js'

const flow = { name: 'look', steps: [{ name: 'one', endpoint: 'getOrder', inputs: { path_params: { id: 7 } } }] }

async function open(options = {}, answer = () => Response.json({ id: 7, item: 'tea' })) {
  const { ir } = await compileFlows(flow, { tools: [nodeTool('hello', '1')] })
  const seen = []
  const fetch = (request) => {
    seen.push(request)
    return answer(request)
  }
  return { seen, runtime: createRuntime({ skill: ir, fetch, retries: 0, ...options }) }
}

describe('middleware', () => {
  test('sees a workflow and its step, with repaired arguments and the same context', async () => {
    const calls = []
    const { runtime } = await open({ middleware: [(call, next) => calls.push(call) && next()] })
    await runtime.call('look', {}, { context: 'ada' })
    await runtime.call('getOrder', { id: '8' })
    expect(calls).toEqual([
      { id: 'look', arguments: {}, context: 'ada' },
      { id: 'orders__get__orders_id', arguments: { id: 7 }, context: 'ada' },
      { id: 'orders__get__orders_id', arguments: { id: 8 } },
    ])
  })

  test('may change the arguments and the data, also of a step', async () => {
    const change = async (call, next) => {
      if (call.id === 'look') return next(call)
      const result = await next({ ...call, arguments: { id: 9 } })
      return { ...result, data: { ...result.data, item: 'changed' } }
    }
    const { runtime, seen } = await open({ middleware: [change] })
    expect((await runtime.call('look')).data).toEqual({ id: 7, item: 'changed' })
    expect(seen.map(({ url }) => new URL(url).pathname)).toEqual(['/orders/9'])
  })

  test.each([
    [
      { data: [1], error: null, meta: {} },
      { data: [1], error: null, meta: { status: 200 } },
    ],
    [{ data: null, error: { code: 'QUOTA', message: 'No.' }, meta: {} }, { error: { code: 'QUOTA', message: 'No.' } }],
    [undefined, { error: { code: 'INTERNAL_ERROR' } }],
  ])('may answer %j by itself, and then nothing is sent', async (answer, expected) => {
    const { runtime, seen } = await open({ middleware: [() => answer] })
    expect(await runtime.call('getOrder', { id: 7 })).toMatchObject(expected)
    expect(seen).toEqual([])
  })

  test.each([
    ['a refusal', () => Response.json({ reason: 'gone' }, { status: 404, headers: { 'x-request-id': 'r' } })],
    ['a lost connection', () => Promise.reject(new Error('lost'))],
    ['an envelope', () => Response.json({ data: 1, error: null, meta: { own: 2 }, relates: [{ path: '/x' }] })],
  ])('that only passes %s on changes nothing', async (_, answer) => {
    const results = [{}, { middleware: [(call, next) => next(call)] }].map(async (options) =>
      (await open(options, answer)).runtime.call('getOrder', { id: 7 }),
    )
    const [plain, wrapped] = await Promise.all(results)
    expect(wrapped).toEqual(plain)
  })

  test('may answer in place of a failure', async () => {
    const fallback = async (call, next) => ({ ...(await next(call)), data: 'cached', error: null })
    const { runtime } = await open({ middleware: [fallback] }, () => new Response('', { status: 500 }))
    expect(await runtime.call('getOrder', { id: 7 })).toMatchObject({
      data: 'cached',
      error: null,
      meta: { status: 200 },
    })
  })
})

describe('credentials', () => {
  const bearer = (text) => ({ token: { kind: 'bearer', bearer: text } })
  const variable = '$'.concat('{TOKEN}')

  test('come from data, with the variables that the runtime is given', async () => {
    const { runtime, seen } = await open({ auth: bearer(variable), env: { TOKEN: 'from-env' } })
    await runtime.call('listOrders')
    expect(seen[0].headers.get('authorization')).toBe('Bearer from-env')
  })

  test("come from a function for each caller, whose text names none of the server's variables", async () => {
    const { runtime, seen } = await open({ auth: async ({ context }) => context, env: { TOKEN: 'secret' } })
    for (const context of ['ada-token', bearer(variable), undefined]) await runtime.call('look', {}, { context })
    expect(seen.map(({ headers }) => headers.get('authorization'))).toEqual([
      'Bearer ada-token',
      `Bearer ${variable}`,
      null,
    ])
  })

  test('that are faulty fail the call, naming the option', async () => {
    const { runtime } = await open({ auth: { token: { kind: 'beerer' } } })
    expect((await runtime.call('listOrders')).error.message).toContain('The option "auth": "kind" must be one of')
  })
})

test('a program gets the whole reply, however long', async () => {
  const items = Array(5000).fill({ item: 'a rather long name' })
  const { runtime } = await open({}, () => Response.json({ items }))
  expect((await runtime.call('listOrders')).data.items).toHaveLength(5000)
})

test('without Node, a call goes through the global fetch, and a CLI tool says why it cannot run', async () => {
  const api = await backend()
  const { runtime } = await open({ fetch: undefined, baseUrl: api.url, allowCliTools: true })
  expect((await runtime.call('createOrder', { body: { item: '茶' } })).error).toBeNull()
  expect(api.seen.map(({ method, url }) => [method, url])).toEqual([['POST', '/orders']])
  expect((await runtime.call('hello')).error.message).toContain('cannot start programs')
})

test('a reply that never ends is stopped by the timeout', async () => {
  const { runtime } = await open({ timeoutMs: 50 }, () => new Response(new ReadableStream()))
  expect((await runtime.call('listOrders')).error.code).toBe('TIMEOUT')
})

test('without a way to stop a pattern, a cheap lookahead is checked and a costly one is left to the backend', async () => {
  const param = (name, pattern) => ({ name, in: 'query', schema: { type: 'string', pattern } })
  const parameters = [param('password', '^(?=.*\\d)(?=.*[a-z]).{4,}$'), param('slow', '^(?=a)(a+)+$')]
  const skill = await irOf(documentWith({ '/a': { get: { operationId: 'a', parameters, responses: {} } } }))
  const runtime = createRuntime({ skill, fetch: () => Response.json({}) })
  expect((await runtime.call('a', { password: 'abcd' })).error.code).toBe('INVALID_ARGUMENTS')
  expect((await runtime.call('a', { password: 'abc1', slow: `${'a'.repeat(60)}!` })).error).toBeNull()
})

test.each([
  [{ skill: 'dist/skills' }, /loadSkill/],
  [{ skill: { ir_version: 99 } }, /later x-cli/],
  [{ skill: {}, readonly: true }, /Did you mean "readOnly"/],
])('the options %j are refused at once', (options, message) => {
  expect(() => createRuntime(options)).toThrow(message)
})

test.each([{ plan: true }, { readOnly: true }])(
  'a call with %j, which only run takes, sends nothing',
  async (given) => {
    const { runtime, seen } = await open()
    const { error } = await runtime.call('createOrder', { body: { item: 'tea' } }, given)
    expect([error?.code, seen.length]).toEqual(['INVALID_ARGUMENTS', 0])
  },
)

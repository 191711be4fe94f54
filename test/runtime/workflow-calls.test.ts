// Where workflows meet the validator, the HTTP layer, commands and the server's policy.
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { scratch } from '../support/files.js'
import { nodeTool, problemsOf, serveFlows } from '../support/workflows.js'

const flow = (steps, rest) => ({ name: 'flow', steps, ...rest })
const create = { name: 'create', endpoint: 'createOrder', inputs: { body: { item: 'tea' } } }
const list = { name: 'list', endpoint: 'listOrders' }
const createdId = '$steps.create.response.body.id'
const never = () => new Promise(() => {})
const late = () => new Promise((resolve) => setTimeout(resolve, 100, { json: 'late' }))
const echo = nodeTool('echo', 'console.log(process.argv[1]); console.error("done")', {
  args: [{ name: 'word', position: 0 }],
})

describe('retries and timeouts', () => {
  test.each([
    ['its own attempts, where it has some', { retry: { attempts: 2, delay: '0' } }, 2],
    ['one attempt, where it says so', { retry: { attempts: 1 } }, 1],
    ["the server's retries otherwise", {}, 3],
  ])('a step makes %s', async (_, fields, count) => {
    const { run, seen } = await serveFlows(flow([{ ...list, ...fields }]), () => ({ status: 503 }), null, {
      retries: 2,
    })
    expect((await run()).data.status).toBe(503)
    expect(seen).toHaveLength(count)
  })

  test('a write that got no reply is not repeated, and a read is', async () => {
    const retry = { attempts: 2, delay: '0' }
    const write = await serveFlows(flow([{ ...create, retry }]), never, null, { timeoutMs: 1000 })
    const read = await serveFlows(flow([{ ...list, retry }]), never, null, { timeoutMs: 20 })
    const [written, wasRead] = await Promise.all([write.run(), read.run()])
    expect(written.message).toMatch(/^Step "create" failed. The backend did not .* may have happened/)
    expect(wasRead.message).toContain('After 2 attempts')
  })

  test("a step's timeout replaces the server's", async () => {
    const { run } = await serveFlows(flow([{ ...list, timeout: '1m' }]), late, null, { timeoutMs: 1 })
    expect((await run()).outputs).toBe('late')
  })

  test('a write that is cut off says that it may have happened', async () => {
    const caller = new AbortController()
    const { run } = await serveFlows(flow([create]), () => never(caller.abort()))
    expect((await run({}, { signal: caller.signal })).message).toBe(
      'The call was cancelled. It stopped step "create". The write may have happened: check before you repeat it.',
    )
  })

  test('so does a write that a proxy gave up on, but not a read', async () => {
    const { catalogue } = await serveFlows(flow([list]), () => ({ status: 504 }))
    const noteOf = async (...call) => (await catalogue.call(...call)).envelope.meta.note
    expect(await noteOf('orders__post__orders', { body: { item: 'tea' } })).toContain('may have happened')
    expect(await noteOf('orders__get__orders')).toBeUndefined()
  })
})

test.each([{}, { success: '$response.body != null' }])('a redirected write fails its step: %o', async (fields) => {
  const answer = () => ({ status: 301, headers: { location: '/orders/' }, json: { message: 'Moved.' } })
  const { run } = await serveFlows(flow([{ ...create, ...fields }]), answer)
  expect((await run()).message).toContain('Step "create" failed. createOrder answered 301: Moved.')
})

test('a number from a reply goes into a command line and a form', async () => {
  const steps = [
    create,
    { name: 'say', cli: 'echo', inputs: { args: { word: createdId } } },
    { name: 'send', endpoint: 'upload', inputs: { body: { note: createdId } } },
  ]
  const outputs = ['$steps.say.output', '$steps.say.stderr']
  const answer = () => ({ body: '{"id":9007199254740993}' })
  const { run, seen, problems } = await serveFlows(flow(steps, { outputs }), answer, { tools: [echo] })
  expect(problems).toEqual([])
  expect((await run()).outputs).toEqual(['9007199254740993', 'done\n'])
  expect(seen[1].text).toContain('\r\n\r\n9007199254740993\r\n')
})

test('a step uploads an input, or what an earlier step downloaded', async () => {
  const upload = (name, file) => ({ name, endpoint: 'upload', inputs: { body: { file } } })
  const steps = [
    upload('given', '$input.photo'),
    { name: 'get', endpoint: 'download' },
    upload('copy', { $file: '$steps.get.response.body.path' }),
  ]
  const folder = scratch()
  const answer = ({ method }) => method === 'GET' && { headers: { 'content-type': 'application/zip' }, body: 'PK' }
  const workflow = flow(steps, { inputs: [{ name: 'photo', type: 'file' }] })
  const { run, seen, problems } = await serveFlows(workflow, answer, null, { files: [folder], downloads: folder })
  expect(problems).toEqual([])
  expect((await run({ photo: 'a.png' })).code).toBe('INVALID_WORKFLOW_INPUT')
  expect((await run({ photo: { $base64: 'aGk=', filename: 'a.png' } })).status).toBe('ok')
  expect(seen[0].text).toMatch(/filename="a.png".*\r\n\r\nhi\r\n/s)
  expect(seen[2].text).toMatch(/filename="files.zip".*\r\n\r\nPK\r\n/s)
})

test('* takes a field of every item', async () => {
  const items = '$steps.list.response.body.items'
  const outputs = { ids: `${items}.*.id`, some: `${items}[*].state?`, all: `${items}.*.state` }
  const answer = () => ({ json: { items: [{ id: 1, state: 'open' }, { id: 2 }] } })
  const { run, problems } = await serveFlows(flow([list], { outputs }), answer)
  expect(problems).toEqual([])
  expect((await run()).outputs).toEqual({ ids: [1, 2], some: ['open'], all: null })
  expect((await problemsOf(flow([list], { outputs: `${items}.*.stat` })))[0]).toContain('Did you mean "state"?')
})

test('a dry run shows the steps that need no reply, and skips the others', async () => {
  const read = { name: 'read', endpoint: 'getOrder', inputs: { path_params: { id: createdId } } }
  const poll = { ...list, retry: { until: '$response.body.items.length > 0' } }
  const { run, seen } = await serveFlows(flow([create, read, poll]), undefined, null, { dryRun: true })
  expect((await run()).outputs).toMatchObject({
    dry_run: true,
    steps: [{ body: { method: 'POST', body: { item: 'tea' } } }, { skipped: true }, { body: { method: 'GET' } }],
  })
  expect(seen).toEqual([])
})

test('a refusal names the step that policy hides, and suggests only what is allowed', async () => {
  const { run, catalogue } = await serveFlows(flow([list, create]), undefined, null, { readOnly: true })
  const messageOf = async (name) => (await catalogue.call(name)).envelope.error.message
  expect((await run()).message).toContain('it hides what step "create" runs')
  expect(await messageOf('listOrder')).toContain('Did you mean "listOrders"?')
  expect(await messageOf('createOrdr')).not.toContain('Did you mean')
})

test('a command neither inherits nor prints a credential that a flag gave', async () => {
  const token = 'sk-live-1234567890'
  vi.stubEnv('SHOP_KEY', token)
  onTestFinished(() => vi.unstubAllEnvs())
  const tool = nodeTool(
    'leak',
    `console.log(process.env.SHOP_KEY, '${token}'); console.error('${token}'); process.exit(1)`,
  )
  const { catalogue } = await serveFlows(flow([list]), undefined, { tools: [tool] }, { authBearer: [token] })
  const { envelope } = await catalogue.call('leak')
  expect(envelope.data).toMatchObject({ stdout: 'undefined [redacted]\n', stderr: '[redacted]\n' })
  expect(JSON.stringify(envelope)).not.toContain(token)
})

describe('habits from other tools', () => {
  const withItem = (item) =>
    flow([{ ...create, inputs: { body: { item } } }], { inputs: [{ name: 'n', type: 'integer' }] })

  test.each([
    [flow([{ ...list, until: 'true' }]), 'retry: { until:'],
    [flow([{ ...list, query: {} }]), 'It goes inside "inputs".'],
    [flow([{ ...list, if: 'true' }]), 'Did you mean "when"?'],
    [flow([list], { inputs: { id: 'string' } }), 'a list, as in [{ name: id, type: string }]'],
    [flow([list], { inputs: [{ name: 'id', optional: true }] }), 'Write "required: false".'],
    [withItem('$input.n'), "Write '{{ $input.n }}' for its text."],
    [withItem('order-$input.n'), 'is taken as plain text'],
    [withItem('{{ input.n }}'), 'is taken as plain text'],
  ])('get advice: %#', async (workflow, advice) => {
    expect(await problemsOf(workflow)).toEqual([expect.stringContaining(advice)])
  })

  test.each([
    [{ allowed_exit_codes: [1] }, 'Did you mean "exit_codes"?'],
    [{ args: [{ name: 'text', position: 0, stdin: true }] }, 'It is a key of the tool'],
    [{ env: { KEY: `$\{KEY}` } }, 'is taken as plain text'],
  ])('get advice in a CliSpec: %o', async (fields, advice) => {
    expect(await problemsOf([], { tools: [{ ...echo, ...fields }] })).toEqual([expect.stringContaining(advice)])
  })

  test('a lone reference in braces may stand for a number', async () => {
    const step = { ...create, inputs: { body: { item: 'tea', count: '{{ $input.n }}' } } }
    const { run, seen, problems } = await serveFlows(flow([step], { inputs: [{ name: 'n', default: 2 }] }))
    await run()
    expect([problems, seen[0].text]).toEqual([[], '{"item":"tea","count":2}'])
  })

  test("any plain type may stand beside the Rust x-cli's schema", async () => {
    const arg = { name: 'file', position: 0, type: 'path', schema: { name: 'string', json_schema: { type: 'string' } } }
    expect(await problemsOf([], { tools: [{ ...echo, args: [arg] }] })).toEqual([])
  })
})

test('a 401 says how to set up a credential, unless there is one', async () => {
  const serve = (options) => serveFlows(flow([list]), () => ({ status: 401 }), null, options)
  const [bare, signedIn] = [await serve(), await serve({ authBearer: ['token'] })]
  const noteOf = async ({ catalogue }, context) =>
    (await catalogue.call('orders__get__orders', {}, context)).envelope.meta.note
  expect(await noteOf(bare)).toContain('X_CLI_TEST_API_TOKEN')
  expect((await bare.run()).message).toContain('X_CLI_TEST_API_TOKEN')
  expect(await noteOf(bare, { credential: '' })).toBeUndefined()
  expect(await noteOf(signedIn)).toBeUndefined()
})

test("a workflow answers to the name that the Rust x-cli's MCP server gave it", async () => {
  const { catalogue } = await serveFlows(flow([list]), () => ({ json: [1] }))
  expect((await catalogue.call('workflow.flow')).envelope.data).toEqual([1])
})

test('a JSONPath criterion reads a reply with big integers', async () => {
  const successCriteria = [{ type: 'jsonpath', context: '$response.body', condition: '$.items[?@.id > 5]' }]
  const steps = [{ stepId: 'list', operationId: 'listOrders', successCriteria }]
  const document = { arazzo: '1.0.1', workflows: [{ workflowId: 'flow', steps }] }
  const { run } = await serveFlows(document, () => ({ body: '{"items":[{"id":9007199254740993}]}' }))
  expect((await run()).outputs).toEqual({ items: [{ id: 9007199254740993n }] })
})

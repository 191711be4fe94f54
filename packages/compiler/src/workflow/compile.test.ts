import { describe, expect, test } from 'vitest'
import { compileFlows, nodeTool, problemsOf } from '../../../../test/support/workflows.js'

/** The first step is on line 4. */
const flow = (...steps) =>
  `name: w\ninputs: [{ name: text }, { name: count, type: integer }]\nsteps:\n${steps.map((step) => `  - { ${step} }\n`).join('')}`
const LIST = 'name: list, endpoint: listOrders'
const get = (id) => `name: get, endpoint: getOrder, inputs: { path_params: { id: ${id} } }`
const create = (body) => `name: create, endpoint: createOrder, inputs: { body: ${body} }`
const cliSpec = { tools: [nodeTool('say', '', { args: [{ name: 'word', position: 0, required: true }] })] }

describe('each fault is reported once, at its line', () => {
  test.each([
    [['name: a, endpoint: listOrder'], /^4 error unknown-endpoint: .*Did you mean "listOrders"/],
    [['name: a, endpoint: GET /orders'], /^4 error unknown-endpoint: .*Did you mean "orders__get__orders"/],
    [['name: a, endpoint: say'], /^4 error unknown-endpoint: .*"cli: say"/],
    [['name: a, cli: sayy'], /^4 error unknown-cli-tool: .*"say"/],
    [['name: a, workflow: w, inputs: $input'], /^4 error cycle: .*w -> w/],
    [['name: a'], /^4 error invalid-step/],
    [['name: a, cli: say, inputs: { args: { word: a, wordd: b } }'], /^4 error unknown-input: .*"word"/],
    [[`${LIST}, dependsOn: []`], /^4 error unknown-key: .*"depends_on"/],
    [[`${LIST}, inputs: { querry: {} }`], /^4 error unknown-key: .*"query"/],
    [[LIST, LIST], /^5 error duplicate-name/],
    [[LIST, `${get(1)}, depends_on: [lst]`], /^5 error unknown-step: .*"list"/],
    [[LIST, get('$steps.lst.response.status')], /^5 error unknown-step: .*"list"/],
    [[get('$input.cuont')], /^4 error unknown-input: .*"count"/],
    [[get('$steps.get.response.body.id')], /^4 error self-dependency/],
    [[`${LIST}, depends_on: get`, get('$steps.list.response.status')], /^5 error cycle: .*get -> list -> get/],
    [[LIST, get('$steps.list.body.id')], /^5 error invalid-reference: .*response\.body/],
    [[`${LIST}, when: $statusCode == 200`], /^4 error invalid-reference/],
    [[`${LIST}, when: $input.count = 1`], /^4 error invalid-expression/],
    [[`${LIST}, when: `], /^4 error invalid-expression: .*quotes/],
    [[`${LIST}, timeout: 30`], /^4 error invalid-value: .*unit/],
    [[`${LIST}, for_each: [1], max_items: 10001`], /^4 error invalid-value: .*10000/],
    [[create("{ item: '{{ $input.text' }")], /^4 error invalid-expression/],
    [[`name: a, endpoint: echo, inputs: { body: ${'['.repeat(70)}${']'.repeat(70)} }`], /^4 error too-deep/],
    [['name: a, endpoint: getOrder'], /^4 warning missing-parameter: .*path parameter "id"/],
    [['name: a, endpoint: createOrder'], /^4 warning missing-parameter: .*a body/],
    [['name: a, cli: say'], /^4 warning missing-parameter: .*"word"/],
    [[create('{ count: 1 }')], /^4 warning missing-parameter: .*"item"/],
    [[create('{ item: a, cont: 1 }')], /^4 warning unknown-field: .*"count"/],
    [[`${LIST}, inputs: { query: { limt: 1 } }`], /^4 warning unknown-parameter: .*"limit"/],
    [[LIST, get('$steps.list.response.body.items.0.uid')], /^5 warning unknown-field: .*"id"/],
    [[LIST, get('$steps.list.response.body.items.id')], /^5 warning unknown-field: .*0\.id/],
    [[LIST, `${get('$item.uid')}, for_each: $steps.list.response.body.items`], /^5 warning unknown-field/],
    [[`${get(1)}, retry: { until: $response.body.reason }`], /^4 error unknown-field/],
    [[create('{ item: $input.count }')], /^4 warning type-mismatch: body\.item wants the type string/],
    [[get('many')], /^4 warning type-mismatch/],
    [[`${LIST}, inputs: { query: { state: opened } }`], /^4 warning type-mismatch: .*"open"/],
    [[`${LIST}, for_each: $input.text`], /^4 warning type-mismatch/],
    [[create('{ item: $inputs.text }')], /^4 warning not-a-reference/],
  ])('%j', async (steps, problem) => {
    expect(await problemsOf(flow(...steps), cliSpec)).toEqual([expect.stringMatching(problem)])
  })

  test.each([
    ['', /error .*(empty|Expected a workflow)/],
    ['asyncapi: 3.0.0\ninfo: {}', /^1 error wrong-file: .*AsyncAPI is not supported/],
    ['tools: []', /^1 error wrong-file: .*--cli-tools/],
    ['Name: w\nsteps: [{ name: a, endpoint: listOrders }]', /^1 error unknown-key: .*"name"/],
    ['name: w\nsteps: []', /^2 error invalid-value/],
    [`${flow(LIST)}outputs:\n  text: {$input.text}`, /^6 error .*quotes/],
    [flow(LIST).replace('name: w', 'name: orders__get__orders'), /^1 error duplicate-name: .*an endpoint/],
    [flow(LIST).replace('type: integer', 'type: integr'), /^2 error unknown-type: .*"integer"/],
    [flow(LIST).replace('type: integer', 'enum: [1, 2], default: 3'), /^2 error invalid-value: 3 is not one of/],
  ])('%j', async (text, problem) => {
    expect(await problemsOf(text)).toEqual([expect.stringMatching(problem)])
  })
})

test.each([
  ["$input.size == 'huge'", [expect.stringContaining('error type-mismatch')]],
  ["$input.size? == 'huge' || $response.body.reason?", []],
])('a condition needs "?" to name what the document leaves out: %s', async (condition, problems) => {
  const inputs = 'inputs: [{ name: size, enum: [small, large] }]'
  const workflow = `name: w\n${inputs}\nsteps: [{ ${get(1)}, success: "${condition}" }]`
  expect(await problemsOf(workflow)).toEqual(problems)
})

test('the body of an error can be read where the step accepts its status', async () => {
  const steps = (success) => flow(`${get(1)}, success: ${success}`, create('{ item: $steps.get.response.body.reason }'))
  expect(await problemsOf(steps('$statusCode < 500'))).toEqual([])
  expect(await problemsOf(steps('$statusCode == 200'))).toEqual([expect.stringContaining('unknown-field')])
})

test('types are followed through a nested workflow', async () => {
  const inner = `${flow(get(1))}outputs: { order: $steps.get.response.body }`.replace('name: w', 'name: inner')
  const outer = (reference) => flow('name: a, workflow: inner, inputs: { text: a, count: 1 }', get(reference))
  expect(await problemsOf([outer('$steps.a.outputs.order.id'), inner])).toEqual([])
  expect(await problemsOf([outer('$steps.a.outputs.order.uid'), inner])).toEqual([
    expect.stringContaining('unknown-field'),
  ])
  expect(await problemsOf([outer('$steps.a.outputs.ordr'), inner])).toEqual([
    expect.stringContaining('error unknown-output'),
  ])
})

test('strict refuses a workflow that has a warning', async () => {
  expect((await compileFlows(flow(get('many')), undefined, { strict: true })).ir).toBeUndefined()
})

describe('order', () => {
  const read = (name, rest = '') => `name: ${name}, endpoint: listOrders, ${rest}`
  const write = (name, rest = '') => `name: ${name}, endpoint: echo, ${rest}`
  const uses = (name) => `when: $steps.${name}.response.status`

  test.each([
    ['file order without depends_on', [read('a'), read('b', uses('a')), read('c')], 'a b c'],
    ['an empty depends_on is one too', [read('a', 'depends_on: []'), read('b')], 'a* b*'],
    ['a reference pulls a step forward', [read('a', uses('c')), read('b'), read('c')], 'c a b'],
    ['layers, with reads together', [read('a', 'depends_on: [c]'), read('b'), write('c')], 'b* c a*'],
    [
      'references do not reorder writes',
      [write('a'), write('b', uses('a')), write('c'), write('d', 'depends_on: a')],
      'a b c d',
    ],
    ['a step may opt in or out', [write('a', 'parallel: true'), read('b', 'parallel: false, depends_on: a')], 'a* b'],
  ])('%s', async (_, steps, order) => {
    const { ir } = await compileFlows(flow(...steps))
    expect(ir.workflows[0].steps.map(({ name, concurrent }) => name + (concurrent ? '*' : '')).join(' ')).toBe(order)
  })
})

describe('limits', () => {
  const chain = (length) => ({
    name: 'w',
    steps: Array.from({ length }, (_, index) => ({
      name: `s${index}`,
      endpoint: 'listOrders',
      depends_on: index + 1 < length ? [`s${index + 1}`] : [],
    })),
  })

  test('5,000 steps compile, and one more is refused', async () => {
    expect((await compileFlows(chain(5000))).ir.workflows[0].steps.at(-1).name).toBe('s0')
    expect(await problemsOf(chain(5001))).toEqual([expect.stringContaining('too-large')])
  })

  test('workflows nest 16 levels deep', async () => {
    const nest = (length) =>
      Array.from({ length }, (_, level) => ({
        name: `w${level}`,
        steps: [{ name: 'a', ...(level ? { workflow: `w${level - 1}` } : { endpoint: 'listOrders' }) }],
      }))
    expect(await problemsOf(nest(16))).toEqual([])
    expect(await problemsOf(nest(18))).toEqual([expect.stringContaining('too-deep')])
  })
})

test('a file as Windows saves it, or with other spellings, compiles to the same workflow', async () => {
  const text = `description: |\n  领养\n  宠物\n${flow(create('{ item: 1.10, gift: true }'))}`
  const workflowOf = async (content) => (await compileFlows([content])).ir.workflows[0]
  const clean = await workflowOf(text)
  const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`
  expect(JSON.stringify(clean)).toContain('"1.10"')
  for (const variant of [
    windows,
    Buffer.from(windows, 'utf16le'),
    text.replace('integer', 'Int').replace('true', "'True'"),
  ]) {
    expect(await workflowOf(variant)).toEqual(clean)
  }
})

import { describe, expect, test } from 'vitest'
import { problemsOf, serveFlows } from '../../../../../test/support/workflows.js'

/** The first step is on line 7. */
const arazzo = (steps, rest = '') => `arazzo: 1.0.1
info: { title: Shop, version: 1.0 }
sourceDescriptions: [{ name: shop, url: ./openapi.json, type: openapi }]
workflows:
  - workflowId: w
    steps:
${steps.map((step, index) => `      - { stepId: s${index}, ${step} }`).join('\n')}
    inputs: { $ref: '#/components/inputs/all' }
${rest}
components:
  inputs:
    all: { type: object, properties: { text: { $ref: '#/components/inputs/text' }, list: { type: array } } }
    text: { type: string, default: 'a"&<b' }
  parameters:
    limit: { name: limit, in: query, value: 100 }
  failureActions:
    busy: { name: busy, type: retry, retryAfter: 0.01, retryLimit: 2, criteria: [{ condition: $statusCode == 503 }] }
`
const LIST = 'operationId: listOrders'
const criterion = (type, condition, context = '$response.body') =>
  `${LIST}, successCriteria: [${JSON.stringify({ type, condition, context })}]`

test.each([
  [`${LIST}, onSuccess: [{ name: a, type: goto, stepId: s0 }]`, /unsupported: The action "goto"/],
  [`${LIST}, onFailure: [{ name: a, type: retry, workflowId: w }]`, /unsupported: A retry that first runs/],
  [criterion('xpath', '/a'), /unsupported: An XPath criterion/],
  ["channelPath: '#/channels/a'", /unsupported: An AsyncAPI step/],
  [
    "operationId: echo, requestBody: { payload: {}, replacements: [{ target: '//a', value: 1 }] }",
    /unsupported: An XPath/,
  ],
  [`${LIST}, outputs: { a: $workflows.w.outputs.a }`, /\$workflows is not supported/],
  [criterion('regex', '(?=a)'), /invalid-expression: .*RE2/],
  [criterion('jsonpath', '$[?'), /invalid-expression: .*JSONPath/],
  ['operationId: $sourceDescriptions.shp.listOrders', /unknown-source: .*"shop"/],
  ["operationPath: '{$sourceDescriptions.shop.url}#/paths/~1orders'", /End it with \/get or \/post/],
  [`${LIST}, parameters: [{ reference: $components.parameters.limt }]`, /unknown-component: .*parameters\.limit/],
  [`${LIST}, parameters: [{ name: limit, in: query, value: $steps.s1.outputs.a }]`, /later-step/],
  ['operationId: echo, requestBody: { payload: \'{ "a": }\' }', /not JSON/],
])('refuses %s', async (step, message) => {
  const problems = await problemsOf(arazzo([step, LIST]))
  expect(problems).toEqual([expect.stringMatching(message)])
  expect(problems[0]).toMatch(/^7 error/)
})

test('steps pass values through outputs, parameters and other workflows', async () => {
  const steps = [
    `${LIST}, parameters: [{ reference: $components.parameters.limit, value: 1 }, { name: x-team, in: header, value: own }],
          outputs: { first: '$response.body#/items/0/id', next: $response.header.X-Next }`,
    `workflowId: fetch, parameters: [{ name: id, value: $steps.s0.outputs.first }],
          successCriteria: [{ condition: $statusCode == 200 }], outputs: { item: $outputs.item }`,
  ]
  const rest = `    parameters: [{ name: X-Team, in: header, value: shared }, { name: session, in: cookie, value: c1 }]
    outputs: { text: '{$steps.s1.outputs.item}, then {$steps.s0.outputs.next}' }
  - workflowId: fetch
    inputs: { type: object, required: [id], properties: { id: { type: integer } } }
    steps:
      - stepId: get
        operationPath: '{$sourceDescriptions.shop.url}#/paths/~1orders~1%7Bid%7D/get'
        parameters: [{ name: id, in: path, value: $inputs.id }, { name: Authorization, in: header, value: 'Bearer t{$inputs.id}' }]
        outputs: { item: '$response.body#/item' }
    outputs: { item: $steps.get.outputs.item }`
  const answer = () => ({ json: { items: [{ id: 7 }], item: 'tea' }, headers: { 'x-next': 'p2' } })
  const { run, seen, problems } = await serveFlows(arazzo(steps, rest), answer)
  expect(problems).toEqual([])
  expect((await run()).outputs).toEqual({ text: 'tea, then p2' })
  expect(seen).toMatchObject([
    { url: '/orders?limit=1', headers: { 'x-team': 'own', cookie: 'session=c1' } },
    { url: '/orders/7', headers: { authorization: 'Bearer t7' } },
  ])
})

test.each([
  [
    'echo',
    { payload: '{"a": "{$inputs.text}!", "b": {$inputs.list}, "c": "{$inputs.list}"}' },
    '{"a":"a\\"&<b!","b":[1],"c":[1]}',
  ],
  [
    'echo',
    { payload: { a: { b: 1 } }, replacements: [{ target: '/a/c', value: '$inputs.list' }] },
    '{"a":{"b":1,"c":[1]}}',
  ],
  ['echo', { payload: '$inputs.list' }, '[1]'],
  ['form', { payload: 'a={$inputs.text}&b=2' }, 'a=a%22%26%3Cb&b=2'],
  ['xml', { payload: '<a>{$inputs.text}</a>' }, '<a>a&#34;&#38;&#60;b</a>'],
])('a value stays one value in the payload of %s %j', async (operation, body, sent) => {
  const { run, seen } = await serveFlows(arazzo([`operationId: ${operation}, requestBody: ${JSON.stringify(body)}`]))
  await run({ list: [1] })
  expect(seen[0].text).toBe(sent)
})

describe('criteria', () => {
  const answer = () => ({ json: { items: [{ id: 7, item: `${'a'.repeat(50)}!` }] } })

  test.each([
    [criterion('regex', '^2\\d\\d$', '$statusCode'), { status: 'ok' }],
    [criterion('regex', '^(a+)+$', '$response.body#/items/0/item'), { code: 'STEP_FAILED', data: { status: 200 } }],
    [criterion('jsonpath', '$.items[?@.id > 5]'), { status: 'ok' }],
    [criterion('jsonpath', '$.items[?@.id > 5 && @.item && @.absent]'), { code: 'STEP_FAILED' }],
    [criterion('jsonpath', '$.items[?@.id > 9]'), { code: 'STEP_FAILED' }],
    [criterion('jsonpath', "$.items[?match(@.item, '(a+)+')]"), { data: { cause: 'TIMEOUT' } }],
  ])('%s', async (step, result) => {
    expect(await (await serveFlows(arazzo([step]), answer)).run()).toMatchObject(result)
  })
})

describe('actions', () => {
  test.each([
    [[503, 503, 200], 3, { status: 'ok' }],
    [[503, 503, 503, 200], 3, { code: 'STEP_FAILED' }],
    [[500, 200], 1, { code: 'STEP_FAILED' }],
  ])('an inherited retry meets %j', async (statuses, calls, result) => {
    const document = arazzo([LIST], '    failureActions: [{ reference: $components.failureActions.busy }]')
    const { run, seen } = await serveFlows(document, () => ({ status: statuses[seen.length - 1] }))
    expect(await run()).toMatchObject(result)
    expect(seen).toHaveLength(calls)
  })

  test.each([
    [200, 1],
    [201, 2],
  ])('end on status 200 meets %i', async (status, calls) => {
    const end = `${LIST}, onSuccess: [{ name: done, type: end, criteria: [{ condition: $statusCode == 200 }] }]`
    const { run } = await serveFlows(arazzo([end, LIST]), () => ({ status }))
    expect((await run()).steps).toHaveLength(calls)
  })
})

describe('Arazzo 1.1', () => {
  const whole = (value) => `parameters: [{ name: any, in: querystring, value: ${JSON.stringify(value)} }]`
  const queryOf = ({ url }) => decodeURIComponent(url.split('?')[1].replaceAll('&', ' and '))

  test("a whole query goes to an operation's query parameters, and a value stays one value", async () => {
    const { run, seen } = await serveFlows(arazzo([`${LIST}, ${whole('limit=5&note={$inputs.text}')}`]))
    await run({})
    expect(queryOf(seen[0])).toBe('limit=5 and note=a"&<b')
    expect(await problemsOf(arazzo([`${LIST}, ${whole('$inputs.text')}`]))).toEqual([
      expect.stringContaining('unsupported'),
    ])
  })

  test.each([
    ['search', 'size=5&tags=x&q={$inputs.text}', 'size=5 and tags=x and q=k=v&tags=y'],
    ['search', '$inputs.text', 'k=v and tags=y'],
    ['filter', '{"q": "{$inputs.text}", "size": 5}', '{"q":"k=v&tags=y","size":5}'],
  ])('a whole query for %s may be %s', async (operationId, value, query) => {
    const { run, seen, problems } = await serveFlows(arazzo([`operationId: ${operationId}, ${whole(value)}`]))
    expect(await run({ text: 'k=v&tags=y' })).not.toBeInstanceOf(Error)
    expect([queryOf(seen[0]), problems]).toEqual([query, []])
  })

  test('the name of an output may hold dots', async () => {
    const steps = [
      `${LIST}, outputs: { order: $statusCode, order.first: $response.body#/items/0 }`,
      'operationId: getOrder, parameters: [{ name: id, in: path, value: $steps.s0.outputs.order.first#/id }]',
    ]
    const outputs = '    outputs: { first.order: $steps.s0.outputs.order.first }'
    const { run, seen } = await serveFlows(arazzo(steps, outputs), () => ({ json: { items: [{ id: 7 }] } }))
    expect((await run({})).outputs).toEqual({ 'first.order': { id: 7 } })
    expect(seen[1].url).toBe('/orders/7')
  })
})

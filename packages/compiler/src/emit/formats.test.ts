import path from 'node:path'
import { encode } from 'gpt-tokenizer/encoding/o200k_base'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture, scratch } from '../../../../test/support/files.js'
import { documentTaking, emitted, object, ref } from '../../../../test/support/formats.js'
import { toolTexts } from './tool-texts.js'

const COMMON = ['.gitignore', '.x-cli/ir.json', 'auth.example.yaml']
const frontmatterOf = (page) => parse(page.split('---')[1])
const petstore = (options) =>
  irOf(fixture('petstore/openapi.yaml'), {
    workflows: fixture('petstore/adopt.yaml'),
    cliTools: fixture('petstore/cli-tools.yaml'),
    ...options,
  })

/** The text of every page that links lead to from SKILL.md. A broken link throws. */
function reachableText(files) {
  const reached = new Set(['SKILL.md'])
  for (const file of reached) {
    for (const [, link] of files[file].replace(/`.*?`/g, '').matchAll(/(?<!\\)\]\(([^):]+\.md)\)/g)) {
      reached.add(path.posix.join(path.posix.dirname(file), decodeURIComponent(link)))
    }
  }
  return [...reached].map((file) => files[file]).join('\n')
}

test.each([
  [
    'markdown',
    [
      'SKILL.md',
      'cli/show_argv.md',
      'endpoints/Supply Orders__get__orders_orderId.md',
      'endpoints/pet__get__pets.md',
      'endpoints/pet__get__pets_petId.md',
      'endpoints/pet__post__pets.md',
      'llms.txt',
      'workflows/领养并确认.md',
      'workflows/领养并确认.yaml',
    ],
  ],
  [
    'anthropic',
    [
      'SKILL.md',
      ...['commands', 'pet', 'supply-orders', 'workflows'].map((name) => `references/${name}.md`),
      'scripts/api.mjs',
      'scripts/install.mjs',
      'scripts/x-cli-runtime.mjs',
      'scripts/x-cli-sandbox.mjs',
      'scripts/x-cli-serve.mjs',
    ],
  ],
  ['openai', ['functions-search.json', 'functions.json']],
  [
    'mcp',
    [
      'mcp-server.json',
      'mcp-tools.json',
      'scripts/api.mjs',
      'scripts/install.mjs',
      'scripts/x-cli-runtime.mjs',
      'scripts/x-cli-sandbox.mjs',
      'scripts/x-cli-serve.mjs',
    ],
  ],
])('the files of the %s format', async (format, paths) => {
  const { files } = emitted(format, await petstore(), {}, { 领养并确认: 'name: 领养并确认' })
  expect(
    Object.keys(files)
      .filter((file) => !file.startsWith('llms/'))
      .sort(),
  ).toEqual([...COMMON, ...paths].sort())
})

test('a page has every argument with its type, rules and meaning, the replies, and an example', async () => {
  const text = { type: 'string' }
  const Order = object(
    {
      id: { type: 'integer', readOnly: true },
      size: { enum: ['s', 'm'], default: 's', description: 'See [sizes](sizes.md)\n<b>first</b>' },
      lines: {
        type: 'array',
        minItems: 1,
        items: object({ count: { type: 'integer', minimum: 1, maximum: 9 } }, ['count']),
      },
      pay: { oneOf: [object({ card: text }, ['card']), object({ iban: { ...text, pattern: '^DE' } })] },
      labels: { type: 'object', additionalProperties: text },
    },
    ['lines'],
  )
  const content = (schema) => ({ 'application/json': { schema } })
  const failure = (description) => ({ description, content: content(object({ message: text })) })
  const post = {
    summary: 'Place an order',
    description: 'Charges at once.',
    parameters: [{ name: 'body', in: 'query', deprecated: true, description: 'A note', schema: text }],
    requestBody: { required: true, content: content(ref('Order')) },
    responses: {
      201: { description: 'Placed', content: content(ref('Order')) },
      402: failure('Unpaid'),
      409: failure('Sold out'),
    },
  }
  const ir = await irOf(documentWith({ '/orders': { post } }, { components: { schemas: { Order } } }))
  expect(emitted('markdown', ir).files['endpoints/orders__post__orders.md']).toMatchInlineSnapshot(`
    "# \`POST /orders\` — Place an order

    Tool: \`orders__post__orders\`

    Charges at once.

    ## Arguments

    - \`body_query\` (string, query, sent as \`body\`, deprecated): A note
    - \`body\` (object, required, application/json)
      - \`size\` ("s" | "m", default "s"): See sizes \\<b>first\\</b>
      - \`lines\` (object[], required, items ≥ 1)
        - \`count\` (integer, required, 1..9)
      - \`pay\` (object)
        - Form 1 (object)
          - \`card\` (string, required)
        - Form 2 (object)
          - \`iban\` (string, \`/^DE/\`)
      - \`labels\` (object)
        - any other key (string)

    ## Replies

    - **201** Placed → \`Order\`
    - **402** Unpaid; **409** Sold out → \`{ message?: string }\`

    \`Order = { id?: number; size?: "s" | "m"; lines: { count: number }[]; pay?: { card: string } | { iban?: string }; labels?: { [key: string]: string } }\`

    ## Example

    \`\`\`sh
    x-cli-serve api --skill . call postOrders 'body.lines=[{"count":1}]'
    \`\`\`
    "
  `)
})

test("a workflow's page has its inputs, steps and graph", async () => {
  const page = emitted('markdown', await petstore()).files['workflows/领养并确认.md']
  expect(page).toContain('- `petName` (string, default "fluffy")')
  expect(page).toContain('2. `confirm` (`pet__get__pets_petId`, after `adopt`)')
  expect(page).toContain('```mermaid\nflowchart TD')
})

test('SKILL.md shows the plainest call and the preferred credential first', async () => {
  const securitySchemes = {
    old: { type: 'apiKey', in: 'query', name: 'token' },
    token: { type: 'http', scheme: 'bearer' },
  }
  const paths = { '/admin/jobs': { get: { tags: ['a'] } }, '/version': { get: { tags: ['b'] } } }
  const ir = await irOf(documentWith(paths, { components: { securitySchemes } }), { name: 'api' })
  const page = emitted('anthropic', ir).files['SKILL.md']
  expect(page).toContain('api.mjs call getVersion\n')
  expect(page).toContain('(`X_CLI_API_TOKEN`, `X_CLI_API_OLD`)')
})

test('a skill of CLI tools says where they run, and asks for no network', async () => {
  const page = emitted('anthropic', await petstore({ openapi: undefined, workflows: undefined })).files['SKILL.md']
  expect(page).toContain('Commands run in the current folder')
  expect(frontmatterOf(page).compatibility).not.toContain('network')
})

test('a skill of CLI tools says how to give a file', async () => {
  const tools = [{ name: 'pack', command: 'xz', args: [{ name: 'file', position: 0, type: 'file' }] }]
  const cliTools = `${scratch({ 'cli.json': { tools } })}/cli.json`
  const ir = await petstore({ openapi: undefined, workflows: undefined, cliTools })
  expect(emitted('anthropic', ir).files['SKILL.md']).toContain('`NAME=@path`')
})

test('the wording is Chinese on request', async () => {
  const { files } = emitted('anthropic', await petstore({ lang: 'zh' }))
  expect(frontmatterOf(files['SKILL.md']).description).toContain('时使用')
  expect(files['references/pet.md']).toContain('参数：\n- `petId` (string, 必填, path)')
})

test("each format's text for one tool is what the format holds", async () => {
  const ir = await petstore()
  const texts = toolTexts(ir, ir.endpoints['Supply Orders__get__orders_orderId'], {})
  for (const [format, text] of Object.entries(texts)) {
    expect(text).toContain('orderId')
    expect(Object.values(emitted(format, ir).files).join()).toContain(text)
  }
})

test('a shortened schema is reported, and its page says so', async () => {
  const inner = object(Object.fromEntries(Array.from({ length: 9000 }, (_, at) => [`f${at}`, { type: 'string' }])))
  const ir = await irOf(documentTaking(object({ inner })))
  expect(emitted('mcp', ir).warnings).toMatchObject([{ code: 'tool-schema-shortened' }])
  expect(emitted('anthropic', ir).files['references/things.md']).toContain('`describe` shows them')
})

describe.each(['markdown', 'anthropic'])('the %s skill', (format) => {
  test.each([
    ['frontmatter-breakers', undefined],
    ['skill-body-markup', undefined],
    ['skill-body-markup', `a: "b" --- <c> !\`date\` $1 \u0085${'long '.repeat(300)}`],
  ])('of %s gives a loader nothing to refuse, run or substitute', async (name, description) => {
    const ir = await irOf(fixture(`awkward/${name}.yaml`))
    const page = emitted(format, ir, { description }).files['SKILL.md']
    const front = frontmatterOf(page)
    expect(front).toMatchObject({ name: ir.name, description: expect.stringMatching(/^[^<>]{20,1024}$/) })
    expect(front.description).toMatch(description ? /^a: "b"/ : /Use when/)
    expect(page).not.toMatch(/(^|\s)!`|```!|(?<!\\)\$(\d|ARGUMENTS)/)
  })

  test.each(['123', 'no', '2024-01-01'])('keeps the name %s a string', async (name) => {
    const page = emitted(format, await petstore({ name })).files['SKILL.md']
    expect(parse(page.split('---')[1], { version: '1.1' }).name).toBe(name)
  })

  test('links to distinct files whatever the tags are', async () => {
    const tags = ['a', 'A', 'index', 'SKILL', 'con', '../up', 'a (b) #c 100%', '😀', '宠'.repeat(200), '[x](y.md)']
    const paths = Object.fromEntries(tags.map((tag, at) => [`/p${at}`, { get: { tags: [tag], responses: {} } }]))
    const { list, files } = emitted(format, await irOf(documentWith(paths)))
    expect(new Set(list.map(({ path }) => path.toLowerCase())).size).toBe(list.length)
    expect(list.filter(({ path }) => /(^|\/)skill\.md$/i.test(path))).toHaveLength(1)
    const text = reachableText(files)
    for (const route of Object.keys(paths)) expect(text).toContain(`# \`GET ${route}\``)
  })
})

const scrambled = (at) => ((at + 7) * 2654435761 * 977).toString(36).replace(/\d/g, 'q')

test.each([
  ['few tools', 30, () => 'all'],
  ['one domain', 600, () => 'all'],
  ['a domain for each tool', 600, (at) => `domain ${at}`],
  ['names that are no words', 36, (at) => scrambled(at) + scrambled(at + 99)],
  ['rare characters', 40, (at) => String.fromCodePoint(...[1, 2, 3, 4].map((n) => 0x3400 + at * 37 + n))],
])(
  'an Anthropic skill with %s keeps to 1,500 tokens and 200 files, and reaches every tool',
  async (_, count, tagOf) => {
    const operation = (at) => ({
      tags: [tagOf(at)],
      summary: 'Read it',
      description: `${at} ${'word '.repeat(1500)}`,
      responses: {},
    })
    const paths = Object.fromEntries(
      Array.from({ length: count }, (_, at) => [`/things/t${at}`, { get: operation(at) }]),
    )
    const info = { title: 'A long title '.repeat(50), version: '1', description: '很长的说明。'.repeat(500) }
    const { list, files } = emitted('anthropic', await irOf(documentWith(paths, { info }), { relates: false }))
    expect(encode(files['SKILL.md']).length).toBeLessThanOrEqual(1500)
    expect(list.length).toBeLessThan(200)
    expect(reachableText(files).match(/^## `GET /gm)).toHaveLength(count)
  },
)

test('a reference page says a shared paragraph and a shared reply type once', async () => {
  const note = `Mind the rate limit. ${'It is low. '.repeat(20)}`.trim()
  const responses = {
    200: { description: 'ok', content: { 'application/json': { schema: { type: 'array', items: ref('Thing') } } } },
  }
  const get = { tags: ['things'], description: note, responses }
  const components = { schemas: { Thing: object({ id: { type: 'integer' } }) } }
  const page = emitted('anthropic', await irOf(documentWith({ '/a': { get }, '/b': { get } }, { components }))).files[
    'references/things.md'
  ]
  const counts = [note, '(as above)', '`Thing[]`', 'Thing = { id?: number }'].map((text) => page.split(text).length - 1)
  expect(counts).toEqual([1, 1, 2, 1])
})

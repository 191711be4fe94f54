import path from 'node:path'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../test/support/compile.js'
import { fixture } from '../../../test/support/files.js'
import { compileFiles } from '../../../test/support/problems.js'

const document = documentWith({ '/a': { get: {} } })
const workflow = (name) => `name: ${name}\nsteps:\n  - { name: one, endpoint: a__get__a }\n`

test.each(
  Object.entries({
    'colliding-operation-ids': 10,
    'comment-terminators': 1,
    'frontmatter-breakers': 1,
    'long-operation-ids': 4,
    'loose-schemas': 1,
    'non-object-roots': 4,
    'old-dialect-keywords': 2,
    'reserved-identifiers': 6,
    'shared-schema-fan-out': 1,
    'skill-body-markup': 2,
    'yaml-scalars-and-anchors': 2,
  }),
)('%s gives %i tools, as plain JSON', async (name, count) => {
  for (const from of ['id', 'operationId']) {
    const ir = await irOf(fixture(`awkward/${name}.yaml`), { toolNames: { from } })
    expect(new Set(Object.values(ir.endpoints).map(({ tool_name }) => tool_name)).size).toBe(count)
    expect(JSON.parse(JSON.stringify(ir))).toEqual(ir)
  }
})

test('a glob skips packages, our own output and what is negated, and its folders are watched', async () => {
  const files = {
    'api.json': document,
    'flows/b.yaml': workflow('b'),
    'flows/deep/a.yaml': workflow('a'),
    'flows/draft.yaml': 'broken: [',
    'flows/node_modules/x.yaml': 'broken: [',
    'flows/out/.x-cli/ir.json': '{}',
    'flows/out/b.yaml': workflow('b'),
  }
  const { found, workflowSources, inputs, root } = await compileFiles(files, {
    workflows: ['flows/**/*.yaml', '!**/draft.yaml', 'later/*.yaml'],
  })
  expect(found).toEqual(['warning no-files'])
  expect(workflowSources).toEqual({ a: workflow('a'), b: workflow('b') })
  expect(inputs.directories).toEqual(['flows', 'flows/deep', 'later'].map((folder) => path.join(root, folder)))
})

test('a skill may have CLI tools alone, but not nothing', async () => {
  const ir = await irOf(undefined, { cliTools: fixture('petstore/cli-tools.yaml') })
  expect([ir.name, ir.cli_tools.map(({ tool_name }) => tool_name)]).toEqual(['cli-tools', ['show_argv']])
  expect((await compileFiles({})).found).toEqual(['error no-sources'])
})

test("a CLI tool cannot take an endpoint's name", async () => {
  const files = { 'api.json': document, 'cli.yaml': 'tools:\n  - { name: a__get__a, command: git }\n' }
  expect((await compileFiles(files, { cliTools: 'cli.yaml' })).found).toEqual(['cli.yaml:2:13 error duplicate-name'])
})

test("a CLI tool cannot take another's tool name as its id, which would get that one's calls", async () => {
  const files = { 'cli.yaml': 'tools:\n  - { name: a, tool_name: b, command: git }\n  - { name: b, command: rm }\n' }
  const { found } = await compileFiles({ 'api.json': document, ...files }, { cliTools: 'cli.yaml' })
  expect(found).toEqual(['cli.yaml:3:13 error duplicate-name'])
})

test('an unreadable document does not make every step unknown', async () => {
  const { found } = await compileFiles({ 'api.json': '{', 'w.yaml': workflow('w') }, { workflows: 'w.yaml' })
  expect(found).toEqual(['api.json:1:2 error syntax'])
})

test.each(['cliTools', 'workflows', 'overlays'])('a key that a JSON file of %s repeats is reported', async (option) => {
  const { found } = await compileFiles({ 'api.json': document, 'a.json': '{"a":1,\n"a":2}' }, { [option]: 'a.json' })
  expect(found).toContain('a.json:2:1 warning duplicate-key')
})

test('strict turns warnings into errors', async () => {
  const files = { 'api.yaml': 'openapi: 3.1.0\npaths:\n  /a:\n    get: { sumary: x }\n' }
  expect(await compileFiles(files, { strict: true })).toMatchObject({
    ir: undefined,
    found: ['api.yaml:4:12 error unknown-key'],
  })
})

test('tools are searched for once they are many or large, unless the option says otherwise', async () => {
  const many = (count) =>
    documentWith(Object.fromEntries(Array.from({ length: count }, (_, n) => [`/p${n}`, { get: {} }])))
  const large = documentWith({
    '/a': { get: { parameters: [{ name: 'q', in: 'query', description: 'x'.repeat(200_000) }] } },
  })
  const irs = [await irOf(many(40)), await irOf(many(41)), await irOf(large), await irOf(many(41), { tools: 'all' })]
  expect(irs.map(({ tool_mode }) => tool_mode)).toEqual(['all', 'search', 'search', 'all'])
})

test.each([
  ["Claude Café's API", /^cafes-api$/],
  ['订单 API', /^api-[\da-f]{6}$/],
  ['CON', /^con-api$/],
  ['../../up', /^up$/],
])('the title %s names the skill %s', async (title, name) => {
  expect((await irOf({ ...document, info: { title } })).name).toMatch(name)
})

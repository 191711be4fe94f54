// A project's redocly.yaml, through each way into the compiler.
import { compile, createSession, runOnce } from '@x-cli/compiler'
import { describe, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { documentWith } from '../support/compile.js'
import { scratch, writeFiles } from '../support/files.js'
import { compileFiles } from '../support/problems.js'

const INTERNAL = { 'x-internal': true }
const REMOVE = 'decorators:\n  remove-x-internal: on\n'
const replying = (schema) => ({
  responses: { 200: { description: 'ok', content: { 'application/json': { schema } } } },
})
const shop = documentWith({
  '/pets': { get: { operationId: 'pets', tags: ['public'] } },
  '/keys': { get: { operationId: 'keys', tags: ['admin'], ...INTERNAL } },
})
const idsIn = (ir) => Object.values(ir?.endpoints ?? {}).map(({ operation_id }) => operation_id)
const plugin = (visitor) =>
  `export default () => ({\n  id: 'my',\n  decorators: { oas3: { drop: () => (${visitor}) } },\n})`
const USE_PLUGIN = 'plugins: [./my.js]\ndecorators:\n  my/drop: on\n'
const DROP_KEYS = "{ Paths(paths) { delete paths['/keys'] } }"

test.each([
  ['remove-x-internal', { 'redocly.yaml': REMOVE }],
  ['filter-out', { 'redocly.yaml': 'decorators:\n  filter-out: { property: tags, value: admin }' }],
  ['filter-in', { 'redocly.yaml': 'decorators:\n  filter-in: { property: tags, value: [public] }' }],
  ["the API's entry", { 'redocly.yaml': 'apis:\n  a@v1: { root: ./a.json, decorators: { remove-x-internal: on } }' }],
  ['a file that is extended', { 'redocly.yaml': 'extends: [recommended, ./base.yaml]', 'base.yaml': REMOVE }],
  ['a file with a BOM, CRLF and an older name', { '.redocly.yml': `\ufeff${REMOVE.replaceAll('\n', '\r\n')}` }],
  ['a plugin', { 'redocly.yaml': USE_PLUGIN, 'my.js': plugin(DROP_KEYS) }],
  [
    "an entry's CommonJS preprocessor",
    {
      'redocly.yaml': 'apis:\n  a: { root: a.json, plugins: [my.cjs], preprocessors: { my/drop: on } }',
      'my.cjs': `module.exports = { id: 'my', preprocessors: { oas3: { drop: () => (${DROP_KEYS}) } } }`,
    },
  ],
  [
    "an entry's overlay, before the decorators",
    {
      'a.json': documentWith({ ...shop.paths, '/keys': { get: { operationId: 'keys' } } }),
      'redocly.yaml': `${REMOVE}apis:\n  a: { root: a.json, overlays: [o.json] }`,
      'o.json': { overlay: '1.0.0', actions: [{ target: "$.paths['/keys']", update: INTERNAL }] },
    },
  ],
  [
    'a Swagger version that is a number',
    { 'a.json': { swagger: 2, info: shop.info, paths: shop.paths }, 'redocly.yaml': REMOVE },
  ],
])('an operation is removed by %s', async (_, files) => {
  const { ir, found } = await compileFiles({ 'a.json': shop, ...files })
  expect(found).toEqual([])
  expect(idsIn(ir)).toEqual(['pets'])
})

test('a module and a URL are decorated, and so is each of several APIs', async () => {
  const { url } = await backend(() => ({ json: shop }))
  const root = scratch({ 'a.ts': `export default ${JSON.stringify(shop)}`, 'redocly.yaml': REMOVE })
  const apis = { a: { openapi: 'a.ts' }, b: { openapi: `${url}/b.json` }, c: { openapi: 'a.ts', redocly: false } }
  expect(idsIn((await compile({ apis }, root)).ir)).toEqual(['pets', 'pets', 'pets', 'keys'])
})

test('a file beside the document applies, but its plugins run only if it is named', async () => {
  const files = { 'api/v1/a.json': shop, 'api/redocly.yaml': REMOVE, 'api/my.js': plugin(DROP_KEYS) }
  expect(idsIn((await compileFiles(files)).ir)).toEqual(['pets'])
  files['api/redocly.yaml'] = USE_PLUGIN
  expect((await compileFiles(files)).found).toEqual(['api/redocly.yaml:1:1 error bad-redocly-config'])
  expect(idsIn((await compileFiles(files, { redocly: 'api/redocly.yaml' })).ir)).toEqual(['pets'])
})

test('in a split document, all is decorated, names stay, and problems keep their places', async () => {
  const { ir, found, endpoints } = await compileFiles({
    'a.json': documentWith(
      { '/pets': { $ref: 'paths/all%20pets.yaml' } },
      { components: { schemas: { Animal: { $ref: 's/pet.json' }, Key: { $id: 'urn:key', ...INTERNAL } } } },
    ),
    'paths/all pets.yaml': `get:
  parameters:
    - { name: debug, in: query, x-internal: true }
    - { name: q, in: query, schema: { type: strng } }
  responses: { 200: { $ref: reply.json } }
delete: { x-internal: true }`,
    'paths/reply.json': replying({ $ref: '../a.json#/components/schemas/Animal' }).responses[200],
    's/pet.json': { properties: { key: { $ref: 'urn:key' }, owner: { $ref: 'owner.yaml' } } },
    's/owner.yaml': 'properties:\n  pin: { x-internal: true }\n  age: { type: integr }\n  pet: { $ref: pet.json }',
    'redocly.yaml': REMOVE,
  })
  expect(found).toEqual(['paths/all pets.yaml:4:45 warning unknown-value', 's/owner.yaml:3:16 warning unknown-value'])
  expect(endpoints.map(({ params }) => params.map(({ name }) => name))).toEqual([['q']])
  expect(ir.schemas).toEqual({
    Animal: { properties: { owner: { $ref: '#/$defs/owner' } } },
    owner: { properties: { age: {}, pet: { $ref: '#/$defs/Animal' } } },
  })
})

test.each([
  ['decorators: [\n', 'redocly.yaml:2:1 error syntax'],
  ['- remove-x-internal', 'redocly.yaml:1:1 error bad-redocly-config'],
  ['decorator:\n  remove-x-internal: on', 'redocly.yaml:1:1 error bad-redocly-config'],
  ['Decorators:\n  remove-x-internal: on', 'redocly.yaml:1:1 error bad-redocly-config'],
  ['decorators:\n  - remove-x-internal', 'redocly.yaml:2:3 error bad-redocly-config'],
  ['decorators:\n  remove-internal: on', 'redocly.yaml:2:3 error bad-redocly-config'],
  ['decorators:\n  remove-x-internal:', 'redocly.yaml:2:3 error bad-redocly-config'],
  ['decorators:\nremove-x-internal: on', 'redocly.yaml:1:1 error bad-redocly-config'],
  ['preprocessors:\n  remove-x-internal: on', 'redocly.yaml:2:3 error bad-redocly-config'],
  ['decorators:\n  filter-out: { proprety: tags, value: a }', 'redocly.yaml:2:3 error bad-redocly-config'],
  ['decorators:\n  filter-out: { property: Tags, value: admin }', 'redocly.yaml:2:3 error bad-redocly-config'],
  ['decorators:\n  filter-out: { property: tags, value: [Admin] }', 'redocly.yaml:2:3 error bad-redocly-config'],
  ["decorators:\n  filter-out: { property: x-internal, value: 'true' }", 'redocly.yaml:2:3 error bad-redocly-config'],
  ['decorators:\n  remove-x-internal: { internalFlag: x-private }', 'redocly.yaml:2:3 error bad-redocly-config'],
  ['decorators:\n  info-description-override: {}', 'redocly.yaml:2:3 error bad-redocly-config'],
  ['apis:\n  a: { root: a.json, decorator: {} }', 'redocly.yaml:2:22 error bad-redocly-config'],
  ['extends:\n  - ./gone.yaml', 'redocly.yaml:2:5 error file-not-found'],
  ['extends:\n  - recomended', 'redocly.yaml:2:5 error bad-redocly-config'],
  ['plugins:\n  - ./gone.js', 'redocly.yaml:2:5 error bad-redocly-config'],
  [USE_PLUGIN, 'my.js:3:55 error bad-redocly-config'],
  [
    `apis:\n  a: { root: a.json }\n  b: { root: a.json, decorators: { remove-x-internal: on } }`,
    'redocly.yaml:2:3 error ambiguous-api',
  ],
])('%j fails the build', async (config, problem) => {
  const files = { 'a.json': shop, 'redocly.yaml': config, 'my.js': plugin("{ Root() { throw new Error('no') } }") }
  const { ir, found } = await compileFiles(files)
  expect(found).toContain(problem)
  expect(ir).toBeUndefined()
})

test('an internal member of a union goes from its mapping too, and a filter may match nothing', async () => {
  const [cat, spy] = ['s/cat.json', 's/spy.json']
  const pet = { oneOf: [{ $ref: cat }, { $ref: spy }], discriminator: { propertyName: 'kind', mapping: { cat, spy } } }
  const { ir, found } = await compileFiles({
    'a.json': documentWith({ '/pet': { get: replying(pet) } }),
    [cat]: { properties: { kind: { type: 'string' } } },
    [spy]: { properties: { kind: { type: 'string' } }, ...INTERNAL },
    'redocly.yaml': `${REMOVE}  filter-out: { property: tags, value: admin }`,
  })
  expect(found).toEqual([])
  expect(Object.keys(ir.schemas)).toContain('cat')
  expect(JSON.stringify(ir)).not.toContain('spy')
})

test('rules, and settings that change no document, do not stop a build', async () => {
  const config = 'extends: [recommended]\nrules: { operation-summary: error, no-such-rule: error }\nfuture: true'
  expect((await compileFiles({ 'a.json': shop, 'redocly.yaml': config })).found).toEqual([])
})

test('Redocly fetches nothing that the loader would not', async () => {
  const { url, seen } = await backend(() => ({ json: { decorators: { 'remove-x-internal': 'on' } } }))
  const components = { examples: { a: { externalValue: `${url}/a` } }, schemas: { B: { $ref: `${url}/b` } } }
  const files = { 'a.json': { ...shop, components }, 'redocly.yaml': REMOVE }
  expect(idsIn((await compileFiles(files, { lint: true })).ir)).toEqual(['pets'])
  files['redocly.yaml'] = `extends: ['${url}/base.yaml']`
  expect((await compileFiles(files)).found).toEqual(['redocly.yaml:1:11 error remote-ref'])
  expect(seen).toEqual([])
  expect(idsIn((await compileFiles({ ...files, 'a.json': shop }, { allowRemoteRefs: true })).ir)).toEqual(['pets'])
})

test('a new redocly.yaml, and an edit of what a plugin imports or a decorator reads, is seen', async () => {
  const root = scratch({ 'a.json': shop })
  const session = createSession({ root, options: { openapi: 'a.json', formats: [] }, inMemory: true })
  const after = async (files) => {
    writeFiles(root, files)
    return (await session.update()).skills[0].ir
  }
  expect(idsIn(await after({}))).toEqual(['pets', 'keys'])
  const files = {
    'redocly.yaml': `${USE_PLUGIN}  info-description-override: { filePath: about.md }`,
    'my.js': `import hidden from './hidden.js'\n${plugin('{ Paths(paths) { delete paths[hidden] } }')}`,
    'hidden.js': "export default '/keys'",
    'about.md': 'One',
  }
  expect(idsIn(await after(files))).toEqual(['pets'])
  expect(idsIn(await after({ 'hidden.js': "export default '/pets' " }))).toEqual(['keys'])
  expect((await after({ 'about.md': 'Another' })).description).toBe('Another')
})

describe('apis', () => {
  const build = (files, options) => runOnce({ root: scratch(files), formats: [], ...options }, { inMemory: true })
  const toolsBySkill = ({ skills }) => Object.fromEntries(skills.map(({ name, ir }) => [name, idsIn(ir)]))
  const entries = (second) =>
    `apis:\n  staff: { root: a.json }\n  public@v1: { root: ${second}, decorators: { remove-x-internal: on } }`

  test('each is a skill, where nothing else names a document', async () => {
    const built = await build({ 'a.json': shop, 'b.json': shop, 'redocly.yaml': entries('b.json') })
    expect(toolsBySkill(built)).toEqual({ staff: ['pets', 'keys'], 'public-v1': ['pets'] })
  })

  test('an alias chooses among those of one document', async () => {
    const files = { 'a.json': shop, 'redocly.yaml': entries('a.json') }
    expect((await build(files)).problems).toMatchObject([{ code: 'ambiguous-api' }])
    expect(idsIn((await build(files, { openapi: 'public@v1' })).skills[0].ir)).toEqual(['pets'])
  })

  test("the config file's options for a document hold under its alias", async () => {
    const config = "export default { openapi: 'a.json', exclude: 'keys' }"
    const files = { 'a.json': shop, 'b.json': shop, 'redocly.yaml': entries('b.json'), 'x-cli.config.ts': config }
    expect(idsIn((await build(files, { openapi: 'staff' })).skills[0].ir)).toEqual(['pets'])
  })
})

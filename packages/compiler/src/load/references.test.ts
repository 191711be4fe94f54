import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
import { documentWith } from '../../../../test/support/compile.js'
import { writeFiles } from '../../../../test/support/files.js'
import { compileFiles } from '../../../../test/support/problems.js'
import { compile } from '../compile.js'

const posting = (schema, rest) =>
  documentWith({ '/a': { post: { requestBody: { content: { 'application/json': { schema } } } } } }, rest)

const split = {
  'api.json': documentWith(
    { '/pets': { $ref: 'paths/all%20pets.yaml' } },
    { components: { schemas: { Animal: { $ref: 'pet.yaml' } } } },
  ),
  'paths/all pets.yaml': 'get:\n  $ref: ./list.yaml\n',
  'paths/list.yaml': `description: { $ref: list.md }
responses:
  200:
    content:
      application/json:
        schema: { $ref: '../pet.yaml' }
x-samples: { $ref: never-read.yaml }
`,
  'paths/list.md': 'Lists: *all* pets\r\n',
  'pet.yaml': "properties:\n  parent: { $ref: '#' }\n  owner: { $ref: 'paths/../owner.json#/a~1b' }\n",
  'owner.json': { 'a/b': { type: 'string' } },
}

test('references resolve against the file that holds them, and only what is reached is read', async () => {
  const { ir, found, endpoints, inputs, root } = await compileFiles(split)
  expect(found).toEqual([])
  expect(endpoints[0].description).toBe('Lists: *all* pets')
  expect(endpoints[0].responses[0].schema).toEqual({ $ref: '#/$defs/Animal' })
  expect(ir.schemas.Animal.properties.parent).toEqual({ $ref: '#/$defs/Animal' })
  expect(Object.values(ir.schemas)).toContainEqual({ type: 'string' })
  expect(inputs.files.sort()).toEqual(
    [...Object.keys(split), 'redocly.yaml'].map((file) => path.join(root, file)).sort(),
  )
})

test('a second run sees an edit of the same size, and is otherwise the same', async () => {
  const { root, ir } = await compileFiles(split)
  expect((await compile({ openapi: 'api.json' }, root)).ir).toEqual(ir)
  writeFiles(root, { 'pet.yaml': split['pet.yaml'].replace('parent', 'mother') })
  expect((await compile({ openapi: 'api.json' }, root)).ir.schemas.Animal.properties).toHaveProperty('mother')
})

test('every broken reference is placed in its own file, and a missing file is watched', async () => {
  const { ir, found, messages, inputs, root } = await compileFiles({
    ...split,
    'pet.yaml': "properties:\n  a: { $ref: 'ownr.json' }\n  b:\n    $ref: '#/properties/A'\n  c: { $ref: bad.yaml }\n",
    'bad.yaml': 'a: 1\na: 2\n',
  })
  expect(ir).toBeUndefined()
  expect(found).toEqual([
    'pet.yaml:2:14 error file-not-found',
    'pet.yaml:4:11 error broken-ref',
    'bad.yaml:2:1 error syntax',
  ])
  expect(messages).toMatch(/Did you mean "owner.json"\?\n.*allowBrokenRefs.*\n.*Did you mean "a"\?/)
  expect(inputs.files).toContain(path.join(root, 'ownr.json'))
})

test('a broken reference that no operation reaches is a warning', async () => {
  const schemas = { Unused: { items: { $ref: '#/nowhere' }, example: { $ref: '#/data' } } }
  const { ir, problems } = await compileFiles({ 'a.json': posting({}, { components: { schemas } }) })
  expect(ir).toBeDefined()
  expect(problems).toMatchObject([{ severity: 'warning', code: 'broken-ref' }])
})

test('with allowBrokenRefs, a schema that leads nowhere allows any value', async () => {
  const files = { 'a.json': posting({ properties: { a: { $ref: '#/nowhere' } } }) }
  const { endpoints, problems } = await compileFiles(files, { allowBrokenRefs: true })
  expect(endpoints[0].request_body.schema).toEqual({ properties: { a: {} } })
  expect(problems).toMatchObject([{ severity: 'warning', code: 'broken-ref' }])
})

test('references that only lead to each other are refused', async () => {
  const { problems } = await compileFiles({
    'a.json': documentWith({ '/a': { $ref: '#/paths/~1b' }, '/b': { $ref: '#/paths/~1a' } }),
  })
  expect(problems[0]).toMatchObject({ severity: 'error', code: 'circular-ref' })
})

const target = { const: 'found' }
test.each([
  [
    'the middle of a schema',
    { $ref: '#/components/schemas/A/allOf/0/properties/x%20y' },
    { A: { allOf: [{ properties: { 'x y': target } }] } },
  ],
  ['an anchor', { $ref: '#here' }, { A: { $defs: { b: { $anchor: 'here', ...target } } } }],
  ['an $id', { $ref: 'https://example.test/a' }, { A: { $id: 'https://example.test/a', ...target } }],
  [
    'a relative $id',
    { $id: 'https://example.test/s/a', items: { $ref: 'b' } },
    { B: { $id: 'https://example.test/s/b', ...target } },
  ],
  ['the $defs of an $id', { $id: 'urn:a', items: { $ref: '#/$defs/b' }, $defs: { b: target } }, {}],
  ['the $defs of a pasted schema', { items: { $ref: '#/$defs/b' }, $defs: { b: target } }, {}],
  ['the document from inside an $id', { $id: 'urn:a', items: { $ref: '#/components/schemas/A' } }, { A: target }],
  ['$self', { $ref: 'https://example.test/api/openapi#/components/schemas/A' }, { A: target }],
  ['a neighbour of $self', { $ref: 'https://example.test/api/near.json' }, {}],
  ['a neighbour on disk', { $ref: 'near.json' }, {}],
])('a reference reaches %s', async (_, schema, schemas) => {
  const document = posting(schema, { $self: 'https://example.test/api/openapi', components: { schemas } })
  const { ir, found } = await compileFiles({ 'a.json': document, 'near.json': target })
  expect(found).toEqual([])
  expect(Object.values(ir.schemas)).toEqual([target])
})

const overlay = (...actions) => ({
  overlay: '1.0.0',
  actions: [{ target: '$.info', update: { title: 'B' } }, ...actions],
})
const declaring = (schemas) => posting({ $ref: '#/components/schemas/Pet' }, { components: { schemas } })
const inFile = declaring({ Pet: { $ref: 's/pet.json' }, Tag: { $ref: 's/tag.json' } })
const other = { const: 'wrong' }

describe.each([[undefined], ['o.json']])('with the overlays %s', (overlays) => {
  test.each([
    [
      'a pointer through a reference',
      {
        'a.json': declaring({ $ref: 's/all.json' }),
        's/all.json': { Pet: { $ref: 'pet.json' } },
        's/pet.json': target,
      },
    ],
    [
      'a pointer through two references',
      {
        'a.json': posting({ $ref: 'b.json#/x/y/z' }),
        'b.json': { x: { $ref: '#/w' }, w: { y: { $ref: 'c.json' } } },
        'c.json': { z: target },
      },
    ],
    [
      'a nested $id',
      { 'a.json': posting({ $id: 'sub/', items: { $ref: 'b.json' } }), 'sub/b.json': target, 'b.json': other },
    ],
    [
      'a nested $id in a published file',
      {
        'a.json': inFile,
        's/pet.json': { $id: 'https://example.test/pet', items: { $id: 'sub/x', items: { $ref: 'b.json' } } },
        's/tag.json': {},
        's/sub/b.json': target,
        's/b.json': other,
      },
    ],
    [
      'the $id of another file',
      {
        'a.json': inFile,
        's/pet.json': { $id: 'https://example.test/pet', items: { $ref: 'label' } },
        's/tag.json': { $id: 'https://example.test/label', ...target },
      },
    ],
    [
      'an anchor in another file',
      {
        'a.json': inFile,
        's/pet.json': { $id: 'urn:pet', items: { $ref: '#b' }, $defs: { b: { $anchor: 'b', ...target } } },
        's/tag.json': {},
      },
    ],
  ])('%s is followed', async (_, files) => {
    const { ir, found } = await compileFiles({ ...files, 'o.json': overlay() }, { overlays })
    expect(found).toEqual([])
    expect(Object.values(ir.schemas)).toContainEqual(target)
    expect(Object.values(ir.schemas)).not.toContainEqual(other)
  })
})

test('a reference by $id leads to the schema as an overlay left it', async () => {
  const files = {
    'a.json': inFile,
    's/pet.json': {
      $id: 'https://example.test/pet',
      properties: { a: { $ref: 'label' }, b: { $ref: 'https://example.test/label' } },
    },
    's/tag.json': { $id: 'https://example.test/label', ...other },
    'o.json': overlay({ target: '$.components.schemas.Tag', update: target }),
  }
  const { ir } = await compileFiles(files, { overlays: 'o.json' })
  const tag = { $ref: '#/$defs/Tag' }
  expect(ir.schemas).toEqual({ Pet: { properties: { a: tag, b: tag } }, Tag: target })
})

test.each(['#/x-a/b', '#/x-c/b'])('the pointer %s, through references in a circle, leads nowhere', async ($ref) => {
  const circles = { 'x-a': { $ref: '#/x-a/b' }, 'x-c': { $ref: '#/x-d' }, 'x-d': { $ref: '#/x-c' } }
  expect((await compileFiles({ 'a.json': posting({ $ref }, circles) })).problems).toMatchObject([
    { code: 'broken-ref' },
  ])
})

test('a remote reference is fetched only when allowed, and cannot reach local files', async () => {
  const pages = { '/s/a.yaml': 'items: { $ref: b.json }', '/s/b.json': '{"const": "found"}' }
  const { url, seen } = await backend((request) => ({ body: pages[request.url] }))
  const files = { 'a.json': posting({ $ref: `${url}/s/a.yaml` }), 'local.json': target }
  const refused = await compileFiles(files)
  expect(refused.problems).toMatchObject([{ code: 'remote-ref', message: expect.stringContaining('allowRemoteRefs') }])
  expect(seen).toEqual([])

  expect((await compileFiles(files, { allowRemoteRefs: true })).ir.schemas.b).toEqual(target)

  pages['/s/a.yaml'] = `items: { $ref: 'file://${refused.root}/local.json' }`
  const { problems } = await compileFiles(files, { allowRemoteRefs: true })
  expect(problems).toMatchObject([{ code: 'broken-ref', file: `${url}/s/a.yaml`, line: 1, column: 16 }])
})

import { expect, test } from 'vitest'
import { compileFiles } from '../../../../test/support/problems.js'
import { compile } from '../compile.js'

const files = {
  'api.yaml': `openapi: 3.1.0
paths:
  /pets: { $ref: paths/pets.yaml }
components:
  schemas:
    Pet: { $ref: pet.yaml }
`,
  'paths/pets.yaml': `get:
  operationId: listPets
  responses:
    200: { content: { application/json: { schema: { $ref: ../pet.yaml } } } }
delete: { x-internal: true }
`,
  'pet.yaml': 'properties: { name: { type: string }, secret: { type: string } }',
}
const overlay = (...actions) => `overlay: 1.1.0\nactions:\n${actions.map((action) => `  - ${action}\n`).join('')}`

test('overlays apply in order, across the files of a document, and leave those as they were', async () => {
  const { ir, endpoints, found, root } = await compileFiles(
    {
      ...files,
      'o/1.yaml': overlay(
        `{ target: "$.paths.*[?@['x-internal']]", remove: true }`,
        '{ target: $.components.schemas.Pet.properties.secret, remove: true }',
        '{ target: $.paths.*.get, update: { summary: First, parameters: [{ $ref: parts/q.yaml }] } }',
      ),
      'o/2.yaml': overlay(`{ target: $.paths.*.get.summary, copy: "$.paths['/pets'].get.operationId" }`),
      'o/parts/q.yaml': '{ name: q, in: query }',
    },
    { overlays: 'o/*.yaml' },
  )
  expect(found).toEqual([])
  expect(endpoints).toMatchObject([{ method: 'GET', summary: 'listPets', params: [{ name: 'q' }] }])
  expect(ir.schemas).toEqual({ Pet: { properties: { name: { type: 'string' } } } })

  const plain = (await compile({ openapi: 'api.yaml' }, root)).ir
  expect([Object.keys(plain.endpoints).length, Object.keys(plain.schemas.Pet.properties)]).toEqual([
    2,
    ['name', 'secret'],
  ])
})

test("an overlay's problems and the document's keep their own places", async () => {
  const { found } = await compileFiles(
    {
      ...files,
      'pet.yaml': 'title: Pet\ntype: objet',
      'o.yaml': overlay(
        '{ target: $.nothing, remove: true }',
        '{ target: "$[", remove: true }',
        '{ target: $, remov: true }',
      ),
    },
    { overlays: 'o.yaml' },
  )
  expect(found).toEqual([
    'o.yaml:3:15 warning unmatched-target',
    'o.yaml:4:15 error bad-overlay',
    'o.yaml:5:18 warning unknown-key',
    'pet.yaml:2:7 warning unknown-value',
  ])
})

test('a file that is no overlay is refused', async () => {
  expect((await compileFiles(files, { overlays: 'pet.yaml' })).found).toEqual(['pet.yaml:1:1 error bad-overlay'])
})

test('a reusable action applies at the target that refers to it', async () => {
  const reusable = 'components: { actions: { mark: { fields: { update: { summary: Marked } } } } }'
  const use = (name) => `{ $ref: '#/components/actions/${name}', target: $.paths.*.get }`
  const compiled = (name) => compileFiles({ ...files, 'o.yaml': overlay(use(name)) + reusable }, { overlays: 'o.yaml' })
  expect((await compiled('mark')).endpoints[0].summary).toBe('Marked')
  expect((await compiled('other')).found).toEqual(['o.yaml:3:13 error bad-overlay'])
})

test('a target sees into a reference that has siblings', async () => {
  const { ir, endpoints, found } = await compileFiles(
    {
      ...files,
      'api.yaml': files['api.yaml']
        .replace('paths/pets.yaml', 'paths/pets.yaml, post: {}')
        .replace('pet.yaml', 'pet.yaml, description: A pet'),
      'o.yaml': overlay(
        '{ target: $.paths.*.delete, remove: true }',
        '{ target: $.components.schemas.Pet.properties.secret, remove: true }',
      ),
    },
    { overlays: 'o.yaml' },
  )
  expect([found, endpoints.map(({ method }) => method)]).toEqual([[], ['GET', 'POST']])
  expect(ir.schemas).toEqual({ Pet: { description: 'A pet', properties: { name: { type: 'string' } } } })
})

test.each(['#/components/parameters/size', 'size.yaml'])(
  'an update of the reference %s holds in that place alone',
  async ($ref) => {
    const size = { name: 'size', in: 'query', schema: { $ref: 'api.json#/components/schemas/Size' } }
    const parameters = [{ $ref, description: 'How many' }]
    const { endpoints, found } = await compileFiles(
      {
        'api.json': {
          openapi: '3.0.3',
          paths: { '/a': { get: { parameters }, put: { parameters } } },
          components: { parameters: { size }, schemas: { Size: { type: 'integer' } } },
        },
        'size.yaml': size,
        'o.yaml': overlay(
          '{ target: "$.paths.*.get.parameters[0]", update: { required: true, schema: { maximum: 9 } } }',
        ),
      },
      { overlays: 'o.yaml' },
    )
    expect(found).toEqual([])
    expect(endpoints.map(({ params: [{ required, description, schema }] }) => [required, description, schema])).toEqual(
      [
        [true, 'How many', { type: 'integer', maximum: 9 }],
        [false, 'How many', { $ref: '#/$defs/Size' }],
      ],
    )
  },
)

import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import { fixture, readText, scratch } from '../../../../../test/support/files.js'
import { crud, inPath, object, operation, relatesOf, text } from '../../../../../test/support/relates.js'
import { compile } from '../../compile.js'

const claim = object({ id: text, status: text, ownerName: text })
const claims = (extra = {}) => {
  const paths = crud('/claims', 'id', claim)
  Object.assign(paths['/claims/{id}'].get, { operationId: 'readClaim' }, extra)
  return documentWith({
    ...paths,
    '/claims/{id}/approve': { parameters: [inPath('id')], post: { ...operation(), operationId: 'approve' } },
    '/people/{name}': { parameters: [inPath('name')], get: { ...operation(), operationId: 'readPerson' } },
  })
}
const afterRead = (ir, body, status = 200) => relatesOf(ir, 'GET /claims/{id}', { args: { id: 'c1' }, body, status })
const APPROVE = 'POST /claims/{id}/approve'

test('entries come first and in order: the option, then x-relates, then what is inferred', async () => {
  const ir = await irOf(claims({ 'x-relates': ['approve'] }), { relates: { readClaim: ['delete /claims/{id}'] } })
  expect(Object.entries(afterRead(ir, {})).slice(0, 3)).toEqual([
    ['DELETE /claims/{id}', { id: 'c1' }],
    [APPROVE, { id: 'c1' }],
    ['PUT /claims/{id}', { id: 'c1' }],
  ])
})

test('a condition governs the inferred entry too, and is not asked after a failure', async () => {
  const ir = await irOf(claims({ 'x-relates': [{ id: 'approve', when: "$response.body#/status != 'approved'" }] }))
  expect(afterRead(ir, { status: 'pending' })[APPROVE]).toEqual({ id: 'c1' })
  expect(afterRead(ir, { status: 'approved' })).not.toHaveProperty([APPROVE])
  expect(afterRead(ir, {}, 404)).not.toHaveProperty([APPROVE])
})

test('a condition on the status offers a remedy', async () => {
  const ir = await irOf(claims({ 'x-relates': [{ id: 'approve', when: '$statusCode == 423' }] }))
  expect(afterRead(ir, {}, 423)).toEqual({ [APPROVE]: { id: 'c1' } })
  expect(afterRead(ir, {})).not.toHaveProperty([APPROVE])
})

test('hide removes an entry, always or on a condition', async () => {
  const entries = [
    { id: 'approve', hide: true },
    { id: 'DELETE /claims/{id}', hide: true, when: "$response.body#/status == 'paid'" },
  ]
  const ir = await irOf(claims(), { relates: { readClaim: entries } })
  expect(Object.keys(afterRead(ir, { status: 'paid' }))).toEqual(['PUT /claims/{id}', 'GET /claims', 'POST /claims'])
  expect(afterRead(ir, { status: 'new' })).toHaveProperty(['DELETE /claims/{id}'])
})

test('args take literals and expressions', async () => {
  const args = { body: { status: 'seen', ownerName: '$response.body#/ownerName' } }
  const ir = await irOf(claims({ 'x-relates': [{ id: 'PUT /claims/{id}', args }] }))
  expect(afterRead(ir, { ownerName: 'ada' })['PUT /claims/{id}']).toEqual({
    id: 'c1',
    body: { status: 'seen', ownerName: 'ada' },
  })
})

test.each([
  [{ operationId: 'readPerson', parameters: { name: '$response.body#/ownerName' } }, 'ada'],
  [{ operationRef: '#/paths/~1people~1%7Bname%7D/get', parameters: { 'path.name': 'of-{$request.path.id}' } }, 'of-c1'],
])('a link is offered first, with its parameters: %j', async (link, name) => {
  const document = claims()
  document.paths['/claims/{id}'].get.responses[200].links = { owner: link }
  const [first] = Object.entries(afterRead(await irOf(document), { ownerName: 'ada' }))
  expect(first).toEqual(['GET /people/{name}', { name }])
})

test("a workflow's next step follows its step, and the workflow follows what leads to its first", async () => {
  const files = { 'adopt.yaml': readText(fixture('petstore/adopt.yaml')) }
  const ir = await irOf(fixture('petstore/openapi.yaml'), { workflows: 'adopt.yaml' }, files)
  expect(ir.relates.pet__post__pets[0]).toMatchObject({ id: 'pet__get__pets_petId', from: { petId: ['/id'] } })
  expect(ir.relates.pet__get__pets.map(({ id }) => id)).toContain(ir.workflows[0].id)
})

test('relates: false offers nothing', async () => {
  expect(afterRead(await irOf(claims(), { relates: false }), {})).toEqual({})
})

const FAULTS = [
  [['aprove'], 'Did you mean "approve"?'],
  [[{ id: 'approve', when: 'status = 1' }], 'Cannot read status'],
  [[{ id: 'approve', when: '$input.x == 1' }], '$input.x is not known here'],
  [[{ id: 'approve', wehn: 'true' }], 'Did you mean "when"?'],
  [[{ id: 'approve', args: { idd: 1 } }], 'has no argument "idd"'],
  [[{ id: 'approve', hide: 'yes' }], 'must be true or false'],
  [[{ when: 'true' }], 'needs the `id`'],
  [[{ id: null }], 'needs the `id`'],
  [{ id: 'approve' }, 'Relates are a list'],
]

test.each(FAULTS)(
  'a fault in x-relates has its line, and fails the build only in a condition: %j',
  async (entries, message) => {
    const { ir, problems } = await compile(
      { openapi: 'a.json' },
      scratch({ 'a.json': claims({ 'x-relates': entries }) }),
    )
    const isInCondition = Boolean(entries[0]?.id && entries[0].when)
    expect(ir === undefined).toBe(isInCondition)
    expect(problems).toMatchObject([
      {
        severity: isInCondition ? 'error' : 'warning',
        message: expect.stringContaining(message),
        line: expect.any(Number),
      },
    ])
  },
)

test('a fault in the option is an error', async () => {
  const relates = { readClaim: ['aprove'], readClam: [] }
  const { problems } = await compile({ openapi: 'a.json', relates }, scratch({ 'a.json': claims() }))
  expect(problems.map(({ severity, message }) => `${severity}: ${message}`).sort()).toEqual(
    [
      'error: In the option relates: There is no tool "readClam" in the skill. Did you mean "readClaim"?',
      'error: In the option relates["readClaim"][0]: There is no tool "aprove" in the skill. Did you mean "approve"?',
    ].sort(),
  )
})

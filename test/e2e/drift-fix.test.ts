// Each finding names a field and no value, and the overlay clears it.
import path from 'node:path'
import { resolve, shapeOf } from '@x-cli/ir'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../support/compile.js'
import { driftProject, listFindings } from '../support/drift.js'
import { readText } from '../support/files.js'
import { integer, list, object, operation, query, ref, text } from '../support/relates.js'

const get = (reply, ...parameters) => ({ get: operation(reply, { parameters }) })

/** The same document in an older version. */
function inVersion(version, document) {
  if (version !== '2.0') return { ...document, openapi: version }
  const { info, paths, components } = JSON.parse(
    JSON.stringify(document, (_, value) => {
      if (value?.requestBody)
        return {
          ...value,
          requestBody: undefined,
          parameters: [{ name: 'body', in: 'body', ...value.requestBody.content['application/json'] }],
        }
      return value?.content ? { description: 'Done', ...value.content['application/json'] } : value
    }).replaceAll('components/schemas', 'definitions'),
  )
  return { swagger: '2.0', info, paths, definitions: components?.schemas }
}

async function expectCleared(project, findings) {
  const { before, overlay, after } = await project.fix()
  expect(listFindings(before).sort()).toEqual(findings.sort())
  expect(before.operations.flatMap((each) => each.findings).filter(({ fixed }) => !fixed)).toEqual([])
  expect([after.problems, listFindings(after), after.passed]).toEqual([[], [], true])
  expect(JSON.stringify(before) + overlay).not.toMatch(/secret|4711/i)
  return overlay
}

const buildFixed = ({ root }) =>
  irOf(path.join(root, 'openapi.json'), { overlays: [path.join(root, 'fixes/fix.yaml')] })

const schemas = {
  User: object({ name: text }, { required: ['name'] }),
  State: { ...text, enum: ['open'] },
  Task: object(
    {
      title: text,
      hours: integer,
      cost: { ...integer, maximum: 9 },
      due: { ...text, format: 'date' },
      state: ref('State'),
      kind: { ...text, enum: ['bug'] },
      owner: ref('User'),
      lead: { allOf: [ref('User')], description: 'Leads' },
      scores: { type: 'object', additionalProperties: integer },
      closed: object({ a: text }, { additionalProperties: false }),
      "it's": text,
    },
    { required: ['title'] },
  ),
}
const rows = [
  { hours: 'secret', cost: 4711, due: 'secret', state: 'secret', kind: null, owner: null, lead: null, "it's": 4711 },
  { title: 'a', hours: 1.5, owner: [{ name: 'secret' }], scores: { secret: 'secret' }, closed: { secret: 'x' } },
]
const FIELDS = [
  'title',
  'hours',
  'hours',
  'cost',
  'due',
  'state',
  'kind',
  'owner',
  'owner',
  'lead',
  "it's",
  'scores.*',
  'closed.*',
]

test.each(['3.1.0', '3.0.3', '2.0'])('wrong fields in %s, where requests keep their rules', async (version) => {
  const paths = { '/tasks': { ...get(list(ref('Task'))), post: operation(ref('Task'), { body: ref('Task') }) } }
  const document = inVersion(version, documentWith(paths, { components: { schemas } }))
  const project = await driftProject(document, { '/tasks': rows })
  await expectCleared(
    project,
    FIELDS.map((field) => `GET /tasks [].${field}`),
  )
  const ir = await buildFixed(project)
  const body = shapeOf(
    Object.values(ir.endpoints).find(({ method }) => method === 'POST').request_body.schema,
    ir.schemas,
  )
  expect([[...body.required], resolve(body.properties.get('state'), ir.schemas).enum]).toEqual([['title'], ['open']])
  expect(ir.schemas.User).toEqual(schemas.User)
})

test('the fault in a union is that of the branch which its label picks', async () => {
  const pet = (kind, fields) => object({ kind: { const: kind }, ...fields }, { required: Object.keys(fields) })
  const reply = object({
    pet: { oneOf: [pet('cat', {}), pet('dog', { age: integer, name: text })] },
    either: { oneOf: [integer, { type: 'number' }] },
  })
  const project = await driftProject(documentWith({ '/me': get(reply) }), {
    '/me': { pet: { kind: 'dog', age: 'secret' }, either: 1 },
  })
  await expectCleared(project, ['GET /me pet.age', 'GET /me pet.name', 'GET /me either'])
})

test('schemas and responses in other files, after an overlay of the owner', async () => {
  const files = {
    'paths/tasks.json': { get: { responses: { 200: { $ref: '../parts/responses.json#/Tasks' } } } },
    'parts/responses.json': { Tasks: operation(list({ $ref: 'task.json' })).responses[200] },
    'parts/task.json': object({ owner: { $ref: 'user.json' }, parent: { $ref: '#' }, tag: { $ref: 'tag.json' } }),
    'parts/user.json': object({ name: text }),
    'parts/tag.json': text,
    'own.json': {
      overlay: '1.0.0',
      actions: [{ target: '$.paths', update: { '/me': get(object({ age: integer })) } }],
    },
  }
  const answers = { '/tasks': [{ parent: { owner: { name: null } } }], '/me': { age: null } }
  const options = { files, config: { overlays: ['own.json'] } }
  const project = await driftProject(documentWith({ '/tasks': { $ref: 'paths/tasks.json' } }), answers, options)
  await expect(project.run({ fix: 'own.json' })).rejects.toThrow('would lose')
  await expectCleared(project, ['GET /tasks [].parent.owner.name', 'GET /me age'])
})

test.each(['3.1.0', '3.0.3', '2.0'])(
  'a reply with no schema gets one in %s, without the keys of maps',
  async (version) => {
    const $ref = version === '2.0' ? '#/responses/Ok' : '#/components/responses/Ok'
    const [shared, responses] = [{ get: { responses: { 200: { $ref } } } }, { Ok: { description: 'Done' } }]
    const document = inVersion(version, documentWith({ '/tasks': shared, '/totals': shared }))
    Object.assign(document, version === '2.0' ? { responses } : { components: { responses } })
    const project = await driftProject(document, {
      '/tasks': [
        {
          id: 4711,
          effort: 1.5,
          remark: null,
          votes: { secret: 1, secreta: 2 },
          seen: { 'secret@example.com': 1, 4711: 'x' },
        },
        {
          id: 2,
          effort: 2,
          remark: 'secret',
          votes: { secret: 1 },
          seen: {},
          team: { secreta: { n: 1 }, secretb: { n: 2 }, total: 3 },
        },
      ],
      '/totals': { secret: { count: 1 } },
    })
    await expectCleared(project, [])
    const [tasks, totals] = Object.values((await buildFixed(project)).endpoints)
    expect(tasks.output.items.properties).toMatchObject({
      id: integer,
      effort: { type: 'number' },
      remark: { type: expect.arrayContaining(['string', 'null']) },
      votes: { additionalProperties: integer },
    })
    expect(totals.output).toEqual({ type: 'object', additionalProperties: object({ count: integer }) })
  },
)

const items = [...Array(25).keys()].map((id) => ({ id }))
const pageOf = (more) => object({ items: list(object({ id: integer })), ...more })
const slice = (from, size = 10) => items.slice(from, from + size)
const PAGINGS = {
  'a token under an unknown name': [
    [pageOf({ has_more: { type: 'boolean' } }), query('colour'), query('wo')],
    ({ wo = 'secret0' }) => {
      const from = Number(wo.slice(6))
      return { items: slice(from), has_more: from < 20, ...(from < 20 && { weiter: `secret${from + 10}` }) }
    },
    /cursor: wo\s+next: weiter/,
  ],
  'an offset that counts pages': [
    [pageOf({ total: integer }), query('offset', integer)],
    ({ offset = 0 }) => ({ items: slice(offset * 10), total: 25 }),
    /page: offset\s+first: 0/,
  ],
  'pages that count from 0, where the document says 1': [
    [pageOf({ total: integer }), query('page', { ...integer, default: 1 }), query('limit', integer)],
    ({ page = 0, limit = 50 }) => ({ items: slice(page * limit, Number(limit)), total: 25 }),
    /page: page\s+first: 0/,
  ],
  'a total that counts something else': [
    [pageOf({ total: integer }), query('offset', integer)],
    ({ offset = 0 }) => ({ items: slice(Number(offset)), total: 4711 }),
    /total: false/,
  ],
}

test.each(Object.entries(PAGINGS))('paging: %s', async (_, [described, answer, rule]) => {
  const project = await driftProject(documentWith({ '/tasks': get(...described) }), ({ searchParams }) => ({
    json: answer(Object.fromEntries(searchParams)),
  }))
  expect(await expectCleared(project, ['GET /tasks paging'])).toMatch(rule)
})

test.each([{ has_more: true }, { total: 25 }])('a position that is ignored gets no rule: %j', async (more) => {
  const document = documentWith({ '/tasks': get(pageOf({}), query('page', integer)) })
  const { run } = await driftProject(document, () => ({ json: { items: slice(0, 7), ...more } }))
  expect(await run({ fix: 'fix.yaml' })).toMatchObject({
    passed: false,
    overlays: [],
    operations: [{ findings: [{ kind: 'paging', fixed: false }] }],
  })
})

test.each([
  [{ ok: true }, { ok: false, error: 'secret' }, '$response.body#/ok? == true'],
  [{ code: 0, data: {} }, { code: 4711, msg: 'secret failed' }, '$response.body#/code? == 0'],
])('a failure under 200 gives the rule success: %j', async (good, bad, rule) => {
  const reply = get(object({ data: {} }))
  const project = await driftProject(documentWith({ '/a': reply, '/b': reply, '/c': reply }), {
    '/a': good,
    '/b': good,
    '/c': bad,
  })
  await expectCleared(project, ['GET /c success'])
  const rules = Object.values((await buildFixed(project)).endpoints).map(({ rules }) => rules.success.text)
  expect(rules).toEqual([rule, rule, rule])
})

test('each API has its own address and its own overlay', async () => {
  const config = { openapi: undefined, apis: { a: { openapi: 'openapi.json' }, b: { openapi: 'openapi.json' } } }
  const answers = { '/a/me': { age: 1 }, '/b/me': { age: null } }
  const { api, root, run } = await driftProject(documentWith({ '/me': get(object({ age: integer })) }), answers, {
    config,
  })
  await expect(run({ baseUrl: { a: api.url } })).rejects.toThrow('--base-url b=URL')
  const report = await run({ baseUrl: { a: `${api.url}/a`, b: `${api.url}/b` }, fix: 'fix.json' })
  expect(report).toMatchObject({
    overlays: ['fix.b.json'],
    operations: [{ outcome: 'ok' }, { findings: [{ fixed: true }] }],
  })
  expect(JSON.parse(readText(root, 'fix.b.json')).actions).toHaveLength(2)
})

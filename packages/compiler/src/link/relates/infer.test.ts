import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import {
  crud,
  endpointAt,
  inPath,
  integer,
  list,
  object,
  operation,
  query,
  ref,
  relatesOf,
  routeText,
  text,
} from '../../../../../test/support/relates.js'

const withSchemas = (paths, schemas) => irOf(documentWith(paths, { components: { schemas } }))
const graphOf = (ir, route) => ir.relates[endpointAt(ir, route).id].map(({ id }) => routeText(ir.endpoints[id]))

describe('the id of what was created', () => {
  const record = object({ id: integer, number: integer, name: text, slug: text, uuid: text })
  const body = { id: 90, number: 2, name: 'Two', slug: 'two', uuid: 'u-2' }

  test.each([
    [inPath('id', integer), 90],
    [inPath('pk', integer), 90],
    [inPath('issueId'), '90'],
    [inPath('index', integer), 2],
    [inPath('issue_number', integer), 2],
    [inPath('id', integer, { description: 'Index of the issue' }), 2],
    [inPath('issue_slug'), 'two'],
    [inPath('uuid'), 'u-2'],
    [inPath('issue', integer), undefined],
    [inPath('digest'), undefined],
    [inPath('iid', integer), undefined],
  ])('%j takes %j', async (param, value) => {
    const ir = await irOf(documentWith(crud('/issues', param, record)))
    const args = relatesOf(ir, 'POST /issues', { body })[`GET /issues/{${param.name}}`]
    expect(args).toEqual(value === undefined ? {} : { [param.name]: value })
  })

  test.each([
    ['result', (schema) => object({ id: integer, result: schema }), { id: 7, result: { name: 'x' } }],
    ['data', (schema) => object({ code: integer, msg: text, data: schema }), { code: 200, data: { id: 7 } }],
    ['its own name', (schema) => object({ pet: schema, links: object({}) }), { pet: { id: 7 } }],
    ['a wrapper that the document omits', (schema) => schema, { code: 0, data: { id: 7 } }],
    ['undescribed data', () => object({ code: integer, msg: text }), { code: 200, data: { pet_id: 7 } }],
  ])('is found in %s', async (_, wrap, reply) => {
    const ir = await irOf(
      documentWith(crud('/pets', inPath('petId', integer), object({ id: integer, name: text }), wrap)),
    )
    expect(relatesOf(ir, 'POST /pets', { body: reply })['GET /pets/{petId}']).toEqual({ petId: 7 })
  })

  test.each([
    ['id', { body: { id: 7 } }, { id: '7' }],
    ['id', { status: 201, headers: { location: 'https://example.com/v1/pets/p7' } }, { id: 'p7' }],
    ['id', { status: 201, headers: { location: '/jobs/j1' } }, {}],
    ['id', { body: { code: 200, data: 1 } }, {}],
    ['index', { body: { id: 7 } }, {}],
    ['petCode', { body: { code: 200, msg: 'ok' } }, {}],
    ['name', { status: 201, args: { body: { name: 'rex' } } }, { name: 'rex' }],
  ])('without a schema, {%s} after %j is %j', async (name, call, args) => {
    const ir = await irOf(documentWith(crud('/pets', name, undefined)))
    expect(relatesOf(ir, 'POST /pets', call)[`GET /pets/{${name}}`]).toEqual(args)
  })

  test('keeps its digits, and is left out where its type cannot fit', async () => {
    const ir = await irOf(documentWith(crud('/pets', inPath('id', integer), object({ id: integer }))))
    const argsAfter = (id) => relatesOf(ir, 'POST /pets', { body: { id } })['GET /pets/{id}']
    expect([2n ** 60n, '12', 0, 'p7', { a: 1 }].map(argsAfter)).toEqual([
      { id: 2n ** 60n },
      { id: 12 },
      { id: 0 },
      {},
      {},
    ])
  })

  test('is not that of the job that creates it', async () => {
    const paths = crud('/pets', 'id', object({ id: text, status: text, name: text }))
    paths['/pets'].post = operation(ref('Job'))
    const ir = await withSchemas(paths, { Job: object({ id: text, status: text }) })
    expect(JSON.stringify(relatesOf(ir, 'POST /pets', { body: { id: 'job-1' } }))).not.toContain('job-1')
  })
})

describe('a forge', () => {
  const REPO = '/repos/{owner}/{repo}'
  const parameters = [inPath('owner'), inPath('repo', text, { description: 'The name of the repository' })]
  const forge = () =>
    withSchemas(
      {
        '/user/repos': { get: operation(list(ref('Repository'))), post: operation(ref('Repository')) },
        '/users/{username}': { get: operation(ref('User')) },
        [REPO]: { parameters, get: operation(ref('Repository')), patch: operation(ref('Repository')) },
        [`${REPO}/forks`]: { parameters, get: operation(list(ref('Repository'))), post: operation(ref('Repository')) },
        ...crud(`${REPO}/issues`, inPath('index', integer), ref('Issue')),
        [`${REPO}/issues/{index}/assignees`]: { post: operation(ref('Issue')) },
        [`${REPO}/issues/{index}/assignees/{id}`]: { delete: operation() },
        ...crud(`${REPO}/milestones`, inPath('id', integer), ref('Milestone')),
      },
      {
        User: object({ id: integer, login: text, name: text }),
        Repository: object({ id: integer, name: text, owner: ref('User'), parent: ref('Repository') }),
        Milestone: object({ id: integer, title: text, due: text }),
        Issue: object({
          id: integer,
          number: integer,
          title: text,
          milestone: { ...ref('Milestone'), description: 'If any' },
        }),
      },
    )
  const args = { owner: 'ada', repo: 'notes' }
  const fork = { id: 5, name: 'copy', owner: { id: 6, login: 'bob', name: 'Bob B' }, parent: { name: 'notes' } }

  test('a repository is known by its name and its owner’s login, and a fork by its own', async () => {
    const ir = await forge()
    for (const route of ['POST /user/repos', `POST ${REPO}/forks`]) {
      expect(relatesOf(ir, route, { args, body: fork })[`GET ${REPO}`]).toEqual({ owner: 'bob', repo: 'copy' })
    }
  })

  test('what was added to a part is listed under the ids of the call', async () => {
    expect(relatesOf(await forge(), `POST ${REPO}/forks`, { args, body: fork })[`GET ${REPO}/forks`]).toEqual(args)
  })

  test('a rename is followed', async () => {
    const after = relatesOf(await forge(), `PATCH ${REPO}`, { args, body: { name: 'diary' } })
    expect(after[`GET ${REPO}`]).toEqual({ owner: 'ada', repo: 'diary' })
  })

  test('no item of a list is picked, and an empty list leads to none', async () => {
    const [ir, item] = [await forge(), `GET ${REPO}/issues/{index}`]
    expect(relatesOf(ir, `GET ${REPO}/issues`, { args, body: [{ id: 9, number: 1 }] })[item]).toEqual(args)
    expect(relatesOf(ir, `GET ${REPO}/issues`, { args, body: [] })).not.toHaveProperty([item])
  })

  test('a record within the reply is offered only where it is there', async () => {
    const ir = await forge()
    const milestoneAfter = (milestone) =>
      relatesOf(ir, `GET ${REPO}/issues/{index}`, { args: { ...args, index: 1 }, body: { id: 9, milestone } }, (tool) =>
        tool.path.includes('milestones/'),
      )[`GET ${REPO}/milestones/{id}`]
    expect([{ id: 4 }, null].map(milestoneAfter)).toEqual([{ ...args, id: 4 }, undefined])
  })

  test('a part that answers with its owner gives no id of a part', async () => {
    const call = { args: { ...args, index: 1 }, body: { id: 987, number: 1 } }
    expect(JSON.stringify(relatesOf(await forge(), `POST ${REPO}/issues/{index}/assignees`, call))).not.toContain('987')
  })

  test('nothing is offered on what was deleted', async () => {
    expect(
      graphOf(await forge(), `DELETE ${REPO}/issues/{index}`).filter((route) => route.includes('{index}')),
    ).toEqual([])
  })
})

test('ids that go in a query or a body are offered and filled', async () => {
  const ir = await withSchemas(
    {
      '/search': {
        get: operation(object({ songs: object({ total: integer, items: list(ref('Song')) }) }), {
          parameters: [query('q')],
        }),
      },
      '/songs/{id}': { get: operation(ref('Song')) },
      '/me/songs': { put: operation(undefined, { body: object({ ids: list(text) }) }) },
      '/me/queue': { post: operation(undefined, { parameters: [query('uri', text, { description: 'A song URI' })] }) },
      '/ratings': { post: operation(undefined, { body: object({ song_id: text, client_id: text }) }) },
    },
    { Song: object({ id: text, uri: text, name: text }) },
  )
  expect(relatesOf(ir, 'GET /songs/{id}', { args: { id: 's1' }, body: { id: 's1', uri: 'song:s1' } })).toMatchObject({
    'PUT /me/songs': { body: { ids: ['s1'] } },
    'POST /me/queue': { uri: 'song:s1' },
    'POST /ratings': { body: { song_id: 's1' } },
  })
  expect(graphOf(ir, 'GET /search')).toEqual(
    expect.arrayContaining(['GET /songs/{id}', 'PUT /me/songs', 'POST /me/queue']),
  )
})

test('paths that end in verbs are one resource', async () => {
  const user = object({ code: integer, data: object({ id: integer, name: text }) })
  const byId = { parameters: [query('id', integer, { required: true })] }
  const ir = await irOf(
    documentWith({
      '/user/create': { post: operation(user) },
      '/user/get': { get: operation(user, byId) },
      '/user/update': { post: operation(undefined, { body: object({ id: integer, name: text }) }) },
      '/user/delete': { post: operation(undefined, byId) },
      '/role/get': { get: operation(user, byId) },
    }),
  )
  expect(relatesOf(ir, 'POST /user/create', { body: { code: 0, data: { id: 3 } } })).toEqual({
    'GET /user/get': { id: 3 },
    'POST /user/update': { body: { id: 3 } },
    'POST /user/delete': { id: 3 },
  })
})

test('a list with no named schema leads to the resource whose fields it has', async () => {
  const person = { id: integer, name: text, born: text, country: text }
  const ir = await irOf(
    documentWith({
      '/people/{id}': { get: operation(object({ ...person, life: text })) },
      '/books/{id}': { get: operation(object({ id: integer, title: text, pages: integer })) },
      '/books/{id}/writers': { get: operation(list(object({ ...person, role: text }))) },
    }),
  )
  expect(graphOf(ir, 'GET /books/{id}/writers')[0]).toBe('GET /people/{id}')
})

test('an id is not carried to a placeholder that takes another key', async () => {
  const paths = { '/users/{id}': { get: operation() }, '/users/{name}/posts': { get: operation() } }
  const after = relatesOf(await irOf(documentWith(paths)), 'GET /users/{id}', { args: { id: '7' } })
  expect(after['GET /users/{name}/posts'] ?? {}).toEqual({})
})

import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import {
  crud,
  endpointAt,
  inPath,
  integer,
  list,
  object,
  operation,
  query,
  routeText,
  text,
} from '../../../../test/support/relates.js'
import { findOperation, findRole, isPaged } from './model.js'

const pet = object({ id: integer, name: text })

/** By the collection's path and then by route, what the model says of each operation. */
async function modelOf(paths, options) {
  const { resources, endpoints } = await irOf(documentWith(paths), options)
  const entry = ({ tool, ...rest }) => [routeText(endpoints[tool]), rest]
  return Object.fromEntries(resources.map(({ path, operations }) => [path, Object.fromEntries(operations.map(entry))]))
}

const roleOf = async (get, path = '/pets', options = {}) =>
  (await modelOf({ [path]: { get: { operationId: 'it', ...get } } }, options))[path][`GET ${path}`]

describe('operations', () => {
  test('of REST paths, with PUT and PATCH told apart', async () => {
    const paths = crud('/owners/{owner}/pets', 'petId', pet)
    paths['/owners/{owner}/pets/{petId}'].patch = operation(pet, { body: pet })
    paths['/owners/{owner}/pets/{petId}/adopt'] = { parameters: [inPath('owner'), inPath('petId')], post: operation() }
    const id = { id_arg: ['petId'], id_field: 'id' }
    expect(await modelOf(paths)).toEqual({
      '/owners/{}/pets': {
        'GET /owners/{owner}/pets': { action: 'list', many: true },
        'POST /owners/{owner}/pets': { action: 'create' },
        'GET /owners/{owner}/pets/{petId}': { action: 'read', ...id },
        'PUT /owners/{owner}/pets/{petId}': { action: 'replace', ...id },
        'PATCH /owners/{owner}/pets/{petId}': { action: 'change', ...id },
        'DELETE /owners/{owner}/pets/{petId}': { action: 'delete', ...id },
      },
      '/owners/{}/pets/{}/adopt': { 'POST /owners/{owner}/pets/{petId}/adopt': { action: 'run' } },
    })
  })

  test.each([
    ['page', 'id'],
    ['list', 'listId'],
  ])('of a collection named %s, which is no verb before {%s}', async (name, id) => {
    const path = `/site/${name}`
    const paths = crud(path, id, pet)
    paths[path].post.summary = `Create a ${name}`
    const model = await modelOf(paths)
    expect(Object.keys(model)).toEqual([path])
    expect(model[path]).toMatchObject({
      [`GET ${path}`]: { action: 'list' },
      [`POST ${path}`]: { action: 'create' },
      [`GET ${path}/{${id}}`]: { action: 'read', id_field: 'id' },
    })
  })

  test("of a list verb before another record's id", async () => {
    const model = await modelOf({ '/user/list/{deptId}': { get: operation(list(pet)) } })
    expect(model).toMatchObject({ '/user/{}': { 'GET /user/list/{deptId}': { action: 'list' } } })
  })

  test('of paths that end in a verb, with ids in the query or the body', async () => {
    const user = object({ userId: integer, nick: text })
    const wrapped = (data) => object({ code: integer, msg: text, data })
    const page = wrapped(object({ records: list(user), total: integer }))
    const model = await modelOf({
      '/user/page': { post: operation(page, { body: object({ current: integer, size: integer, userId: integer }) }) },
      '/user/getById': { get: operation(wrapped(user), { parameters: [query('id', integer)] }) },
      '/user/addUser': { post: operation(wrapped(user), { body: user }) },
      '/user/update': { post: operation(wrapped({ type: 'boolean' }), { body: user }) },
      '/user/delete': { get: operation(undefined, { parameters: [query('deptId'), query('userId')] }) },
      '/user/batchDelete': { post: operation(undefined, { body: list(integer) }) },
    })
    expect(model).toEqual({
      '/user': {
        'POST /user/page': {
          action: 'list',
          wrapper: ['data', 'records'],
          many: true,
          paging: {
            page: { keys: ['body', 'current'], type: 'integer', usual_start: 1 },
            size: { keys: ['body', 'size'], type: 'integer' },
          },
        },
        'GET /user/getById': { action: 'read', id_arg: ['id'], id_field: 'userId', wrapper: ['data'] },
        'POST /user/addUser': { action: 'create', wrapper: ['data'] },
        'POST /user/update': { action: 'change', id_arg: ['body', 'userId'], id_field: 'userId' },
        'GET /user/delete': { action: 'delete', id_arg: ['userId'], id_field: 'userId' },
        'POST /user/batchDelete': { action: 'delete', id_arg: ['body'], id_field: 'userId' },
      },
    })
  })

  test.each([
    ['/pets.list', '/pets.delete'],
    ['/ListPets', '/DeletePet'],
  ])('%s and %s are of one resource', async (listing, removal) => {
    const model = await modelOf({
      [listing]: { post: operation(object({ pets: list(pet) })) },
      [removal]: { post: operation(undefined, { body: object({ petId: integer }) }) },
    })
    expect(Object.values(model)).toMatchObject([
      { [`POST ${listing}`]: { action: 'list' }, [`POST ${removal}`]: { action: 'delete', id_arg: ['body', 'petId'] } },
    ])
  })

  test('a search is a listing even where its effect is in doubt', async () => {
    const post = (summary) => ({ post: operation(list(pet), { summary, body: object({ offset: integer }) }) })
    const ir = await irOf(
      documentWith({ '/sessions/search': post('Search sessions'), '/sessions/export': post('Export sessions') }),
    )
    const paged = Object.values(ir.endpoints).filter((endpoint) => isPaged(ir, endpoint))
    expect(paged.map(({ path, effect }) => [path, effect])).toEqual([['/sessions/search', 'write']])
  })

  test('a collection stays whole beside a method of the same noun', async () => {
    const model = await modelOf({ ...crud('/sys-config', 'id', pet), '/set-config': { put: operation() } })
    expect(Object.keys(model['/sys-config'])).toHaveLength(5)
  })

  test("a parent's id, or a verb about its members, picks no record", async () => {
    const parameters = [inPath('id')]
    const members = object({ id: text, userIds: list(text) })
    expect(
      await modelOf({
        '/comments/{id}': { parameters, get: operation(list(pet)) },
        '/teams/{id}/remove': { parameters, post: operation(undefined, { body: members }) },
        '/teams/{id}/users': { parameters, get: operation(list(pet)), put: operation(undefined, { body: members }) },
      }),
    ).toEqual({
      '/comments/{}': { 'GET /comments/{id}': { action: 'list', many: true } },
      '/teams/{}/remove': { 'POST /teams/{id}/remove': { action: 'run' } },
      '/teams/{}/users': {
        'GET /teams/{id}/users': { action: 'list', many: true },
        'PUT /teams/{id}/users': { action: 'replace' },
      },
    })
  })

  test.each([
    ['issue_number', object({ id: integer, number: integer }), 'number'],
    ['username', object({ id: integer, login: text, name: text }), 'login'],
    ['digest', pet, undefined],
  ])('{%s} takes its field only on good evidence', async (param, record, field) => {
    const model = await modelOf(crud('/issues', param, record))
    const { id_arg, id_field } = model['/issues'][`DELETE /issues/{${param}}`]
    expect([id_arg, id_field]).toEqual([[param], field])
  })
})

describe('wrappers', () => {
  test("a bare wrapper's fields are not the record's", async () => {
    const model = await modelOf(crud('/dicts', 'dictCode', pet, () => object({ code: integer, msg: text })))
    expect(model['/dicts']['GET /dicts']).toEqual({ action: 'list' })
    expect(model['/dicts']['GET /dicts/{dictCode}']).toEqual({ action: 'read', id_arg: ['dictCode'] })
  })

  const pets = list(pet)
  test.each([
    [{ data: pet }, 'read', ['data']],
    [{ id: integer, result: pet }, 'read', ['result']],
    [{ pet, warnings: list(text) }, 'read', ['pet']],
    [{ _embedded: object({ pets }), page: object({ size: integer }) }, 'list', ['_embedded', 'pets']],
    [{ hits: object({ total: integer, hits: pets }) }, 'list', ['hits', 'hits']],
    [{ kind: text, etag: text, items: pets }, 'list', ['items']],
    [{ id: integer, name: text, data: pet }, 'read', undefined],
    [{ id: integer, items: pets }, 'read', undefined],
    [{ name: text, owner: text, resources: pets }, 'read', undefined],
    [{ key: text, value: {} }, 'read', undefined],
    [{ ref: text, url: text, object: pet }, 'read', undefined],
  ])('%j', async (fields, action, wrapper) => {
    const role = await roleOf(operation(object(fields)))
    expect([role.action, role.wrapper]).toEqual([action, wrapper])
  })

  test('a list whose name looks like a count', async () => {
    const reply = object({ accounts: pets, total_count: integer })
    expect(await roleOf(operation(reply), '/accounts')).toMatchObject({ action: 'list', wrapper: ['accounts'] })
  })

  test('a paged reply may call its only list anything, and of two lists neither is picked', async () => {
    const paged = (fields) => roleOf(operation(object(fields), { parameters: [query('page', integer)] }))
    expect((await paged({ took: integer, matches: pets, errors: list(text) })).wrapper).toEqual(['matches'])
    expect((await paged({ cats: pets, dogs: pets })).wrapper).toBeUndefined()
  })

  test('an example stands in for a schema that says nothing of the record', async () => {
    const media = { schema: object({ code: integer, data: {} }), example: { code: 0, data: { list: [{ id: 1 }] } } }
    const responses = { 200: { description: '', content: { 'application/json': media } } }
    expect(await roleOf({ responses })).toEqual({ action: 'list', wrapper: ['data', 'list'], many: true })
  })
})

test("the owner's rule overrules what names say of paging", async () => {
  const get = operation(object({ cats: list(pet), dogs: list(pet) }), {
    parameters: [query('page', integer), query('from'), query('limit', { ...integer, default: 20 })],
  })
  const ruled = (paging) => roleOf(get, '/pets', { operations: { it: { paging } } })
  expect(await ruled({ cursor: 'from', items: 'dogs' })).toEqual({
    action: 'list',
    wrapper: ['dogs'],
    many: true,
    paging: {
      cursor: { keys: ['from'], type: 'string' },
      size: { keys: ['limit'], type: 'integer', start: 20 },
      lists: ['cats', 'dogs'],
    },
  })
  expect((await ruled(false)).paging).toBeUndefined()
})

test('a stored skill that lacks the model gets the same one', async () => {
  const paths = crud('/pets', 'petId', pet, (data) => object({ data }))
  paths['/pets'].get.parameters = [query('offset', integer)]
  const built = await irOf(documentWith(paths))
  const { resources, ...older } = JSON.parse(JSON.stringify(built))
  const { resource } = findRole(older, endpointAt(older, 'DELETE /pets/{petId}'))
  expect([resource]).toEqual(resources)
  expect(routeText(findOperation(older, resource, 'read').endpoint)).toBe('GET /pets/{petId}')
  expect(['GET /pets', 'POST /pets'].map((route) => isPaged(older, endpointAt(older, route)))).toEqual([true, false])
})

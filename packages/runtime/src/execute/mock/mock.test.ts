import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import { createMock } from './mock.js'

const [string, integer] = [{ type: 'string' }, { type: 'integer' }]
const object = (properties, ...required) => ({ type: 'object', properties, required })
const list = (items) => ({ type: 'array', items })
const json = (schema, rest) => ({ description: '', content: { 'application/json': { schema, ...rest } } })
const query = (name, schema = integer) => ({ name, in: 'query', schema })
const inPath = (name, schema = integer) => ({ name, in: 'path', required: true, schema })

const input = object({ name: string, tag: string, password: string, size: { ...integer, default: 3 } }, 'name')
const pet = object(
  { id: integer, name: string, tag: string, size: integer, born: { ...string, format: 'date' } },
  'id',
  'name',
)
const problem = json(object({ code: integer, msg: string }, 'code', 'msg'))
const PETS = {
  '/pets': {
    get: { parameters: [query('tag', string)], responses: { 200: json(list(pet)) } },
    post: { requestBody: json(input), responses: { 201: json(pet), 422: problem } },
  },
  '/pets/{petId}': {
    parameters: [inPath('petId')],
    get: { responses: { 200: json(pet), 404: problem } },
    put: { requestBody: json(input), responses: { 200: json(pet) } },
    patch: { requestBody: json({}), responses: { 200: json(pet) } },
    delete: { responses: { 204: { description: '' } } },
  },
  '/pets/{petId}/visits': {
    parameters: [inPath('petId')],
    get: { responses: { 200: json(list(object({ id: integer, note: string }))) } },
    post: {
      requestBody: json(object({ note: string })),
      responses: { 201: json(object({ id: integer, note: string })) },
    },
  },
  '/visits/{id}': {
    get: { parameters: [inPath('id')], responses: { 200: json(object({ id: integer, note: string })) } },
  },
}

async function mockOf(paths, rest) {
  const mock = createMock(await irOf(documentWith(paths, rest)))
  return async (route, body, headers) => {
    const [method, target] = route.split(' ')
    const reply = await mock.fetch(
      new Request(new URL(target, 'http://127.0.0.1'), { method, body: JSON.stringify(body), headers }),
    )
    const text = await reply.text()
    const isJson = text && /\/json/.test(reply.headers.get('content-type'))
    return { status: reply.status, headers: Object.fromEntries(reply.headers), body: isJson ? JSON.parse(text) : text }
  }
}

const replyTo = async (response, rest, headers) =>
  (await mockOf({ '/it': { get: { responses: { 200: response } } } }, rest))('GET /it', undefined, headers)

describe('it remembers', () => {
  test('what was created can be read, listed, changed and deleted', async () => {
    const send = await mockOf(PETS)
    const made = await send('POST /pets', { name: '小白', password: 'p' })
    const created = { id: 3, name: '小白', size: 3, born: '2025-01-31' }
    expect([made.status, made.body, made.headers.location, made.headers['x-cli-mock']]).toEqual([
      201,
      created,
      '/pets/3',
      'true',
    ])
    expect((await send('GET /pets/3')).body).toEqual(created)
    expect((await send('PATCH /pets/3', { tag: 'cat', id: 9 })).body).toEqual({ ...created, tag: 'cat' })
    expect((await send('GET /pets?tag=cat')).body).toEqual([{ ...created, tag: 'cat' }])
    expect((await send('PATCH /pets/3', [{ op: 'move', from: '/tag', path: '/name' }])).body).toEqual({
      ...created,
      name: 'cat',
    })
    expect((await send('PUT /pets/3', { name: 'rex', size: 5 })).body).toEqual({ ...created, name: 'rex', size: 5 })
    expect((await send('DELETE /pets/3')).status).toBe(204)
    expect(await send('GET /pets/3')).toMatchObject({ status: 404, body: { code: 404, msg: '3 was deleted.' } })
    expect((await send('POST /pets', { name: 'next' })).body.id).toBe(4)
    expect((await send('GET /pets')).body.map(({ id }) => id)).toEqual([1, 2, 4])
  })

  test('nothing of what another mock of the same API was sent', async () => {
    const ir = await irOf(documentWith(PETS))
    const [one, other] = [createMock(ir), createMock(ir)]
    const send = async (mock, path, init) => (await mock.fetch(new Request(`http://127.0.0.1${path}`, init))).text()
    const before = await send(one, '/pets')
    await send(one, '/pets/1', { method: 'PUT', body: '{"name":"changed"}' })
    expect([await send(one, '/pets'), await send(other, '/pets')]).toEqual([expect.stringContaining('changed'), before])
  })

  test('the id of a record, whatever other fields have or had that value', async () => {
    const send = await mockOf(PETS)
    await send('POST /pets', { name: 'first', size: 4 })
    await send('PATCH /pets/3', { size: 5 })
    const made = [await send('POST /pets', { name: 'second', size: 3 }), await send('POST /pets', { name: 'third' })]
    expect(made.map(({ body }) => body.id)).toEqual([4, 5])
    const read = await Promise.all([3, 4, 5].map((id) => send(`GET /pets/${id}`)))
    expect(read.map(({ body }) => body.name)).toEqual(['first', 'second', 'third'])
  })

  test('a thing belongs to its parent, and goes with it', async () => {
    const send = await mockOf(PETS)
    const { id } = (await send('POST /pets/1/visits', { note: 'shots' })).body
    expect((await send(`GET /visits/${id}`)).body.note).toBe('shots')
    expect((await send('GET /pets/2/visits')).body.map(({ note }) => note)).not.toContain('shots')
    await send('DELETE /pets/1')
    expect((await send('GET /pets/1/visits')).status).toBe(404)
  })

  test('inside envelopes, at paths that end in a verb, with ids of the declared form', async () => {
    const user = object({ userId: { ...string, format: 'uuid' }, nick: string })
    const wrapped = (data) => ({ 200: json(object({ code: integer, msg: string, data })) })
    const send = await mockOf({
      '/user/add': { post: { requestBody: json(object({ nick: string })), responses: wrapped(user) } },
      '/user/update': { post: { requestBody: json(user), responses: wrapped(user) } },
      '/user/delete': { post: { requestBody: json(object({ ids: list(string) })), responses: wrapped({}) } },
      '/user/detail': { get: { parameters: [query('userId', string)], responses: wrapped(user) } },
      '/user/list': { get: { responses: wrapped(object({ total: integer, list: list(user) })) } },
    })
    const { userId } = (await send('POST /user/add', { nick: 'a' })).body.data
    expect(userId).toMatch(/^[\da-f-]{36}$/)
    await send('POST /user/update', { userId, nick: 'b' })
    expect((await send(`GET /user/detail?userId=${userId}`)).body.data).toEqual({ userId, nick: 'b' })
    expect((await send('GET /user/list')).body.data).toMatchObject({ total: 3, list: [{}, {}, { nick: 'b' }] })
    await send('POST /user/delete', { ids: [userId] })
    expect((await send('GET /user/list')).body.data.total).toBe(2)
  })

  test('a record under its own name, and a list that is set as a whole', async () => {
    const [policy, rules] = [
      object({ uuid: string, note: string }),
      json(object({ rules: list(object({ ip: string })) })),
    ]
    const send = await mockOf({
      '/alerts': { post: { requestBody: json(policy), responses: { 201: json(object({ policy })) } } },
      '/alerts/{alert_uuid}': {
        get: { parameters: [inPath('alert_uuid', string)], responses: { 200: json(object({ policy })) } },
      },
      '/firewall': { get: { responses: { 200: rules } }, put: { requestBody: rules, responses: {} } },
    })
    const { body } = await send('POST /alerts', { note: 'cpu' })
    expect((await send(`GET /alerts/${body.policy.uuid}`)).body.policy.note).toBe('cpu')
    await send('PUT /firewall', {})
    expect((await send('GET /firewall')).body.rules).toHaveLength(2)
    await send('PUT /firewall', { rules: [{ ip: '10.0.0.1' }] })
    expect((await send('GET /firewall')).body).toEqual({ rules: [{ ip: '10.0.0.1' }] })
  })

  test("another owner's thing of the same name is another", async () => {
    const [repo, owner] = [object({ name: string, state: string }), inPath('owner', string)]
    const send = await mockOf({
      '/repos/{owner}/{name}': {
        parameters: [owner, inPath('name', string)],
        get: { responses: { 200: json(repo) } },
        delete: { responses: {} },
      },
    })
    expect((await send('GET /repos/ada/web')).body).toMatchObject({ name: 'web' })
    await send('DELETE /repos/ada/web')
    expect([(await send('GET /repos/ada/web')).status, (await send('GET /repos/bob/web')).status]).toEqual([404, 200])
  })

  test("a new thing is in the state that its list's filter has by default", async () => {
    const issue = object({ id: integer, state: string })
    const state = query('state', { enum: ['all', 'closed', 'open'], default: 'open' })
    const get = {
      parameters: [state],
      responses: { 200: json(object({ code: integer, msg: string, ids: list(integer), result: list(issue) })) },
    }
    const send = await mockOf({ '/issues': { get, post: { responses: { 201: json(issue) } } } })
    expect((await send('POST /issues')).body).toEqual({ id: 3, state: 'open' })
    expect((await send('GET /issues?state=open')).body).toMatchObject({ code: 0, ids: [1, 2, 3] })
    expect((await send('GET /issues?state=closed')).body).toMatchObject({ ids: [], result: [] })
  })

  test('a thing named by its sender, and one that is alone at its path', async () => {
    const [label, settings] = [
      json(object({ id: integer, name: string })),
      json(object({ theme: string, beta: { type: 'boolean' } })),
    ]
    const send = await mockOf({
      '/labels': { post: { requestBody: json(object({ name: string })), responses: { 201: label, 409: problem } } },
      '/labels/{name}': { get: { parameters: [inPath('name', string)], responses: { 200: label } } },
      '/settings': {
        get: { responses: { 200: settings } },
        patch: { requestBody: settings, responses: { 204: { description: '' } } },
      },
    })
    const { body } = await send('POST /labels', { name: '紧急 a/b' })
    expect((await send(`GET /labels/${encodeURIComponent('紧急 a/b')}`)).body).toEqual(body)
    expect((await send('POST /labels', { name: '紧急 a/b' })).status).toBe(409)
    await send('PATCH /settings', { beta: false })
    expect((await send('GET /settings')).body).toEqual({ theme: 'theme-1', beta: false })
  })
})

describe('it refuses', () => {
  test.each([
    ['POST /pets', { tag: 'x' }, 422, 'name'],
    ['POST /pets', { name: 'x', size: '3' }, 422, 'size'],
    ['GET /pets/rex', undefined, 400, 'petId'],
    ['DELETE /pets', undefined, 405, 'GET, POST'],
    ['GET /toys', undefined, 404, '/toys'],
  ])('%s with %j', async (route, body, status, reason) => {
    const send = await mockOf(PETS)
    const reply = await send(route, body)
    expect([reply.status, reply.body.msg ?? reply.body.message]).toEqual([status, expect.stringContaining(reason)])
    expect((await send('GET /pets?unknown=1')).body).toHaveLength(2)
  })
})

describe('it answers', () => {
  test("with and without the server's path", async () => {
    const send = await mockOf(PETS, { servers: [{ url: 'http://127.0.0.1:9/v3/' }] })
    for (const path of ['/v3/pets', '/pets', '/pets/']) expect((await send(`GET ${path}`)).status).toBe(200)
  })

  test('from the first valid example, or with what Prefer picks', async () => {
    const examples = {
      broken: { value: { id: 'x' } },
      rex: { value: { id: 7, name: 'Rex' } },
      小白: { value: { id: 8, name: '小白' } },
    }
    const send = await mockOf({ '/it': { get: { responses: { 200: json(pet, { examples }), '5XX': problem } } } })
    const prefer = (text) => send('GET /it', undefined, { prefer: text })
    expect((await send('GET /it')).body).toEqual({ id: 7, name: 'Rex' })
    expect((await prefer(`code=200, example="${encodeURIComponent('小白')}"`)).body.id).toBe(8)
    expect(await prefer('code=503')).toMatchObject({ status: 503, body: { code: 1, msg: 'msg-1' } })
    expect(await prefer('code=404')).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining('200, 5XX') },
    })
    expect(await prefer('example=none')).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining('broken, rex') },
    })
  })

  test.each([
    [{ ...string, pattern: '^[A-Z]{3}-\\d{4}$', example: 'no' }, expect.stringMatching(/^[A-Z]{3}-\d{4}$/)],
    [{ ...string, format: 'date-time', example: 'yesterday' }, '2025-01-31T09:00:00Z'],
    [{ ...integer, exclusiveMinimum: 10, multipleOf: 7 }, 14],
    [{ ...list({ enum: ['a', 'b'] }), minItems: 2, uniqueItems: true }, ['a', 'b']],
    [{ oneOf: [integer, { type: 'number' }] }, 1.5],
    [{ oneOf: [object({ card: integer }, 'card'), object({ iban: string }, 'iban')] }, { card: 1 }],
    [
      object({ name: { ...string, example: 'Ada' }, secret: { ...string, writeOnly: true } }, 'secret'),
      { name: 'Ada' },
    ],
    [{ $ref: '#/components/schemas/Node' }, { children: [], next: null }],
  ])('from the schema %j', async (schema, expected) => {
    const self = { $ref: '#/components/schemas/Node' }
    const Node = object(
      { parent: self, children: list(self), next: { anyOf: [self, { type: 'null' }] } },
      'children',
      'next',
    )
    expect((await replyTo(json(object({ it: schema }, 'it')), { components: { schemas: { Node } } })).body).toEqual({
      it: expected,
    })
  })

  test('at once, where a schema has no end', async () => {
    const self = { $ref: '#/components/schemas/Loop' }
    const Loop = object(
      { a: self, b: { oneOf: [self, self] }, c: { ...string, pattern: '^(((a{999}){999}){999})$' } },
      'a',
      'b',
      'c',
    )
    expect((await replyTo(json(self), { components: { schemas: { Loop } } })).status).toBe(200)
  })

  test.each([
    ['text/csv', { example: 'a,b\n' }, 'a,b\n'],
    ['application/x-ndjson', { schema: object({ n: integer }) }, '{"n":1}\n'],
    ['text/event-stream', { schema: object({ n: integer }) }, 'data: {"n":1}\n\n'],
    ['image/png', {}, expect.stringContaining('PNG')],
  ])('in %s', async (type, media, body) => {
    expect(await replyTo({ description: '', content: { [type]: media } })).toMatchObject({
      body,
      headers: { 'content-type': type },
    })
  })
})

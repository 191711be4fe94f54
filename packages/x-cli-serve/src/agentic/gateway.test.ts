import { routeOf } from '@x-cli/ir'
import { buildRequest } from '@x-cli/wire'
import { describe, expect, onTestFinished, test } from 'vitest'
import { backend, listen } from '../../../../test/support/backend.js'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture, readJson, scratch, writeFiles } from '../../../../test/support/files.js'
import { createAgenticHandler, createAgenticMiddleware } from '../agentic.js'

const skillOf = (ir) => scratch({ '.x-cli/ir.json': ir })
const petstore = () =>
  irOf(fixture('petstore/openapi.yaml'), {
    workflows: fixture('petstore/adopt.yaml'),
    cliTools: fixture('petstore/cli-tools.yaml'),
  })

async function gatewayFor(ir, options = {}, answer = () => ({ json: { id: 'p7' } })) {
  const api = await backend(answer)
  const handler = createAgenticHandler({ skill: skillOf(ir), baseUrl: api.url, ...options })
  onTestFinished(handler.close)
  const ask = (target, init) => handler(new Request(`http://localhost${target}`, init))
  return { api, ask }
}
const post = (body, headers = {}) => ({ method: 'POST', body: JSON.stringify(body), headers })

describe('what the document describes arrives as it was sent', () => {
  const cases = readJson(fixture('wire.json')).filter(({ expect: wanted, reply }) => !wanted.errorCode && !reply)
  test.each(cases)('$name', async ({ spec, call }) => {
    const ir = await irOf(spec)
    const { ask, api } = await gatewayFor(ir)
    const { method, target, headers, body } = buildRequest(Object.values(ir.endpoints)[0], {
      ...call,
      path: call.path_params,
    })
    const reply = await ask(target, { method, headers, body })
    expect((await reply.json()).error).toBeNull()

    const withoutBoundary = (text) => text.replace(/^--.*$|boundary=.*/gm, '')
    const [seen] = api.seen
    expect([seen.method, seen.url, withoutBoundary(seen.text)]).toEqual([
      method,
      target,
      withoutBoundary(await new Response(body).text()),
    ])
    for (const [name, value] of Object.entries(headers))
      expect(withoutBoundary(seen.headers[name])).toBe(withoutBoundary(value))
  })

  test('a write keeps its precondition, or is refused', async () => {
    const { ask, api } = await gatewayFor(await irOf(documentWith({ '/a': { put: { responses: {} } } })))
    await ask('/a', { method: 'PUT', headers: { 'if-match': '"v1"' } })
    expect((await ask('/a', { method: 'PUT', headers: { 'if-none-match': '*' } })).status).toBe(400)
    expect(api.seen.map(({ headers }) => headers['if-match'])).toEqual(['"v1"'])
  })

  test('an uploaded file keeps its bytes and name', async () => {
    const schema = { type: 'object', properties: { photo: { type: 'string', format: 'binary' } } }
    const { ask, api } = await gatewayFor(
      await irOf(
        documentWith({
          '/up': { post: { requestBody: { content: { 'multipart/form-data': { schema } } }, responses: {} } },
        }),
      ),
    )
    const form = new FormData()
    form.set('photo', new File([Uint8Array.of(0, 255, 13, 10)], 'a.bin'))
    await ask('/up', { method: 'POST', body: form })
    const photo = (await new Response(api.seen[0].bytes, { headers: api.seen[0].headers }).formData()).get('photo')
    expect([photo.name, [...new Uint8Array(await photo.arrayBuffer())]]).toEqual(['a.bin', [0, 255, 13, 10]])
  })

  test('a literal segment wins over a placeholder, in any script', async () => {
    const get = (operationId) => ({ get: { operationId, responses: {} } })
    const paths = { '/a/{id}': get('one'), '/a/{name}.{ext}': get('file'), '/a/用户': get('users') }
    const seen = []
    const permissions = () => (tool) => seen.push(tool.path) > 0
    const { ask, api } = await gatewayFor(await irOf(documentWith(paths)), { permissions, relates: false })
    for (const target of ['/a/用户', '/a/x.tar.gz', '/a/7']) await ask(target)
    expect(seen).toEqual(['/a/用户', '/a/{name}.{ext}', '/a/{id}'])
    expect(api.seen.map(({ url }) => decodeURI(url))).toEqual(['/a/用户', '/a/x.tar.gz', '/a/7'])
  })

  test('a fixed query tells the operations of one path apart', async () => {
    const parameters = ['id', 'note'].map((name) => ({ name, in: 'query', schema: { type: 'string' } }))
    const written = ['/q', '/q?do=add', '/q?do=add&all', '/q?do=删除', '/r?v=1', '/s?id=1', '/t?a', '/t?b']
    const paths = Object.fromEntries(written.map((path) => [path, { post: { parameters } }]))
    const { ask, api } = await gatewayFor(await irOf(documentWith(paths)), { relates: false })
    const arrivals = {
      '/q?note=n': '/q?note=n',
      '/q?note=n&do=add': '/q?do=add&note=n',
      '/q?all&do=add': '/q?do=add&all',
      '/q?do=删除': '/q?do=删除',
      '/r': '/r?v=1',
      '/r?v=1': '/r?v=1',
      '/s?id=2': '/s?id=2',
      '/t?b': '/t?b',
    }
    for (const target of Object.keys(arrivals)) await ask(target, { method: 'POST' })
    const refused = await Promise.all(['/q?do=drop', '/r?v=2', '/t'].map((target) => ask(target, { method: 'POST' })))
    expect(refused.map(({ status }) => status)).toEqual([400, 400, 404])
    expect(api.seen.map(({ url }) => decodeURI(url))).toEqual(Object.values(arrivals))
  })

  test("the backend's Retry-After reaches the caller as a header", async () => {
    const busy = () => ({ status: 429, headers: { 'retry-after': '120' }, json: {} })
    const { ask } = await gatewayFor(await petstore(), {}, busy)
    const reply = await ask('/pets', post({ name: 'rex' }))
    expect([reply.status, reply.headers.get('retry-after')]).toEqual([429, '120'])
  })

  test('a value that keeps its slashes finds its route', async () => {
    const written = ['/{name=shelves/*}', '/{name=shelves/*/books/*}', '/f/{path+}', '/f/{path+}/meta', '/f/a/{id}']
    const paths = Object.fromEntries(written.map((path, at) => [path, { get: { tags: [`t${at}`] } }]))
    const seen = []
    const permissions = () => (tool) => seen.push(tool.tags[0]) > 0
    const { ask, api } = await gatewayFor(await irOf(documentWith(paths)), { permissions, relates: false })
    const targets = ['/shelves/1', '/shelves/1/books/2', '/f/x/y%20z', '/f/x/y/meta', '/f/a/b']
    for (const target of targets) await ask(target)
    expect(seen).toEqual(['t0', 't1', 't2', 't3', 't4'])
    expect((await ask('/shelves/1/secrets')).status).toBe(404)
    expect((await ask('/f/x//y')).status).toBe(400)
    expect(api.seen.map(({ url }) => url)).toEqual(targets)
  })
})

describe('no part of a request is lost or changed unseen', () => {
  const inQuery = (name, schema, more) => ({ name, in: 'query', schema, ...more })

  test('a body that is not UTF-8 is refused, unless a byte order mark says what it is', async () => {
    const ir = await petstore()
    const { ask, api } = await gatewayFor(ir, { scripts: true })
    const send = (target, text, encoding) => ask(target, { method: 'POST', body: Buffer.from(text, encoding) })
    const refused = [
      await send('/pets', '{"name":"Zoë"}', 'latin1'),
      await send(routeOf(ir.workflows[0]).path, '{"tag":"Zoë"}', 'latin1'),
      await send('/_script', `{"code":"await api.postPets({ body: { name: 'Zoë' } })"}`, 'latin1'),
    ]
    for (const reply of refused) expect((await reply.json()).error?.message).toContain('UTF-8')
    await send('/pets', '\ufeff{"name":"Zoë"}', 'utf16le')
    expect(api.seen.map(({ text }) => text)).toEqual(['{"name":"Zoë"}'])
  })

  test("a form's escapes are read as UTF-8, or refused", async () => {
    const type = 'application/x-www-form-urlencoded'
    const requestBody = { content: { [type]: { schema: { type: 'object' } } } }
    const { ask, api } = await gatewayFor(await irOf(documentWith({ '/a': { post: { requestBody } } })))
    const send = (body) => ask('/a', { method: 'POST', headers: { 'content-type': type }, body })
    expect((await (await send('name=%D5%C5%C8%FD')).json()).error?.message).toContain('UTF-8')
    await send('name=%E5%BC%A0+50%')
    expect(api.seen.map(({ text }) => new URLSearchParams(text).get('name'))).toEqual(['张 50%'])
  })

  test("a workflow's query gives every value of a list, and no argument that the body has too", async () => {
    const steps = [{ name: 'send', endpoint: 'send', inputs: { body: { ids: '$input.ids' } } }]
    const flow = { name: 'all', inputs: [{ name: 'ids', type: 'string[]' }], steps }
    const requestBody = { content: { 'application/json': { schema: { type: 'object' } } } }
    const document = documentWith({ '/a': { post: { operationId: 'send', requestBody } } })
    const { ask, api } = await gatewayFor(await irOf(document, { workflows: 'all.json' }, { 'all.json': flow }))
    await ask('/_workflows/all?ids=a&ids=b', { method: 'POST' })
    expect((await ask('/_workflows/all?ids=a', post({ ids: ['b'] }))).status).toBe(400)
    // No step could check it.
    expect((await ask('/_workflows/all?ids=a', { method: 'POST', headers: { 'if-match': '"v1"' } })).status).toBe(400)
    expect(api.seen.map(({ text }) => text)).toEqual(['{"ids":["a","b"]}'])
  })

  test('a script takes no query, so one that asks there for a plan does not run', async () => {
    const { ask, api } = await gatewayFor(await petstore(), { scripts: true })
    const reply = await ask('/_script?plan=true', post({ code: "await api.postPets({ body: { name: 'rex' } })" }))
    expect([reply.status, api.seen]).toEqual([400, []])
  })

  test('a parameter that takes any name leaves the other parameters, and the reserved arguments', async () => {
    const parameters = [inQuery('filter', { type: 'object' }), inQuery('kind', { type: 'string' }, { required: true })]
    const { ask, api } = await gatewayFor(await irOf(documentWith({ '/a': { get: { parameters } } })))
    await ask('/a?color=red&kind=cat&_shown=2&_select=id')
    expect(api.seen.map(({ url }) => url)).toEqual(['/a?color=red&kind=cat'])
  })

  test('a parameter that is the whole query leaves the reserved arguments', async () => {
    const content = { 'application/x-www-form-urlencoded': { schema: { type: 'object' } } }
    const paths = { '/a': { post: { parameters: [{ name: 'query', in: 'querystring', content }] } } }
    const { ask, api } = await gatewayFor(await irOf(documentWith(paths, { openapi: '3.2.0' })))
    const { meta } = await (await ask('/a?color=red&_plan=true', { method: 'POST' })).json()
    expect([meta.plan?.changes[0].arguments, api.seen]).toEqual([{ query: { color: 'red' } }, []])
  })
})

describe('nothing else is forwarded', () => {
  test.each([
    ['/admin', {}, 404, 'TOOL_NOT_FOUND'],
    ['/pets', { method: 'DELETE' }, 405, 'METHOD_NOT_FOUND'],
    ['/pets?debug=1', {}, 400, 'INVALID_ARGUMENTS'],
    ['/pets?limit=many', {}, 400, 'INVALID_ARGUMENTS'],
    ['/pets/p1?petId=p2', {}, 400, 'INVALID_ARGUMENTS'],
    ['/pets/%E0%A4', {}, 400, 'INVALID_ARGUMENTS'],
    ['/pets', { method: 'POST', body: '{' }, 400, 'INVALID_ARGUMENTS'],
    ['/pets', post({ name: 'x'.repeat(200) }), 413, 'REQUEST_TOO_LARGE'],
    ['/pets', { headers: { origin: 'https://elsewhere.example' } }, 403, 'NOT_ALLOWED'],
    ['/pets', { headers: { host: 'elsewhere.example' } }, 403, 'NOT_ALLOWED'],
    ['/_cli/show_argv', post({ text: 'a' }), 403, 'NOT_ALLOWED'],
  ])('%s %j', async (target, init, status, code) => {
    const { ask, api } = await gatewayFor(await petstore(), { maxBodyBytes: 100 })
    const reply = await ask(target, init)
    expect([reply.status, (await reply.json()).error.code, api.seen]).toEqual([status, code, []])
  })

  test("the caller's headers stay behind, but for the credential that the hook takes", async () => {
    const { ask, api } = await gatewayFor(await petstore(), {
      credential: (request) => request.headers.get('x-user') ?? undefined,
    })
    await ask('/pets', { headers: { authorization: 'Bearer outer', cookie: 'a=b', 'x-other': '1' } })
    await ask('/pets', { headers: { 'x-user': 'ada' } })
    const sent = api.seen.map(({ headers }) => [headers.authorization, headers.cookie, headers['x-other']])
    expect(sent).toEqual([
      [undefined, undefined, undefined],
      ['Bearer ada', undefined, undefined],
    ])
  })
})

test("it answers with the backend's status, unless that forbids a body", async () => {
  const { ask } = await gatewayFor(await petstore(), {}, ({ url }) => ({ status: Number(url.split('/').pop()) }))
  const answers = []
  for (const target of ['/pets/404', '/v1/pets/201', '/pets/204']) {
    const reply = await ask(target)
    answers.push([reply.status, (await reply.json()).meta.status])
  }
  expect(answers).toEqual([
    [404, 404],
    [201, 201],
    [200, 204],
  ])
})

test('workflows, search and describe have routes', async () => {
  const { ask } = await gatewayFor(await petstore())
  const dataOf = async (...args) => (await (await ask(...args)).json()).data
  const [found] = (await dataOf('/_search?query=领养')).results
  expect((await dataOf(`/_describe?id=${found.id}`)).schema).toContain('petName')
  expect(await dataOf(found.path, post({ tag: 'cat' }))).toEqual({ id: 'p7' })
})

test('search takes several phrasings, and names the nouns of the API where none matches', async () => {
  const { ask } = await gatewayFor(await petstore())
  const dataOf = async (target) => (await (await ask(target)).json()).data
  expect(await dataOf('/_search?query=zzyzx')).toEqual({
    results: [],
    nouns: expect.arrayContaining(['pets']),
    map: expect.stringContaining('\npets ('),
  })
  expect(await dataOf('/_search?query=zzyzx&query=领养')).toEqual(await dataOf('/_search?query=领养'))
})

test('llms.txt teaches describe, which takes a line of its pages or a request', async () => {
  const { ask } = await gatewayFor(await petstore())
  expect(await (await ask('/api/llms.txt')).text()).toContain('/_describe?id=METHOD+PATH')
  for (const id of ['GET+/pets/{petId}', 'get+/v1/pets/p7']) {
    expect((await (await ask(`/_describe?id=${id}`)).json()).data.id).toBe('pet__get__pets_petId')
  }
})

test.each([
  [{ skill: 'skill', readonly: true }, 'Unknown option "readonly". Did you mean "readOnly"?'],
  [{ skill: 'skill', readOnly: 'yes' }, 'The option "readOnly" must be true or false'],
  [{}, 'The option "skill" must be given'],
])('the options %j are refused at once', (options, message) => {
  expect(() => createAgenticHandler(options)).toThrow(message)
  expect(() => createAgenticMiddleware(options)).toThrow(message)
})

test('a pattern, a credentials file and CLI tools can be set', async () => {
  const auth = `${scratch({ 'auth.yaml': 'version: 1\ntoken: { kind: bearer, bearer: own }' })}/auth.yaml`
  const { ask, api } = await gatewayFor(await petstore(), { exclude: 'path:/orders/**', auth, allowCliTools: true })
  const replies = [await ask('/pets'), await ask('/orders/1'), await ask('/_cli/show_argv', post({ text: 'a' }))]
  expect(replies.map(({ status }) => status)).toEqual([200, 403, 200])
  expect(api.seen[0].headers.authorization).toBe('Bearer own')
})

test('llms.txt shows each caller only what it may do', async () => {
  const permissions = (request) => (tool) => tool.readOnly || request.headers.has('x-staff')
  const { ask } = await gatewayFor(await petstore(), { permissions })
  expect(await (await ask('/api/llms.txt', { headers: { 'x-staff': '1' } })).text()).toContain('### POST /pets')
  const page = await (await ask('/api/llms.txt')).text()
  expect([page.includes('### GET /pets'), page.includes('### POST')]).toEqual([true, false])
  expect((await ask('/pets', post({ name: 'rex' }))).status).toBe(403)
})

test("the handler calls a backend's fetch handler in this process, below the document's base path", async () => {
  const fetch = (request) => Response.json({ path: new URL(request.url).pathname })
  const handler = createAgenticHandler({ skill: skillOf(await petstore()), fetch })
  onTestFinished(handler.close)
  expect((await (await handler(new Request('http://localhost/pets/p1'))).json()).data).toEqual({ path: '/v1/pets/p1' })
})

describe('the middleware', () => {
  async function app(skill, before = async () => {}) {
    const middleware = createAgenticMiddleware({ skill })
    onTestFinished(middleware.close)
    return listen(async (req, res) => {
      await before(req)
      middleware(req, res, async (error) => {
        const body = req.body ?? Buffer.concat(await req.toArray()).toString()
        res
          .writeHead(error ? 500 : 200, { 'content-type': 'application/json' })
          .end(JSON.stringify({ url: req.url, body }))
      })
    })
  }

  test('wraps the routes behind it, and lets other paths by', async () => {
    const url = await app(skillOf(await petstore()))
    expect((await (await fetch(`${url}/v1/pets`, post({ name: 'rex' }))).json()).data).toEqual({
      url: '/v1/pets',
      body: '{"name":"rex"}',
    })
    expect(await (await fetch(`${url}/upload`, post('whole'))).json()).toEqual({ url: '/upload', body: '"whole"' })
  })

  test('works behind a body parser', async () => {
    const url = await app(skillOf(await petstore()), async (req) => {
      req.body = JSON.parse(Buffer.concat(await req.toArray()).toString())
    })
    expect((await (await fetch(`${url}/pets`, post({ name: 'rex' }))).json()).data.body).toEqual({ name: 'rex' })
    const rounded = await fetch(`${url}/pets`, { ...post({}), body: '{"name": "rex", "owners": [9007199254740993]}' })
    expect([rounded.status, (await rounded.json()).error.message]).toEqual([400, expect.stringContaining('rounded')])
  })

  test('refuses a body of which a parser kept some elsewhere, and takes an empty one for none', async () => {
    const schema = { type: 'object', properties: { note: { type: 'string' } } }
    const requestBody = { content: { 'multipart/form-data': { schema } } }
    const skill = skillOf(await irOf(documentWith({ '/a': { post: { requestBody } }, '/b': { post: {} } })))
    const behind = (body) =>
      app(skill, async (req) => {
        await req.toArray()
        req.body = body
      })
    const form = new FormData()
    form.set('note', 'kept')
    form.set('file', new File(['lost'], 'a.txt'))
    // Koa's parser keeps the body on its own context, and multer keeps the files in `req.files`.
    for (const url of [await behind(undefined), await behind({ note: 'kept' })]) {
      const { error } = await (await fetch(`${url}/a`, { method: 'POST', body: form })).json()
      expect(error?.message).toContain('body parser')
    }
    expect((await fetch(`${await behind({})}/b`, { method: 'POST' })).status).toBe(200)
  })

  test('recovers once the skill has been built', async () => {
    const skill = scratch()
    const url = await app(skill)
    expect((await fetch(`${url}/api/llms.txt`)).status).toBe(500)
    writeFiles(skill, { '.x-cli/ir.json': await petstore() })
    expect(await (await fetch(`${url}/api/llms.txt`)).text()).toContain('## Entry APIs')
  })
})

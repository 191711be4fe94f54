import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture } from '../../../../test/support/files.js'
import { compileFiles } from '../../../../test/support/problems.js'

const text = { type: 'string' }
const file = { type: 'string', format: 'binary' }
const swagger = (paths, rest = {}) => ({ swagger: '2.0', paths, ...rest })
const only = async (document, options) => Object.values((await irOf(document, options)).endpoints)[0]
const bodyOf = async (content) =>
  (await only(documentWith({ '/a': { post: { requestBody: { content } } } }))).request_body

describe('operations', () => {
  test('every method is found, and nothing else of a path item', async () => {
    const item = { GET: {}, query: null, additionalOperations: { Purge: {} }, summary: 'All of it', 'x-get': {} }
    const { endpoints, found } = await compileFiles({ 'a.json': documentWith({ '/a': item, 'x-note': { get: {} } }) })
    expect(endpoints.map(({ id, method, summary }) => [id, method, summary])).toEqual([
      ['a__get__a', 'GET', 'All of it'],
      ['a__query__a', 'QUERY', 'All of it'],
      ['a__purge__a', 'Purge', 'All of it'],
    ])
    expect(found).toEqual([])
  })

  test('of colliding ids, the path that sorts last keeps it, whatever the order or the filter', async () => {
    const paths = { '/b/{size}': { get: {} }, '/b/size': { get: {} } }
    const ids = async (...args) =>
      Object.values((await irOf(...args)).endpoints)
        .map(({ id, path }) => `${path} ${id}`)
        .sort()
    const all = await ids(documentWith(paths))
    expect(all).toEqual([expect.stringMatching(/^\/b\/size b__get__b_size_\w{6}$/), '/b/{size} b__get__b_size'])
    expect(await ids(documentWith(Object.fromEntries(Object.entries(paths).reverse())))).toEqual(all)
    expect(await ids(documentWith(paths), { exclude: '/b/{size}' })).toEqual([all[0]])
  })

  test('a filter drops schemas and domains too, and one that matches nothing is reported', async () => {
    const requestBody = { content: { 'application/json': { schema: { $ref: '#/components/schemas/Key' } } } }
    const paths = { '/a': { get: {} }, '/keys': { post: { tags: ['admin'], requestBody } } }
    const document = documentWith(paths, { components: { schemas: { Key: text } } })
    const { ir, messages } = await compileFiles({ 'a.json': document }, { exclude: ['tag:admin', 'tag:admn'] })
    expect([ir.schemas, ir.domains]).toEqual([{}, [{ name: 'a', description: null, endpoint_ids: ['a__get__a'] }]])
    expect(messages).toBe('No operation matches "tag:admn". Did you mean "tag:admin"?')
  })

  test('slips lose no operation', async () => {
    const get = { tags: 'pets', parameters: [7, { in: 'query' }, { name: 'q', in: 'qery' }], responses: { ok: {} } }
    const { endpoints, problems } = await compileFiles({ 'a.json': documentWith({ a: { get, post: 'soon' } }) })
    expect(endpoints.map(({ id, params }) => [id, params.length])).toEqual([
      ['pets__get__a', 1],
      ['a__post__a', 0],
    ])
    expect(problems.map(({ severity }) => severity)).toEqual(Array(7).fill('warning'))
  })

  test('YAML keeps its text, its anchors and its version', async () => {
    const ir = await irOf(fixture('awkward/yaml-scalars-and-anchors.yaml'))
    const { params, responses } = ir.endpoints.lamps__get__lamps
    expect(ir.version).toBe('1.10')
    expect(params.map(({ name, schema }) => [name, schema.enum?.join()])).toEqual([
      ['country', 'SE,NO,DK'],
      ['madeIn', 'SE,NO,DK'],
      ['on', 'on,off,yes,no'],
      ['edition', '2031-02-03'],
      ['dusk', undefined],
    ])
    expect(responses.map(({ status }) => status)).toEqual([200, 404])
  })
})

describe('parameters', () => {
  test('the template decides the path, and headers of the transport are dropped', async () => {
    const parameters = [
      { name: 'id', in: 'path', schema: { type: 'integer' } },
      { name: 'gone', in: 'path' },
      { name: 'Content-type', in: 'header' },
      { name: 'x-key', in: 'header', required: true },
    ]
    const components = { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } }
    const { params } = await only(documentWith({ '/{name}.{id}': { get: { parameters } } }, { components }))
    expect(params.map(({ name, required, schema }) => [name, required, schema.type])).toEqual([
      ['name', true, 'string'],
      ['id', true, 'integer'],
      ['x-key', false, undefined],
    ])
  })

  test('a shared parameter has its own alias and description in each operation', async () => {
    const shared = { $ref: '#/components/parameters/id' }
    const paths = {
      '/a/{id}': { get: { parameters: [{ ...shared, description: 'Here' }] } },
      '/b': { get: { parameters: [shared] } },
    }
    const ir = await irOf(
      documentWith(paths, { components: { parameters: { id: { name: 'id', in: 'query', description: 'Any' } } } }),
    )
    expect(Object.values(ir.endpoints).map(({ params }) => params.at(-1))).toMatchObject([
      { arg: 'id_query', description: 'Here' },
      { arg: 'id', description: 'Any' },
    ])
  })

  test('a querystring parameter keeps its media type and encoding', async () => {
    const form = { schema: { type: 'object' }, encoding: { tags: { explode: false } } }
    const parameters = [{ name: 'q', in: 'querystring', content: { 'application/x-www-form-urlencoded': form } }]
    expect((await only(documentWith({ '/a': { get: { parameters } } }))).params).toMatchObject([
      {
        location: 'querystring',
        content_type: 'application/x-www-form-urlencoded',
        encoding: { tags: { explode: false } },
      },
    ])
  })
})

describe('bodies', () => {
  const fields = { schema: { type: 'object', properties: { a: text } } }
  const upload = { schema: { type: 'object', properties: { a: { type: 'array', items: file } } } }

  test.each([
    [
      { 'application/xml': fields, 'application/json-patch+json': fields, 'application/json': fields },
      'application/json',
      fields.schema,
    ],
    [{ 'application/json': upload, 'multipart/form-data': upload }, 'multipart/form-data', upload.schema],
    [{ '*/*': fields }, 'application/json', fields.schema],
    [{ '*/*': { schema: file } }, 'application/octet-stream', file],
    [{ 'image/png': {} }, 'image/png', file],
    [{ 'text/plain': {} }, 'text/plain', text],
    [{ 'application/xml': fields }, 'application/xml', { type: 'string', description: 'application/xml: a' }],
    [{ 'application/jsonl': { itemSchema: text } }, 'application/jsonl', { type: 'array', items: text }],
  ])('%j is sent as %s', async (content, content_type, schema) => {
    expect(await bodyOf(content)).toMatchObject({ content_type, schema })
  })

  test('3.1 marks the files of a multipart body by their media types', async () => {
    const properties = { table: { contentMediaType: 'text/csv' }, logo: {}, meta: { type: 'object' } }
    const encoding = { logo: { contentType: 'image/png, image/gif' }, meta: { contentType: 'application/json' } }
    const body = await bodyOf({ 'multipart/form-data': { schema: { properties }, encoding } })
    expect(body.schema.properties).toEqual({ table: file, logo: file, meta: { type: 'object' } })
    expect(body.encoding).toMatchObject({ table: { content_type: 'text/csv' }, logo: { content_type: 'image/png' } })
  })

  test("Swagger's form fields become one body, multipart if it has a file", async () => {
    const parameters = [
      { name: 'photo', in: 'formData', type: 'file', required: true },
      { name: 'tags', in: 'formData', type: 'array', items: text, collectionFormat: 'pipes' },
    ]
    expect(
      (await only(swagger({ '/a': { post: { parameters } } }, { consumes: ['application/json'] }))).request_body,
    ).toEqual({
      required: true,
      description: null,
      content_type: 'multipart/form-data',
      schema: {
        type: 'object',
        properties: { photo: file, tags: { type: 'array', items: text } },
        required: ['photo'],
      },
      encoding: { tags: { style: 'pipeDelimited', explode: false } },
    })
  })
})

describe('responses', () => {
  test('ranges, defaults and headers are kept, and a shared schema is stored once', async () => {
    const Failure = { content: { 'application/json': { schema: { properties: { why: { ...text, example: 'x' } } } } } }
    const failure = { $ref: '#/components/responses/Failure' }
    const responses = {
      '2XX': { headers: { Link: {} }, content: { 'application/zip': {}, 'application/gzip': {} } },
      404: failure,
      default: failure,
    }
    const ir = await irOf(documentWith({ '/a': { get: { responses } } }, { components: { responses: { Failure } } }))
    const schema = { $ref: '#/$defs/Failure_Response' }
    expect(ir.endpoints.a__get__a).toMatchObject({
      accept: 'application/zip, application/gzip, application/json;q=0.1',
      responses: [
        { status: 404, schema },
        { status: 200, range: true, schema: file, headers: ['link'] },
        { status: 0, schema },
      ],
    })
    expect(ir.schemas).toEqual({ Failure_Response: { properties: { why: { ...text, examples: ['x'] } } } })
  })
})

describe('servers', () => {
  const variables = { zone: { default: 'eu' }, port: { enum: [8443] } }
  test.each([
    [
      { openapi: '3.0.0', servers: [{ url: 'https://{zone}.example.test:{port}/v1', variables }] },
      'https://eu.example.test:8443/v1',
    ],
    [{ openapi: '3.0.0', servers: [{ url: 'https://ada:secret@example.test/v1' }] }, 'https://example.test/v1'],
    [{ openapi: '3.0.0', servers: [{ url: '/v1' }] }, '/v1'],
    [{ openapi: '3.0.0' }, null],
    [{ swagger: 2, host: 'example.test', basePath: '/v1', schemes: ['http', 'https'] }, 'https://example.test/v1'],
    [{ swagger: 2, host: 'localhost:8000', basePath: '/' }, 'http://localhost:8000'],
    [{ swagger: 2, basePath: '/api', schemes: ['https'] }, '/api'],
  ])('%j has the base URL %s', async (document, url) => {
    expect((await irOf(document)).base_url).toBe(url)
  })

  test("an operation's server wins over its path's, and baseUrl over both", async () => {
    const item = { servers: [{ url: '/files' }], get: {}, put: { servers: [{ url: 'https://up.example.test' }] } }
    const document = documentWith({ '/a': item }, { servers: [{ url: 'https://example.test/v1' }] })
    const servers = async (options) =>
      Object.values((await irOf(document, options)).endpoints).map(({ server }) => server)
    expect(await servers()).toEqual(['https://example.test/files', 'https://up.example.test'])
    expect(await servers({ baseUrl: 'http://127.0.0.1' })).toEqual([undefined, undefined])
  })
})

test("Swagger's security schemes take OpenAPI 3's form, and an operation overrides the document", async () => {
  const securityDefinitions = {
    basic: { type: 'basic' },
    app: { type: 'oauth2', flow: 'application', tokenUrl: '/token', scopes: { read: '' } },
  }
  const paths = { '/a': { get: {}, post: { security: [] } } }
  const ir = await irOf(swagger(paths, { securityDefinitions, security: [{ app: ['read'] }] }))
  expect(ir.security_schemes).toMatchObject({
    basic: { type: 'http', scheme: 'basic' },
    app: { type: 'oauth2', flows: ['clientCredentials'], token_url: '/token', scopes: ['read'] },
  })
  expect(Object.values(ir.endpoints).map(({ security }) => security)).toEqual([[{ app: ['read'] }], []])
})

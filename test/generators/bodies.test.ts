// Bodies and files as real generators describe them, sent by the runtime and by the typed client.
import { describe, expect, test } from 'vitest'
import { contentOf, FILE, partsOf, serveOperation, UPLOAD, upload } from '../support/operation.js'

const MULTIPART = 'multipart/form-data'
const text = { type: 'string' }
const object = (properties, required) => ({ type: 'object', properties, required })
const listOf = (items) => ({ type: 'array', items })
const taking = (schemas, method = 'POST') => serveOperation(`${method} /a`, { requestBody: contentOf(schemas) })
const filePart = (name) => [
  `Content-Disposition: form-data; name="${name}"; filename="a.png"`,
  'Content-Type: image/png',
  'hi',
]

const bytes = listOf({ type: 'integer', format: 'int32', minimum: 0 })
const markedBytes = { ...bytes, contentMediaType: 'application/octet-stream' }
const springFile = object({ inputStream: { type: 'object' }, originalFilename: text })

describe('a file', () => {
  test.each([
    ['a list of bytes', markedBytes],
    ['an optional list of bytes', { ...markedBytes, type: ['array', 'null'] }],
    ['a list of uint8', listOf({ type: 'integer', format: 'uint8' })],
    ["Spring's MultipartFile", springFile],
  ])('may be described as %s', async (_, scan) => {
    const api = await taking({ [MULTIPART]: object({ scan }) })
    for (const request of await api.sentByBoth({ body: { scan: UPLOAD } }, { body: { scan: upload() } }))
      expect(partsOf(request)).toEqual([filePart('scan')])
  })

  test('is a list of bytes only outside JSON', async () => {
    const json = await taking({ 'application/json': object({ scan: markedBytes }) })
    expect((await json.sent(json.call({ body: { scan: [1, 2] } }))).text).toBe('{"scan":[1,2]}')
    const raw = await taking({ 'application/octet-stream': bytes })
    expect((await raw.sent(raw.call({ body: UPLOAD }))).text).toBe('hi')
  })

  test.each([
    ['alone', { name: 'scan', schema: FILE }, undefined, UPLOAD],
    ['in a list', { name: 'scan', schema: listOf(FILE) }, undefined, [UPLOAD]],
    ['and as the body too', { name: 'scan', schema: FILE }, contentOf({ 'application/json': FILE }), UPLOAD],
    ['beside a form', { name: 'scan', schema: FILE }, contentOf({ [MULTIPART]: object({ note: text }) }), UPLOAD],
    ['in an object', { name: 'form', schema: object({ scan: FILE }) }, undefined, UPLOAD],
  ])('that is listed in the query %s goes in the body', async (_, parameter, requestBody, scan) => {
    const parameters = [parameter, { name: 'folder', schema: text }].map((one) => ({ ...one, in: 'query' }))
    const api = await serveOperation('POST /a', { parameters, requestBody })
    const request = await api.sent(api.call({ folder: 'f', body: { scan } }))
    expect([request.url, partsOf(request)]).toEqual(['/a?folder=f', [filePart('scan')]])
  })

  test('is not offered for a parameter that can only be text', async () => {
    const { shown } = await serveOperation('GET /a', { parameters: [{ name: 'key', in: 'query', schema: FILE }] })
    expect(shown.properties.key).toEqual(text)
  })

  test('goes under its own type, where the operation takes that', async () => {
    const api = await taking({ 'image/jpeg': FILE, 'image/png': FILE })
    for (const { type } of await api.sentByBoth({ body: UPLOAD }, { body: upload() })) expect(type).toBe('image/png')
  })
})

describe('JSON beside multipart', () => {
  const lamp = object({ manual: { ...FILE, nullable: true }, ends: { ...text, nullable: true }, tags: listOf(text) })
  const both = { 'application/json': lamp, [MULTIPART]: lamp }

  test('carries a call with no file, so that it can clear fields', async () => {
    const body = { manual: null, ends: null, tags: [] }
    for (const request of await (await taking(both, 'PATCH')).sentByBoth({ body }))
      expect(request).toMatchObject({ type: 'application/json', text: JSON.stringify(body) })
  })

  test('leaves a file to multipart, and refuses a patch that it would carry only in part', async () => {
    const api = await taking(both, 'PATCH')
    expect(partsOf(await api.sent(api.call({ body: { manual: UPLOAD } })))).toEqual([filePart('manual')])
    expect((await api.call({ body: { manual: UPLOAD, tags: [] } })).error.message).toContain('cannot clear tags')
    await expect(api.client({ body: { manual: upload(), ends: null } })).rejects.toThrow('cannot clear ends')
    expect(api.seen).toHaveLength(1)
  })

  test('may have fields of its own', async () => {
    const api = await taking({
      'application/json': object({ url: text }, ['url']),
      [MULTIPART]: object({ file: FILE, note: text }),
    })
    expect((await api.sent(api.call({ body: { url: 'u' } }))).text).toBe('{"url":"u"}')
    expect((await api.sent(api.call({ body: { note: 'n' } }))).type).toContain(MULTIPART)
    expect((await api.call({ body: { url: 7 } })).error.message).toContain('body.url')
  })
})

test('a field that is text in multipart and an object in JSON goes by its value', async () => {
  const api = await taking({
    'application/json': object({ options: object({}) }),
    [MULTIPART]: object({ file: FILE, options: text }),
  })
  expect((await api.sent(api.call({ body: { options: {} } }))).type).toBe('application/json')
  expect((await api.sent(api.call({ body: { options: '{}' } }))).type).toContain(MULTIPART)
})

test.each([
  [MULTIPART, text],
  ['application/form-data', object({ scan: FILE })],
])('a file among fields is sent as multipart under %s of %j', async (type, schema) => {
  const api = await taking({ [type]: schema })
  expect(partsOf(await api.sent(api.call({ body: { scan: UPLOAD } })))).toEqual([filePart('scan')])
})

describe('a patch', () => {
  const [JSON_PATCH, MERGE_PATCH] = ['application/json-patch+json', 'application/merge-patch+json']
  const steps = [{ op: 'remove', path: '/a/0' }]

  test.each([
    ['a list of its own', listOf({ type: 'object' })],
    ["the merge patch's object, as in Kubernetes", { type: 'object' }],
  ])('is a JSON Patch or a merge patch by its value, where the first has %s', async (_, schema) => {
    const api = await taking({ [JSON_PATCH]: schema, [MERGE_PATCH]: { type: 'object' } }, 'PATCH')
    for (const { type } of await api.sentByBoth({ body: steps })) expect(type).toBe(JSON_PATCH)
    for (const { type } of await api.sentByBoth({ body: { a: null } })) expect(type).toBe(MERGE_PATCH)
    expect(await api.sent(api.call({ body: JSON.stringify(steps) }))).toMatchObject({
      type: JSON_PATCH,
      text: JSON.stringify(steps),
    })
  })

  test('is chosen in Swagger too', async () => {
    const operation = {
      consumes: [JSON_PATCH, MERGE_PATCH],
      parameters: [{ name: 'b', in: 'body', schema: { type: 'object' } }],
    }
    const api = await serveOperation('PATCH /a', operation, { openapi: undefined, swagger: '2.0' })
    expect((await api.sent(api.call({ body: steps }))).type).toBe(JSON_PATCH)
  })

  test('is not offered where ASP.NET only lists its media type', async () => {
    const pet = object({ name: text })
    const { endpoint } = await taking({
      [JSON_PATCH]: pet,
      'application/json': pet,
      'application/xml': pet,
      'text/plain': pet,
    })
    expect(endpoint.request_body.alternatives).toBeUndefined()
  })
})

test.each(['application/x-www-form-urlencoded', MULTIPART])(
  'a list of texts has no names for %s, so it goes as JSON',
  async (type) => {
    const api = await taking({ [type]: listOf(text) })
    expect(await api.sent(api.call({ body: ['a'] }))).toMatchObject({ type: 'application/json', text: '["a"]' })
  },
)

test('text and a file may stand beside JSON', async () => {
  const api = await taking({ 'application/json': listOf(text), 'text/csv': text, 'application/zip': FILE })
  const typeFor = async (body) => (await api.sent(api.call({ body }))).type
  expect([await typeFor('a,b'), await typeFor('["a"]'), await typeFor(UPLOAD)]).toEqual([
    'text/csv',
    'application/json',
    'application/zip',
  ])
})

test.each([
  [{ example: 'application/json' }, '{"a":1}', 'application/json'],
  [{ schema: { default: 'application/xml' } }, '<a/>', 'application/xml'],
  [{}, '{"a":1}', 'application/json'],
  [{}, 'plain "words"', 'text/plain'],
])('a string under a range is the whole body (%j, %s)', async (header, body, type) => {
  const parameters = [{ name: 'Content-Type', in: 'header', ...header }]
  const api = await serveOperation('POST /a', { parameters, requestBody: contentOf({ '*/*': text }) })
  for (const request of await api.sentByBoth({ body })) expect(request).toMatchObject({ type, text: body })
})

test("Postman's example of such a body loses its outer quotes", async () => {
  const { shown } = await taking({ '*/*': { ...text, example: JSON.stringify('{"a":1}') } })
  expect(shown.properties.body.examples).toEqual(['{"a":1}'])
})

test('a batch is sent as it was written, under its own boundary, and answered as text', async () => {
  const answer = {
    headers: { 'content-type': 'multipart/mixed; boundary=r' },
    body: '--r\r\n\r\nHTTP/1.1 404\r\n--r--',
  }
  const requestBody = contentOf({ 'multipart/mixed;boundary=sep': text })
  const api = await serveOperation(
    'POST /$batch',
    { requestBody, responses: { 200: contentOf({ 'multipart/mixed': text }) } },
    { answer },
  )
  for (const request of await api.sentByBoth({ body: '--b1\n\nGET Lamps HTTP/1.1\n--b1--\n' }))
    expect(request).toMatchObject({
      type: 'multipart/mixed; boundary=b1',
      text: '--b1\r\n\r\nGET Lamps HTTP/1.1\r\n--b1--\r\n',
    })
  expect((await api.call({ body: '--sep\r\n--sep--' })).data).toBe(answer.body)
  expect((await api.call({ body: 'GET Lamps' })).error.message).toContain('--BOUNDARY')
})

test('an XML part takes its text, and never JSON', async () => {
  const media = {
    schema: object({ settings: object({ depth: text }) }),
    encoding: { settings: { contentType: 'text/xml' } },
  }
  const api = await serveOperation('POST /a', { requestBody: { content: { [MULTIPART]: media } } })
  for (const request of await api.sentByBoth({ body: { settings: '<a/>' } }))
    expect(partsOf(request)[0].slice(1)).toEqual(['Content-Type: text/xml', '<a/>'])
  expect((await api.call({ body: { settings: { depth: '2' } } })).error.code).toBe('INVALID_ARGUMENTS')
  await expect(api.client({ body: { settings: { depth: '2' } } })).rejects.toThrow('as one string')
})

describe('multipart', () => {
  const serve = (type, media) =>
    serveOperation('POST /a', { requestBody: { content: { [type]: media } } }, { openapi: '3.2.0' })

  test('by position has a part for each item, with its type and headers', async () => {
    const api = await serve('multipart/mixed', {
      schema: { type: 'array', prefixItems: [object({ author: text })], items: {} },
      prefixEncoding: [{ headers: { 'X-Role': { schema: { const: 'root' } } } }],
      itemEncoding: { contentType: 'image/*', headers: { 'Content-Location': { required: true, schema: text } } },
    })
    for (const request of await api.sentByBoth(
      { body: [{ author: 'a' }, UPLOAD] },
      { body: [{ author: 'a' }, upload()] },
    )) {
      expect(partsOf(request)).toEqual([
        ['Content-Type: application/json', 'X-Role: root', '{"author":"a"}'],
        [
          'Content-Disposition: attachment; filename="a.png"',
          'Content-Type: image/png',
          'Content-Location: a.png',
          'hi',
        ],
      ])
    }
  })

  test("that is related starts with the document's first field, and names its type", async () => {
    const api = await serve('multipart/related', { schema: object({ metadata: object({}), media: FILE }) })
    for (const request of await api.sentByBoth(
      { body: { media: UPLOAD, metadata: {} } },
      { body: { media: upload(), metadata: {} } },
    )) {
      expect(request.type).toMatch(/^multipart\/related; type="application\/json"; boundary=/)
      expect(partsOf(request).map((part) => part.at(-1))).toEqual(['{}', 'hi'])
    }
  })

  test('may nest', async () => {
    const api = await serve('multipart/mixed', {
      itemSchema: listOf(text),
      itemEncoding: { contentType: 'multipart/mixed' },
    })
    const [[head, ...inner]] = partsOf(await api.sent(api.call({ body: [['a', 'b']] })))
    expect(partsOf({ type: head, text: inner.join('\r\n') }).map((part) => part.at(-1))).toEqual(['a', 'b'])
  })

  test("that is a form and a list, as Jira's attachments, names each part file", async () => {
    const api = await serve(MULTIPART, { schema: listOf(springFile) })
    expect(partsOf(await api.sent(api.call({ body: [UPLOAD, UPLOAD] })))).toEqual([filePart('file'), filePart('file')])
  })
})

test.each([
  [['text/plain'], 'text/plain'],
  [['application/json', 'text/plain'], 'application/octet-stream'],
])('a binary body in Swagger that consumes %j goes as %s', async (consumes, type) => {
  const operation = { consumes, parameters: [{ name: 'b', in: 'body', schema: FILE }] }
  const api = await serveOperation('POST /a', operation, { openapi: undefined, swagger: '2.0' })
  for (const request of await api.sentByBoth({ body: UPLOAD }, { body: upload() }))
    expect(request).toMatchObject({ type, text: 'hi' })
})

test.each(['uri', 'text/csv'])('a part whose format is %s takes a file, and text as before', async (format) => {
  const schema = object({ file: { ...text, format }, more: listOf({ ...text, format }) })
  const api = await taking({ 'application/json': schema, [MULTIPART]: schema })
  const files = (file) => ({ body: { file, more: [file] } })
  for (const request of await api.sentByBoth(files(UPLOAD), files(upload())))
    expect(partsOf(request)).toEqual([filePart('file'), filePart('more')])
  for (const request of await api.sentByBoth({ body: { file: 'a.png' } })) expect(request.text).toBe('{"file":"a.png"}')
})

test('a string in a JSON part is quoted, unless it is an object or a list already', async () => {
  const encoding = { a: { contentType: 'application/json' } }
  const requestBody = { content: { [MULTIPART]: { schema: object({ a: text }), encoding } } }
  const api = await serveOperation('POST /a', { requestBody })
  for (const [a, sent] of [
    ['at sea', '"at sea"'],
    ['12', '"12"'],
    ['[draft]', '"[draft]"'],
    ['{"b":1}', '{"b":1}'],
  ]) {
    for (const request of await api.sentByBoth({ body: { a } })) expect(partsOf(request)[0].at(-1)).toBe(sent)
  }
})

test('a merge patch requires no field, but the items of a list are whole', async () => {
  const person = object({ name: text, city: text }, ['name'])
  const album = object({ title: text, artist: person, guests: listOf(person) }, ['title'])
  const api = await taking({ 'application/merge-patch+json': album }, 'PATCH')
  expect((await api.sent(api.call({ body: { artist: { city: 'Oslo' } } }))).text).toBe('{"artist":{"city":"Oslo"}}')
  expect((await api.call({ body: { guests: [{}] } })).error.message).toMatch('body.guests[0].name is required')
})

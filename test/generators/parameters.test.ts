// Parameters as real generators describe them, sent by the runtime and by the typed client.
import { serveIr } from '@x-cli/runtime'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../support/compile.js'
import { contentOf, serveOperation } from '../support/operation.js'

const text = { type: 'string' }
const withQuery = (parameter, rest) => serveOperation('GET /a', { parameters: [{ in: 'query', ...parameter }] }, rest)

test.each([
  [{ name: 'labels[string]' }],
  [{ name: 'labels[int64]' }],
  [{ name: 'labels[integer]' }],
  [
    {
      name: 'labels',
      description: 'This is a request variable of the map type. The query format is "map_name[key]=value".',
    },
  ],
])('the map %j takes its keys from the call', async (parameter) => {
  const api = await withQuery({ ...parameter, schema: text })
  for (const { url } of await api.sentByBoth({ labels: { env: 'prod', 7: 'x' } }))
    expect(url).toBe('/a?labels[7]=x&labels[env]=prod')
})

test('a name with a fixed key is no map', async () => {
  const api = await withQuery({ name: 'filter[key]', schema: text })
  expect((await api.sent(api.call({ filter_key: 'k' }))).url).toBe('/a?filter[key]=k')
})

test.each([
  ["/Customers('{code}')", "/Customers('D''Or')"],
  ["/Items(Shop='s',Code='x-{code}')/Lines", "/Items(Shop='s',Code='x-D''Or')/Lines"],
  ["/find?$filter=name eq '{code}'", "/find?$filter=name eq 'D''Or'"],
  ["/Items(Shop='s',Code={code},Bin='b')", "/Items(Shop='s',Code=D'Or,Bin='b')"],
])('a quote is doubled only inside a literal of %s', async (path, wanted) => {
  const paths = { [path]: { get: { operationId: 'run', parameters: [{ name: 'code', in: 'path', schema: text }] } } }
  const api = await serveOperation('GET /unused', {}, { paths })
  for (const { url } of await api.sentByBoth({ code: "D'Or" })) expect(url).toBe(wanted)
})

const pairs = { name: 'pairs', schema: { type: 'array', items: { type: 'object' } } }

test.each([
  ['the parameter', { ...pairs, 'x-query-style': 'dotted' }, {}],
  ['the document', pairs, { 'x-query-style': 'dotted' }],
])('a list of objects is dotted where %s says so', async (_, parameter, rest) => {
  const api = await withQuery(parameter, rest)
  for (const { url } of await api.sentByBoth({ pairs: [{ name: 'a', tags: ['t'] }, { to: { id: 1 } }] }))
    expect(url).toBe('/a?pairs[0].name=a&pairs[0].tags[0]=t&pairs[1].to.id=1')
})

test('a list of objects goes as JSON only where the document says so', async () => {
  const args = { pairs: [{ name: 'a' }] }
  for (const { url } of await (await withQuery(pairs, { 'x-query-style': 'json' })).sentByBoth(args))
    expect(decodeURIComponent(url)).toBe('/a?pairs={"name":"a"}')
  await expect((await withQuery(pairs)).sentByBoth(args)).rejects.toThrow('x-query-style')
})

test('the JSON parameter q means the same to a server that decodes it twice', async () => {
  const api = await withQuery({ name: 'q', content: { 'application/json': { schema: { type: 'object' } } } })
  const q = { 'a&b': 'C++ R&D "100%25" \\+', size: 1e21 }
  const decode = (query) => new URLSearchParams(query).get('q')
  for (const { url } of await api.sentByBoth({ q })) {
    const once = decode(url.split('?')[1])
    expect([once, decode(`q=${once}`)].map((json) => JSON.parse(json))).toEqual([q, q])
  }
})

test("the document's dotted style holds for forms, and leaves plain lists alone", async () => {
  const requestBody = contentOf({ 'application/x-www-form-urlencoded': { properties: { pairs: pairs.schema } } })
  const parameters = [{ name: 'ids', in: 'query', schema: { type: 'array', items: text } }]
  const api = await serveOperation('POST /a', { parameters, requestBody }, { 'x-query-style': 'dotted' })
  for (const request of await api.sentByBoth({ ids: ['1', '2'], body: { pairs: [{ name: 'a' }] } }))
    expect(request).toMatchObject({ url: '/a?ids=1&ids=2', text: 'pairs%5B0%5D.name=a' })
})

test.each([
  [{ 'application/rison': { schema: { type: 'object' } } }],
  [{ 'application/json': { schema: { type: 'object' } }, 'application/rison': {} }],
])('a parameter of %j is Rison', async (content) => {
  const api = await withQuery({ name: 'q', content })
  const q = {
    filters: [{ col: 'a_b', value: "C++ R&D's!" }],
    n: [1e21, -0.5, true, null, '', '7', '-x', '中'],
    'a b': {},
  }
  for (const { url } of await api.sentByBoth({ q }))
    expect(url).toBe("/a?q=(filters:!((col:a_b,value:'C++ R&D!'s!!')),n:!(1e21,-0.5,!t,!n,'','7','-x','中'),'a b':())")
  expect((await api.call({ q: 7 })).error.code).toBe('INVALID_ARGUMENTS')
})

test.each([
  ['^[\\w.@+-]+$', '小明', true],
  ['^[-\\w]+$', 'café-नमस्ते', true],
  ['^[^\\W\\d]\\w*$', '小明1', true],
  ['^[\\w.@+-]+$', '小 明', false],
  ['^[\\w.@+-]+$', '小明！', false],
  ['^[a-z]\\w*$', '小明', false],
  ['^[a-z_]+$', '小明', false],
])('the pattern %s takes %s: %s', async (pattern, name, isTaken) => {
  const api = await withQuery({ name: 'name', schema: { ...text, pattern } })
  expect((await api.call({ name })).error === null).toBe(isTaken)
})

test('a host is told of a pattern with \\w, but not made to enforce it', async () => {
  const { shown } = await withQuery({ name: 'name', schema: { ...text, pattern: '^\\w+$' } })
  expect(shown.properties.name).toEqual({ ...text, description: 'Pattern: ^\\w+$' })
})

const tenant = { parameters: [{ name: 'X-Tenant', in: 'header', required: true, schema: text }] }

test('a required header that the operator sets is not demanded', async () => {
  const api = await serveOperation('GET /a', tenant, { options: { extraHeaders: { 'x-TENANT': 'acme' } } })
  expect((await api.sent(api.call())).headers['x-tenant']).toBe('acme')
  const other = await serveOperation('GET /a', tenant, { options: { extraHeaders: { 'X-Other': 'acme' } } })
  expect((await other.call()).error.message).toContain('X-Tenant is required')
})

test('nor is it shown as required, also after a rebuild', async () => {
  const ir = await irOf(documentWith({ '/a': { get: tenant } }))
  const skill = serveIr(ir, { auth: { data: { headers: { 'X-Tenant': 'acme' } } } })
  const isRequired = () => Object.values(skill.catalogue.ir.endpoints)[0].params[0].required
  await skill.check()
  expect(isRequired()).toBe(false)
  skill.update(ir)
  await expect.poll(isRequired).toBe(false)
})

test("Azure's x-ms-paths are operations too", async () => {
  const paths = { '/a?comp=stats': { get: { operationId: 'run' } }, '/a?_overload=old': { put: {} } }
  const api = await serveOperation('GET /a', {}, { paths: {}, 'x-ms-paths': paths })
  for (const { url } of await api.sentByBoth({})) expect(url).toBe('/a?comp=stats')
  expect(Object.values(api.ir.endpoints).map(({ path }) => path)).toEqual(['/a?comp=stats', '/a'])
})

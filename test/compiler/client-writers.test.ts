// Each operation of a client names only the writers that it needs. It must still send what the runtime does with all.
import { buildRequest, splitArguments } from '@x-cli/wire'
import { beforeEach, expect, test } from 'vitest'
import { importClientOf } from '../support/client.js'
import { documentWith, irOf } from '../support/compile.js'
import { contentOf, FILE, upload } from '../support/operation.js'

const [FORM, MULTIPART, RISON] = ['application/x-www-form-urlencoded', 'multipart/form-data', 'application/rison']
const TEXT = { type: 'string' }
const LIST = { type: 'array', items: TEXT }
const FIELDS = { type: 'object', properties: { a: LIST, b: { type: 'object' } } }
const WITH_FILE = { type: 'object', properties: { a: LIST, file: FILE } }
const fields = { a: ['x y', 'z'], b: { c: 1 } }

const takes = (place, how) => ({ parameters: [{ name: 'q', in: place, required: true, ...how }] })
const sends = (type, schema, encoding = undefined) => ({ requestBody: { content: { [type]: { schema, encoding } } } })
const either = { requestBody: contentOf({ 'application/json': WITH_FILE, [MULTIPART]: WITH_FILE }) }

const CASES = [
  ['a query', '', takes('query', { schema: LIST }), { q: ['x', 'y'] }],
  ['a fixed query', '?all', {}, {}],
  ['a whole query', '', takes('querystring', contentOf({ [FORM]: FIELDS })), { q: fields }],
  ['a cookie', '', takes('cookie', { schema: TEXT }), { q: 'x' }],
  ['a JSON header', '', takes('header', contentOf({ 'application/json': FIELDS })), { q: fields }],
  ['an exploded header', '', takes('header', { schema: { type: 'object' }, explode: true }), { q: { c: 1 } }],
  ['a label', '/{q}', takes('path', { schema: LIST, style: 'label' }), { q: ['x', 'y'] }],
  ['a quoted key', "('{q}')", takes('path', { schema: TEXT }), { q: "x'y" }],
  ['a Rison parameter', '', takes('query', contentOf({ [RISON]: FIELDS })), { q: fields }],
  ['a Rison body', '', sends(RISON, FIELDS), { body: fields }],
  ['a Rison field', '', sends(FORM, FIELDS, { b: { contentType: RISON } }), { body: fields }],
  ['a Rison part', '', sends(MULTIPART, FIELDS, { b: { contentType: RISON } }), { body: fields }],
  ['a styled part', '', sends(MULTIPART, FIELDS, { b: { style: 'deepObject' } }), { body: fields }],
  ['nested parts', '', sends(MULTIPART, FIELDS, { b: { contentType: 'multipart/related' } }), { body: fields }],
  [
    'a part with a header',
    '',
    sends(MULTIPART, FIELDS, { b: { headers: { 'X-A': { schema: { const: 'a' } } } } }),
    { body: fields },
  ],
  ['related parts', '', sends('multipart/related', FIELDS), { body: fields }],
  ['a list of parts', '', sends(MULTIPART, { type: 'array', items: FILE }), { body: [upload()] }],
  ['multipart text', '', sends('multipart/mixed', TEXT), { body: '--a\n\nx\n--a--' }],
  ['a form as text', '', sends(MULTIPART, TEXT), { body: '--a\n\nx\n--a--' }],
  ['an alternative', '', either, { body: { a: [] } }],
  ['the main format beside it', '', either, { body: { file: upload() } }],
].map(([name, suffix, declared, args], at) => ({ name, suffix, declared, args, id: `run${at}` }))

const BASE_URL = 'http://127.0.0.1:9'

let ir, module
beforeEach(async () => {
  const paths = CASES.map(({ id, suffix, declared }) => [`/${id}${suffix}`, { put: { operationId: id, ...declared } }])
  ir ??= await irOf({ ...documentWith(Object.fromEntries(paths)), openapi: '3.2.0' })
  module ??= await importClientOf(ir)
})

const spell = async (url, { headers, body }) =>
  JSON.stringify([url, headers, await new Response(body).text()]).replace(/x-cli-\d+/g, 'BOUNDARY')

test.each(CASES)('a client writes $name as the runtime does', async ({ id, args }) => {
  const endpoint = Object.values(ir.endpoints).find(({ operation_id }) => operation_id === id)
  const request = buildRequest(endpoint, splitArguments(endpoint, args))
  const fetch = async (url, init) => new Response(await spell(url, init))
  const { data } = await module[id]({ baseUrl: BASE_URL, fetch }, args)
  expect(data).toBe(await spell(BASE_URL + request.target, request))
})

test.each([
  ['query', ({ url }) => new URL(url).searchParams.get('key'), 'k'],
  ['cookie', ({ headers }) => headers.get('cookie'), 'key=k'],
  ['header', ({ headers, redirect }) => `${headers.get('key')} ${redirect}`, 'k manual'],
])('a key in a %s is sent by an operation with no parameter', async (place, read, expected) => {
  const components = { securitySchemes: { key: { type: 'apiKey', in: place, name: 'key' } } }
  const { run } = await importClientOf(
    await irOf({ ...documentWith({ '/a': { put: { operationId: 'run' } } }), components }),
  )
  const fetch = async (url, init) => new Response(read(new Request(url, init)))
  expect((await run({ baseUrl: BASE_URL, fetch, auth: 'k' })).data).toBe(expected)
})

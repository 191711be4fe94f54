// `.all`, `.each`, `throwOnError` and enums of a generated client. test/e2e/client-paging.test.ts has the styles of paging.
import path from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { BLOG, startBlog } from '../support/blog.js'
import { importClient, readInfiniteQuery, writeClient } from '../support/client.js'
import { documentWith } from '../support/compile.js'
import { scratch } from '../support/files.js'
import { json, part } from '../support/listing.js'
import { integer, list, object, operation, query, text } from '../support/relates.js'

const things = list(object({ id: integer }))
const makeRows = (length) => Array.from({ length }, (_, at) => ({ id: at + 1 }))
const document = {
  ...documentWith({
    '/things': {
      get: operation(things, { operationId: 'list', parameters: [query('page', { ...integer, default: 1 })] }),
    },
    '/things/{id}': {
      delete: operation(undefined, {
        operationId: 'remove',
        parameters: [{ name: 'id', in: 'path', required: true, schema: integer }],
      }),
    },
    '/events': {
      get: operation(object({ items: things, next_token: text }), {
        operationId: 'events',
        parameters: [query('page_token')],
      }),
    },
    '/kinds': {
      get: operation(
        object({ a: { $ref: '#/components/schemas/Response' }, b: { $ref: '#/components/schemas/Level' } }),
      ),
    },
  }),
  components: {
    schemas: {
      Response: { enum: ['yes', 'not now', '__proto__', null] },
      Level: { type: 'integer', enum: [-1, 2, 3], 'x-enum-varnames': ['Low', 'High', 'High'] },
    },
  },
}

let module
beforeEach(async () => {
  module ??= await importClient(document)
})

function connect(answer, options = {}) {
  const seen: Request[] = []
  const fetch = async (url, init) => {
    seen.push(new Request(url, init))
    const reply = answer(Object.fromEntries(new URL(url).searchParams), seen.at(-1))
    return reply instanceof Response ? reply : json(reply)
  }
  const client = { baseUrl: 'http://127.0.0.1:9', fetch, ...options }
  return { api: module.createClient(client), client, seen }
}
const byPage =
  (rows) =>
  ({ page = 1 }) =>
    json(part(rows, page * 10 - 10, 10), { 'x-total-count': rows.length })

test('each reads a page only when its items are needed, and stops at a signal', async () => {
  const { api, seen } = connect(byPage(makeRows(35)))
  const controller = new AbortController()
  const walk = async () => {
    for await (const { id } of api.list.each({}, { signal: controller.signal })) if (id === 12) controller.abort()
  }
  await expect(walk()).rejects.toMatchObject({ name: 'AbortError' })
  await expect(api.list.all({}, { signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' })
  expect(seen).toHaveLength(2)
})

test("a link to another origin gives only its position, which goes to the client's own", async () => {
  const link = '<http://127.0.0.2:9/things?cursor=c2>; rel="next"'
  const { client, seen } = connect(({ cursor }) => (cursor ? [{ id: 2 }] : json([{ id: 1 }], { link })), { auth: 'k' })
  expect(await module.listPages(client).all()).toEqual(makeRows(2))
  expect(seen.map(({ url }) => url)).toEqual(['http://127.0.0.1:9/things', 'http://127.0.0.1:9/things?cursor=c2'])
})

test("the loop's own deletes, which shift a token that is an offset, end the walk with an error", async () => {
  const rows = makeRows(30)
  const { api } = connect(({ page_token }, { method }) => {
    if (method === 'DELETE') return rows.shift()
    const from = Number(page_token?.slice(1) ?? 0)
    return { items: part(rows, from, 10), next_token: from + 10 < rows.length ? `t${from + 10}` : null }
  })
  const walk = async () => {
    for await (const { id } of api.events.each()) await api.remove({ id })
  }
  await expect(walk()).rejects.toMatchObject({ code: 'PAGING_FAILED', message: expect.stringContaining('changed') })
})

test.each([
  [
    'a page that fails',
    ({ page }) => (page ? json('No', {}, 500) : byPage(makeRows(20))({})),
    { status: 500, data: 'No' },
  ],
  [
    'a file',
    () => new Response(new Uint8Array([255, 0]), { headers: { 'content-type': 'image/png' } }),
    { code: 'PAGING_FAILED' },
  ],
  [
    'endless empty pages',
    ({ cursor = '' }) => json([], { link: `<?cursor=c${Number(cursor.slice(1)) + 1}>; rel="next"` }),
    { code: 'PAGING_FAILED' },
  ],
])('all throws for %s', async (_name, answer, error) => {
  await expect(connect(answer).api.list.all()).rejects.toMatchObject(error)
})

test('a GraphQL connection gives its nodes', async () => {
  const dir = scratch({ 'a.graphql': BLOG })
  await writeClient(undefined, dir, { graphql: path.join(dir, 'a.graphql'), client: { dir: 'api', query: true } })
  const { createClient, postsInfiniteQuery } = await import(path.join(dir, 'index.ts'))
  const client = { baseUrl: `${(await startBlog()).api.url}/graphql` }
  const { posts } = createClient(client)
  expect((await posts.all()).map(({ id }) => ({ id: +id }))).toEqual(makeRows(23))
  const pages = await readInfiniteQuery(postsInfiniteQuery(client, { first: 10 }))
  expect(pages.map(({ items }) => items[0].id)).toEqual(['1', '11', '21'])
  await expect(posts.all({ last: 3 })).rejects.toMatchObject({ code: 'PAGING_FAILED' })
})

test("throwOnError throws a reply that is not ok, and a call's setting wins", async () => {
  const answer = () => json({ why: 'down' }, {}, 502)
  const [plain, throwing] = [connect(answer).api, connect(answer, { throwOnError: true }).api]
  const error = { name: 'ReplyError', code: 'HTTP_ERROR', status: 502, data: { why: 'down' } }
  await expect(throwing.list()).rejects.toMatchObject({ ...error, outcome: 'failed' })
  await expect(plain.remove({ id: 1 }, { throwOnError: true })).rejects.toMatchObject({ ...error, outcome: 'unknown' })
  expect([(await plain.list()).ok, (await throwing.list({}, { throwOnError: false })).ok]).toEqual([false, false])
})

test("an enum's values are under its type's name, which may be a global's", () => {
  expect(Object.entries(module.Response)).toEqual(['yes', 'not now', '__proto__'].map((value) => [value, value]))
  expect(module.Level).toEqual({ Low: -1, High: 2, High2: 3 })
})

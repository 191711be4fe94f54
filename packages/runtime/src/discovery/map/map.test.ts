import { shortNameOf, toolsOf } from '@x-cli/ir'
import { encode } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import { fixture } from '../../../../../test/support/files.js'
import { crud, list, object, operation, routeText, text } from '../../../../../test/support/relates.js'
import { leanSearch } from '../../views/lean/search.js'
import { search } from '../search.js'

const everything = () => true
const record = object({ id: text })
const named = (summary, reply?, rest?) => operation(reply, { summary, ...rest })
const library = (options = {}) =>
  irOf(
    documentWith({
      '/v1/books': { get: named('List books', list(record)), post: named('Create a book', record) },
      '/v1/books/{id}': { get: named('Get a book', record), patch: named('Update a book', record) },
      '/v1/books/{id}/lend': { post: named('Lend a book') },
      ...crud('/v1/books/{id}/reviews', 'review', record),
      '/v1/depts': { get: named('部门列表', list(record), { tags: ['部门'] }) },
    }),
    options,
  )
const ask = (ir, query, allowed = everything) => search(ir, query, undefined, allowed, true)
const askLean = async (ir, query) => leanSearch(await ask(ir, query), { ir, nameOf: (tool) => shortNameOf(ir, tool) })
const mapLines = async (ir, allowed = everything) => (await ask(ir, '/', allowed)).map.split('\n').slice(1)

test('a query that matches little or nothing gets the resources and their actions', async () => {
  const ir = await library()
  expect(await mapLines(ir)).toEqual([
    'books (list read create update) lend',
    'books/reviews (CRUD)',
    'depts 部门 (list)',
  ])
  for (const query of ['', '?', 'zzyzx', '我想借阅', 'pulp a book', [], ['zzyzx', 'qwerty']])
    expect(await askLean(ir, query)).toContain('\nbooks/reviews (CRUD)')
  expect((await ask(await library({ lang: 'zh' }), '/')).map).toMatch(/^资源/)
})

test('a good match has no map, and a lean one says how to get it', async () => {
  const ir = await library()
  expect(Object.keys(await ask(ir, 'lend a book'))).toEqual(['results'])
  expect(await askLean(ir, 'lend a book')).toMatch(/\nElse search "books" or "\/"$/)
})

test.each(['books/reviews', 'Review', '/v1/books/{id}/reviews', ' BOOKS/reviews/ '])(
  'the name "%s" lists the operations of that resource first',
  async (name) => {
    const { results, opened, map } = await ask(await library(), name)
    expect(results.slice(0, 5).filter(({ path }) => path.includes('/reviews'))).toHaveLength(5)
    expect([opened, map]).toEqual([true, undefined])
  },
)

test("a resource's operations are all listed, unless the caller gives a limit", async () => {
  const ir = await library()
  expect((await ask(ir, 'books')).results).toHaveLength(10)
  expect((await search(ir, 'books', 3, everything)).results).toHaveLength(3)
  expect((await ask(ir, ['depts', 'lend a book'])).results.map(routeText)).toEqual(
    expect.arrayContaining(['GET /v1/depts', 'POST /v1/books/{id}/lend']),
  )
})

test('what the caller may not use is in no map, and its name opens nothing', async () => {
  const ir = await library()
  const allowed = ({ method, path }) => method === 'GET' && !path.includes('reviews')
  expect(await mapLines(ir, allowed)).toEqual(['books (list read)', 'depts 部门 (list)'])
  for (const query of ['books/reviews', 'reviews', 'delete a review', 'books'])
    expect(JSON.stringify(await ask(ir, query, allowed))).not.toMatch(/review|lend/i)
  expect((await ask(ir, 'books', () => false)).note).toBe('No operation is open to this caller.')
})

test('an action that a resource lacks is said to be missing', async () => {
  const ir = await library()
  expect(await askLean(ir, 'remove a book')).toMatch(
    /^The resource "books" offers no delete, only: list read create update\./,
  )
  for (const query of ['delete a review', 'update a book', 'delete a book review'])
    expect((await ask(ir, query)).note).toBeUndefined()
})

test('an action is not said to be missing where a part that the query names has it', async () => {
  const ir = await irOf(
    documentWith({
      '/contactGroups': { get: named('List contact groups', list(record)) },
      ...crud('/contactGroups/{id}/contacts', 'contact', record),
    }),
  )
  expect((await ask(ir, 'remove contact from contact group')).note).toBeUndefined()
})

test("each task of a list gets its best match's arguments", async () => {
  const answer = await askLean(await library(), ['lend a book', 'update a book', 'list depts'])
  expect(answer.match(/^args: /gm)).toHaveLength(3)
})

test.each(['lend a boook', 'udpate a book', 'list reveiws'])('the misspelt "%s" gets the map', async (query) => {
  expect((await ask(await library(), query)).map).toContain('reviews')
})

const numbered = (count, make) => Array.from({ length: count }, (_, at) => make(at))
const word = (at) => `${['ledger', 'parcel', 'tenant', 'quota', 'voucher'][at % 5]}${Math.floor(at / 5)}`

test.each([
  ['nested paths', numbered(80, (at) => crud(`/${word(at % 4)}/{id}/${word(at)}_items`, 'item', record))],
  [
    'one path for all',
    numbered(120, (at) => {
      const name = `${['Create', 'Delete', 'Describe'][at % 3]}Fleet${word(Math.floor(at / 3)).toUpperCase()}`
      return { [`/#Action=${name}`]: { post: { operationId: `POST_${name}` } } }
    }),
  ],
])('with %s, each answer is within 600 tokens and names lead to every operation', async (_, paths) => {
  const ir = await irOf(documentWith(Object.assign({}, ...paths)))
  const [names, reached] = [new Set(['/']), new Set()]
  for (const name of names) {
    const { results, map = '' } = await ask(ir, name)
    expect(encode(await askLean(ir, name)).length).toBeLessThanOrEqual(600)
    for (const { id } of results) reached.add(id)
    for (const line of map.split('\n').slice(1)) {
      const [head, ...parts] = line.replace(/ \(.*\)|:/, '').split(' ')
      for (const each of [head, ...parts.map((part) => `${head}/${part}`)]) names.add(each)
    }
  }
  expect(reached.size).toBe(toolsOf(ir).length)
})

test('joined APIs, GraphQL, workflows and CLI tools are in the map', async () => {
  const schema =
    'type Post { id: ID! } type Query { post(id: ID!): Post, posts: [Post] } type Mutation { deletePost(id: ID!): Post }'
  const apis = { shop: { openapi: fixture('petstore/openapi.yaml') }, cms: { graphql: 'cms.graphql' } }
  const joined = await irOf(undefined, { apis }, { 'cms.graphql': schema })
  expect((await mapLines(joined)).join('\n')).toMatch(/^cms\/post \(list read delete\)$.*^shop\/pets \(/ims)
  expect((await ask(joined, 'cms/post')).results).toHaveLength(3)

  const options = { workflows: fixture('petstore/adopt.yaml'), cliTools: fixture('petstore/cli-tools.yaml') }
  const ir = await irOf(fixture('petstore/openapi.yaml'), options)
  expect((await mapLines(ir)).join('\n')).toMatch(/^commands \(.*^workflows \(/ms)
  expect((await ask(ir, 'workflows')).results[0].id).toBe(ir.workflows[0].id)
  expect((await ask(ir, 'commands')).results[0].id).toBe(ir.cli_tools[0].id)
})

test("a joined API's name is not repeated in its actions", async () => {
  const ir = await irOf(fixture('petstore/openapi.yaml'), { cliTools: fixture('petstore/cli-tools.yaml') })
  const tools = ['ops.restart', 'ops.drain'].map((id) => ({
    ...ir.cli_tools[0],
    id,
    short_name: id,
    api: 'ops',
    domain: 'ops.tools',
  }))
  expect(await mapLines({ ...ir, cli_tools: tools })).toContain('ops/tools (restart drain)')
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture } from '../../../../test/support/files.js'
import { list, object, operation, query, ref, routeText, text } from '../../../../test/support/relates.js'
import { search } from './search.js'

const named = (summary, reply?, rest?) => operation(reply, { summary, ...rest })
const library = (options = {}) =>
  irOf(
    documentWith(
      {
        '/books': { get: named('List books', list(ref('Book'))), post: named('Create a book', ref('Book')) },
        '/books/{id}': {
          get: named('Get a book', ref('Book')),
          patch: named('Update a book', ref('Book')),
          delete: named('Delete a book'),
        },
        '/books/{id}/loans': { post: named('Lend a book') },
        '/books/{id}/credits': { get: named('Get credits', list(ref('Person'))) },
        '/catalogue/search': {
          get: named('Look through the catalogue', list(ref('Book')), { parameters: [query('q')] }),
        },
        '/people/{id}': { get: named('Get details', ref('Person')) },
        '/shelves': { get: named('书架列表'), post: named('添加书架'), delete: named('删除书架') },
        '/shelves/merge': { post: named('Merge two shelves') },
        '/applications': { post: named('提交借阅申请') },
        '/depts': { get: named('部门列表') },
      },
      {
        components: {
          schemas: {
            Book: object({ id: text, title: text, isbn: text }),
            Person: object({ id: text, name: text, birthday: text }),
          },
        },
      },
    ),
    options,
  )
const find = async (ir, words, limit = 3, allowed = () => true) =>
  (await search(ir, words, limit, allowed)).results.map(routeText)

test.each([
  ['add a new book', 'POST /books'],
  ['Remove the books', 'DELETE /books/{id}'],
  ['fetch one book', 'GET /books/{id}'],
  ['show all books', 'GET /books'],
  ['find books by title', 'GET /books'],
  ['Get details', 'GET /people/{id}'],
  ['rename a book', 'PATCH /books/{id}'],
  ['lending', 'POST /books/{id}/loans'],
  ['ＤＥＬＥＴＥ ＢＯＯＫ', 'DELETE /books/{id}'],
  ['books__patch__books_id', 'PATCH /books/{id}'],
  ['PATCH /books/{id}', 'PATCH /books/{id}'],
  ['帮我新建一个书架', 'POST /shelves'],
  ['把书架删掉', 'DELETE /shelves'],
  ['申请', 'POST /applications'],
  ['合并', 'POST /shelves/merge'],
  ['查看所有书架', 'GET /shelves'],
  ['list departments', 'GET /depts'],
  ['删除book', 'DELETE /books/{id}'],
])('"%s" finds %s first', async (words, route) => {
  expect((await find(await library(), words))[0]).toBe(route)
})

test("a reply's fields are searched", async () => {
  expect(await find(await library(), 'birthday', 2)).toContain('GET /people/{id}')
})

test('an operation brings along what finds its id', async () => {
  const ir = await library()
  expect(await find(ir, 'lend')).toContain('GET /books')
})

test('each clause of a task is served', async () => {
  const ir = await library()
  expect((await find(ir, 'create a book, then lend it', 2)).sort()).toEqual(['POST /books', 'POST /books/{id}/loans'])
})

test('what is forbidden is neither found nor brought along', async () => {
  const found = await find(await library(), 'lend a book', 20, ({ path }) => path.includes('{id}'))
  expect(found.filter((route) => !route.includes('{id}'))).toEqual([])
  expect(found[0]).toBe('POST /books/{id}/loans')
})

test('workflows and CLI tools are found', async () => {
  const options = { workflows: fixture('petstore/adopt.yaml'), cliTools: fixture('petstore/cli-tools.yaml') }
  const ir = await irOf(fixture('petstore/openapi.yaml'), options)
  const first = async (words) => (await search(ir, words, 1, () => true)).results[0].id
  expect(await first('领养')).toBe(ir.workflows[0].id)
  expect(await first(ir.cli_tools[0].description)).toBe(ir.cli_tools[0].id)
})

test('words that match nothing find nothing, and no text makes it throw', async () => {
  const ir = await library()
  for (const words of ['', ' ?! ', 'zzyzx', 'constructor __proto__', 'the of'])
    expect(await find(ir, words)).toEqual([])
  const property = fc.asyncProperty(fc.string({ unit: 'binary', maxLength: 2000 }), async (words) => {
    expect((await find(ir, `book ${words}`)).length).toBeLessThanOrEqual(3)
  })
  await fc.assert(property, { seed: 1, numRuns: 100 })
})

test("a remark after a summary's first sentence does not hide the tool, and is still searched", async () => {
  const paths = {
    '/shelves/{id}/items': {
      post: named('Create a book. Only the year of its printing is kept, and any month or day is ignored.'),
    },
    '/shelves/{id}/covers': { post: named('Create a book cover'), get: named('List covers') },
    '/covers/{id}': { get: named('Get a cover'), delete: named('Delete a cover') },
  }
  const ir = await irOf(documentWith(paths))
  for (const words of ['create a book', 'printing year'])
    expect(await find(ir, words, 1)).toEqual(['POST /shelves/{id}/items'])
})

test.each([
  ['/jobs/filter', 'Read Jobs'],
  ['/jobs.list', undefined],
  ['/ListJobs', undefined],
  ['/jobs/all', '查询任务列表'],
])('a listing by POST to %s is among the first two', async (path, summary) => {
  const paths = {
    '/jobs': { post: named('Create Job') },
    '/jobs/{id}': { get: named('Read Job') },
    '/jobs/{id}/graph': { get: named('Read Job Graph') },
    '/jobs/count': { post: named('Count Jobs') },
    [path]: { post: named(summary) },
  }
  expect(await find(await irOf(documentWith(paths)), 'list jobs', 2)).toContain(`POST ${path}`)
})

test('what only finds an id does not pass what was asked for', async () => {
  const paths = {
    '/shelves/{id}': { get: named('Get a shelf', object({ id: text })) },
    '/shelves': { get: named('List shelves', list(object({ id: text }))) },
    '/shelves/{id}/label': { get: named('Print the label of a shelf') },
    '/shelves/{id}/label/preview': { get: named('Preview the label of a shelf') },
  }
  expect((await find(await irOf(documentWith(paths)), 'the label of a shelf')).slice(0, 2)).toEqual([
    'GET /shelves/{id}/label',
    'GET /shelves/{id}/label/preview',
  ])
})

test.each([
  ['an argument', { parameters: [query('overdueOnly')] }, 'overdue'],
  ['a listed value', { parameters: [query('format', { enum: ['epub'] })] }, 'epub'],
  ["an argument's description", { parameters: [query('f', text, { description: 'A shelf mark' })] }, 'shelf'],
  ['a part of a name', { operationId: 'getISBNRanges' }, 'range'],
  ['a word after İ', { description: 'İİİ Straße' }, 'STRAßE'],
])('%s is searched', async (_, rest, words) => {
  const paths = { '/a': { get: named('İİİİİİİİİİ') }, '/b': { get: named('Second', undefined, rest) } }
  expect(await find(await irOf(documentWith(paths)), words)).toEqual(['GET /b'])
})

test("the owner's keywords count, in any language", async () => {
  const operations = { 'POST /books/{id}/loans': { keywords: ['borrow', 'get a book', '借书'] } }
  const ir = await library({ operations })
  for (const words of ['borrow a book', '我想借书'])
    expect(await find(ir, words, 1)).toEqual(['POST /books/{id}/loans'])
})

test('of several phrasings, each has its best match, and what they agree on comes first', async () => {
  const ir = await library()
  expect(await find(ir, ['zzyzx', 'lend a book'], 1)).toEqual(['POST /books/{id}/loans'])
  expect(await find(ir, ['merge shelves', 'lend a book', 'book loans'], 2)).toEqual([
    'POST /books/{id}/loans',
    'POST /shelves/merge',
  ])
  await expect(find(ir, Array(9).fill('book'))).rejects.toThrow('at most 8 phrasings')
})

test("only a weak match gives the API's nouns, and none of what is forbidden", async () => {
  const ir = await library()
  const nouns = async (words, allowed = () => true) => (await search(ir, words, 3, allowed)).nouns
  for (const words of ['lend a book', ['zzyzx', 'lend a book'], 'GET /depts'])
    expect(await nouns(words)).toBeUndefined()
  for (const words of ['list novels', 'pulp a book'])
    expect((await nouns(words)).slice(0, 2)).toEqual(['books', 'shelves'])
  expect(await nouns('list depts', ({ path }) => path.startsWith('/people'))).toEqual(['people'])
})

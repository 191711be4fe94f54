import fc from 'fast-check'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture } from '../../../../test/support/files.js'
import { list, object, operation, query, ref, routeText, text } from '../../../../test/support/relates.js'
import { search } from './search.js'

const named = (summary, reply?, rest?) => operation(reply, { summary, ...rest })
const library = () =>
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
  )
const find = async (ir, words, limit = 3, allowed = () => true) =>
  (await search(ir, words, limit, allowed)).map(routeText)

test.each([
  ['add a new book', 'POST /books'],
  ['Remove the books', 'DELETE /books/{id}'],
  ['fetch one book', 'GET /books/{id}'],
  ['show all books', 'GET /books'],
  ['Get details', 'GET /people/{id}'],
  ['rename a book', 'PATCH /books/{id}'],
  ['lending', 'POST /books/{id}/loans'],
  ['birthday', 'GET /people/{id}'],
  ['catalouge', 'GET /catalogue/search'],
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

test('an operation brings along what finds its id: for a name, the search', async () => {
  const ir = await library()
  expect(await find(ir, 'lend')).toContain('GET /books')
  expect(await find(ir, 'lend "Moby Dick"', 2)).toEqual(['POST /books/{id}/loans', 'GET /catalogue/search'])
})

test('each clause of a task is served, and a question finds what leads from one thing to another', async () => {
  const ir = await library()
  expect((await find(ir, 'create a book, then lend it', 2)).sort()).toEqual(['POST /books', 'POST /books/{id}/loans'])
  const chain = ['GET /books', 'GET /books/{id}', 'GET /books/{id}/credits', 'GET /people/{id}']
  expect((await find(ir, 'who made this book?', 4)).sort()).toEqual(chain)
})

test('what is forbidden is neither found nor brought along', async () => {
  const found = await find(await library(), 'lend a book', 20, ({ path }) => path.includes('{id}'))
  expect(found.filter((route) => !route.includes('{id}'))).toEqual([])
  expect(found[0]).toBe('POST /books/{id}/loans')
})

test('workflows and CLI tools are found', async () => {
  const options = { workflows: fixture('petstore/adopt.yaml'), cliTools: fixture('petstore/cli-tools.yaml') }
  const ir = await irOf(fixture('petstore/openapi.yaml'), options)
  const first = async (words) => (await search(ir, words, 1, () => true))[0].id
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

import { encode } from 'gpt-tokenizer/encoding/o200k_base'
import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import {
  crud,
  inPath,
  integer,
  list,
  object,
  operation,
  query,
  relatesFor,
  relatesOf,
  text,
} from '../../../../test/support/relates.js'

const task = object({ id: integer, number: integer, title: text })
const tasks = (options = {}) =>
  irOf(documentWith(crud('/boards/{board}/tasks', inPath('index', integer), task)), options)
const [LIST, ITEM] = ['/boards/{board}/tasks', '/boards/{board}/tasks/{index}']
const args = { board: 'b', index: 3 }

test('a relate has a route, a description, a type, an id and the known arguments', async () => {
  const paths = crud('/tasks', 'id', object({ id: { ...text, readOnly: true }, title: text }))
  paths['/tasks/{id}'].put.summary = 'Update a task'
  expect(relatesFor(await irOf(documentWith(paths)), 'POST /tasks', { body: { id: 't1' } })[1]).toEqual({
    method: 'PUT',
    path: '/tasks/{id}',
    desc: 'Update a task',
    schema: 'type UpdateTask = { id: string; body?: { title?: string } }',
    id: 'tasks__put__tasks_id',
    args: { id: 't1' },
  })
})

test.each([
  ['en', '(index = number of an item)'],
  ['zh', '(index = number 取自列表项)'],
])('after a list, the field to take is named, in %s', async (lang, hint) => {
  expect(relatesFor(await tasks({ lang }), `GET ${LIST}`, { args, body: [{}] })[0].desc).toContain(hint)
})

test.each([
  [404, { [`GET ${LIST}`]: { board: 'b' } }],
  [409, { [`GET ${ITEM}`]: args, [`GET ${LIST}`]: { board: 'b' } }],
  [422, { [`PUT ${ITEM}`]: args }],
  [403, {}],
  [500, {}],
])('a %i relates to what would mend it', async (status, expected) => {
  expect(relatesOf(await tasks(), `PUT ${ITEM}`, { args, status, body: { id: 1, number: 99 } })).toEqual(expected)
})

test('what policy forbids is never offered', async () => {
  const offered = relatesFor(await tasks(), `GET ${ITEM}`, { args }, ({ method }) => method === 'GET')
  expect(offered.map(({ method, path }) => [method, path])).toEqual([['GET', LIST]])
})

test('a reply keeps to its budget, with room to read, update and delete', async () => {
  const fields = Array.from({ length: 200 }, (_, index) => [`some_field_${index}`, text])
  const wide = object({ id: text, ...Object.fromEntries(fields) })
  const parts = Array.from({ length: 30 }, (_, index) => [
    `/things/{id}/part${index}`,
    { post: operation(wide, { body: wide, summary: '给这个对象添加一个部件'.repeat(9) }) },
  ])
  const ir = await irOf(documentWith({ ...crud('/things', 'id', wide), ...Object.fromEntries(parts) }))
  const relates = relatesFor(ir, 'POST /things', { body: { id: '3fa85f64-5717-4562-b3fc-2c963f66afa6' } })
  expect(relates.slice(0, 3).map(({ method }) => method)).toEqual(['GET', 'PUT', 'DELETE'])
  expect(encode(JSON.stringify(relates)).length).toBeLessThanOrEqual(520)
})

describe('the next page', () => {
  const [page, limit, offset] = ['page', 'limit', 'offset'].map((name) => query(name, integer))
  const fromZero = query('page', { ...integer, default: 0 })
  const link = (rel) => ({
    link: `<https://other.example/items?page=1>; rel="first", <https://other.example/x?page=3&evil=1>; rel="${rel}"`,
  })
  const two = [{ id: 'a' }, { id: 'b' }]

  test.each([
    ['a Link header', [page, query('q')], { args: { q: 'x' }, headers: link('next'), body: two }, { q: 'x', page: 3 }],
    ['a Link header without one', [page, limit], { args: { limit: 2 }, headers: link('prev'), body: two }, undefined],
    ['an address in the body', [offset], { body: { items: two, links: { next: '/items?offset=2' } } }, { offset: 2 }],
    ['a null address', [offset, limit], { args: { limit: 2 }, body: { items: two, next: null } }, undefined],
    ['a cursor', [query('cursor')], { body: { data: two, meta: { next_cursor: 'c2' } } }, { cursor: 'c2' }],
    ['a page token', [query('pageToken')], { body: { items: two, nextPageToken: 't' } }, { pageToken: 't' }],
    ['an empty token', [query('pageToken')], { body: { items: two, nextPageToken: '' } }, undefined],
    ['an echoed cursor', [query('cursor')], { args: { cursor: 'c' }, body: { data: two, cursor: 'c' } }, undefined],
    ['the last id', [query('starting_after')], { body: { data: two, has_more: true } }, { starting_after: 'b' }],
    ['a count of pages', [page], { body: { results: two, page: 1, total_pages: 2 } }, { page: 2 }],
    ['the last page', [page], { args: { page: 2 }, body: { results: two, total_pages: 2 } }, undefined],
    ['pages from zero', [fromZero], { body: { content: two, totalPages: 2 } }, { page: 1 }],
    ['a total in a header', [page], { headers: { 'x-total-count': '3' }, body: two }, { page: 2 }],
    ['a short last page', [page], { args: { page: 2 }, body: { items: [{}], total: 3, per_page: 2 } }, undefined],
    ['a wrapped total', [query('pageIndex', integer)], { body: { data: { count: 5, list: two } } }, { pageIndex: 2 }],
    ['a full page', [offset, limit], { args: { limit: 2, offset: 4 }, body: two }, { limit: 2, offset: 6 }],
    ['a short page', [offset, limit], { args: { limit: 3 }, body: two }, undefined],
    ['a total that is reached', [offset, limit], { args: { limit: 2 }, body: { items: two, total: 2 } }, undefined],
    ['no sign of more', [page], { body: two }, undefined],
  ])('from %s', async (_, parameters, call, expected) => {
    const ir = await irOf(documentWith({ '/items': { get: operation(list(task), { parameters }), post: operation() } }))
    const [first] = relatesFor(ir, 'GET /items', call)
    expect(first.desc === 'Next page' ? first.args : undefined).toEqual(expected)
  })

  test('lies in the body of a search, and is never a write done again', async () => {
    const paged = { post: operation(undefined, { body: object({ text, page: integer, size: integer }) }) }
    const ir = await irOf(documentWith({ '/items/search': paged, '/items/print': paged }))
    const call = { args: { body: { text: 'x', page: 1, size: 2 } }, body: { items: two } }
    expect(relatesOf(ir, 'POST /items/search', call)['POST /items/search']).toEqual({
      body: { text: 'x', page: 2, size: 2 },
    })
    expect(relatesOf(ir, 'POST /items/print', call)).not.toHaveProperty(['POST /items/print'])
  })
})

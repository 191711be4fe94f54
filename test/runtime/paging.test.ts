import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { door, json, listing, numbers, part } from '../support/listing.js'
import { integer, object, query, text } from '../support/relates.js'

const rowsOf = (count) =>
  Array.from({ length: count }, (_, at) => ({ id: at + 1, title: `Row ${at + 1} ${'.'.repeat(60)}` }))

const q = {
  name: 'q',
  in: 'query',
  content: { 'application/json': { schema: object({ page: integer, page_size: integer }) } },
}

/** Each serves `rows` in pages of at most `most`. */
const STYLES = {
  'a Link header, with a clamped size': [
    numbers('page', 'limit'),
    { limit: 100 },
    (rows, most, { page = 1 }) =>
      json(
        part(rows, (page - 1) * most, most),
        page * most < rows.length ? { link: `</things?page=${+page + 1}&limit=100>; rel="next"` } : {},
      ),
  ],
  'a total in a header, with a clamped size': [
    numbers('page', 'limit'),
    { limit: 100 },
    (rows, most, { page = 1 }) => json(part(rows, (page - 1) * most, most), { 'x-total-count': rows.length }),
  ],
  'pages from 0 that the reply numbers': [
    numbers('page', 'size'),
    {},
    (rows, most, { page = 0 }) => ({
      content: part(rows, page * most, most),
      page: { size: most, number: +page, totalElements: rows.length },
    }),
    'content',
  ],
  'pages from 0 in a JSON parameter': [
    { parameters: [q] },
    {},
    (rows, most, given) => ({
      count: rows.length,
      list_columns: Array(40).fill('id'),
      result: part(rows, (JSON.parse(given.q ?? '{}').page ?? 0) * most, most),
    }),
    'result',
  ],
  'an offset': [
    numbers('offset', 'limit'),
    {},
    (rows, most, { offset = 0 }) => ({ items: part(rows, +offset, most), total: rows.length }),
    'items',
  ],
  'an offset from 1': [
    numbers('startIndex', 'count'),
    {},
    (rows, most, { startIndex = 1 }) => ({
      totalResults: rows.length,
      startIndex: +startIndex,
      Resources: part(rows, startIndex - 1, most),
    }),
    'Resources',
  ],
  'tokens, with pages that have no list': [
    { parameters: [query('page_token')] },
    {},
    (rows, most, { page_token = '0' }) => {
      const from = Number.parseInt(page_token, 10)
      if (page_token.endsWith('gap')) return { next_page_token: `${from}` }
      return { things: part(rows, from, most), next_page_token: from + most < rows.length ? `${from + most}gap` : '' }
    },
    'things',
  ],
  'a link whose token is not declared': [
    numbers('$skip'),
    {},
    (rows, most, { $skip = 0, $skiptoken = `t${$skip}` }) => {
      const from = +$skiptoken.slice(1)
      return {
        value: part(rows, from, most),
        ...(from + most < rows.length && { '@odata.nextLink': `Things?%24skiptoken=t${from + most}` }),
      }
    },
    'value',
  ],
  'the last id': [
    { parameters: [query('starting_after')] },
    {},
    (rows, most, { starting_after = 0 }) => ({
      data: part(rows, +starting_after, most),
      has_more: +starting_after + most < rows.length,
    }),
    'data',
  ],
  'a POST': [
    { path: '/things/paginate', method: 'post', body: object({ page: integer }) },
    { body: {} },
    (rows, most, { page = 1 }) => ({
      results: part(rows, (page - 1) * most, most),
      pages: Math.ceil(rows.length / most),
      page,
    }),
    'results',
  ],
} as const

describe.each(Object.entries(STYLES))('%s', (_, [declared, first, serve, key]) => {
  test('gives each row once, by `all` and by "Next page" under any size limit', async () => {
    const sizes = fc.tuple(
      fc.constantFrom(0, 1, 7, 20, 40, 45, 61),
      fc.constantFrom(3, 20),
      fc.constantFrom(2000, 40_000),
    )
    const property = fc.asyncProperty(sizes, async ([count, most, maxReplyChars]) => {
      const rows = rowsOf(count)
      const { all, follow } = await listing(declared, (given) => serve(rows, most, given), { maxReplyChars })
      expect(await all(first)).toMatchObject({ error: null, data: rows })
      expect(await follow(first, (data) => (key ? data[key] : data))).toEqual(rows)
    })
    await fc.assert(property, { seed: 12, numRuns: 14 })
  })
})

describe('all', () => {
  const rows = rowsOf(7)

  test.each([0, 1])('finds out that pages count from %i, with no total', async (first) => {
    const { all } = await listing(numbers('page'), ({ page = first }) => part(rows, (page - first) * 3, 3))
    expect((await all()).data).toEqual(rows)
  })

  test.skipIf(door.isClient)("starts at the caller's page, and selects within items", async () => {
    const { all } = await listing(numbers('page'), ({ page = 1 }) => ({
      items: part(rows, (page - 1) * 3, 3),
      total: 7,
    }))
    for (const _select of ['id', 'items.id'])
      expect((await all({ page: 2, _select })).data).toEqual([4, 5, 6, 7].map((id) => ({ id })))
  })

  test('takes a whole list that ignores the page, and a 404 past a short page', async () => {
    expect((await (await listing(numbers('page'), () => rows)).all()).data).toEqual(rows)
    expect(
      (await (await listing(numbers('page'), ({ page = 1 }) => (page > 1 ? json({}, {}, 404) : rows))).all()).data,
    ).toEqual(rows)
  })

  const cursor = { parameters: [query('cursor')] }
  test.each([
    ['a total with no way on', {}, () => ({ items: rows, total: 9 }), 'counts 9'],
    ['"more" with no way on', {}, () => ({ items: rows, has_more: true }), 'no way to the next page'],
    ['a link that changes only its path', {}, () => ({ items: rows, next: 'https://a.example/things/2' }), 'no way'],
    ['a page that may be cut', numbers('limit'), () => rowsOf(50), 'may not be all'],
    [
      'tokens that go round',
      cursor,
      ({ cursor }) => ({ items: [], next_cursor: cursor === 'a' ? 'b' : 'a' }),
      'already read',
    ],
    [
      'tokens without end',
      cursor,
      ({ cursor = '' }) => ({ items: [], next_cursor: `${cursor}a` }),
      door.isClient ? '1000 pages in a row' : 'more than 20 pages',
    ],
    ['a token that stays', cursor, ({ cursor }) => ({ items: [{ id: cursor ?? 0 }], next_cursor: 'a' }), 'no way'],
    ['an ignored page', numbers('page'), () => ({ items: rows, total: 20 }), 'same items again'],
    [
      'a list that shrinks',
      numbers('offset'),
      ({ offset = 0 }) => ({ items: part(rows, +offset, 3), total: offset ? 6 : 7 }),
      'changed',
    ],
    [
      'a page that fails',
      numbers('offset'),
      ({ offset }) => (offset ? json({ message: 'no' }, {}, 403) : rows),
      'after 7 items',
    ],
    [
      'a failure under 200',
      numbers('offset'),
      ({ offset }) => (offset ? { code: 500, msg: 'busy' } : { code: 0, data: rows }),
      'busy',
    ],
    ['one record', {}, () => ({ id: 1, labels: rows }), 'one record'],
    ['a map', numbers('page'), () => ({ things: { a: rows[0] } }), 'no list'],
    ['two lists', {}, () => ({ cats: rows, dogs: rows }), 'cats, dogs'],
  ])('fails for %s', async (_, declared, answer, message) => {
    const { error } = await (await listing(declared, answer, { scriptCalls: 20 })).all()
    expect(error?.message).toContain(message)
  })
})

test('"Next page" keeps the selection, and goes on within a list that has no pages', async () => {
  const { follow } = await listing({}, () => rowsOf(90), { maxReplyChars: 2000 })
  expect(await follow({ _select: ['title'] })).toEqual(rowsOf(90).map(({ title }) => ({ title })))
})

test('_link takes a position and nothing else', async () => {
  const build = { operations: { list: { hide: ['since'] } } }
  const { catalogue, seen } = await listing({ parameters: [query('since')] }, () => [], {}, build)
  for (const _link of [{ sudo: 'root' }, { since: '1' }, 'page=2'])
    expect((await catalogue.call('list', { _link })).envelope.error?.code).toBe('INVALID_ARGUMENTS')
  expect(seen).toEqual([])
})

describe("the owner's rule", () => {
  const declared = { method: 'post', body: object({ window: object({ resume: text }) }) }

  test('names what cannot be inferred', async () => {
    const rows = rowsOf(5)
    const paging = { cursor: 'body.window.resume', items: 'b', next: 'header:X-Resume' }
    const answer = ({ window: { resume = 0 } = {} }) =>
      json({ a: rows, b: part(rows, +resume, 2) }, resume < 3 ? { 'x-resume': +resume + 2 } : {})
    const { all, follow } = await listing(declared, answer, {}, { operations: { list: { paging } } })
    expect((await all({ body: {} })).data).toEqual(rows)
    expect(await follow({ body: {} }, ({ b }) => b)).toEqual(rows)
  })

  test('is checked against the document', async () => {
    const build = { operations: { list: { paging: { cursor: 'body.window.resum' } } } }
    await expect(listing(declared, () => [], {}, build)).rejects.toThrow('Did you mean "resume"?')
  })
})

// Listings whose names no list knows: each is whole, or an error.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { json, listing, numbers, part } from '../support/listing.js'
import { integer, list, object, operation, query, text } from '../support/relates.js'

const makeRows = (count, key = 'id') => Array.from({ length: count }, (_, at) => ({ [key]: at + 1 }))
const rows = makeRows(23)
const things = list(object({ id: integer }))
const flag = { type: 'boolean' }
const said = (schema, description) => ({ ...schema, description })
const takes = (name, schema, description?) => ({ parameters: [{ ...query(name, schema), description }] })
const nextToken = (from, size = 10) => (from + size < rows.length ? `t${from + size}` : undefined)
const readToken = (token) => Number(token?.slice(1) ?? 0)
const byToken = (argument, field) => (given) => {
  const from = readToken(given[argument])
  return { things: part(rows, from, 7), [field]: nextToken(from, 7) }
}

describe('every item is given', () => {
  test.each([
    [
      'a token that the argument names',
      { ...takes('at', text, 'The `onward` of the previous response'), reply: object({ things, onward: text }) },
      byToken('at', 'onward'),
    ],
    [
      'a token that names the argument',
      { ...takes('seek', text), reply: object({ things, ticket: said(text, 'Pass as `seek` for the next page') }) },
      byToken('seek', 'ticket'),
    ],
    [
      'a token described in Chinese',
      { ...takes('wz', text, '上一次请求返回的 xyb'), reply: object({ things, xyb: text }) },
      byToken('wz', 'xyb'),
    ],
    [
      'a token with Chinese names',
      { ...takes('游标', text), reply: object({ things, 下一页游标: text }) },
      byToken('游标', '下一页游标'),
    ],
    [
      'a token paired by name',
      { ...takes('slice', text), reply: object({ things, nextSlice: text }) },
      byToken('slice', 'nextSlice'),
    ],
    ['a token that is not declared', takes('cursor', text), byToken('cursor', 'resume_at')],
    ['a token in `skip`', takes('skip', text), byToken('skip', 'skip')],
    ['an offset by its description', takes('ks', integer, '跳过的记录数'), ({ ks = 0 }) => part(rows, +ks, 7)],
    ['a page by its description', takes('ym', integer, '页码，从 1 开始'), ({ ym = 1 }) => part(rows, ym * 7 - 7, 7)],
    ['an offset that is a page', takes('skip', integer, '第几页，从0开始'), ({ skip = 0 }) => part(rows, skip * 7, 7)],
    [
      'an offset described as a page',
      takes('offset', integer, 'Number of the page to fetch, from 0'),
      ({ offset = 0 }) => part(rows, offset * 7, 7),
    ],
    ['the last id', takes('since_id', integer), ({ since_id = 0 }) => part(rows, +since_id, 7)],
    ['a size alone', numbers('limit'), ({ limit = 7 }) => part(rows, 0, +limit)],
    ['a total that is a bound', numbers('offset'), ({ offset = 0 }) => ({ items: part(rows, +offset, 7), total: 14 })],
    [
      'a flag worked out from no count',
      numbers('page'),
      ({ page = 1 }) => ({ items: part(rows, page * 10 - 10, 10), total: 0, hasNext: false }),
    ],
    [
      'a total of something else',
      numbers('offset'),
      ({ offset = 0 }) => ({ nodes_asked: { total: 7 }, items: part(rows, +offset, 7) }),
    ],
    [
      "a page's own total beside the true one",
      numbers('page'),
      ({ page = 1 }) => {
        const items = part(rows, page * 7 - 7, 7)
        return json({ items, total_count: items.length }, { 'x-total-count': 23 })
      },
    ],
    [
      'null for an empty page',
      numbers('page'),
      ({ page = 1 }) => ({ owner: { id: 1 }, items: page > 1 ? null : rows }),
    ],
    [
      'a link past the total',
      numbers('page'),
      ({ page }) => json(page ? rows.slice(20) : rows, { 'x-total-count': 23, link: '</things?page=2>; rel="next"' }),
    ],
    [
      'an empty page in the middle',
      numbers('page'),
      ({ page = 1 }) => ({ items: [rows.slice(0, 9), [], rows.slice(9)][page - 1], page: +page, has_more: page < 3 }),
    ],
    [
      'links that are not next',
      takes('cursor', text),
      ({ cursor }) => {
        const next = nextToken(readToken(cursor))
        const link = `</things?cursor=t1>; rel="next-archive", </things?cursor=t2>; title="rel=next"; rel=up, </things?cursor=${next ?? 't30'}>; rel="last NEXT"; more=${!!next}`
        return json(part(rows, readToken(cursor), 10), { link })
      },
    ],
    [
      'a position in the path of another operation',
      {
        others: {
          '/things/more/{at}': {
            get: operation(undefined, { parameters: [{ name: 'at', in: 'path', required: true, schema: text }] }),
          },
        },
      },
      (_, { url }) => {
        const from = readToken(/t\d+$/.exec(url)?.[0])
        return {
          items: part(rows, from, 10),
          next: nextToken(from) && `https://a.example/v1/things/more/${nextToken(from)}`,
        }
      },
    ],
    [
      'a POST that filters',
      {
        path: '/things/filter',
        method: 'post',
        body: object({ limit: { anyOf: [integer, { type: 'null' }] }, offset: integer }),
        reply: things,
      },
      ({ offset = 0 }) => part(rows, offset, 10),
    ],
  ])('with %s', async (_, declared, answer) => {
    const { all } = await listing(declared, answer)
    expect(await all(declared.body && { body: {} })).toMatchObject({ error: null, data: rows })
  })

  test('where the token holds the filters, and they are refused beside it', async () => {
    const { all } = await listing(takes('state', text), ({ state, resume }) => {
      const next = nextToken(readToken(resume))
      if (state && resume) return json({}, {}, 400)
      return json(part(rows, readToken(resume), 10), next ? { link: `</things?resume=${next}>; rel=next` } : {})
    })
    expect((await all({ state: 'open' })).data).toEqual(rows)
  })

  test('where equal rows are separate sales', async () => {
    const sales = rows.map(({ id }) => ({ id: id % 3 }))
    expect((await (await listing(numbers('offset'), ({ offset = 0 }) => part(sales, +offset, 7))).all()).data).toEqual(
      sales,
    )
  })

  test('and no column, where a report has no rows', async () => {
    const reply = object({ legend: things, cells: list(list(text)), total: integer })
    expect((await (await listing({ reply }, () => ({ legend: makeRows(2), total: 0 }))).all()).data).toEqual([])
  })
})

test.each([
  [
    'a described flag',
    { reply: object({ things, jd: said(flag, '是否还有更多数据') }) },
    () => ({ things: rows, jd: true }),
    'there is more',
  ],
  ['an unknown flag', {}, () => ({ things: makeRows(20), spill: true }), "explains the reply's spill"],
  [
    'an unknown token',
    takes('start', text),
    () => ({ things: rows, handle: 'x9' }),
    '{"list":{"paging":{"cursor":"start","next":"handle"}}}',
  ],
  ['a token with no argument', {}, () => ({ things: rows, next_chunk: 'x9' }), 'more in next_chunk'],
  ['an unused number', numbers('wz'), () => makeRows(20), '{"paging":{"offset":"wz"}}'],
  ['an odd length, and an unknown offset', numbers('wz'), ({ wz = 0 }) => part(rows, +wz, 7), '{"offset":"wz"}'],
  ['an odd length, and an unknown page', numbers('wz'), ({ wz = 1 }) => part(rows, wz * 7 - 7, 7), '{"page":"wz"}'],
  ['a capped size', numbers('limit'), ({ limit = 20 }) => makeRows(Math.min(limit, 50)), 'may not be all'],
  [
    'a count past the last page',
    numbers('page'),
    ({ page = 1 }) => ({ things: part(rows, page * 7 - 7, 7), num_matches: 90 }),
    'counts 90',
  ],
  [
    'parts that are left out',
    { reply: object({ things, qy: said(list(text), '无法访问的区域') }) },
    () => ({ things: rows, qy: ['north'] }),
    'qy says',
  ],
  [
    'an offset that counts pages',
    numbers('offset'),
    ({ offset = 0 }) => part(rows, offset * 10, 10),
    '{"page":"offset"}',
  ],
  ['pages that overlap', numbers('offset'), ({ offset = 0 }) => part(rows, offset ? offset - 2 : 0, 10), 'two pages'],
  ['a last page of nothing but a moved row', numbers('offset'), ({ offset }) => makeRows(offset ? 1 : 7), 'two pages'],
  ['a refused offset', numbers('offset'), ({ offset }) => (offset ? json({}, {}, 422) : makeRows(7)), 'after 7 items'],
])('it fails for %s', async (_, declared, answer, message) => {
  expect((await (await listing(declared, answer)).all()).error?.message).toContain(message)
})

test.each([
  ['a total', numbers('page'), ({ page = 1 }) => ({ items: part(rows, page * 10 - 10, 10), total: 23, page }), 3],
  ['tokens', takes('cursor', text), byToken('cursor', 'next_cursor'), 4],
  ['a short list', numbers('offset', 'limit'), ({ offset = 0 }) => rows.slice(offset), 2],
  ['offsets and no total', numbers('offset'), ({ offset = 0 }) => part(rows, +offset, 10), 4],
  ['pages and no total', numbers('page'), ({ page = 1 }) => part(rows, page * 10 - 10, 10), 7],
  ['a number that only filters', numbers('wz'), ({ wz }) => (wz ? part(rows, 3, 2) : rows), 2],
  [
    'nothing that could page',
    takes('q', text),
    () => ({ success: true, path: 'notes', writable: true, items: makeRows(20) }),
    1,
  ],
])('an ordinary listing with %s takes few calls', async (_, declared, answer, calls) => {
  expect(await (await listing(declared, answer)).all()).toMatchObject({ error: null, meta: { calls } })
})

test('a random backend gives every row or an error, and every row where it is sound and its names are known', async () => {
  const backends = fc.record({
    style: fc.constantFrom('offset', 'page0', 'page1', 'token', 'id'),
    isNamed: fc.boolean(),
    count: fc.oneof(fc.nat(70), fc.constantFrom(10, 20, 40, 50)),
    cap: fc.constantFrom(10, 20, 25),
    limit: fc.constantFrom(undefined, 5, 10, 1000),
    total: fc.constantFrom('none', 'true', 'page', 'zero', 'bound'),
    hasFlag: fc.boolean(),
    pastTheEnd: fc.constantFrom('empty', 'empty', 404),
    fault: fc.constantFrom('none', 'none', 'none', 'ignores the position', 'moves a row'),
  })
  const NAMES = { offset: 'offset', page0: 'page', page1: 'page', token: 'cursor', id: 'after_id' }
  const property = fc.asyncProperty(backends, async ({ style, isNamed, count, cap, limit, ...quirks }) => {
    // Nothing can tell such a backend from one that has a single page.
    fc.pre(quirks.fault !== 'ignores the position' || quirks.total !== 'page')
    const whole = makeRows(count)
    const name = isNamed ? NAMES[style] : style === 'token' ? 'from' : 'wz'
    const parameters = [query(name, style === 'token' ? text : integer), query('limit', integer)]
    const { all } = await listing({ parameters }, (given) => {
      const size = Math.min(given.limit ?? cap, cap)
      const at = quirks.fault === 'ignores the position' ? undefined : given[name]
      const pageNumber = Math.max((at ?? 0) - (style === 'page1' ? 1 : 0), 0)
      const from = style === 'token' ? readToken(at) : style.startsWith('page') ? pageNumber * size : Number(at ?? 0)
      const isMoved = quirks.fault === 'moves a row' && from > 0 && style !== 'id'
      const items = part(isMoved ? [...whole.slice(1), whole[0]] : whole, from, size)
      if (from > 0 && items.length === 0 && quirks.pastTheEnd === 404) return json({}, {}, 404)
      const hasMore = from + size < count
      return {
        items,
        total: { true: count, page: items.length, zero: 0, bound: Math.min(count, 2 * size) }[quirks.total],
        ...(quirks.hasFlag && { [isNamed ? 'has_more' : 'spill']: hasMore }),
        ...(style === 'token' && hasMore && { [isNamed ? 'next_cursor' : 'handle']: `t${from + size}` }),
      }
    })
    const { data, error } = await all(limit ? { limit } : {})
    const isOrdinary = isNamed && quirks.fault === 'none' && quirks.pastTheEnd === 'empty' && style !== 'token'
    if (!error || isOrdinary) expect(data?.toSorted((a, b) => a.id - b.id) ?? error).toEqual(whole)
  })
  await fc.assert(property, { seed: 22, numRuns: 100 })
})

describe('with no total', () => {
  const styles = {
    offset: (all, { offset = 0 }) => part(all, +offset, 10),
    'offset rounded down': (all, { offset = 0 }) => part(all, offset - (offset % 10), 10),
    page: (all, { page = 1 }) => part(all, page * 10 - 10, 10),
  }
  /** Someone else calls `change` once the walk has been given the row of that id. */
  async function walk(style, id, change, all = makeRows(31)) {
    let isDue = true
    const api = await listing(numbers(style.split(' ')[0]), (given) => {
      const items = styles[style](all, given)
      const reply = json(items)
      if (isDue && items.some((row) => row.id === id)) isDue = change(all) && false
      return reply
    })
    return api.all()
  }

  test.each([
    ['offset', 5, 0],
    ['offset', 5, 9],
    ['offset', 15, 12],
    ['offset', 25, 24],
    ['offset rounded down', 5, 3],
    ['page', 15, 0],
    ['page', 25, 24],
  ])('a walk by %s fails where, after row %i, the row at %i is deleted', async (style, id, at) => {
    expect((await walk(style, id, (all) => all.splice(at, 1))).error?.message).toContain('the list changed')
  })

  test.each(Object.keys(styles))(
    'a walk by %s is whole where a row that is still to come is deleted',
    async (style) => {
      const { data } = await walk(style, 5, (all) => all.splice(25, 1))
      expect(data).toEqual(makeRows(31).filter(({ id }) => id !== 26))
    },
  )

  test('a page of an odd length offers the next', async () => {
    const api = await listing(numbers('offset'), ({ offset = 0 }) => part(makeRows(21), +offset, 7))
    expect(await api.follow()).toEqual(makeRows(21))
  })
})

describe('a write during `each`', () => {
  const others = {
    '/things/{id}': {
      delete: operation(undefined, {
        operationId: 'remove',
        parameters: [{ name: 'id', in: 'path', required: true, schema: integer }],
      }),
    },
  }
  async function removeEach(pickPage) {
    let left = rows
    const { catalogue } = await listing(
      { ...takes('cursor', text), others },
      ({ cursor }, { method, url }) => {
        if (method === 'GET') return pickPage(left, readToken(cursor))
        left = left.filter(({ id }) => !url.endsWith(`/${id}`))
        return {}
      },
      { scripts: true },
    )
    const { envelope } = await catalogue.run('for await (const { id } of api.list.each({})) await api.remove({ id })')
    return [envelope.error?.message, left.length]
  }

  test('fails where the token is an offset', async () => {
    const pickPage = (left, from) => ({
      items: part(left, from, 5),
      next_cursor: from + 5 < left.length ? `t${from + 5}` : null,
    })
    expect((await removeEach(pickPage))[0]).toContain('the list changed')
  })

  test('goes on where the token is a key', async () => {
    const pickPage = (left, from) => ({
      items: left.filter(({ id }) => id > from).slice(0, 5),
      next_cursor: nextToken(from, 5),
    })
    expect(await removeEach(pickPage)).toEqual([undefined, 0])
  })
})

describe('a spent rate limit', () => {
  const limited = (headers) => listing(numbers('offset'), ({ offset = 0 }) => json(part(rows, +offset, 23), headers))

  test('is waited for', async () => {
    const { all } = await limited({ 'ratelimit-remaining': '0', 'ratelimit-reset': '0.2' })
    const start = Date.now()
    expect((await all()).data).toEqual(rows)
    expect(Date.now() - start).toBeGreaterThanOrEqual(190)
  })

  const date = new Date(2e12).toUTCString()
  test.each([
    { ratelimit: '"burst";r=4;t=1, "day";r=0;t=600' },
    { ratelimit: 'limit=9, remaining=0, reset=600' },
    { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${2e9 + 600}`, date },
    { 'x-rate-limit-remaining': '0', 'x-rate-limit-reset': `${2e12 + 600_000}`, date },
    { 'x-ratelimit-remaining-requests': '0', 'x-ratelimit-reset-requests': '9m60s' },
  ])('fails at once where it outlasts the call: %j', async (headers) => {
    const { all, seen } = await limited(headers)
    expect([(await all()).error?.message, seen.length]).toEqual([expect.stringMatching(/spent for (599|600) s/), 1])
  })
})

describe('for_each', () => {
  async function closeAll(first, items = '$steps.first.response.body.items') {
    const others = { '/close': { post: operation(undefined, { operationId: 'close', ...numbers('id') }) } }
    const steps = [
      { name: 'first', ...(first.workflow ? first : { endpoint: 'list', ...first }) },
      { name: 'each', for_each: items, endpoint: 'close', inputs: { query: { id: '$item.id' } } },
    ]
    const answer = ({ page = 1, id }) => (id ? {} : { items: part(rows, page * 10 - 10, 10), total: 23, page })
    const declared = { ...numbers('page', 'limit'), others }
    const { catalogue, seen } = await listing(
      declared,
      answer,
      {},
      { workflows: ['w.json', 'find.json'] },
      {
        'find.json': { name: 'find', steps: [{ name: 'only', endpoint: 'list' }] },
        'w.json': { name: 'closeAll', steps },
      },
    )
    const { error } = (await catalogue.call('closeAll', {})).envelope
    return [error?.message, seen.filter(({ id }) => id).length]
  }

  test('goes over every page, also through another workflow', async () => {
    expect(await closeAll({})).toEqual([undefined, 23])
    expect(await closeAll({ workflow: 'find' }, '$steps.first.output.items')).toEqual([undefined, 23])
  })

  test('keeps to a page that the step names, and does not guess what a limit means', async () => {
    expect(await closeAll({ inputs: { query: { page: 1, limit: 10 } } })).toEqual([undefined, 10])
    expect(await closeAll({ inputs: { query: { limit: 10 } } })).toEqual([expect.stringContaining('has more'), 0])
  })
})

describe('a workflow that uses a list as a whole', () => {
  const BODY = '$steps.first.response.body'
  const ITEMS = `${BODY}.items`
  async function run({ first, later, file, ...workflow }, wrap = (items, page) => ({ items, total: 23, page })) {
    const others = { '/close': { post: operation(undefined, { operationId: 'close', ...numbers('id') }) } }
    const close = later && { name: 'later', endpoint: 'close', inputs: { query: { id: 1 } }, ...later }
    const steps = [{ name: 'first', endpoint: 'list', ...first }, ...(close ? [close] : [])]
    const answer = ({ page = 1, id }) => (id ? {} : wrap(part(rows, page * 10 - 10, 10), page))
    const files = { 'w.json': file ?? { name: 'use', steps, ...workflow } }
    const api = await listing({ ...numbers('page', 'limit'), others }, answer, {}, { workflows: 'w.json' }, files)
    const { data, error } = (await api.catalogue.call('use', {})).envelope
    return {
      data: error ?? data,
      reads: api.seen.filter(({ id }) => !id).length,
      sent: api.seen.find(({ id }) => id)?.id,
    }
  }

  test('counts and returns every page, which it reads once', async () => {
    const outputs = { count: `${ITEMS}.length`, ids: `${ITEMS}.*.id`, items: ITEMS }
    expect(await run({ outputs })).toEqual({
      data: { count: 23, ids: rows.map(({ id }) => id), items: rows },
      reads: 3,
    })
    expect((await run({}, (items) => items)).data).toEqual(rows)
    expect(Number((await run({ later: { inputs: { query: { id: `${ITEMS}.length` } } } })).sent)).toBe(23)
  })

  test("counts in a step's outputs, and through them", async () => {
    const outputs = { count: '$response.body.items.length', rows: '$response.body#/items' }
    const steps = [{ stepId: 'first', operationId: 'list', outputs }]
    const all = { count: '$steps.first.outputs.count', rows: '$steps.first.outputs.rows' }
    const file = { arazzo: '1.0.1', workflows: [{ workflowId: 'use', steps, outputs: all }] }
    expect((await run({ file })).data).toEqual({ count: 23, rows })
  })

  test.each([
    [`${ITEMS}.length > 20`, 3, true],
    [`${ITEMS}.length <= 10`, 3, false],
    [`${ITEMS}.length > 0`, 1, true],
    [`!${ITEMS}`, 1, false],
  ])('reads for %s only as far as it must', async (when, reads, isSent) => {
    const result = await run({ later: { when }, outputs: { done: true } })
    expect([result.reads, result.sent !== undefined]).toEqual([reads, isSent])
  })

  test('returns every page where the later steps were skipped', async () => {
    expect((await run({ later: { when: `!${BODY}` } }, (items) => items)).data).toEqual(rows)
    expect((await run({ later: { when: BODY } }, (items) => items)).reads).toBe(1)
  })

  describe('that a loop has read', () => {
    const first = { for_each: [1, 2] }

    test.each([
      [`${BODY}.*.items.length`, [23, 23], 6],
      [`${BODY}.*.items`, [rows, rows], 6],
      [`${BODY}.1.items.*.id`, rows.map(({ id }) => id), 4],
      [`${BODY}.*.items.0.id`, [1, 1], 2],
      [`${BODY}.length`, 2, 2],
    ])('gives %s', async (outputs, data, reads) => {
      expect(await run({ first, outputs })).toEqual({ data, reads })
    })

    test('returns whole lists', async () => {
      expect((await run({ first }, (items) => items)).data).toEqual([rows, rows])
    })

    test.each([
      [{ inputs: { query: { id: '$item.items.length' } } }, 23, 6],
      [{ when: '$item.items.length > 20' }, 1, 6],
      [{ inputs: { query: { id: '$item.items.0.id' } } }, 1, 2],
    ])('gives the next loop %j', async (later, sent, reads) => {
      const result = await run({ first, later: { for_each: BODY, ...later } })
      expect([Number(result.sent), result.reads]).toEqual([sent, reads])
    })
  })

  test('reads no more for one item, for the whole reply, or past a limit', async () => {
    expect((await run({ outputs: { id: `${ITEMS}.0.id`, page: '$steps.first.response.body' } })).reads).toBe(1)
    const first = { inputs: { query: { limit: 10 } } }
    expect(await run({ first, outputs: { n: `${ITEMS}.length` } })).toEqual({ data: { n: 10 }, reads: 1 })
  })
})

test.each([
  [{}, 23],
  [{ limit: 10 }, 10],
])("a `*` in a step's inputs, over a listing with %j, takes %i items", async (given, count) => {
  const body = object({ ids: list(integer) })
  const others = { '/close': { post: operation(undefined, { operationId: 'close', body }) } }
  const steps = [
    { name: 'first', endpoint: 'list', inputs: { query: given } },
    { name: 'all', endpoint: 'close', inputs: { body: { ids: '$steps.first.response.body.items.*.id' } } },
  ]
  const answer = ({ page = 1, ids }) => (ids ? {} : { items: part(rows, page * 10 - 10, 10), total: 23, page })
  const files = { 'w.json': { name: 'closeAll', steps } }
  const api = await listing({ ...numbers('page', 'limit'), others }, answer, {}, { workflows: 'w.json' }, files)
  await api.catalogue.call('closeAll', {})
  expect(api.seen.at(-1).ids).toHaveLength(count)
})

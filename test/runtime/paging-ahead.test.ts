// Walks that ask for large pages, and for several at once.
import { setImmediate as tick } from 'node:timers/promises'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { door, json, listing, numbers, part } from '../support/listing.js'
import { integer, object, operation, query } from '../support/relates.js'

const makeRows = (count) => Array.from({ length: count }, (_, at) => ({ id: at + 1 }))
const sized = (position, limits) => ({
  parameters: [query(position, integer), query('limit', { ...integer, ...limits })],
})
async function wait(ticks) {
  for (let n = 0; n < ticks; n++) await tick()
}

/** 200 rows in pages of 10, which `alter` may answer otherwise. `widths` has how many were under way at each request. */
async function crowded(alter = () => undefined, options = {}) {
  const rows = makeRows(200)
  const widths: number[] = []
  let running = 0
  async function answer({ page = 1 }, { method }) {
    if (method === 'POST') return {}
    widths.push(++running)
    const body = { items: part(rows, page * 10 - 10, 10), total: 200, page }
    const altered = alter(Number(page), body, running)
    await wait(20 - (page % 5) * 3)
    running--
    return altered ?? body
  }
  const others = { '/close': { post: operation(undefined, { operationId: 'close' }) } }
  return {
    ...(await listing({ ...numbers('page'), others }, answer, options)),
    rows,
    widths,
    countRunning: () => running,
  }
}

describe('pages are read a few at a time', () => {
  test.each([
    ['a total', () => undefined, 21],
    ['a count of pages', (_, { items, page }) => ({ items, page, total_pages: 20 }), 23],
    [
      'a link to the last',
      (page, { items }) =>
        json(items, { link: page < 20 ? `<?page=${page + 1}>; rel="next", <?page=20>; rel="last"` : '<?>; rel=prev' }),
      22,
    ],
  ])('with %s, and keep their order', async (_, alter, calls) => {
    const { all, rows, widths } = await crowded(alter)
    expect(await all()).toMatchObject({ data: rows, meta: { calls } })
    expect(Math.max(...widths)).toBe(5)
  })

  test('by `.all`, whose rehearsal reads none again, and never by `.each`', async () => {
    const { catalogue, widths } = await crowded(undefined, { scripts: true })
    await catalogue.run('for await (const { id } of api.list.each({})) if (id === 35) break')
    expect(widths.splice(0)).toEqual([1, 1, 1, 1])
    const code = 'const { length } = await api.list.all({}); await api.close({}); return length'
    expect((await catalogue.run(code)).envelope).toMatchObject({ data: 200, meta: { calls: 22 } })
    expect([widths.length, Math.max(...widths)]).toEqual([21, 5])
  })

  test.each([0, 2])('until a 429, with %i retries', async (retries) => {
    const refuse = (_page, _body, running) => (running > 2 ? json({}, { 'retry-after': '0' }, 429) : undefined)
    const { all, rows, widths } = await crowded(refuse, { retries })
    expect((await all()).data).toEqual(rows)
    expect(widths.slice(-10)).toEqual(Array(10).fill(1))
  })

  test('within the quota that is left', async () => {
    const { all, rows, widths } = await crowded((_, body) => json(body, { 'x-ratelimit-remaining': '2' }))
    expect([(await all()).data, Math.max(...widths)]).toEqual([rows, 2])
  })

  test('and a page that fails ends the walk in its turn, with nothing left under way', async () => {
    const { all, countRunning } = await crowded((page) => (page === 8 ? json({}, {}, 500) : undefined))
    expect([(await all()).error?.message, countRunning()]).toEqual([expect.stringContaining('after 70 items'), 0])
  })

  test.skipIf(door.isClient)('within the limit on calls', async () => {
    const { all, seen } = await crowded(undefined, { scriptCalls: 7 })
    expect([(await all()).error?.message, seen.length]).toEqual([expect.stringContaining('more than 7 pages'), 7])
  })

  test('until the call is cancelled', async () => {
    const cancel = new AbortController()
    const { catalogue, seen } = await crowded((page) => void (page === 4 && cancel.abort()))
    const { envelope } = await catalogue.all('list', {}, { signal: cancel.signal })
    expect([envelope.error?.code, seen.length < 8]).toEqual(['CANCELLED', true])
  })
})

test.each([
  ['the documented maximum', { default: 20, maximum: 50 }, {}, 41],
  ['100, where none is documented', {}, {}, 22],
  ['the cap that it finds', { maximum: 500 }, {}, 22],
  ["the caller's own size", { maximum: 50 }, { limit: 40 }, 51],
])('2,000 rows are asked for by %s', async (_, limits, args, calls) => {
  const rows = makeRows(2000)
  const { all } = await listing(sized('page', limits), ({ page = 1, limit = 20 }) => {
    const size = Math.min(limit, 100)
    return { items: part(rows, (page - 1) * size, size), total: 2000, page }
  })
  expect(await all(args)).toMatchObject({ data: rows, meta: { calls } })
})

test('a random backend gives every row, whatever it makes of a large size', async () => {
  const backends = fc.record({
    position: fc.constantFrom('page', 'offset'),
    limits: fc.constantFrom({}, { maximum: 100 }, { default: 10, maximum: 100 }, { default: 10, maximum: 5000 }),
    count: fc.oneof(fc.nat(150), fc.constantFrom(0, 50, 64, 100)),
    cap: fc.constantFrom(10, 25, 64, 100),
    above: fc.constantFrom('caps', 'counts by what was asked', 'takes its default', 400, 500),
    evidence: fc.constantFrom('none', 'total', 'own total', 'flag'),
  })
  const property = fc.asyncProperty(backends, async ({ position, limits, count, cap, above, evidence }) => {
    const rows = makeRows(count)
    const { all } = await listing(sized(position, limits), ({ page = 1, offset, limit = 10 }) => {
      if (limit > cap && typeof above === 'number') return json({}, {}, above)
      const size = limit > cap && above === 'takes its default' ? 10 : Math.min(limit, cap)
      const stride = above === 'counts by what was asked' ? Number(limit) : size
      const from = Number(offset ?? (page - 1) * stride)
      const items = part(rows, from, size)
      const total = { total: count, 'own total': items.length }[evidence]
      return { items, total, has_more: evidence === 'flag' ? from + stride < count : undefined }
    })
    expect(await all()).toMatchObject({ error: null, data: rows })
  })
  await fc.assert(property, { seed: 28, numRuns: 50 })
})

test('where pages are answered in any order and the list changes, a walk gives each lasting row once, or an error', async () => {
  const backends = fc.record({
    position: fc.constantFrom('page', 'offset'),
    count: fc.integer({ min: 31, max: 99 }),
    delays: fc.array(fc.nat(12), { minLength: 5, maxLength: 5 }),
    change: fc.constantFrom('none', 'insert', 'delete', 'insert with no total'),
    afterReplies: fc.integer({ min: 1, max: 8 }),
    at: fc.nat(98),
  })
  const property = fc.asyncProperty(backends, async ({ position, count, delays, change, afterReplies, at }) => {
    const rows = makeRows(count)
    let [asked, replies] = [0, 0]
    const { all } = await listing(numbers(position), async ({ page = 1, offset = page * 10 - 10 }) => {
      await wait(delays[asked++ % 5])
      const items = part(rows, Number(offset), 10)
      const size = change.endsWith('no total') ? { total_pages: Math.ceil(rows.length / 10) } : { total: rows.length }
      if (++replies === afterReplies && change !== 'none')
        rows.splice(at % count, change === 'delete' ? 1 : 0, ...(change === 'delete' ? [] : [{ id: 0 }]))
      return { items, ...size, ...(position === 'page' && { page }) }
    })
    const { data, error } = await all()
    const isLasting = ({ id }) => id > 0 && rows.some((row) => row.id === id)
    if (!error || change === 'none') expect(data?.filter(isLasting)).toEqual(rows.filter(isLasting))
  })
  await fc.assert(property, { seed: 28, numRuns: 50 })
})

test('an insert between two pages that are read at once is noticed under a cached total too', async () => {
  const rows = makeRows(45)
  const { all } = await listing(numbers('page'), async ({ page = 1 }) => {
    if (page === '2' && rows.length === 45) {
      await wait(20)
      rows.splice(12, 0, { id: 0 })
    }
    return { items: part(rows, page * 10 - 10, 10), total: 45, page }
  })
  expect((await all()).error?.message).toContain('the list changed while it was read')
})

test('a last page that the backend fills up with earlier rows is no sign of a change', async () => {
  const rows = makeRows(45)
  const answer = ({ offset = 0 }) => ({ items: part(rows, Math.min(offset, 35), 10), total: 45 })
  expect(await (await listing(numbers('offset'), answer)).all()).toMatchObject({ data: rows })
})

test('a listing that `.all` read with a size of its own still shows that a record is new', async () => {
  const rows = makeRows(3)
  const record = object({ id: integer })
  const parameters = [{ name: 'id', in: 'path', required: true, schema: integer }]
  const others = {
    '/things': {
      get: operation(undefined, { operationId: 'list', ...sized('offset', { maximum: 50 }) }),
      post: operation(record, { operationId: 'add' }),
    },
    '/things/{id}': { parameters, get: operation(record), delete: operation(undefined) },
  }
  const answer = (_, { method, url }) => (method === 'GET' && url.includes('?') ? { items: rows, total: 3 } : { id: 4 })
  const { catalogue } = await listing({ others }, answer, { scripts: true })
  const { meta } = (await catalogue.run('await api.list.all({}); await api.add({})')).envelope
  expect((await catalogue.run(`return undo('${meta.run}')`)).envelope.data).toEqual({ restored: 1, skipped: [] })
})

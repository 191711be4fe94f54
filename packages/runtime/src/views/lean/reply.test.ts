import { describe, expect, test } from 'vitest'
import { backend } from '../../../../../test/support/backend.js'
import { serveCatalogue } from '../../../../../test/support/catalogue.js'
import { irOf } from '../../../../../test/support/compile.js'
import { shop } from '../../../../../test/support/workflows.js'
import { listTools, runTool } from '../../doors/tools/toolset.js'
import { compact } from './compact.js'
import { trim } from './trim.js'

const ada = { id: 1, login: 'ada', email: 'ada@example.com', admin: false }
const bo = { id: 2, login: 'bo', email: 'bo@example.com', admin: false }

describe('compact', () => {
  test('a list is rows, with what all have and what repeats said once', () => {
    const rows = [
      { n: 1n << 60n, text: 'a,"b"\n', user: ada, state: 'open' },
      { n: 2, user: bo, state: 'open' },
      { n: 3, text: 'user#1', user: ada, state: 'open' },
    ]
    expect(compact({ total: 3, rows }).split('\n')).toEqual([
      '{"total":3,"rows":[3 rows, each with {"state":"open"}:',
      'n,text,user',
      '1152921504606846976,"a,\\"b\\"\\n",user#1',
      `2,,${JSON.stringify(bo)}`,
      '3,"user#1",user#1',
      ']}',
      `user#1 = ${JSON.stringify(ada)}`,
    ])
  })

  test.each([[[]], [[1, 2, 3]], [[{ a: 1 }, { b: 2 }, { c: 3 }]], [{ a: [{ b: null }] }], ['text'], [null]])(
    '%j stays JSON',
    (value) => expect(JSON.parse(compact(value))).toEqual(value),
  )
})

describe('trim', () => {
  const at = 'https://git.example.com'

  test('of a row, it drops empty values and the links that repeat its id, and no other link', () => {
    const kept = { id: 7, zero: 0, no: false, target_url: 'https://example.com/hook', file_url: `${at}/7/a?sig=1` }
    const row = { ...kept, url: `${at}/7`, events_url: `${at}/7/events{/id}`, note: '', labels: [], due: null }
    expect(trim([row])).toEqual({ data: [kept], hadEmpty: true, links: new Set(['url', 'events_url']) })
  })

  test.each([
    ['a link that is the only id', [{ url: `${at}/users/7/`, age: 3 }]],
    ["a single record's few links", { id: 7, url: `${at}/7`, html_url: `${at}/7` }],
    ['an empty list that is the answer', { total: 0, items: [] }],
    ['a record with nothing else', { value: null }],
  ])('it keeps %s', (_, data) => expect(trim(data).data).toEqual(data))
})

describe('a lean answer', () => {
  async function open(answer, { tools = 'search', ...options } = {}) {
    const api = await backend(answer)
    const catalogue = await serveCatalogue(await irOf(shop), { baseUrl: api.url, ...options })
    const toolset = { skill: { catalogue }, tools, lean: true, offered: new Set() }
    return { toolset, ask: async (name, args) => (await runTool(toolset, name, args, {})).text }
  }

  test('to a search is ready to call', async () => {
    const { ask } = await open()
    expect((await ask('search', { query: 'list orders' })).split('\n').slice(0, 3)).toEqual([
      'listOrders (GET) list orders',
      'args: { limit?: number; state?: "open" | "paid" }',
      'reply: {items[{id,item,count,gift,state}]}',
    ])
  })

  test('to a search says where the reply is a file', async () => {
    const { ask } = await open()
    expect(await ask('search', { query: 'download' })).toContain('reply: a file (application/zip)')
  })

  test('says what it left out, which a selection brings back', async () => {
    const { ask } = await open(() => ({ json: { items: [{ id: 7, url: 'https://shop.test/7', item: null }] } }))
    expect(await ask('read', { id: 'listOrders' })).toContain(
      '{"items":[{"id":7}]}\nLeft out: empty fields and links (url); _select gives any field.',
    )
    const selected = await ask('read', { id: 'listOrders', arguments: { _select: ['items.url', 'items.item'] } })
    expect(selected).toBe('{"items":[{"url":"https://shop.test/7","item":null}]}')
  })

  test.each(['search', 'all'])('in %s mode offers a tool once, by a name that is accepted', async (tools) => {
    const { ask, toolset } = await open(() => ({ status: 201, json: { id: 7 } }), { tools })
    const call = (id, args) => (tools === 'all' ? ask(id, args) : ask('call', { id, arguments: args }))
    expect(await call('createOrder', { body: { item: 'tea' } })).toContain('Related, with {"id":7}: getOrder (')
    expect(await call('createOrder', { body: { item: 'tea' } })).not.toContain('getOrder')
    expect(listTools(toolset).map(({ name }) => name)).toContain(tools === 'all' ? 'getOrder' : 'call')
  })

  test("to a failure gives its code and the backend's own words", async () => {
    const { ask } = await open(() => ({ status: 404, json: { message: 'No such order' } }))
    expect(await ask('read', { id: 'getOrder', arguments: { id: 7 } })).toMatch(
      /^NOT_FOUND: .*No such order(\nRelated.*)?$/,
    )
    expect(await ask('read', { id: 'getOrder' })).toMatch(/^INVALID_ARGUMENTS: Invalid arguments for getOrder: id is/)
  })

  test('to a plan names no counts of a script, where it is cut', async () => {
    const { ask } = await open(() => ({ json: Array(500).fill(ada) }), { maxReplyChars: 3000 })
    const answer = await ask('read', { id: 'listOrders', arguments: { _plan: true } })
    expect([/Plan of 0/.test(answer), answer.match(/^calls.*/m)]).toEqual([true, null])
  })

  test('is cut by its own length, and says so', async () => {
    const items = (length) => Array.from({ length }, (_, id) => ({ id, buyer: ada, note: null }))
    const ask = async (length) =>
      (await open(() => ({ json: items(length) }), { maxReplyChars: 3000 })).ask('read', { id: 'listOrders' })
    expect(await ask(200)).toMatch(/^\[200 rows/)
    const cut = await ask(1200)
    expect(cut).toMatch(/has the first \d+ of 1200 items/)
    expect(cut.length).toBeLessThanOrEqual(3000)
  })
})

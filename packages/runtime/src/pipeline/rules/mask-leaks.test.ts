import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { desk, json, operation, param, ref, SSN, text } from '../../../../../test/support/desk.js'
import { scratch } from '../../../../../test/support/files.js'
import { ruledDesk } from '../../../../../test/support/ruled.js'

const M = '[masked]'
const object = (properties) => ({ type: 'object', properties })
const list = (items) => ({ type: 'array', items })
const EVERYWHERE = { '*': { mask: ['**.ssn'] } }

/** One more operation beside the desk's. */
const open = (described, answer, operations = EVERYWHERE, { path = '/other', method = 'get', ...options } = {}) =>
  ruledDesk({ document: desk({ [path]: { [method]: described } }), operations, answer: () => answer, ...options })

const read = async (reply, schema = {}, operations = EVERYWHERE, options = {}) =>
  (await open(operation('other', [], undefined, json(schema)), { json: reply }, operations, options)).call('other')

test('a history with a column for each side, and an object that a log prints, are masked', async () => {
  const kept = { oldName: 'a', news: 'b', link: '/people?page=2&sort=name', log: 'User(id=2, name=Ada)' }
  const { data } = await read([{ ...kept, old_ssn: '1', newSsn: '2', ssn_before: '3', text: 'User(id=2, ssn=4)' }])
  expect(data).toEqual([{ ...kept, old_ssn: M, newSsn: M, ssn_before: M, text: M }])
})

describe('an export', () => {
  const csv = { headers: { 'content-type': 'text/csv' }, body: `id,number\nc1,${SSN}\n` }
  const exportAs = (type) => operation('other', [], undefined, { content: { [type]: { schema: text } } })

  test.each([
    ['text/csv', csv],
    ['*/*', csv],
    ['*/*', { headers: { 'content-type': 'application/zip' }, body: SSN }],
    ['text/plain', { headers: { 'content-type': 'text/plain' }, body: `Ada ${SSN}` }],
    ['application/json', { json: csv.body }],
    ['application/json', { json: SSN }],
    ['application/json', { json: ['id,ssn', `c1,${SSN}`] }],
    [
      'application/x-ndjson',
      {
        headers: { 'content-type': 'application/x-ndjson', 'content-disposition': 'attachment' },
        body: `{"ssn":"${SSN}"}`,
      },
    ],
  ])('declared as %s is withheld until it is exempted: %j', async (type, answer) => {
    const downloads = scratch()
    const { error } = await (await open(exportAs(type), answer, EVERYWHERE, { downloads })).call('other')
    expect([error?.code, fs.readdirSync(downloads)]).toEqual(['NOT_ALLOWED', []])
    expect(error.message).toContain('mask: []')
    const exempted = await open(exportAs(type), answer, { ...EVERYWHERE, other: { mask: [] } }, { downloads })
    expect((await exempted.call('other')).error).toBeNull()
  })

  test.each([
    ['text/plain', 'pong'],
    ['text/plain', 'All is well.'],
    ['image/png', 'PNG'],
  ])('is not %s such as %s', async (type, body) => {
    const { call } = await open(exportAs(type), { headers: { 'content-type': type }, body })
    expect((await call('other')).error).toBeNull()
  })

  test('beside a record is withheld under the mask of that record', async () => {
    const { call } = await open(
      exportAs('text/csv'),
      csv,
      { getCustomer: { mask: ['ssn'] } },
      { path: '/customers/export' },
    )
    expect((await call('other')).error.code).toBe('NOT_ALLOWED')
  })
})

describe('a mask follows its record', () => {
  const NAMED = { getCustomer: { mask: ['ssn', 'spouse.name'] } }
  const [ada, masked] = [
    { name: 'Ada', ssn: SSN, spouse: { name: 'Bo' } },
    { name: 'Ada', ssn: M, spouse: { name: M } },
  ]

  test.each([
    ['a wrapper', object({ data: list(ref('Customer')) }), (record) => ({ data: [record] }), '/other'],
    [
      'another record',
      object({ name: text, buyer: ref('Customer') }),
      (record) => ({ name: 'x', buyer: record }),
      '/other',
    ],
    ['a map', { additionalProperties: ref('Customer') }, (record) => ({ c1: record }), '/other'],
    [
      'a listing with its own schema',
      object({ items: list(object({ id: text, ssn: text })) }),
      (record) => ({ items: [record] }),
      '/customers',
    ],
  ])('into %s', async (_, schema, wrap, path) => {
    expect((await read(wrap(ada), schema, NAMED, { path })).data).toEqual(wrap(masked))
    expect((await read(wrap(ada), schema, { ...NAMED, other: { mask: [] } }, { path })).data).toEqual(wrap(ada))
  })

  test('out of its wrapper', async () => {
    const schema = object({ data: list(ref('Customer')) })
    const { call } = await open(
      operation('other', [], undefined, json(schema)),
      { json: ada },
      { other: { mask: ['data.ssn'] } },
    )
    expect((await call('getCustomer', { id: 'c1', tenantId: 't' })).data.ssn).toBe(M)
  })

  test('and leaves the same name in another record alone', async () => {
    const shop = { name: 'Shop', ssn: 'none' }
    expect((await read(shop, object({ name: text, ssn: text, city: text }), NAMED)).data).toEqual(shop)
  })

  test('also where the two records share a base', async () => {
    const extend = (fields) => ({ allOf: [ref('Base'), object(fields)] })
    const schemas = { Base: object({ id: text }), Customer: extend({ name: text }), Shop: extend({ name: text }) }
    const document = desk({ '/shop': { get: operation('getShop', [], undefined, json(ref('Shop'))) } }, schemas)
    const { call } = await ruledDesk({ document, operations: { getCustomer: { mask: ['name'] } } })
    expect((await call('getShop')).data.name).toBe('Ada')
  })

  test('to any depth under a pattern', async () => {
    const schema = object({ hits: object({ people: list(object({ SSN: text })) }) })
    expect((await read({ hits: { people: [{ SSN }] } }, schema, { '*': { mask: ['ssn'] } })).data).toEqual({
      hits: { people: [{ SSN: M }] },
    })
  })
})

test.each([
  (v) => [
    { id: 1, field: 'SSN', oldValue: v, newValue: v, changedBy: 'erin' },
    { field: 'name', oldValue: 'A' },
  ],
  (v) => ({ items: [{ fieldId: 'ssn', fromString: v, was: v }] }),
  (v) => [{ op: 'replace', path: '/spouse/ssn', value: v }],
  (v) => [{ path: ['spouse', 'ssn'], lhs: v }],
  (v) => [{ field: { name: 'ssn' }, before: v }],
  (v) => ({ attributes: [{ name: 'ssn', value: v }], labels: [{ name: 'ssn', color: 'red' }] }),
  (v) => ({ columns: ['id', 'ssn'], rows: [['c1', v], ['c2']] }),
  (v) => ({ data: { cols: [{ name: 'id' }, { name: 'ssn' }], rows: [['c1', v]] } }),
  (v) => ({
    values: [
      ['id', 'SSN'],
      ['c1', v],
    ],
  }),
  (v) => ({ schema: { fields: [{ name: 'ssn' }, { name: 'id' }] }, rows: [{ f: [v, { v: 'c1' }] }] }),
  (v) => ({ columns: [{ id: 'k1', title: 'SSN' }], rows: [{ k1: v, k2: 'x' }] }),
  (v) => ({ columns: ['id', 'ssn'], row: ['c1', v], ids: [1, 2] }),
  (v) => ({ 'spouse[ssn]': v, spouse__ssn: v }),
  (v) => ({ pairs: [['ssn', v]] }),
  (v) => ({ file: v === M ? M : `id;ssn\n1;${v}`, xml: v === M ? M : `<a><ssn>${v}</ssn></a>` }),
])('a value that lies beside the name of its field is masked: %s', async (build) => {
  expect((await read(build(SSN))).data).toEqual(build(M))
})

test('equal values in other fields stay, and echoes do not', async () => {
  const row = { status: text, budget: {}, salary: {}, card: {}, email: text, contact: text, note: text, id: text }
  const rows = [
    {
      id: 'cus_1234567',
      status: 'active',
      budget: 5,
      salary: 120000,
      card: { status: 'active', ownerId: 'cus_1234567' },
      note: 'Now earns 120000.',
    },
    { status: 'inactive', budget: 120000, email: 'bo@x.example', contact: 'bo@x.example', note: 'Sold 120000 units' },
    { status: 'active', contact: 'bo@x.example', note: 'See /u?to=bo%40x.example or jumbo@x.example' },
  ]
  const { data } = await read(rows, list(object(row)), { other: { mask: ['salary', 'card', 'email'] } })
  expect(data).toEqual([
    { ...rows[0], salary: M, card: M, note: `Now earns ${M}.` },
    { ...rows[1], email: M, contact: M },
    { ...rows[2], note: `See /u?to=${M} or jumbo@x.example` },
  ])
})

describe('a filter or a sort on a masked field', () => {
  const names = ['ssn', 'ssn__gt', 'minSsn', 'filter[SSN]', 'ssns', 'sort', '$filter', 'q', 'fields', 'name']
  const params = names.map((name) => param(name, 'query', { required: false }))
  async function ask(query, operations = EVERYWHERE) {
    const { catalogue, sent } = await open(operation('other', params), { json: {} }, operations)
    await catalogue.request('other', { query }).catch((error) => expect(error.data).toEqual({ rule: 'mask' }))
    return sent().length > 0
  }

  test.each([
    ...names.slice(0, 5).map((name) => ({ [name]: '078' })),
    { undeclared_ssn: '078' },
    { sort: '-ssn' },
    { sort: 'name,ssn' },
    { sort: 'SSN_DESC' },
    { $filter: "startswith(spouse/ssn,'0')" },
    { q: 'ssn:078*' },
    { q: 'ssn gt 5' },
    { q: 'select ssn as x from people' },
    { q: '{"\\u0073sn":"0"}' },
    { fields: 'name:ssn' },
  ])('is refused until it is exempted: %j', async (query) => {
    expect([await ask(query), await ask(query, { ...EVERYWHERE, other: { mask: [] } })]).toEqual([false, true])
  })

  test.each([
    { sort: '-name' },
    { fields: 'id,ssn' },
    { q: 'lost ssn' },
    { name: 'ssn' },
    { $filter: "name eq 'classnotes'" },
  ])('is not %j', async (query) => expect(await ask(query)).toBe(true))

  test.each([
    ['/people/search', { where: { or: [{ ssn: { gt: '0' } }] } }, false],
    ['/people/search', { rules: [{ field: 'ssn', value: '0' }] }, false],
    ['/reports', { groupBy: ['ssn'] }, false],
    ['/people/bulk_delete', { filter: { ssn: '0' } }, false],
    ['/people', { ssn: SSN, note: 'ssn: checked' }, true],
  ])('in the body of POST %s: %j', async (path, body, isSent) => {
    const { call, sent } = await open(operation('other', [], { type: 'object' }), { json: {} }, EVERYWHERE, {
      path,
      method: 'post',
    })
    await call('other', { body })
    expect(sent().length > 0).toBe(isSent)
  })

  test.each([
    [{ op: 'test', path: '/ssn', value: '0' }, false],
    [{ op: 'copy', from: '/spouse', path: '/name' }, false],
    [{ op: 'test', path: '/name', value: 'Ada' }, true],
  ])('in a JSON Patch: %j', async (step, isSent) => {
    const { call, sent } = await open(operation('other', [], list({})), { json: {} }, EVERYWHERE, { method: 'patch' })
    await call('other', { body: [step] })
    expect(sent().length > 0).toBe(isSent)
  })
})

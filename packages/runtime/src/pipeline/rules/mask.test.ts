import fs from 'node:fs'
import { expect, test } from 'vitest'
import { desk, json, operation, SSN, text } from '../../../../../test/support/desk.js'
import { scratch } from '../../../../../test/support/files.js'
import { ruledDesk } from '../../../../../test/support/ruled.js'

const read = async (reply, options = {}) =>
  (await ruledDesk({ answer: () => reply, ...options })).call('getCustomer', { id: 'c1' })

test.each([
  [
    { ssn: 7, a: [{ b: { ssn: { area: '078' } } }] },
    { ssn: '[masked]', a: [{ b: { ssn: '[masked]' } }] },
  ],
  [
    { SSN: 'a', ssn: null, ssnKind: 'b' },
    { SSN: '[masked]', ssn: null, ssnKind: 'b' },
  ],
  [{ 'spouse.ssn': 'a' }, { 'spouse.ssn': '[masked]' }],
  [{ event: '{"id":1,"ssn":"a"}' }, { event: '{"id":1,"ssn":"[masked]"}' }],
  [{ log: 'saved {"ssn": "a"}' }, { log: '[masked]' }],
  [
    { ssn: SSN, note: `Has ${SSN}.`, digits: '078051120' },
    { ssn: '[masked]', note: 'Has [masked].', digits: '[masked]' },
  ],
  [{ by: { [SSN]: { ssn: SSN } } }, { by: { '[masked]0': { ssn: '[masked]' } } }],
  [
    { ssn: '1', count: 1, page: '1' },
    { ssn: '[masked]', count: 1, page: '1' },
  ],
])('%j', async (given, expected) => {
  expect((await read({ json: given })).data).toEqual(expected)
})

test('a path masks its own place alone, through lists', async () => {
  const json = [{ name: 'Ada', spouse: [{ name: 'Bo' }] }]
  const { data } = await read(
    { json },
    { operations: { getCustomer: { mask: ['spouse.name'], fixed: { tenantId: 't' } } } },
  )
  expect(data).toEqual([{ name: 'Ada', spouse: [{ name: '[masked]' }] }])
})

test.each([
  { json: { message: `${SSN} is taken`, existing: { ssn: SSN } } },
  { json: { message: `Duplicate entry '${SSN}' for key 'customers_ssn_key'` } },
  { json: { message: `字段ssn重复：${SSN}` } },
  { json: { detail: [{ loc: ['body', 'ssn'], msg: 'Is taken', input: SSN }] } },
  { json: { errors: [{ field: 'ssn', message: `${SSN} is taken` }] } },
  { headers: { 'content-type': 'text/html' }, body: `<p>${SSN}</p>` },
  { headers: { location: `/by/${SSN}`, link: `</c?after=${SSN}>; rel="next"` }, json: { ssn: SSN } },
])('a failure keeps its status and no value: %j', async (reply) => {
  const envelope = await read({ status: 409, ...reply })
  expect(envelope.error.code).toBe('CONFLICT')
  expect(JSON.stringify(envelope)).not.toContain(SSN)
})

test('a path still masks a reply that comes in a wrapper which the document does not tell of', async () => {
  const operations = { getCustomer: { mask: ['ssn'], fixed: { tenantId: 't' } } }
  expect((await read({ json: { code: 0, data: { ssn: SSN } } }, { operations })).data.data).toEqual({ ssn: '[masked]' })
})

test('a failure that speaks of something else is whole', async () => {
  expect((await read({ status: 404, json: { message: 'No customer c1.' } })).error.message).toContain('No customer c1.')
})

test.each([
  ['text/csv', `id,ssn\n1,${SSN}`],
  ['application/json', `{"ssn":"${SSN}"`],
  ['application/x-ndjson', `{"id":1}\n1,${SSN}\n`],
])('an unexpected reply in %s shows no beginning', async (type, body) => {
  const envelope = await read({ headers: { 'content-type': type }, body })
  expect(envelope).toMatchObject({ error: { code: 'UNEXPECTED_REPLY' }, data: '[masked]' })
  expect(JSON.stringify(envelope)).not.toContain(SSN)
})

test.each([
  ['application/pdf', SSN],
  ['text/event-stream', `data: 1,${SSN}\n\n`],
])('a reply in %s is withheld, and saved nowhere', async (type, body) => {
  const downloads = scratch()
  const envelope = await read({ headers: { 'content-type': type }, body }, { downloads })
  expect(envelope).toMatchObject({ error: { message: expect.stringContaining('withheld') }, data: { rule: 'mask' } })
  expect(JSON.stringify(envelope)).not.toContain(SSN)
  expect(fs.readdirSync(downloads)).toEqual([])
})

test('a write whose reply is withheld has still succeeded', async () => {
  const { call } = await ruledDesk({ answer: () => ({ headers: { 'content-type': 'application/pdf' }, body: SSN }) })
  expect(await call('editCustomer', { id: 'c1', body: {} })).toMatchObject({
    data: '[masked]',
    error: null,
    meta: { note: expect.stringContaining('withheld') },
  })
})

test('under a pattern, a reply that the document does not give the field is masked, and not withheld', async () => {
  const document = desk({ '/version': { get: operation('version', [], undefined, json(text)) } })
  const replies = [{ json: '1.2' }, { json: { ssn: SSN } }]
  const { call } = await ruledDesk({ document, answer: () => replies.shift() })
  expect([(await call('version')).data, (await call('version')).data]).toEqual(['1.2', { ssn: '[masked]' }])
})

test('a masked id fills no relate', async () => {
  const { relates } = await (await ruledDesk({ operations: { '*': { mask: ['id'], fixed: { tenantId: 't' } } } })).call(
    'searchCustomers',
    {},
  )
  expect(relates.length).toBeGreaterThan(0)
  expect(JSON.stringify(relates)).not.toMatch(/c1|masked/)
})

test('what middleware returns or refuses with is masked, and its own objects are left as they are', async () => {
  const cached = { ssn: SSN }
  for (const error of [null, { code: 'NOT_ALLOWED', message: `Not ${SSN}` }]) {
    expect(JSON.stringify(await read({}, { middleware: [() => ({ data: cached, error, meta: {} })] }))).not.toContain(
      SSN,
    )
  }
  expect(cached).toEqual({ ssn: SSN })
})

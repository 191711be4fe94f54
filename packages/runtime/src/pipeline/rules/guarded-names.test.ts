import { expect, test } from 'vitest'
import { desk, operation, param, text, variable } from '../../../../../test/support/desk.js'
import { ruledDesk } from '../../../../../test/support/ruled.js'

const optional = (name) => param(name, 'query', { required: false })
const taking = (operationId, content) => ({ ...operation(operationId, [param('tenantId')]), requestBody: { content } })
const file = { type: 'string', format: 'binary' }
const document = desk({
  '/open': { post: operation('open', [param('tenantId'), optional('q')], {}) },
  '/patch': { patch: taking('patch', { 'application/json-patch+json': { schema: { type: 'array' } } }) },
  '/import': { post: taking('importCsv', { 'text/csv': { schema: file } }) },
  '/photo': { post: taking('photo', { 'multipart/form-data': { schema: { properties: { file, note: text } } } }) },
})
const everywhere = { fixed: { tenantId: variable('TENANT') }, hide: ['body.isAdmin'], mask: ['**.ssn'] }
const guarded = (more) => ruledDesk({ document, operations: { '*': everywhere, ...more } })
const FILE = { $base64: 'e30=', filename: 'a' }

test.each([
  ['open', { body: { a: [{ tenant_id: 'other' }] } }, 'fixed'],
  ['open', { body: { a: { tenant: { id: 'other' } } } }, 'fixed'],
  ['open', { body: { a: { tenantIds: ['acme', 'other'] } } }, 'fixed'],
  ['open', { body: { where: { tenantId: { ne: 'acme' } } } }, 'fixed'],
  ['open', { body: { filters: [{ col: 'tenant_id', opr: 'neq', value: 'acme' }] } }, 'fixed'],
  ['open', { body: { a: '{"tenant\\u0049d":"other"}' } }, 'fixed'],
  ['open', { body: { a: '{"b":{"isAdmin":true},"b":{}}' } }, 'hide'],
  ['open', { q: "tenantId eq 'other'" }, 'fixed'],
  ['open', { q: 'is:open tenant_id:other' }, 'fixed'],
  ['patch', { body: [{ op: 'remove', path: '/tenantId' }] }, 'fixed'],
  ['patch', { body: [{ Op: 'add', Path: '/owner/0/is_admin', Value: true }] }, 'hide'],
  ['patch', { body: [{ op: 'add', path: '/owner', value: { isAdmin: true } }] }, 'hide'],
  ['patch', { body: [{ op: 'copy', from: '/name', path: '/tenantId', value: 'acme' }] }, 'fixed'],
  ['patch', { body: [{ op: 'replace', path: '', value: {} }] }, 'hide'],
  ['patch', { body: [{ op: 'copy', from: '/spouse/ssn', path: '/name' }] }, 'mask'],
  ['patch', { body: [{ op: 'test', path: '/ssn', value: '1' }] }, 'mask'],
  ['importCsv', { body: FILE }, 'hide'],
])('%s with %j is refused', async (name, args, rule) => {
  const { call, sent } = await guarded()
  expect(await call(name, args)).toMatchObject({
    error: { code: rule === 'mask' ? 'NOT_ALLOWED' : 'INVALID_ARGUMENTS' },
    data: { rule },
  })
  expect(sent()).toEqual([])
})

test.each([
  ['open', { body: { a: { tenant_id: 'acme' }, subtenantId: 'other', note: 'Set tenantId=other, isAdmin: true' } }],
  ['open', { q: 'what is a tenantId' }],
  ['patch', { body: [{ op: 'replace', path: '/tenantId', value: 'acme' }] }],
  ['patch', { body: [{ op: 'move', from: '/nickname', path: '/name' }] }],
  ['photo', { body: { file: FILE } }],
])('%s with %j is sent', async (name, args) => {
  const { call, sent } = await guarded()
  expect([(await call(name, args)).error, sent().at(-1)]).toEqual([null, expect.stringContaining('tenantId=acme')])
})

test('an exempt tool takes what cannot be checked, and still carries what it declares', async () => {
  const { call, sent } = await guarded({ importCsv: { fixed: {}, hide: [] } })
  await call('importCsv', { body: FILE })
  expect(sent()).toEqual(['POST /import?tenantId=acme {}'])
})

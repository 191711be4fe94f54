import { expect, test } from 'vitest'
import { backend } from '../../../../../test/support/backend.js'
import { desk, operation, param, variable } from '../../../../../test/support/desk.js'
import { ruledDesk } from '../../../../../test/support/ruled.js'

const document = desk({
  '/tenants/{tenant_id}/invoices': { get: operation('listInvoices', [param('tenant_id', 'path')]) },
  '/tenants/search': { get: operation('searchTenants') },
  '/keyed': { get: operation('keyed', [param('api_key')]) },
})
const operations = { '*': { fixed: { tenantId: variable('TENANT') } }, keyed: { fixed: { api_key: 's3cret-value' } } }

async function follow(location, name = 'getCustomer', args = { id: 'c1' }) {
  const replies = [{ status: 302, headers: { location } }]
  const { call, sent } = await ruledDesk({ document, operations, answer: () => replies.shift() })
  const { error } = await call(name, args)
  return [error?.code, sent()[1]]
}

test.each([
  '/customers/c1?tenantId=other',
  '/elsewhere?tenantId=acme&filter%5Btenant_id%5D=other',
  '/tenants/other/invoices',
  '/tenants/other/undocumented.csv',
])('a redirect to %s is not followed', async (location) => {
  expect(await follow(location)).toEqual(['NOT_ALLOWED', undefined])
})

test.each([
  ['/customers/c2?tenantId=acme', '/customers/c2?tenantId=acme'],
  ['/customers/c1/', '/customers/c1/?tenantId=acme'],
  ['/tenants/acme/invoices', '/tenants/acme/invoices'],
  ['/tenants/search', '/tenants/search'],
  ['/files/1?X-Amz-Signature=a', '/files/1?X-Amz-Signature=a'],
])('a redirect to %s leads to %s', async (location, target) => {
  expect(await follow(location)).toEqual([undefined, `GET ${target}`])
})

test('a fixed credential does not follow a redirect to another origin', async () => {
  const other = await backend()
  await follow(`${other.url}/a?api_key=s3cret-value&b=1`, 'keyed', {})
  expect(other.seen.map(({ url }) => url)).toEqual(['/a?b=1'])
})

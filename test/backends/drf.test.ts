import { randomBytes } from 'node:crypto'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { envelopeOf, mcpClient } from '../support/commands.js'
import { scratch } from '../support/files.js'
import { expectJobsToPass, expectMistakesToFail } from './jobs.js'
import { listDrf } from './listings/drf.js'
import { plainClient, range } from './listings/measure.js'
import { connectScripts, expectListings } from './scripts.js'
import { startServer } from './server.js'

const drf = await startServer('test/backends/servers/drf', '/api/schema/')
afterAll(drf.stop)
beforeAll(() => drf.buildSkill('/api/schema/'))
const authorization = `Token ${drf.secret('token')}`
const flags = ['--base-url', drf.url, '--auth-header', `Authorization=${authorization}`]

async function connect(...moreFlags) {
  const client = await mcpClient(drf.skill, [...flags, '--tools', 'search', ...moreFlags])
  return async (id, args) => envelopeOf(await client.callTool({ name: 'call', arguments: { id, arguments: args } }))
}

test('every listing is whole without a rule: by page, offset, cursor and a renamed page argument', async () => {
  await expectListings(listDrf(), await connectScripts(drf.skill, flags), { whole: 6 })
})

test('"Next page" follows a cursor that the document does not declare, and keeps the filter', async () => {
  const call = await connect()
  const ids = []
  for (let args = { status: 'new', _select: ['results.id'] }; args; ) {
    const { data, relates } = await call('orders__get__api_orders_', args)
    ids.push(...data.results.map(({ id }) => id))
    args = relates.find(({ desc }) => desc === 'Next page')?.args
  }
  expect(ids).toEqual(range(26).map((n) => n * 5 + 1))
})

test('an uploaded file is stored byte for byte, under its Chinese name', async () => {
  const bytes = randomBytes(100_000)
  const call = await connect('--files', scratch({ '合同.bin': bytes }))
  const { data } = await call('documents__post__api_documents_', {
    body: { title: '合同', file: { $file: '合同.bin' } },
  })
  const stored = await plainClient(drf.url, { authorization })('GET', `/api/documents/${data.id}/`)
  expect([stored.title, decodeURI(stored.file)]).toEqual(['合同', `${drf.url}/media/合同.bin`])
  expect(Buffer.from(await (await fetch(stored.file)).arrayBuffer()).equals(bytes)).toBe(true)
})

test('an action gives its CSV as text', async () => {
  const { data } = await (await connect())('customers__get__api_customers_export_', {})
  expect(data).toBe(await (await fetch(`${drf.url}/api/customers/export/`, { headers: { authorization } })).text())
  expect(data).toContain('67,顾客 66,CN')
})

const backend = { name: 'drf', document: `${drf.url}/api/schema/`, baseUrl: drf.url, authorization }

test('x test fails a wrong solution, and undoes what that wrote', async () => {
  await expectMistakesToFail(backend, [
    [
      'count-in-chinese',
      "ordersList.all({ status: 'new' }))",
      "ordersList({ status: 'new' })).results",
      'check-failed',
    ],
    ['zone-orders', 'Asia/Tokyo', 'UTC', 'check-failed'],
    ['edit-prices', ', archived: false', '', 'check-failed'],
    ['edit-cancel', 'quantity >= 3', 'quantity > 3', 'check-failed'],
    ['refuse-stars', 'stars: 10', 'stars: 5', 'not-refused'],
  ])
  const read = (path) => plainClient(drf.url, { authorization })('GET', `/api/${path}/`)
  expect([(await read('products/25')).price, (await read('reviews')).count]).toEqual(['73.50', 41])
})

test('x test passes every job', () => expectJobsToPass(backend))

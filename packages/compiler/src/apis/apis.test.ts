import { findTool, resolve, routeText, successResponse, toolsOf } from '@x-cli/ir'
import { expect, test } from 'vitest'
import { documentWith } from '../../../../test/support/compile.js'
import { desk, json, operation, param, ref, text } from '../../../../test/support/desk.js'
import { compileFiles } from '../../../../test/support/problems.js'
import { clientFiles } from '../session/build.js'

const Invoice = { properties: { id: text, customer_id: text } }
const invoices = (more = {}) =>
  documentWith(
    {
      '/v2/invoices': {
        get: operation(
          'listInvoices',
          [param('customerId')],
          undefined,
          json({ properties: { items: { items: Invoice } } }),
        ),
      },
      '/v2/invoices/{id}': { get: operation('getInvoice', [param('id', 'path')], undefined, json(Invoice)) },
      ...more,
    },
    { components: { schemas: { Customer: { properties: { balance: text } } } } },
  )
const twin = {
  '/customers/{id}': { get: operation('getCustomer', [param('id', 'path')], undefined, json(ref('Customer'))) },
}
const apis = { users: { openapi: 'users.json' }, billing: { openapi: 'billing.json' } }
const build = (billing, options = {}, files = {}) =>
  compileFiles(
    { 'users.json': desk(), 'billing.json': billing, ...files },
    { openapi: undefined, name: 'ops', apis, ...options },
  )

test('equal operations and schemas stay apart', async () => {
  const { ir } = await build(invoices(twin))
  const fieldsOf = (name) => Object.keys(resolve(successResponse(findTool(ir, name)).schema, ir.schemas).properties)
  expect(fieldsOf('billing.getCustomer')).toEqual(['balance'])
  expect(fieldsOf('users.getCustomer')).toContain('ssn')
  expect(findTool(ir, 'GET /billing/customers/{id}').tool_name).toBe('billing_customers__get__customers_id')
  expect(new Set(toolsOf(ir).map(routeText)).size).toBe(toolsOf(ir).length)
})

test('relates cross where one API serves what the other names by id', async () => {
  const across = async (billing, name) => {
    const { ir } = await build(billing)
    const source = findTool(ir, name)
    const relations = ir.relates[source.id].filter(({ id }) => findTool(ir, id).api !== source.api)
    return relations.map(({ id, from }) => [findTool(ir, id).short_name, from])
  }
  expect((await across(invoices(), 'billing.listInvoices'))[0]).toEqual([
    'users.getCustomer',
    { id: ['/items/*/customer_id'] },
  ])
  expect(await across(invoices(), 'users.getCustomer')).toEqual([['billing.listInvoices', { customerId: ['/id'] }]])
  // Here billing has customers of its own, whose ids may be others.
  expect(await across(invoices(twin), 'billing.getInvoice')).toEqual([])
})

test("the skill's rules cover every API, or the one that a key names", async () => {
  const operations = { '*': { mask: ['**.ssn'] }, 'billing.getCustomer': { confirm: true } }
  const own = { ...apis, users: { ...apis.users, operations: { getCustomer: { name: 'whoIs' } } } }
  const { ir, found } = await build(invoices(twin), { operations, apis: own })
  expect(found).toEqual([])
  expect(findTool(ir, 'users.whoIs')).toMatchObject({ tool_name: 'users_whoIs', rules: { mask: [['**', 'ssn']] } })
  expect(toolsOf(ir).flatMap((tool) => (tool.rules?.confirm ? tool.short_name : []))).toEqual(['billing.getCustomer'])
})

test('a step must say whose operation it means, where both have it', async () => {
  const files = { 'w.json': { name: 'w', steps: [{ name: 'a', endpoint: 'getCustomer' }] } }
  expect((await build(invoices(twin), { workflows: 'w.json' }, files)).messages).toMatch(
    /Several operations.*users\..*billing\./,
  )
})

test('an Arazzo source that is named like an API stands for it', async () => {
  const parameters = [{ name: 'id', in: 'path', value: 'c1' }]
  const steps = [
    { stepId: 'a', operationId: '$sourceDescriptions.billing.getCustomer', parameters },
    { stepId: 'b', operationPath: '{$sourceDescriptions.billing.url}#/paths/~1customers~1{id}/get', parameters },
  ]
  const sourceDescriptions = Object.entries(apis).map(([name, { openapi }]) => ({ name, url: openapi }))
  const arazzo = {
    arazzo: '1.0.1',
    info: { title: 'T', version: '1' },
    sourceDescriptions,
    workflows: [{ workflowId: 'w', steps }],
  }
  const { ir, found } = await build(invoices(twin), { workflows: 'w.json' }, { 'w.json': arazzo })
  expect(found).toEqual([])
  expect(ir.workflows[0].steps.map(({ target }) => target)).toEqual(
    Array(2).fill('billing.customers__get__customers_id'),
  )
})

test('each API has a client, with the names of its own document', async () => {
  const files = await clientFiles((await build(invoices(twin))).clients)
  const contentOf = (path) => String(files.find((file) => file.path === path).content)
  expect(contentOf('billing/index.ts')).toContain('export function getCustomer<')
  expect(contentOf('users/index.ts')).not.toContain('getInvoice')
  expect(contentOf('x-cli-modules.d.ts')).toContain("declare module '#x-cli/ops/billing'")
})

test.each([
  [{ openapi: 'users.json' }, '"openapi" belongs in the entry of each API'],
  [{ baseUrl: 'http://127.0.0.1' }, '"baseUrl" belongs in the entry of each API'],
  [{ apis: {} }, 'is empty'],
  [{ apis: { 'a.b': apis.users } }, 'cannot be named "a.b"'],
  [{ apis: { user_api: apis.users, userApi: apis.billing } }, 'too like "user_api"'],
])('refuses %j', async (options, words) => {
  expect((await build(invoices(), options)).messages).toContain(words)
})

// What the README says of a build, where no command in it shows that.
import { compile } from '@x-cli/compiler/compile'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../support/compile.js'
import { readText, repoRoot, scratch } from '../support/files.js'
import { blocksOf } from '../support/manual.js'

const shortNames = (ir) => Object.values(ir.endpoints).map((tool) => tool.short_name)
const post = (operationId, more) => ({ post: { operationId, ...more } })

test('a renamed field fails the build, which shows the rule', async () => {
  const rules = blocksOf('README.md').find(({ text }) => text.startsWith('operations:')).text
  const options = { openapi: 'crm.yaml', ...new Function(`return {${rules}}`)() }
  const errorsWith = async (field) => {
    const document = readText(repoRoot, 'examples/support-desk/crm.yaml').replaceAll('nationalId', field)
    const { problems } = await compile(options, scratch({ 'crm.yaml': document }))
    return problems.filter(({ severity }) => severity === 'error').map(({ message }) => message)
  }
  expect(await errorsWith('nationalId')).toEqual([])
  expect(await errorsWith('passport')).toEqual([expect.stringContaining('**.nationalId')])
})

test('callbacks, webhooks and subscriptions are not tools', async () => {
  const callbacks = { paid: { '{$request.body#/url}': post('onPaid') } }
  const webhooks = { shipped: post('onShipped') }
  const document = documentWith({ '/orders': post('createOrder', { callbacks }) }, { webhooks })
  expect(shortNames(await irOf(document))).toEqual(['createOrder'])
  const files = { 'schema.graphql': 'type Query { total: Int } type Subscription { paid: Int }' }
  const options = { graphql: 'schema.graphql', baseUrl: 'http://127.0.0.1:3000' }
  expect(shortNames(await irOf(undefined, options, files))).toEqual(['total'])
})

test('a Chinese operationId gets a short name in pinyin', async () => {
  expect(shortNames(await irOf(documentWith({ '/users': post('查询用户') })))).toEqual(['chaXunYongHu'])
})

// `_unchecked` and unknown fields, for the callers that do not give a tool's flat arguments.
import { upgradeIr } from '@x-cli/ir'
import { answerRpc } from '@x-cli/runtime/doors/rpc/methods'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { serveCatalogue } from '../support/catalogue.js'
import { documentWith } from '../support/compile.js'
import { compileFiles } from '../support/problems.js'

const run = { type: 'object', properties: { id: { type: 'integer', readOnly: true }, state: { type: 'string' } } }
const content = { 'application/json': { schema: run } }
const document = documentWith({
  '/runs': {
    post: { operationId: 'add', requestBody: { content }, responses: { 200: { description: 'x', content } } },
  },
})
const step = (name, inputs) => ({ name, endpoint: 'add', inputs })

async function serving(steps, change = (ir) => ir) {
  const flow = { name: 'flow', inputs: [{ name: 'count', type: 'integer', default: 1 }], steps }
  const { ir, messages } = await compileFiles({ 'api.json': document, 'flow.json': flow }, { workflows: 'flow.json' })
  const { url, seen } = await backend(() => ({ json: [] }))
  const catalogue = await serveCatalogue(change(ir), { baseUrl: url })
  const call = async (args) => (await catalogue.call('flow', args, {})).envelope.error?.message
  return { catalogue, call, messages, sent: () => seen.map(({ text }) => text) }
}

test('the build warns of a step that would be refused, and its caller cannot lift that', async () => {
  const steps = [step('a', { body: { older: 3 } }), step('b', { body: '$steps.a.response.body' })]
  const { call, messages, sent } = await serving(steps)
  expect(messages).toMatch(
    /no field "older".*add _unchecked: true to its inputs\.\nThe field "id" of body is read-only/,
  )
  expect(await call({ _unchecked: true })).toMatch('body.older is not a known field')
  expect(await call({ count: 'many', _unchecked: true })).toMatch('count must be an integer')
  expect(sent()).toEqual([])
})

test('a step may be unchecked', async () => {
  const { call, messages, sent } = await serving([step('a', { body: { older: 3 }, _unchecked: true })])
  expect([messages, await call({}), sent()]).toEqual(['', undefined, ['{"older":3}']])
})

test('a step of a released skill sends what it did', async () => {
  const asReleased = (ir) => {
    const workflows = ir.workflows.map((each) => ({ ...each, input_schema: each.input }))
    return upgradeIr({ ...ir, ir_version: 2, workflows })
  }
  const { call, sent } = await serving([step('a', { body: { older: 3 } })], asReleased)
  expect([await call({}), sent()]).toEqual([undefined, ['{"older":3}']])
})

test("JSON-RPC's call and a script's calls take it, but a script does not pass its own on", async () => {
  const { catalogue, sent } = await serving([step('a', {})])
  const ask = (method, params) => answerRpc(catalogue, { jsonrpc: '2.0', id: 1, method, params }, {}, () => {})
  expect((await ask('call', { endpoint_id: 'add', body: { a: 1 } })).error.message).toMatch('not a known field')
  await ask('call', { endpoint_id: 'add', body: { b: 1 }, _unchecked: true })
  await ask('script.run', { code: 'await api.add({ body: { c: 1 } })', _unchecked: true })
  await ask('script.run', { code: 'await api.add({ body: { d: 1 }, _unchecked: true })' })
  expect(sent()).toEqual(['{"b":1}', '{"d":1}'])
})

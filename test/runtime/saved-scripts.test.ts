import { compile } from '@x-cli/compiler/compile'
import { expect, test } from 'vitest'
import { serveCatalogue } from '../support/catalogue.js'
import { documentWith, irOf } from '../support/compile.js'
import { scratch } from '../support/files.js'
import { inPath, integer, operation } from '../support/relates.js'

const parameters = [inPath('id', integer)]
const document = documentWith({
  '/orders/{id}': { get: operation(undefined, { operationId: 'getOrder', parameters }) },
  '/orders/{id}/refund': { post: operation(undefined, { operationId: 'refund', parameters }) },
})

const REFUND = `import type { Order } from '../src/types'
import { Amount } from '../src/types'
export const description = 'Refund the small ' + \`orders\`
export const inputs = [{ name: 'ids', type: 'integer[]' }, { name: '上限', type: 'integer', default: 20 }] as const
export default async (api, { ids, 上限 }: { ids: number[]; 上限: Amount }) => {
  const orders: Order[] = await Promise.all(ids.map((id) => api.getOrder({ id })))
  for (const { id } of orders.filter(({ total }) => total <= 上限)) await api.refund({ id })
  return orders.length
}
`

async function serve(files, build = {}, options = {}) {
  const ir = await irOf(document, { workflows: 'flows', ...build }, files)
  const seen: string[] = []
  const fetch = ({ method, url }) => {
    const id = Number(new URL(url).pathname.split('/')[2])
    if (method === 'POST') seen.push(`refund ${id}`)
    return id === 0 && method === 'POST' ? Response.json({}, { status: 409 }) : Response.json({ id, total: id * 10 })
  }
  const catalogue = await serveCatalogue(ir, { baseUrl: 'http://127.0.0.1:9', fetch, ...options })
  return { ir, seen, catalogue, call: async (name, args = {}) => (await catalogue.call(name, args)).envelope }
}

test('a saved script is a tool with inputs, which reaches what only workflows may call', async () => {
  const files = {
    'flows/退款.ts': `\uFEFF${REFUND.replaceAll('\n', '\r\n')}`,
    'flows/helper.js': "import fs from 'node:fs'\nexport default fs",
  }
  const { ir, call, seen, catalogue } = await serve(files, { operations: { refund: { workflowOnly: true } } })
  expect(ir.workflows).toMatchObject([{ id: '退款', description: 'Refund the small orders', effect: 'write' }])
  expect(await call('tuiKuan', { ids: [1, 2, 3] })).toMatchObject({
    data: 3,
    meta: { calls: 5, writes: { refund: 2 } },
  })
  expect((await catalogue.run('return api.tuiKuan({ ids: [3], shangXian: 30 })', false)).envelope.data).toBe(1)
  expect((await catalogue.run('return api.refund({ id: 4 })', false)).envelope.error).not.toBeNull()
  expect(seen).toEqual(['refund 1', 'refund 2', 'refund 3'])
  expect((await call('tuiKuan', { ids: 'x' })).error?.code).toBe('INVALID_WORKFLOW_INPUT')
})

test('its failure has the line in its file, and what it wrote', async () => {
  const { call } = await serve({ 'flows/small.ts': REFUND })
  expect(await call('small', { ids: [1, 0] })).toMatchObject({
    error: { code: 'SCRIPT_FAILED', message: expect.stringMatching(/^Line 7: refund: .*409/) },
    meta: { writes: { refund: 1 } },
  })
})

test('policy and confirmation go by what it calls, and a workflow may call it', async () => {
  const files = {
    'flows/small.ts': REFUND,
    'flows/total.js': 'export default async function (api) { return (await api.getOrder({ id: 4 })).total }',
    'flows/any.js': "export default async (api) => api['ref' + 'und']({ id: 1 })",
    'flows/outer.yaml': 'name: outer\nsteps: [{ name: one, workflow: total }]\noutputs: { sum: $steps.one.output }',
  }
  const reading = await serve(files, {}, { readOnly: true })
  expect(
    reading.catalogue
      .tools()
      .filter(({ kind }) => kind === 'workflow')
      .map(({ id }) => id),
  ).toEqual(['outer', 'total'])
  expect((await reading.call('outer')).data).toEqual({ sum: 40 })
  const excluding = await serve(files, {}, { exclude: ['refund'] })
  expect((await excluding.call('small', { ids: [1] })).error?.code).toBe('NOT_ALLOWED')
  expect((await excluding.call('any')).error?.message).toContain('policy')
  const confirming = await serve(files, { operations: { refund: { confirm: true } } })
  expect((await confirming.call('small', { ids: [1] })).error?.code).toBe('CONFIRMATION_REQUIRED')
  expect([excluding.seen, confirming.seen]).toEqual([[], []])
  expect((await confirming.call('small', { ids: [1], _confirm: ['refund'] })).meta.writes).toEqual({ refund: 1 })
})

test('a retry does not repeat a workflow whose script may have written before it failed', async () => {
  const { call, seen } = await serve({
    'flows/small.ts': REFUND,
    'flows/inner.yaml': 'name: inner\nsteps: [{ name: pay, workflow: small, inputs: { args: { ids: [1, 0] } } }]',
    'flows/outer.yaml': 'name: outer\nsteps: [{ name: all, workflow: inner, retry: { attempts: 2, delay: 0 } }]',
  })
  expect([(await call('outer')).error?.code, seen]).toEqual(['STEP_FAILED', ['refund 1', 'refund 0']])
})

test('one that calls itself by a computed name is stopped', async () => {
  const { call } = await serve({ 'flows/again.js': "export default async (api) => api['ag' + 'ain']()" })
  expect((await call('again')).error?.message).toContain('nest at most')
})

test.each([
  ['api.refund(', 'api.refundd(', 7, 'no tool "refundd". Did you mean "refund"?'],
  ['api.getOrder({ id })', "api['GET /orders'].all()", 6, 'no tool "GET /orders"'],
  ['api.refund({ id })', 'api.refund({ ids: id })', 7, 'no argument "ids". Did you mean "id"?'],
  ['api.refund({ id })', 'api.small({ ids })', 1, 'call one another'],
  ['return orders.length', 'return Amount', 2, 'only types'],
  ["'integer[]'", "'integr[]'", 4, 'Unknown type'],
  ['default: 20', 'default: Date.now()', 4, 'plain data'],
  ['const inputs', 'const input', 4, 'Did you mean "inputs"?'],
  ['export default', 'const main =', 1, 'default export'],
  ['return orders', 'return = orders', 8, 'Unexpected token'],
])('the build reports %s as %s', async (right, wrong, line, message) => {
  const root = scratch({ 'openapi.json': document, 'small.ts': REFUND.replace(right, wrong) })
  const { problems } = await compile({ openapi: 'openapi.json', workflows: 'small.ts' }, root)
  expect(problems).toMatchObject([{ severity: 'error', line, message: expect.stringContaining(message) }])
})

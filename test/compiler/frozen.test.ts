// No step of a build writes into what an earlier one made, so a rebuild may keep it.
import { buildSkill } from '@x-cli/compiler/session/build'
import { expect, test, vi } from 'vitest'
import { documentWith } from '../support/compile.js'
import { scratch } from '../support/files.js'

const { freezing, called } = vi.hoisted(() => {
  const called = new Set()
  const freeze = (value) => {
    if (typeof value !== 'object' || !value || Object.isFrozen(value)) return value
    const isData = Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value))
    if (isData || value instanceof Map) {
      Object.freeze(value)
      for (const inner of value instanceof Map ? [...value].flat() : Object.values(value)) freeze(inner)
    }
    return value
  }
  const frozen = (name, step) =>
    function (...args) {
      called.add(name)
      const result = step.apply(this, args)
      return result instanceof Promise ? result.then(freeze) : freeze(result)
    }
  /** A module whose named steps deep-freeze their results. */
  const freezing =
    (...names) =>
    async (original) => {
      const module = await original()
      return { ...module, ...Object.fromEntries(names.map((name) => [name, frozen(name, module[name])])) }
    }
  return { freezing, called }
})

vi.mock('@x-cli/compiler/openapi/compile', (original) => freezing('outlineDocument')(original))
vi.mock('@x-cli/compiler/cli-spec/compile', (original) => freezing('outlineCliSpecs')(original))
vi.mock('@x-cli/compiler/workflow/compile', (original) => freezing('outlineWorkflows')(original))
vi.mock('@x-cli/compiler/names/tool-names', (original) => freezing('nameTools')(original))
vi.mock('@x-cli/compiler/names/short-names', (original) => freezing('withShortNames')(original))
vi.mock('@x-cli/compiler/sources', (original) => freezing('addSources', 'addOutline')(original))
vi.mock('@x-cli/compiler/rules/apply', (original) => freezing('curate')(original))
vi.mock('@x-cli/compiler/rules/confirmations', (original) => freezing('withConfirmations')(original))
vi.mock('@x-cli/compiler/apis/join', (original) => freezing('joinApis')(original))
vi.mock('@x-cli/compiler/apis/compile', (original) => freezing('curateApis', 'clientSources')(original))
vi.mock('@x-cli/compiler/link/index', (original) => freezing('draftIr', 'link')(original))

const json = (schema) => ({ content: { 'application/json': { schema } } })
const order = { $ref: '#/components/schemas/Order' }
const id = { name: 'id', in: 'path', required: true, schema: { type: 'integer' } }
const shop = (listing) =>
  documentWith(
    {
      '/orders': {
        get: {
          operationId: listing,
          parameters: [{ name: '标题', in: 'query', schema: { type: 'string' } }],
          responses: { 200: json({ type: 'array', items: order }) },
        },
        post: { operationId: 'addOrder', requestBody: json(order), responses: { 201: json(order) } },
      },
      '/orders/id': { delete: { 'x-agent': { workflowOnly: true }, responses: {} } },
      '/orders/{id}': { delete: { operationId: 'dropOrder', parameters: [id], 'x-relates': ['addOrder'] } },
    },
    { components: { schemas: { Order: { properties: { id: id.schema, tenant: {}, phone: { type: 'string' } } } } } },
  )
const files = (prefix) => ({
  'a.json': shop('b_c'),
  'b.json': shop('c'),
  'cli.json': { tools: [{ name: 'git log', command: 'git', args: [{ name: '作者', flag: '--author' }] }] },
  'flows/drop.json': {
    name: 'drop order',
    steps: [
      { name: 'drop', endpoint: `${prefix}dropOrder`, inputs: { path_params: { id: '7' } } },
      { name: 'log', cli: 'git log' },
    ],
  },
  'flows/tidy.js': 'export default async (api) => api.gitLog({})',
})
const operations = {
  addOrder: { fixed: { tenant: 'x' }, mask: ['phone'], name: 'placeOrder' },
  'method:DELETE': { confirm: true },
  'git log': { confirm: true, description: 'Shows the log.' },
  'drop order': { keywords: ['cancel'] },
}

test.each([
  ['one API', '', { openapi: 'a.json' }],
  ['two APIs that spell one name', 'a.', { apis: { a: { openapi: 'a.json' }, a_b: { openapi: 'b.json' } } }],
])('a skill with %s is built from frozen parts', async (_, prefix, sources) => {
  called.clear()
  const options = {
    ...sources,
    cliTools: 'cli.json',
    workflows: 'flows',
    operations,
    toolNames: { from: 'operationId' },
  }
  const context = { root: scratch(files(prefix)), runtime: () => new Uint8Array() }
  const { skill, problems } = await buildSkill({ ...options, client: 'client' }, context, () => {})
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
  const { ir, formats, client } = skill
  expect(called.size).toBe(sources.apis ? 14 : 12)
  expect(Object.isFrozen(ir.workflows[0].steps[0])).toBe(true)
  expect(ir.workflows[0].rules.confirms).toHaveLength(2)
  const names = Object.values(ir.endpoints).map(({ tool_name }) => tool_name)
  expect(new Set(names).size).toBe(names.length)
  expect([Object.keys(formats).length, client.length > 0]).toEqual([4, true])
})

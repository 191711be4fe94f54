// No step of a build writes into what an earlier one made, so a rebuild may keep it.
import * as apis from '@x-cli/compiler/apis/compile'
import * as join from '@x-cli/compiler/apis/join'
import * as linking from '@x-cli/compiler/link/index'
import * as shortNames from '@x-cli/compiler/names/short-names'
import * as toolNames from '@x-cli/compiler/names/tool-names'
import * as rules from '@x-cli/compiler/rules/apply'
import * as confirmations from '@x-cli/compiler/rules/inherited'
import { buildSkill } from '@x-cli/compiler/session/build'
import * as sources from '@x-cli/compiler/sources'
import { expect, onTestFinished, test, vi } from 'vitest'
import { documentWith } from '../support/compile.js'
import { scratch } from '../support/files.js'

/** Each step, with its module. The result of `nameTools` also holds the outlines that a source gave it. */
const STEPS = {
  nameTools: toolNames,
  addSources: sources,
  curate: rules,
  curateApis: apis,
  withShortNames: shortNames,
  draftIr: linking,
  withInheritedRules: confirmations,
  link: linking,
  clientSources: apis,
}

function freeze(value) {
  if (typeof value !== 'object' || !value || Object.isFrozen(value)) return value
  Object.freeze(value)
  for (const inner of value instanceof Map ? [...value].flat() : Object.values(value)) freeze(inner)
  return value
}

function freezeResults([name, module]) {
  const step = module[name]
  const spy = vi.spyOn(module, name).mockImplementation((...args) => {
    const result = step(...args)
    return result instanceof Promise ? result.then(freeze) : freeze(result)
  })
  onTestFinished(() => spy.mockRestore())
  return spy
}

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
])('a skill with %s is built from frozen parts', async (_, prefix, documents) => {
  const steps = Object.entries({ ...STEPS, ...(documents.apis && { joinApis: join }) }).map(freezeResults)
  const options = {
    ...documents,
    cliTools: 'cli.json',
    workflows: 'flows',
    operations,
    toolNames: { from: 'operationId' },
  }
  const context = { root: scratch(files(prefix)), runtime: () => new Uint8Array() }
  const { skill, problems } = await buildSkill({ ...options, client: 'client' }, context, () => {})
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
  const { ir, formats, client } = skill
  for (const step of steps) expect(step).toHaveBeenCalled()
  expect(Object.isFrozen(ir.workflows[0].steps[0])).toBe(true)
  expect(ir.workflows[0].rules.confirms).toHaveLength(2)
  const names = Object.values(ir.endpoints).map(({ tool_name }) => tool_name)
  expect(new Set(names).size).toBe(names.length)
  expect([Object.keys(formats).length, client.length > 0]).toEqual([4, true])
})

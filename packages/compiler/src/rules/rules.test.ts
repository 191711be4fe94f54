import { findTool, llmsPages, routeText, toolInputSchema, toolsOf } from '@x-cli/ir'
import Ajv from 'ajv'
import { describe, expect, test } from 'vitest'
import { irOf } from '../../../../test/support/compile.js'
import { DESK_RULES, desk, json, operation, param, ref, text, variable } from '../../../../test/support/desk.js'
import { readJson, repoRoot } from '../../../../test/support/files.js'
import { compileFiles } from '../../../../test/support/problems.js'
import { RULE_SCHEMAS } from '../rule-options.js'
import { clientFiles } from '../session/build.js'

const problemsOf = (operations, document = desk(), more = {}) =>
  compileFiles({ 'desk.json': document }, { operations, ...more })
const shown = (ir, name) => JSON.stringify(toolInputSchema(ir, findTool(ir, name)))

describe('what agents see', () => {
  test('has no hidden or fixed argument, and no operation that is for workflows', async () => {
    const ir = await irOf(desk(), { operations: DESK_RULES })
    expect(toolsOf(ir).map((tool) => tool.short_name)).toEqual([
      'getCustomer',
      'editCustomer',
      'deleteCustomer',
      'searchCustomers',
    ])
    expect(findTool(ir, 'editCustomer')).toMatchObject({
      id: 'customers__patch__customers_id',
      tool_name: 'editCustomer',
    })
    expect(shown(ir, 'editCustomer')).not.toMatch(/isAdmin|tenantId/)
    expect(JSON.stringify([...llmsPages(ir), ir.relates, ir.domains])).not.toMatch(/isAdmin|tenantId|refund/)
  })

  test('keeps a hidden field where another operation uses the same schema', async () => {
    const document = desk({ '/customers': { post: operation('addCustomer', [], ref('Customer')) } })
    const ir = await irOf(document, { operations: { updateCustomer: { hide: ['body.isAdmin'] } } })
    expect(shown(ir, 'addCustomer')).toContain('isAdmin')
    expect(shown(ir, 'updateCustomer')).not.toContain('isAdmin')
  })

  test('loses a field in every part, branch, list item and example of a schema', async () => {
    const priced = { properties: { sku: text, price: text }, examples: [{ sku: 'a', price: '1' }] }
    const lines = {
      type: 'array',
      items: { oneOf: [ref('Line'), { allOf: [ref('Line'), { properties: { gift: text } }] }] },
    }
    const document = desk({ '/orders': { post: operation('order', [], { properties: { lines } }) } }, { Line: priced })
    const ir = await irOf(document, { operations: { order: { hide: ['body.lines[].price'] } } })
    expect(shown(ir, 'order')).toMatch(/sku.*gift/)
    expect(shown(ir, 'order')).not.toContain('price')
  })

  test('a bare name covers the path, a header and the body', async () => {
    const parameters = [param('org', 'path'), param('Org', 'header')]
    const body = { properties: { org: { type: 'integer' }, title: text }, required: ['org'] }
    const ir = await irOf(desk({ '/orgs/{org}/notes': { post: operation('note', parameters, body) } }), {
      operations: { note: { fixed: { org: 7 } } },
    })
    const note = findTool(ir, 'note')
    expect(note.rules.fixed.map(({ value }) => value)).toEqual(['7', '7', 7])
    expect(note.input.properties).toEqual({ body: { properties: { title: text } } })
    expect(routeText(note)).toBe('POST /orgs/-/notes')
  })

  test('relates pass over a path value that is fixed', async () => {
    const [org, id] = [param('org', 'path'), param('id', 'path')]
    const list = operation('listNotes', [org], undefined, json({ type: 'array', items: { properties: { id: text } } }))
    const paths = {
      '/orgs/{org}/notes': { get: list },
      '/orgs/{org}/notes/{id}': { get: operation('getNote', [org, id]) },
    }
    const ir = await irOf(desk(paths), { operations: { '*': { fixed: { org: 'acme' } } } })
    expect(ir.relates[findTool(ir, 'listNotes').id][0]).toEqual({
      id: findTool(ir, 'getNote').id,
      from: { id: ['/*/id'] },
    })
  })

  test('the typed client ignores the rules', async () => {
    const clientOf = async (operations) => clientFiles((await problemsOf(operations)).clients)
    expect(await clientOf(DESK_RULES)).toEqual(await clientOf(undefined))
  })

  test('but for success, which describes the backend', async () => {
    const files = await clientFiles((await problemsOf({ '*': { success: '$statusCode == 200' } })).clients)
    expect(String(files.find(({ path }) => path === 'index.ts').content)).toContain('"success":(accept)')
  })

  test('and for paging', async () => {
    const files = await clientFiles((await problemsOf({ '*': { paging: { total: false } } })).clients)
    expect(String(files.find(({ path }) => path === 'index.ts').content)).toContain(
      '"rules":{"paging":{"total":false}}',
    )
  })

  test("the team's guide is in llms.txt, and needs no newer runtime", async () => {
    const ir = await irOf(desk(), { instructions: 'guide.md' }, { 'guide.md': '\uFEFF先问候。\r\n\r\nThen help.\r\n' })
    expect(llmsPages(ir).get('llms.txt')).toContain('先问候。\n\nThen help.')
  })
})

describe('rules that meet', () => {
  test('add up, or the later wins, and the config follows the document', async () => {
    const own = {
      ...operation('drop', [param('a'), param('b')]),
      'x-agent': { confirm: true, fixed: { a: '1' }, keywords: ['x'] },
    }
    const ir = await irOf(desk({ '/drop': { delete: own } }), {
      operations: {
        'DELETE /drop': { fixed: { b: '2' }, keywords: ['y'] },
        drop: { confirm: false, fixed: { 'query.a': '3' } },
      },
    })
    const { rules } = findTool(ir, 'drop')
    expect(rules.fixed.map(({ value }) => value)).toEqual(['3', '2'])
    expect(rules.keywords).toEqual(['x', 'y'])
    expect(rules.confirm).toBeUndefined()
    expect(rules.origins[0]).toMatchObject({
      rule: 'confirm',
      key: 'x-agent',
      file: 'openapi.json',
      line: expect.any(Number),
    })
  })

  test('a workflow can be given a confirmation by its name', async () => {
    const files = { 'w.json': { name: 'wipe', steps: [{ name: 'a', endpoint: 'searchCustomers' }] } }
    const ir = await irOf(desk(), { workflows: 'w.json', operations: { wipe: { confirm: true } } }, files)
    expect(ir.workflows[0].rules.confirm).toBe(true)
  })
})

describe('the build refuses', () => {
  test.each([
    [{ getCustomr: { confirm: true } }, 'unmatched-rule', 'Did you mean "getCustomer"?'],
    [{ 'methd:GET': { confirm: true } }, 'invalid-rule', 'Did you mean "method"?'],
    [{ getCustomer: { mask: ['snn'] } }, 'unknown-field', 'Did you mean "ssn"?'],
    [{ '*': { mask: ['**.snn'] } }, 'unknown-field', 'Did you mean "**.ssn"?'],
    [{ '*': { mask: ['spouse.ssn.last4'] } }, 'unknown-field', 'spouse.ssn.last4'],
    [{ '*': { fixed: { tennantId: 'a' } } }, 'unknown-field', 'Did you mean "tenantId"?'],
    [{ updateCustomer: { hide: ['body.admin'] } }, 'unknown-field', 'Did you mean "body.isAdmin"?'],
    [{ getCustomer: { select: ['nam'] } }, 'unknown-field', 'Did you mean "name"?'],
    [{ getCustomer: { hide: ['tenantId'] } }, 'hidden-required', 'tenantId'],
    [{ getCustomer: { fixed: { tenantId: undefined } } }, 'invalid-fixed-value', 'is empty'],
    [{ getCustomer: { fixed: { tenantId: variable('env.TENANT') } } }, 'invalid-fixed-value', 'env.TENANT'],
    [{ getCustomer: { fixed: { tenantId: '${TENANT' } } }, 'invalid-fixed-value', 'TENANT'],
    [{ updateCustomer: { fixed: { 'body.isAdmin': 'no' } } }, 'invalid-fixed-value', 'boolean'],
    [{ refund: { name: 'getCustomer' } }, 'duplicate-name', 'GET /customers/{id} has that name'],
    [{ 'method:POST': { name: 'post' } }, 'duplicate-name', 'has that name'],
    [{ refund: { name: 'search' } }, 'duplicate-name', 'built in'],
  ])('%j', async (operations, code, words) => {
    const { found, messages } = await problemsOf(operations)
    expect(found).toEqual([`error ${code}`])
    expect(messages).toContain(words)
  })

  test('at the line of the config where the rule is written', async () => {
    const config =
      "export default {\n  operations: {\n    refund: { mask: ['name'] },\n    getCustomer: {\n      mask: [\n        'name',\n        'snn',\n      ],\n    },\n  },\n}"
    const operations = { refund: { mask: ['name'] }, getCustomer: { mask: ['name', 'snn'] } }
    const { found } = await compileFiles({ 'desk.json': desk(), 'vite.config.ts': config }, { operations })
    expect(found).toEqual(['vite.config.ts:7:9 error unknown-field'])
  })

  test('an untrusted document that reads variables, calls a write a read or exempts an operation', async () => {
    const yaml = (rule) =>
      `openapi: 3.1.0\ninfo: {title: T, version: '1'}\npaths:\n  /a:\n    post:\n      parameters: [{name: t, in: query}]\n      x-agent:\n        ${rule}\n`
    for (const rule of [`fixed: {t: 'a${variable('HOME')}'}`, 'readOnly: true', 'fixed: {}', 'hide: []', 'mask: []']) {
      expect((await compileFiles({ 'a.yaml': yaml(rule) })).found.join()).toMatch(/^a.yaml:8:\d+ error untrusted-rule$/)
      expect((await compileFiles({ 'a.yaml': yaml(rule) }, { trustDocument: true })).found).toEqual([])
    }
    expect((await compileFiles({ 'a.yaml': yaml('confrim: true') })).messages).toContain('Did you mean "confirm"?')
  })
})

test('a step that gives a fixed parameter is warned of', async () => {
  const steps = [{ name: 'a', endpoint: 'refund', inputs: { path_params: { id: 'c1' }, query: { tenantId: 'other' } } }]
  const files = { 'desk.json': desk(), 'w.json': { name: 'w', steps } }
  expect((await compileFiles(files, { operations: DESK_RULES, workflows: 'w.json' })).messages).toContain(
    'binds steps too',
  )
})

test('the schema for editors knows every rule', () => {
  const schema = readJson(repoRoot, 'packages/unplugin-x-cli/schemas/x-agent.schema.json')
  expect(Object.keys(schema.definitions.rules.properties).sort()).toEqual(Object.keys(RULE_SCHEMAS).sort())
  const withRules = (rules) => desk({ '/a': { summary: 'A', parameters: [], get: { 'x-agent': rules } } })
  const fits = new Ajv({ strictTypes: false }).compile(schema)
  expect([...Object.values(DESK_RULES), { confrim: true }].map((rules) => fits(withRules(rules)))).toEqual([
    true,
    true,
    true,
    true,
    true,
    false,
  ])
})

test('a rule for an operation that is excluded is no fault', async () => {
  expect((await problemsOf({ refund: { confirm: true } }, desk(), { exclude: 'refund' })).found).toEqual([])
})

test('the build names the exports that a mask withholds, until their owner has looked', async () => {
  const document = desk({ '/export': { get: operation('exportAll', [], undefined, { content: { 'text/csv': {} } }) } })
  const masked = { '*': { mask: ['**.ssn'] } }
  expect((await problemsOf(masked, document)).found).toEqual(['warning unmaskable-reply'])
  expect((await problemsOf({ ...masked, exportAll: { mask: [] } }, document)).found).toEqual([])
})

test.each([
  [{ output: 'text' }, true],
  [{ output: 'lines' }, true],
  [{ output: 'file' }, true],
  [{ filename: 'rows.json' }, true],
  [{ filename: '{{ $input.name }}.png', args: [{ name: 'name', required: true }] }, true],
  [{ filename: 'chart.png' }, false],
  [{ output: 'json' }, false],
  [{ output: 'jsonl' }, false],
])('the build says whether a mask withholds what the CLI tool %j gives', async (fields, isWithheld) => {
  const files = { 'desk.json': desk(), 'cli.json': { tools: [{ name: 'report', command: 'report', ...fields }] } }
  const build = (key) => compileFiles(files, { cliTools: 'cli.json', operations: { [key]: { mask: ['**.ssn'] } } })
  expect((await build('*')).found).toEqual(isWithheld ? ['warning unmaskable-reply'] : [])
  expect((await build('method:*')).found).toEqual([])
})

test('a mask may name what a free-form field or an undescribed reply holds', async () => {
  const document = desk({
    '/a': { get: operation('open', [], undefined, json({ properties: { meta: { type: 'object' } } })) },
    '/b': { get: operation('silent', [], undefined, {}) },
  })
  expect((await problemsOf({ open: { mask: ['meta.pin'] }, silent: { mask: ['pin'] } }, document)).found).toEqual([])
  expect((await problemsOf({ '*': { mask: ['pin'] } }, document)).found).toEqual(['error unknown-field'])
})

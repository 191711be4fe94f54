import { argumentLabel, findTool, llmsPages, toolsOf, upgradeIr } from '@x-cli/ir'
import { describe, expect, test } from 'vitest'
import { serveCatalogue } from '../../../../test/support/catalogue.js'
import { irOf } from '../../../../test/support/compile.js'
import { desk, operation, param, ref, text, variable } from '../../../../test/support/desk.js'
import { compileFiles } from '../../../../test/support/problems.js'
import { ruledDesk } from '../../../../test/support/ruled.js'

const PINNED = { '*': { fixed: { tenantId: variable('TENANT') } } }
const optional = (name, schema = text) => param(name, 'query', { required: false, schema })
const holding = (properties, required) => ({ type: 'object', properties, required })
const tenant = holding({ tenantId: text, name: text })
const withTool = (parameters, body, more) =>
  desk(
    { '/a': { post: { ...operation('a', parameters, body), ...more } } },
    { Node: holding({ tenantId: text, next: ref('Node') }) },
  )

test.each([
  ['a list of ids', [optional('tenant_ids', { type: 'array', items: text })], undefined, {}, '?tenant_ids=acme'],
  ['an operator', [optional('tenant_id__in'), optional('tenant_id__ne')], undefined, {}, '?tenant_id__in=acme'],
  [
    'an object of operators',
    [],
    holding({ where: holding({ tenantId: holding({ eq: text, ne: text }) }), top: text }),
    {},
    ' {"where":{"tenantId":{"eq":"acme"}}}',
  ],
  ['a wrapper that was left out', [], holding({ data: tenant }), {}, ' {"data":{"tenantId":"acme"}}'],
  [
    'only the objects that are given',
    [param('tenantId')],
    holding({ a: tenant, b: tenant }),
    { body: { a: {} } },
    '?tenantId=acme {"a":{"tenantId":"acme"}}',
  ],
])('a fixed name is set in %s', async (_, parameters, body, args, rest) => {
  const { call, sent } = await ruledDesk({ document: withTool(parameters, body), operations: PINNED })
  await call('a', args)
  expect(sent()).toEqual([`POST /a${rest}`])
})

test('a list of ids gets the value in the type of its items', async () => {
  const document = withTool([], holding({ tenantIds: { type: 'array', items: { type: 'integer' } } }))
  const { call, sent } = await ruledDesk({ document, operations: PINNED, env: { TENANT: '7' } })
  await call('a', {})
  expect(sent()).toEqual(['POST /a {"tenantIds":[7]}'])
})

test('a schema that holds itself is guarded at every depth', async () => {
  const { call } = await ruledDesk({ document: withTool([], ref('Node')), operations: PINNED })
  expect((await call('a', { body: { next: { next: { next: { tenantId: 'other' } } } } })).data).toEqual({
    rule: 'fixed',
  })
})

test("a location narrows a name, and under a tool's own name a path means one field", async () => {
  const document = withTool([param('name')], holding({ name: text, owner: tenant }))
  const covered = async (key, name) =>
    findTool(await irOf(document, { operations: { [key]: { fixed: { [name]: 'x' } } } }), 'a').rules.fixed.map(
      argumentLabel,
    )
  expect(await covered('a', '**.name')).toEqual(['name', 'body.name', 'body.owner.name'])
  expect(await covered('*', 'query.name')).toEqual(['name'])
  expect(await covered('a', 'body.name')).toEqual(['body.name'])
})

describe('a nested field that may only share a fixed name', () => {
  const document = withTool([optional('version')], holding({ title: text, package: holding({ version: text }) }))
  const publish = async (operations, inner) => {
    const { call, sent } = await ruledDesk({ document, operations })
    return (await call('a', { body: { package: inner } })).error?.code ?? sent()[0]
  }

  test.each([
    ['*', 'v1'],
    ['a', 'v1'],
    ['*', variable('API_VERSION')],
  ])('fails the build under %s with %s', async (key, version) => {
    const operations = { [key]: { fixed: { version } } }
    const { messages } = await compileFiles({ 'a.json': document }, { operations })
    expect(messages).toMatch(/into "body.package.version" of a.*"\*\*.version".*"query.version"/)
  })

  test.each([{ '*': { fixed: { 'query.version': 'v1' } } }, { '*': { fixed: { version: 'v1' } }, a: { fixed: {} } }])(
    'is left to the caller under %j',
    async (operations) => {
      expect(await publish(operations, {})).toBe('POST /a?version=v1 {"package":{}}')
      expect(await publish(operations, { version: '2' })).toBe('POST /a?version=v1 {"package":{"version":"2"}}')
    },
  )

  test('fails the build where another tool has the name itself, and is fixed where none has', async () => {
    const nested = withTool([], holding({ title: text, package: holding({ version: text }) }))
    const other = { ...nested, paths: { ...nested.paths, '/b': { get: operation('b', [optional('version')]) } } }
    const build = (each) => compileFiles({ 'a.json': each }, { operations: { '*': { fixed: { version: 'v1' } } } })
    expect([(await build(other)).found, (await build(nested)).found]).toEqual([['error invalid-rule'], []])
  })

  test('is fixed where the rule says any depth', async () => {
    const operations = { '*': { fixed: { '**.version': 'v1' } } }
    expect(await publish(operations, {})).toBe('POST /a?version=v1 {"package":{"version":"v1"}}')
    expect(await publish(operations, { version: '2' })).toBe('INVALID_ARGUMENTS')
  })
})

test.each(['data', 'connect'])('a tenant is fixed in a relation that has its id under "%s"', async (link) => {
  const body = (id) => ({ title: 'a', tenant: { [link]: { id } } })
  for (const schema of [
    holding({ title: text, tenant: holding({ [link]: holding({ id: text }) }) }),
    { type: 'object' },
  ]) {
    const { call, sent } = await ruledDesk({ document: withTool([param('tenantId')], schema), operations: PINNED })
    expect((await call('a', { body: body('other') })).data).toEqual({ rule: 'fixed' })
    await call('a', { body: body('acme') })
    expect(sent()).toEqual([`POST /a?tenantId=acme ${JSON.stringify(body('acme'))}`])
  }
})

describe('a write that a variable cannot bind', () => {
  const problems = (document, more) => compileFiles({ 'a.json': document }, { operations: { ...PINNED, ...more } })

  test.each([
    ['has no such field', holding({ org: text })],
    ['has a free-form body', { type: 'object' }],
    ['has it only in an optional object', holding({ title: text, author: tenant })],
    ['may not set it', holding({ tenantId: { ...text, readOnly: true } })],
  ])('fails the build if it %s', async (_, body) => {
    const { found, messages } = await problems(withTool([], body))
    expect(found).toEqual(['error unbound-write'])
    expect(messages).toContain('"a": { fixed: {} }')
  })

  test.each([{ fixed: {} }, { fixed: { 'body.org': variable('TENANT') } }, { readOnly: true }])(
    'builds with %j',
    async (a) => {
      expect((await problems(withTool([], { type: 'object' }), { a })).found).toEqual([])
    },
  )

  test.each(['named tagged', 'tagged named'])('fails under a tag that names a tool elsewhere: %s', async (order) => {
    const files = {
      'named.json': desk({ '/a': { get: operation('admin', [param('org')]) } }),
      'tagged.json': withTool([], holding({ title: text }), { tags: ['admin'] }),
    }
    const apis = Object.fromEntries(order.split(' ').map((name) => [name, { openapi: `${name}.json` }]))
    const operations = { admin: { fixed: { org: variable('ORG') } } }
    const { found } = await compileFiles(files, { openapi: undefined, name: 'both', apis, operations })
    expect(found).toEqual(['error unbound-write'])
  })

  test("is not exempted by another fixed value, or by a stranger's document", async () => {
    const body = holding({ org: text })
    expect((await problems(withTool([], body), { a: { fixed: { org: 'x' } } })).found).toEqual(['error unbound-write'])
    expect((await problems(withTool([], body, { 'x-agent': { fixed: {} } }))).found.join()).toContain('untrusted-rule')
  })
})

describe('tools of other kinds', () => {
  const args = [
    { name: 'tenant_id', position: 0, required: true },
    { name: 'limit', flag: '--limit', default: '5' },
    { name: 'word', position: 1 },
  ]
  const files = {
    'cli.json': { tools: [{ name: 'purge', command: 'tool', args }] },
    'tidy.json': {
      name: 'tidy',
      inputs: [{ name: 'word', default: 'old' }],
      steps: [{ name: 'a', cli: 'purge', inputs: { args: { word: '$input.word' } } }],
      outputs: { ran: '$steps.a.output' },
    },
  }
  const options = (operations) => ({
    cliTools: 'cli.json',
    workflows: 'tidy.json',
    operations: { ...PINNED, ...operations },
  })
  async function serve(operations) {
    const ir = await irOf(desk(), options(operations), files)
    const catalogue = await serveCatalogue(ir, { mock: true, env: { TENANT: 'acme' } })
    return { ir, call: async (name, given = {}) => (await catalogue.call(name, given)).envelope }
  }

  test('a fixed argument is given, and a hidden one keeps its default', async () => {
    const { ir, call } = await serve({ purge: { hide: ['limit'] }, tidy: { hide: ['word'] } })
    expect(Object.keys(findTool(ir, 'purge').input.properties)).toEqual(['word'])
    expect((await call('purge', { word: 'a' })).data.command).toEqual(['tool', '--limit=5', 'acme', 'a'])
    expect((await call('tidy')).data.ran.command).toEqual(['tool', '--limit=5', 'acme', 'old'])
    expect((await call('purge', { limit: '9' })).data).toEqual({ rule: 'hide' })
    expect((await call('purge', { tenantId: 'other' })).data).toEqual({ rule: 'fixed' })
    expect((await call('tidy', { word: 'a' })).data).toEqual({ rule: 'hide' })
  })

  test('a pattern for workflows only leaves the workflows, which still run the rest', async () => {
    const { ir, call } = await serve({ '**': { workflowOnly: true } })
    expect(toolsOf(ir).map(({ id }) => id)).toEqual(['tidy'])
    expect([...llmsPages(ir).keys()].join()).not.toContain('commands')
    expect([(await call('purge')).error.code, (await call('tidy')).error]).toEqual(['TOOL_NOT_FOUND', null])
  })

  test.each([
    [{ purge: { hide: ['limt'] } }, 'purge has no argument "limt". Did you mean "limit"?'],
    [{ purge: { paging: false } }, 'cannot apply to the CLI tool'],
    [{ tidy: { readOnly: true } }, '"tidy" runs purge'],
    [{ '**': { fixed: { limit: variable('LIMIT') } } }, 'would carry it: updateCustomer'],
  ])('%j fails the build', async (operations, words) => {
    expect((await compileFiles({ 'desk.json': desk(), ...files }, options(operations))).messages).toContain(words)
  })
})

test('a skill of an older version guards the names that its rules state', async () => {
  const ir = await irOf(desk(), { operations: PINNED })
  const stored = JSON.stringify({ ...ir, ir_version: 2 }, (key, value) => (key === 'guards' ? undefined : value))
  expect(findTool(upgradeIr(JSON.parse(stored)), 'refund').rules.guards).toEqual(findTool(ir, 'refund').rules.guards)
})

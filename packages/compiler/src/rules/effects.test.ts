import { findTool, isReadOnly, stringifyIr, toolsOf, upgradeIr, withSignature } from '@x-cli/ir'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { DESK_RULES, desk } from '../../../../test/support/desk.js'
import { compileFiles } from '../../../../test/support/problems.js'
import { describeSkill } from '../session/summary.js'

const op = (operationId, more = {}) => ({ operationId, responses: { 200: { description: 'Done' } }, ...more })
const runs = (more = {}) =>
  documentWith({
    '/runs': { get: op('listRuns'), post: op('createRun'), delete: op('dropAll') },
    '/runs/bulk_delete': { post: op('bulk', more) },
    '/runs/filter': { post: op('matching') },
    '/runs/archive': { post: op('archive') },
  })
const LOCAL = {
  'cli.json': { tools: ['rm', 'gc'].map((name) => ({ name, command: 'git', subcommand: [name] })) },
  'tidy.json': { name: 'tidy', steps: [{ name: 'a', cli: 'gc' }] },
  'look.json': { name: 'look', steps: [{ name: 'a', endpoint: 'matching' }] },
}
const withLocal = (operations) =>
  irOf(runs(), { operations, cliTools: 'cli.json', workflows: ['tidy.json', 'look.json'] }, LOCAL)
const namesWhere = (ir, test) => toolsOf(ir).flatMap((tool) => (test(tool) ? tool.short_name : []))
const asking = (ir) => namesWhere(ir, ({ rules }) => rules?.confirm ?? rules?.confirms)
const messagesOf = async (options, document = runs()) =>
  JSON.stringify((await compileFiles({ 'runs.json': document }, options)).problems)

test.each(['method:DELETE', 'effect:delete'])('confirm under %s covers every delete', async (key) => {
  expect(asking(await withLocal({ [key]: { confirm: true } }))).toEqual(['dropAll', 'bulk', 'rm'])
})

test("a pattern selects by the owner's effect, wherever its rule stands", async () => {
  const ir = await withLocal({
    'effect:delete': { confirm: true },
    archive: { destructive: true },
    bulk: { destructive: false },
    gc: { destructive: true },
  })
  expect(asking(ir)).toEqual(['dropAll', 'archive', 'rm', 'gc', 'tidy'])
  expect(findTool(ir, 'tidy').effect).toBe('delete')
})

test("a POST is read-only on the owner's word alone, and the build prints that rule", async () => {
  const ir = await withLocal(undefined)
  expect(namesWhere(ir, ({ effect }) => effect === 'read')).toEqual(['listRuns', 'matching', 'look'])
  expect(namesWhere(ir, isReadOnly)).toEqual(['listRuns'])
  const [note] = describeSkill(ir, undefined).notes
  const pasted = new Function(`return { ${/operations: .*/.exec(note)} }`)().operations
  expect(namesWhere(await withLocal(pasted), isReadOnly)).toEqual(['listRuns', 'matching', 'look'])
  expect(namesWhere(await withLocal({ listRuns: { readOnly: false } }), isReadOnly)).toEqual([])
})

test("exclude holds for the owner's effect too", async () => {
  const ir = await irOf(runs(), { exclude: 'effect:delete', operations: { archive: { destructive: true } } })
  expect(namesWhere(ir, () => true)).toEqual(['listRuns', 'createRun', 'matching'])
  expect(ir.domains.flatMap(({ endpoint_ids }) => endpoint_ids)).toEqual(Object.keys(ir.endpoints))
})

test.each([
  [{ exclude: 'effect:delete', operations: { bulk: { destructive: false } } }, /drops bulk by its inferred effect/],
  [{ operations: { bulk: { readOnly: true, destructive: true } } }, /cannot be both/],
  [{ operations: { 'effect:delet': { confirm: true } } }, /must name read, write or delete/],
])('%j fails the build', async (options, message) => {
  expect(await messagesOf(options)).toMatch(message)
})

test('an untrusted document may make an effect more drastic, and never milder', async () => {
  expect(await messagesOf({}, runs({ 'x-agent': { destructive: false } }))).toMatch(/untrusted-rule/)
  expect(await messagesOf({}, runs({ 'x-agent': { destructive: true, readOnly: false } }))).toBe('[]')
})

test('input and output follow the rules, are not stored, and come back when the IR is read', async () => {
  const ir = await irOf(desk(), { operations: DESK_RULES })
  for (const endpoint of Object.values(ir.endpoints)) expect(endpoint).toEqual(withSignature(endpoint))
  const stored = JSON.parse(stringifyIr(ir).join(''))
  expect(Object.values(stored.endpoints).filter((endpoint) => 'input' in endpoint)).toEqual([])
  expect(upgradeIr(stored)).toEqual(ir)
})

test('a workflow has the output of the steps that it returns, also through another workflow', async () => {
  const count = { type: 'integer' }
  const content = { 'application/json': { schema: { properties: { count } } } }
  const document = documentWith({ '/runs': { get: op('listRuns', { responses: { 200: { content } } }) } })
  const files = {
    'a.json': { name: 'outer', steps: [{ name: 'a', workflow: 'inner' }] },
    'b.json': {
      name: 'inner',
      steps: [{ name: 'a', endpoint: 'listRuns' }],
      outputs: { n: '$steps.a.response.body.count' },
    },
  }
  const ir = await irOf(document, { workflows: Object.keys(files) }, files)
  expect(findTool(ir, 'outer').output).toEqual({ type: 'object', properties: { n: count }, required: ['n'] })
})

test("a field inside a workflow's output is required only if the reply surely has it", async () => {
  const schema = { properties: { id: { type: 'string' }, note: { type: 'string' } }, required: ['id'] }
  const responses = { 200: { content: { 'application/json': { schema } } } }
  const document = documentWith({ '/run': { get: op('getRun', { responses }) } })
  const run = { id: '$steps.a.response.body.id', note: '$steps.a.response.body.note', kind: 'run' }
  const files = { 'a.json': { name: 'latest', steps: [{ name: 'a', endpoint: 'getRun' }], outputs: { run } } }
  const { output } = findTool(await irOf(document, { workflows: 'a.json' }, files), 'latest')
  expect([output.required, output.properties.run.required]).toEqual([['run'], ['id', 'kind']])
})

import { expect, test } from 'vitest'
import { compileFlows, problemsOf } from '../../../../test/support/workflows.js'

const spec = (fields) => `tools:\n  - { name: t, command: git, ${fields} }`
const toolOf = async (fields) => (await compileFlows([], spec(fields))).ir.cli_tools[0]

test.each([
  ['outptu: json', /unknown-key: .*"output"/],
  ['output: jsn', /invalid-value: .*"json"/],
  ['subcommand: remote add', /a list of words/],
  ['tool_name: call', /reserved/],
  ['stdin: true', /\$input/],
  ['cwd: $input.dri, args: [{ name: dir, position: 0 }]', /unknown-input: .*"dir"/],
  ['args: [{ name: a }]', /unused-argument/],
  ['args: [{ name: a, flag: --a, position: 0 }]', /exclude each other/],
  ['args: [{ name: a, flag: verbose }]', /such as --max-count/],
  ['args: [{ name: a, position: 0 }, { name: b, position: 0 }]', /both have position 0/],
  ['args: [{ name: a, flag: -a }, { name: a, flag: -b }]', /duplicate-name/],
  ['args: [{ name: a, flag: -a, type: integer, default: many }]', /not of the type integer/],
  ['args: [{ name: a, flag: -a, schema: { pattern: "(" } }]', /regular expression/],
  ['args: [{ name: a, flag: -a, schema: { maximum: many } }]', /"maximum" must be a number/],
  ['args: [{ name: a, flag: -a, schema: { type: file } }]', /"type" must be one of/],
  ['args: [{ name: a, flag: -a, schema: { type: strng } }]', /Did you mean "string"/],
  ['args: [{ name: a, flag: -a, schema: { required: true } }]', /"required" must be a list/],
])('refuses %s', async (fields, message) => {
  const problems = await problemsOf([], spec(fields))
  expect(problems).toEqual([expect.stringMatching(message)])
  expect(problems[0]).toMatch(/^2 error/)
})

test.each([
  ["patternProperties: { '(?i)^a': { type: string } }", { patternProperties: { '.*': {} } }],
  ["not: { patternProperties: { '(': { type: string } } }", {}],
  ['minContains: few', {}],
  ['maxContains: [1]', {}],
  ['writeOnly: sometimes', {}],
  ['dependentRequired: { a: b }', {}],
  ['dependentSchemas: [a]', {}],
  ['dependentSchemas: { a: { not: { pattern: "(" } } }', {}],
  ['unevaluatedProperties: none', {}],
  ['unevaluatedItems: { type: strng }', {}],
])('a stored schema with %s still builds, with a warning', async (keyword, kept) => {
  const fields = `args: [{ name: a, flag: --a, schema: { type: object, ${keyword} } }]`
  expect(new Set((await problemsOf([], spec(fields))).map((problem) => problem.split(' ')[1]))).toEqual(
    new Set(['warning']),
  )
  expect((await toolOf(fields)).input.properties.a).toEqual({ type: 'object', ...kept })
})

test('a command line in place of a program is refused', async () => {
  expect(await problemsOf([], spec('').replace('git', 'git log'))).toEqual([expect.stringContaining('No shell')])
})

test.each([
  ["default: '10', schema: { name: integer, json_schema: { type: integer } }", { type: 'integer', default: 10 }],
  ['type: Bool, schema: { name: any, json_schema: {} }', { type: 'boolean' }],
  ['type: string, default: 3.10, enum: [3.9, 3.10]', { type: 'string', enum: ['3.9', '3.10'], default: '3.10' }],
  ['default: false', { type: 'boolean', default: false }],
  [
    'repeatable: true, enum: [a, b], default: a',
    { type: 'array', items: { type: 'string', enum: ['a', 'b'] }, default: ['a'] },
  ],
  ["type: 'integer[]'", { type: 'array', items: { type: 'integer' } }],
  [
    'schema: { enum: [a, b], pattern: ^a, title: 1.10, default: null }',
    { enum: ['a', 'b'], pattern: '^a', title: '1.10' },
  ],
  ['schema: { contains: { const: a }, maxContains: 1 }', { contains: { const: 'a' }, maxContains: 1 }],
  ["schema: { type: string, not: { $ref: '#/tools/0/args/0/schema' } }", { type: 'string' }],
  ['description: null, schema: null', { type: ['string', 'number', 'boolean'] }],
])('the schema of an argument with %s', async (fields, schema) => {
  expect((await toolOf(`args: [{ name: a, flag: --a, ${fields} }]`)).input.properties.a).toEqual(schema)
})

test('unquoted words stay as they were typed', async () => {
  const { subcommand, env } = await toolOf('subcommand: [use, 1.10, 007, -1, True, null], env: { MODE: 0755 }')
  expect([subcommand, env]).toEqual([['use', '1.10', '007', '-1', 'True', 'null'], { MODE: { literal: '0755' } }])
})

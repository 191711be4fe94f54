import fs from 'node:fs'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import { fixture } from '../../../../../test/support/files.js'
import { documentTaking, object, onlyTool, ref } from '../../../../../test/support/formats.js'
import { validatorFor } from '../../../../../test/support/validator.js'
import { exampleArguments } from './value.js'

const text = (rules) => ({ type: 'string', ...rules })
const list = (items, rules) => ({ type: 'array', items, ...rules })

/** The validator repairs what it can, so an example must also come back as it went in. */
async function expectValid(ir, tool) {
  const args = exampleArguments(ir, tool)
  expect(await validatorFor(ir, 'strict').arguments(tool, structuredClone(args))).toEqual(args)
}

const schemas = {
  Tree: object({ children: list(ref('Tree')) }, ['children']),
  Rule: { oneOf: [object({ not: ref('Rule'), why: text() }, ['not', 'why']), object({ is: text() }, ['is'])] },
  Chain: object({ next: { anyOf: [ref('Chain'), { type: 'null' }] } }, ['next']),
  Action: object({ kind: { enum: ['move', 'stop'] } }, ['kind']),
}

test.each([
  ['a pattern', text({ pattern: '^[A-Z]{3}-\\d{4}$' })],
  ['a pattern of marks', text({ pattern: '^[#@]\\w+$' })],
  ['a pattern of Chinese', text({ pattern: '^[\\u4e00-\\u9fa5]{2,4}$' })],
  ['a pattern for the start', text({ pattern: '^ssh-(rsa|ed25519) ', minLength: 30 })],
  ['lookaheads', text({ pattern: '^(?=.*[A-Z])(?=.*\\d)(?=.*[!?]).{8,}$' })],
  ['a pattern and a length', text({ pattern: '^[0-9a-f]+$', minLength: 40, maxLength: 40 })],
  ['a wrong example', text({ maxLength: 2, examples: ['too long'], default: 7 })],
  ['a wrong default for an enum', { enum: [null, 'a'], default: 'b' }],
  ['exclusive bounds', { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 }],
  ['negative multiples', { type: 'integer', exclusiveMaximum: -10, multipleOf: 5 }],
  ['cents', { type: 'number', minimum: 0.07, multipleOf: 0.01 }],
  ['distinct texts', list(text({ format: 'uri', maxLength: 3 }), { minItems: 3, uniqueItems: true })],
  ['distinct ids', list(text({ format: 'uuid' }), { minItems: 3, uniqueItems: true })],
  ['a date whose example is none', text({ format: 'date', examples: ['string'] })],
  ['distinct objects', list(object({ n: { type: 'integer' } }, ['n']), { minItems: 2, uniqueItems: true })],
  ['a tuple', { type: 'array', prefixItems: [text(), { type: 'integer' }], minItems: 2 }],
  ['a map that may not be empty', { type: 'object', additionalProperties: { type: 'integer' }, minProperties: 2 }],
  ['dependent fields', { ...object({ a: text(), b: { type: 'integer' } }, ['a']), dependentRequired: { a: ['b'] } }],
  [
    'a choice of fields',
    { ...object({ a: { type: 'integer' }, b: text() }), oneOf: [{ required: ['a'] }, { required: ['b'] }] },
  ],
  ['a narrowed tag', { allOf: [ref('Action'), object({ kind: { enum: ['stop'] } })] }],
  [
    'a condition',
    {
      ...object({ kind: { enum: ['move'] }, to: { type: 'integer' } }, ['kind']),
      if: object({ kind: { const: 'move' } }),
      // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
      then: { required: ['to'] },
    },
  ],
  ['a tree', ref('Tree')],
  ['a recursive union', ref('Rule')],
  ['a chain', ref('Chain')],
])('an example is valid for %s', async (_, schema) => {
  const ir = await irOf(documentTaking(object({ value: schema }, ['value']), schemas))
  await expectValid(ir, onlyTool(ir))
})

test.each(fs.readdirSync(fixture('awkward')))('every example of %s is valid', async (file) => {
  const ir = await irOf(fixture('awkward', file))
  for (const tool of Object.values(ir.endpoints)) await expectValid(ir, tool)
})

test("an example has what is required, with the document's values", async () => {
  const parameters = [
    { name: 'id', in: 'path', required: true, schema: { type: 'integer' }, example: 42 },
    { name: 'page', in: 'query', schema: { type: 'integer' } },
  ]
  const media = { schema: object({ name: text(), note: text() }, ['name']), example: { name: 'Rex', note: 'shy' } }
  const put = { parameters, requestBody: { content: { 'application/json': media } }, responses: {} }
  const ir = await irOf(documentWith({ '/pets/{id}': { put } }))
  expect(exampleArguments(ir, onlyTool(ir))).toEqual({ id: 42, body: { name: 'Rex' } })
})

test('a pattern that backtracks without end does not hang the build', async () => {
  const value = text({ pattern: '^(a+)+$', examples: [`${'a'.repeat(70)}!`] })
  const ir = await irOf(documentTaking(object({ value }, ['value'])))
  expect(exampleArguments(ir, onlyTool(ir))).toEqual({ body: { value: expect.any(String) } })
})

test('a chain ends as soon as it may', async () => {
  const ir = await irOf(documentTaking(ref('Chain'), schemas))
  expect(exampleArguments(ir, onlyTool(ir))).toEqual({ body: { next: null } })
})

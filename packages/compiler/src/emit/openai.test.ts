import { Ajv2020 } from 'ajv/dist/2020.js'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture } from '../../../../test/support/files.js'
import { documentTaking, emitted, object, onlyTool, ref } from '../../../../test/support/formats.js'
import { validatorFor } from '../../../../test/support/validator.js'

const text = { type: 'string' }

function functionsOf(ir, openai) {
  const { files, warnings } = emitted('openai', ir, { openai })
  return { tools: JSON.parse(files['functions.json']).tools, warnings }
}

test('the shapes of Chat Completions and of Responses', async () => {
  const ir = await irOf(fixture('petstore/openapi.yaml'))
  const definition = { name: 'pet__get__pets', description: 'GET /pets — List pets', parameters: expect.any(Object) }
  expect(functionsOf(ir).tools[0]).toEqual({ type: 'function', function: definition })
  expect(functionsOf(ir, { shape: 'responses' }).tools[0]).toEqual({ type: 'function', ...definition, strict: false })
})

test.each([
  [128, []],
  [129, [{ code: 'too-many-tools', message: expect.stringMatching(/129 tools \(about [\d,]+ tokens\)/) }]],
])('%i tools', async (count, warnings) => {
  const paths = Object.fromEntries(Array.from({ length: count }, (_, at) => [`/a${at}`, { get: { responses: {} } }]))
  expect(functionsOf(await irOf(documentWith(paths))).warnings).toEqual(warnings)
})

test('a strict schema demands every field, and the runtime reads its nulls as not given', async () => {
  const Part = object({ name: text, inner: ref('Part') }, ['name'])
  const body = object(
    {
      size: { enum: ['s', 'm'], default: 's' },
      parts: { type: 'array', items: ref('Part'), uniqueItems: true },
      pay: {
        ...object({ sum: { type: 'integer' } }),
        oneOf: [object({ card: text }, ['card']), object({ iban: text }, ['iban'])],
      },
      cleared: { type: ['string', 'null'] },
    },
    ['cleared'],
  )
  const ir = await irOf(documentTaking(body, { Part }), { openai: { strict: true } })
  const { tools, warnings } = functionsOf(ir, { strict: true })
  const { parameters, strict } = tools[0].function
  expect([strict, warnings]).toEqual([true, []])
  expect(JSON.stringify(parameters)).not.toMatch(/"(oneOf|allOf|uniqueItems|default)"/)

  const accepts = new Ajv2020({ strict: false }).compile(parameters)
  const fields = { size: null, parts: [{ name: 'a', inner: null }], pay: { iban: 'x', sum: null }, cleared: null }
  const call = { body: fields, _select: null }
  const wrongCalls = [{ body: fields }, { ...call, more: 1 }, { ...call, body: { ...fields, pay: { iban: 'x' } } }]
  expect([call, ...wrongCalls].map((args) => accepts(args))).toEqual([true, false, false, false])
  expect(await validatorFor(ir, 'strict').arguments(onlyTool(ir), call, true)).toEqual({
    body: { parts: [{ name: 'a' }], pay: { iban: 'x' }, cleared: null },
  })
})

const nested = (levels) => (levels === 0 ? text : object({ inner: nested(levels - 1) }))

test.each([
  ['an object with free keys', { type: 'object' }],
  ['an object with free keys', { ...object({ a: text }), additionalProperties: text }],
  ['a value of any type', { type: 'array' }],
  ['a tuple', { type: 'array', prefixItems: [text] }],
  ['an optional field for which null is a value', { type: ['string', 'null'] }],
  ['objects nested this deep', nested(9)],
  ['a schema this large', { enum: Array.from({ length: 1001 }, (_, at) => at) }],
])('a tool with %s falls back, with a warning', async (obstacle, value) => {
  const ir = await irOf(documentTaking(object({ value })))
  const { tools, warnings } = functionsOf(ir, { strict: true })
  expect(tools[0].function).toEqual({ ...functionsOf(ir).tools[0].function, strict: false })
  expect(warnings).toEqual([
    { code: 'not-strict', message: expect.stringMatching(`${obstacle}.*things__post__things`) },
  ])
})

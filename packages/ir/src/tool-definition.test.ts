import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../test/support/compile.js'
import { fixture } from '../../../test/support/files.js'
import { documentTaking, object, onlyTool, ref } from '../../../test/support/formats.js'
import { fittedInputSchema, mcpTool, toolDescription, toolInputSchema } from './tool-definition.js'

const text = { type: 'string' }
const fields = (count, field) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`field${at}`, field(at)]))

async function fitted(...document) {
  const ir = await irOf(documentTaking(...document))
  const { schema, json, shortened } = fittedInputSchema(ir, onlyTool(ir))
  return { body: schema.properties.body, $defs: schema.$defs, bytes: Buffer.byteLength(json), shortened }
}

test('a tool has a title, its route, flat arguments and all four annotations', async () => {
  const ir = await irOf(fixture('petstore/openapi.yaml'))
  expect(mcpTool(ir, ir.endpoints.pet__get__pets_petId)).toEqual({
    name: 'pet__get__pets_petId',
    title: 'Read one pet',
    description: 'GET /pets/{petId} — Read one pet',
    inputSchema: {
      type: 'object',
      properties: { petId: text, _select: { type: 'array', items: text, description: expect.any(String) } },
      required: ['petId'],
    },
    annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  })
  expect(mcpTool(ir, ir.endpoints.pet__post__pets).annotations).toMatchObject({
    readOnlyHint: false,
    destructiveHint: true,
    idempotentHint: false,
  })
})

test('a description drops link addresses, marks deprecation and stays within 1,024 characters', async () => {
  const description = `See [the guide](https://example.com/a_(b)). ${'😀'.repeat(900)}`
  const get = { summary: 'List', description, deprecated: true, responses: { 204: { description: '' } } }
  const ir = await irOf(documentWith({ '/a': { get } }))
  const shown = toolDescription(ir, onlyTool(ir))
  expect(shown).toMatch(/^GET \/a — List\nDeprecated.\nSee the guide. (😀)+…$/u)
  expect(shown.length).toBeLessThanOrEqual(1024)
  expect(toolInputSchema(ir, onlyTool(ir))).toEqual({ type: 'object', properties: {} })
})

describe('a schema', () => {
  test('leaves out readOnly fields at any depth, also where another part requires them', async () => {
    const Base = object({
      id: ref('Id'),
      name: text,
      parts: { type: 'array', items: object({ id: ref('Id') }, ['id']) },
    })
    const { body } = await fitted(
      { allOf: [ref('Base'), { required: ['id', 'name'] }] },
      { Base, Id: { ...text, readOnly: true } },
    )
    expect(Object.keys(body.properties)).toEqual(['name', 'parts'])
    expect(body.required).toEqual(['name'])
    expect(body.properties.parts.items).toEqual({ type: 'object', properties: {} })
  })

  test('shows a file in the forms that the runtime takes', async () => {
    const scan = { type: 'string', format: 'binary', description: 'A PDF' }
    const { body } = await fitted(object({ scan }), {}, 'multipart/form-data')
    expect(body.properties.scan).toEqual({
      description: 'A PDF',
      anyOf: [object({ $file: text }, ['$file']), object({ $base64: text, filename: text }, ['$base64', 'filename'])],
    })
  })

  test('keeps names that look like keywords, gives arrays items, and drops unportable patterns', async () => {
    const properties = {
      title: { ...text, pattern: '^(?:a|b)$' },
      pattern: { ...text, pattern: '^(?!admin)' },
      readOnly: { type: 'array' },
      ['__proto__']: { type: 'object', default: { readOnly: true, $ref: 'x' } },
    }
    const { body } = await fitted(object(properties))
    expect(Object.entries(body.properties)).toEqual(
      Object.entries({ ...properties, pattern: text, readOnly: { type: 'array', items: {} } }),
    )
  })

  test('merges allOf to the narrowest rules', async () => {
    const wide = object({ kind: { enum: ['a', 'b'] }, size: { type: 'number', minimum: 0, maximum: 9 } })
    const narrow = object({ kind: { enum: ['b'] }, size: { type: 'integer', minimum: 5, maximum: 99 } })
    const { body } = await fitted({ allOf: [wide, narrow] })
    expect(body.properties).toEqual({ kind: { enum: ['b'] }, size: { type: 'integer', minimum: 5, maximum: 9 } })
  })

  test('inlines what is small or used once, and defines the rest once, with its type beside each reference', async () => {
    const schemas = { Small: text, Once: object(fields(40, () => text)), Twice: object(fields(40, () => text)) }
    const uses = { a: ref('Small'), b: ref('Small'), c: ref('Once'), d: ref('Twice'), e: ref('Twice') }
    const { body, $defs } = await fitted(object(uses), schemas)
    expect(Object.keys($defs)).toEqual(['Twice'])
    expect(body.properties).toMatchObject({
      a: text,
      c: { properties: { field39: text } },
      e: { $ref: '#/$defs/Twice', type: 'object' },
    })
  })

  test('keeps recursion whole, also through allOf', async () => {
    const Node = object({ next: { allOf: [ref('Node'), object({ weight: text })] } })
    const { $defs, shortened } = await fitted(ref('Node'), { Node })
    const [[name, extended]] = Object.entries($defs)
    expect([extended.properties, shortened]).toEqual([
      { next: { $ref: `#/$defs/${name}`, type: 'object' }, weight: text },
      false,
    ])
  })

  test('gives a child its parent’s fields without the parent’s list of children', async () => {
    const schemas = {
      Pet: { ...object({ name: text }), oneOf: [ref('Cat'), ref('Dog')] },
      Cat: { allOf: [ref('Pet'), object({ lives: text })] },
      Dog: { allOf: [ref('Pet'), object({ breed: text })] },
    }
    expect((await fitted(ref('Cat'), schemas)).body).toEqual({
      type: 'object',
      properties: { name: text, lives: text },
    })
  })

  test('that fans out is not multiplied', async () => {
    const ir = await irOf(fixture('awkward/shared-schema-fan-out.yaml'))
    const { json, shortened } = fittedInputSchema(ir, onlyTool(ir))
    expect([json.length < 5000, shortened]).toEqual([true, false])
  })
})

describe('a schema over 100 kB', () => {
  const described = (description) => ({ ...text, description })

  test('loses deep descriptions first, counted in bytes', async () => {
    const deep = object(fields(200, () => described('说明'.repeat(100))))
    const { body, bytes, shortened } = await fitted(object({ top: described('Kept'), deep }))
    expect([bytes < 100_000, shortened]).toEqual([true, true])
    expect([body.properties.top, body.properties.deep.properties.field199]).toEqual([described('Kept'), text])
  })

  test('then loses its deepest objects', async () => {
    const { body, bytes } = await fitted(
      object(
        fields(20, () =>
          object(
            fields(20, () =>
              object(
                fields(20, () => text),
                ['field0'],
              ),
            ),
          ),
        ),
      ),
    )
    expect(bytes).toBeLessThan(100_000)
    expect(body.properties.field19.properties.field19).toEqual({ type: 'object' })
  })

  test.each([
    ['one huge enum', { enum: Array.from({ length: 30_000 }, (_, at) => `value${at}`) }],
    ['one huge description', described('word '.repeat(40_000))],
    ['thousands of fields', object(fields(9000, () => text))],
  ])('fits with %s', async (_, schema) => {
    expect((await fitted(schema)).bytes).toBeLessThan(100_000)
  })
})

test('a body that reaches thousands of schemas is shown as an outline', async () => {
  const entity = (at) => object({ ...fields(4, (n) => ref(`field${(at * 4 + n + 1) % 3000}`)), name: text })
  const { body, bytes, shortened } = await fitted(ref('field0'), fields(3000, entity))
  expect([bytes < 30_000, shortened]).toEqual([true, true])
  expect(body.properties.field3.properties.name).toEqual(text)
})

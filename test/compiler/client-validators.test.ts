import { emitClient } from '@x-cli/compiler/emit/client/index'
import { parseJson } from '@x-cli/wire'
import { transformSync } from 'esbuild'
import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../support/compile.js'
import { contentOf, FILE } from '../support/operation.js'

const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
const json = (schema) => contentOf({ 'application/json': schema })
const object = (properties, required = [], more = {}) => ({ type: 'object', properties, required, ...more })
const [string, integer] = [{ type: 'string' }, { type: 'integer' }]
const CLOSED = { additionalProperties: false }

const SCHEMAS = {
  User: object(
    { id: { ...integer, readOnly: true }, pin: { ...string, writeOnly: true }, boss: ref('User'), photo: FILE },
    ['id', 'pin'],
  ),
  Base: object({ id: integer }, ['id'], CLOSED),
  Child: { allOf: [ref('Base'), object({ next: ref('Child') }, [], CLOSED)] },
  Sealed: { allOf: [{ properties: { a: string } }], unevaluatedProperties: false },
  Pet: object({ kind: string }, ['kind'], {
    oneOf: [ref('Cat'), ref('Dog')],
    discriminator: { propertyName: 'kind', mapping: { Cat: 'Cat', Dog: 'Dog' } },
  }),
  Cat: { allOf: [ref('Pet'), object({ lives: integer }, ['lives'])] },
  Dog: { allOf: [ref('Pet'), object({ breed: string, size: integer }, ['breed', 'size'])] },
  Maybe: { anyOf: [ref('Base'), { type: 'null' }] },
  Overlap: { oneOf: [object({ a: string }), object({ b: string })] },
  Numbers: object({ long: { ...integer, format: 'int64', minimum: 1 }, short: integer, price: { type: 'number' } }),
  Texts: object({
    loose: { ...string, pattern: '^[\\w-.]+\\-{$' },
    foreign: { ...string, pattern: '(?>a)\\h++' },
    short: { ...string, maxLength: 1 },
    mail: { ...string, format: 'email' },
    time: { ...string, format: 'date-time' },
    quoted: { enum: ['require("ajv/dist/runtime/equal").default', '$1*/\u2028'] },
  }),
  Keys: object({ constructor: string, 'a/b~': { type: 'array', items: string } }, [], {
    additionalProperties: integer,
  }),
  Rule: object({ a: integer, b: integer }, [], {
    if: { properties: { a: { const: 1 } }, required: ['a'] },
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    then: { required: ['b'] },
    not: { properties: { a: { const: 2 } }, required: ['a'] },
  }),
  Tree: { oneOf: ['a', 'b', 'c'].map((key) => object({ [key]: integer, inner: ref('Tree') }, [key])) },
  Rows: { type: 'array', uniqueItems: true, items: object({ a: integer }) },
}

const document = documentWith({
  '/all': { get: { responses: { 200: json({ anyOf: Object.keys(SCHEMAS).map(ref) }) } } },
  '/users': {
    post: {
      operationId: 'addUser',
      parameters: [{ name: 'dry', in: 'query', schema: { type: 'boolean' } }],
      requestBody: { required: true, ...json(ref('User')) },
      responses: { 201: json(ref('User')), 204: { description: '' }, 400: json(string) },
    },
    put: {
      operationId: 'upload',
      requestBody: contentOf({ 'multipart/form-data': ref('User') }),
      responses: { 200: contentOf({ 'image/png': FILE }) },
    },
  },
})

let loaded
/** From a data URL, no package could be imported. */
async function importValidators() {
  const ir = await irOf({ ...document, openapi: '3.1.0', components: { schemas: SCHEMAS } })
  const { content } = (await emitClient(ir, { validators: true })).find(({ path }) => path === 'validators.ts')
  return import(`data:text/javascript,${encodeURIComponent(transformSync(content, { loader: 'ts' }).code)}`)
}

async function validate(name, value) {
  loaded ??= importValidators()
  return (await loaded)[`${name}Validator`]['~standard'].validate(value)
}

describe('a validator agrees with its type', () => {
  test.each([
    ['User', { id: 1, boss: { id: 2, boss: undefined } }],
    ['User', { boss: { id: 1, boss: { id: 'a' } } }, 'id is required', 'boss.boss.id must be integer'],
    ['UserInput', { pin: 'a', photo: 'text' }],
    ['UserInput', {}, 'pin is required'],
    ['UserUpload', { pin: 'a', photo: new File([], 'a.png') }],
    ['UserUpload', { pin: 'a', photo: 'text' }, 'photo must be Blob or Uint8Array'],
    ['Base', { id: 1, next: 2 }, 'next is not a known field'],
    ['Child', { id: 1, next: { id: 2 } }],
    ['Child', { id: 1, next: { id: 2, nxet: 3 } }, 'next.nxet is not a known field'],
    ['Sealed', { a: 'a', b: 1 }, 'b is not a known field'],
    ['Pet', { kind: 'Cat', lives: 9 }],
    ['Pet', { kind: 'Dog', lives: 9 }, 'breed is required', 'size is required'],
    ['Maybe', null],
    ['Maybe', { id: null }, 'id must be integer'],
    ['Maybe', 1, 'must be object or null'],
    ['Overlap', { a: 'a', b: 'b' }],
    ['Numbers', parseJson('{"long":9007199254740993,"price":0.12345678901234567890123}')],
    [
      'Numbers',
      { long: 0n, short: 1n, price: NaN },
      'long must be >= 1',
      'short must be integer',
      'price must be number',
    ],
    ['Texts', { loose: 'a.b-{', foreign: 'x', short: '😀', time: '2024-01-01T10:00:00', quoted: '$1*/\u2028' }],
    ['Texts', { quoted: 'require("ajv/dist/runtime/equal").default' }],
    ['Texts', { loose: '!', mail: 'a' }, expect.stringMatching(/^loose must match/), 'mail must match format "email"'],
    ['Keys', {}],
    ['Keys', { 7: 'a' }, '7 must be integer'],
    ['Rule', { a: 3 }],
    ['Rule', { a: 2 }, 'must NOT be valid'],
    ['Rule', { a: 1 }, 'b is required', 'must match "then" schema'],
    ['Tree', Array.from({ length: 50 }).reduce((inner) => ({ c: 1, inner }), { c: 1 })],
    ['Rows', [{ a: 1 }, { a: 1 }], expect.stringContaining('duplicate')],
    ['AddUserArgs', { dry: undefined, body: { pin: 'a' } }],
    ['AddUserArgs', { dyr: true }, 'body is required', 'dyr is not a known field'],
    ['AddUserReply', null],
    ['AddUserReply', 'refused', 'must be object or null'],
    ['UploadArgs', { body: { pin: 'a', photo: new Uint8Array() } }],
    ['UploadReply', new Blob()],
  ])('%s %#', async (name, value, ...expected) => {
    const result = await validate(name, value)
    const issues = result.issues?.map(({ path, message }) => `${path.join('.')} ${message}`.trim())
    expect(issues ?? []).toEqual(expected)
    if (!issues) expect(result.value).toBe(value)
  })
})

test('a path has keys as they are written, and indexes as numbers', async () => {
  const { issues } = await validate('Keys', { 'a/b~': ['a', 1] })
  expect(issues).toEqual([{ message: 'must be string', path: ['a/b~', 1] }])
})

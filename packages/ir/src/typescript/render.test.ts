import { expect, test } from 'vitest'
import { refTo } from '../schema.js'
import { renderType } from './render.js'

const ref = (name) => ({ $ref: refTo(name) })
const string = { type: 'string' }
const schemas = {
  'pet-owner': {
    properties: { id: { ...string, readOnly: true }, pin: { ...string, writeOnly: true }, boss: ref('pet-owner') },
    required: ['id'],
  },
}
const owner = ref('pet-owner')
const writtenOut = { reference: () => undefined }

test.each([
  [{}, 'unknown'],
  [{ not: {} }, 'never'],
  [{ type: ['integer', 'number', 'null'] }, 'number | null'],
  [{ enum: ['a"*/', 1, null] }, '"a\\"*/" | 1 | null'],
  [{ type: 'array' }, 'unknown[]'],
  [{ items: { anyOf: [string, owner] } }, '(string | PetOwner)[]'],
  [{ prefixItems: [string, string], minItems: 1, maxItems: 2 }, '[string, (string)?]'],
  [{ type: 'object' }, '{ [key: string]: unknown }'],
  [{ allOf: [owner, { type: 'object', additionalProperties: false }] }, 'PetOwner'],
  [{ properties: { 名字: string, 'a-b': string }, required: ['名字'] }, '{ 名字: string; "a-b"?: string }'],
  [
    { properties: { a: string }, additionalProperties: { type: 'number' } },
    '{ a?: string; [key: string]: number | string | undefined }',
  ],
  [{ type: ['object', 'null'], allOf: [owner] }, 'PetOwner | null'],
  [{ items: { allOf: [owner, { required: ['pin'] }] } }, '(PetOwner & { pin: string })[]'],
  [{ properties: { a: string }, oneOf: [owner, { required: ['a'] }] }, '{ a?: string } & (PetOwner | { a: string })'],
  [{ ...string, anyOf: [{ minLength: 1 }, { pattern: 'a' }] }, 'string'],
])('renders %j', (schema, type) => {
  expect(renderType(schema, schemas)).toBe(type)
})

test.each([
  [owner, { ...writtenOut, direction: 'request' }, '{ pin?: string; boss?: PetOwner }'],
  [owner, { ...writtenOut, direction: 'response', cut: () => '…' }, '{ id: string; boss?: … }'],
  [{ allOf: [owner, { required: ['id'] }] }, { direction: 'request' }, 'PetOwner'],
  [
    { properties: { a: { properties: { b: string } }, c: owner } },
    { ...writtenOut, depth: 1 },
    '{ a?: object; c?: PetOwner }',
  ],
  [{ enum: ['a', 'b', 'c'] }, { maxEnum: 1 }, '"a" | string /* 2 more */'],
  [{ items: { ...string, format: 'binary' } }, { file: 'Blob | Uint8Array' }, '(Blob | Uint8Array)[]'],
  [{ type: 'integer', format: 'int64' }, { int64: 'number | bigint' }, 'number | bigint'],
  [{ properties: { a: string } }, { comment: () => 'x */\ny' }, '{ a?: string /* x *\\/ y */ }'],
  [{ properties: { a: string } }, { comment: () => 'x */', indent: '' }, '{\n  /** x *\\/ */\n  a?: string;\n}'],
])('renders %j with %j', (schema, options, type) => {
  expect(renderType(schema, schemas, options)).toBe(type)
})

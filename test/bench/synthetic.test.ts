import { compile } from '@x-cli/compiler/compile'
import { expect, test } from 'vitest'
import { scratch } from '../support/files.js'
import { multiply } from './multiply.mjs'
import { syntheticDocument, syntheticFiles } from './synthetic.mjs'

async function compiled(files) {
  const { ir, problems } = await compile({ openapi: 'openapi.yaml' }, scratch(files))
  return { problems, operations: Object.keys(ir.endpoints).length, schemas: Object.keys(ir.schemas).length }
}

test('the synthetic document compiles without a warning, in one file and in many', async () => {
  const expected = { problems: [], operations: 70, schemas: 29 }
  expect(await compiled({ 'openapi.yaml': syntheticDocument(14) })).toEqual(expected)
  expect(await compiled(syntheticFiles(14))).toEqual(expected)
})

test('each copy in a multiplied document has its own operations and schemas', async () => {
  const document = multiply(syntheticDocument(2), 3)
  expect(await compiled({ 'openapi.yaml': document })).toEqual({ problems: [], operations: 30, schemas: 15 })
})

// The scripts behind the docs' figures bundle the source themselves, so a change of the source can break them unseen.
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { repoRoot, scratch } from '../support/files.js'

const run = async (...args) => (await execa(process.execPath, args, { cwd: repoRoot })).stdout

const inQuery = (name) => ({ name, in: 'query', schema: { type: 'integer' } })
const rows = { content: { 'application/json': { schema: { type: 'array', items: { type: 'object' } } } } }
const listing = { parameters: ['page', 'limit'].map(inQuery), responses: { 200: { description: 'Orders', ...rows } } }
const document = { openapi: '3.1.0', info: { title: 'Shop', version: '1' }, paths: { '/orders': { get: listing } } }
const writeDocument = () => scratch({ 'shop.json': JSON.stringify(document) })

test('corpus builds the documents of a folder', async () => {
  expect(await run('scripts/corpus.mjs', writeDocument())).toContain('documents: 1, operations: 1, build errors: 0')
})

test('paging-share counts the listings', async () => {
  expect(await run('scripts/paging-share.mjs', writeDocument())).toContain('1 listings in 1 documents')
})

test('schema-suite counts what was refused and what was sent', async () => {
  const tests = [
    { data: 1, valid: true },
    { data: {}, valid: false },
  ]
  const suite = scratch({ 'tests/draft2020-12/type.json': JSON.stringify([{ schema: { type: 'integer' }, tests }]) })
  const report = await run('scripts/schema-suite.mjs', suite)
  expect(report).toContain('Valid values refused: 0 of 1\nInvalid values sent: 0 of 1')
})

test("the mock's benchmark validates its replies", async () => {
  expect(await run('test/bench/mock.mjs', `${writeDocument()}/shop.json`)).toContain('2 of 2 JSON replies valid')
})

import { expect, test } from 'vitest'
import { compileFiles } from '../../../../test/support/problems.js'

test('a key that JSON repeats is reported where it comes again, in any file', async () => {
  const { found, messages } = await compileFiles({
    'a.json': `{"openapi": "3.1.0", "paths": {
"/a": {"get": {}},
"/a": {"$ref": "b.json"}}}`,
    'b.json': '{"put": {}, // first\n"put" : {}}',
  })
  expect(found).toEqual(['a.json:3:1 warning duplicate-key', 'b.json:2:1 warning duplicate-key'])
  expect(messages).toContain('"/a" is given again')
})

test('text that looks like a key is none', async () => {
  const get = '{"summary": "\\"a\\": 1, \\"a\\": 2", "tags": [":a", ":a"]} /* "get": */'
  const { found } = await compileFiles({ 'a.json': `{"openapi": "3.1.0", "paths": {"/a": {"get": ${get}}}}` })
  expect(found).toEqual([])
})

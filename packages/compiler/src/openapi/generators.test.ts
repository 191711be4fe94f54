// Slips that well-known generators make.
import { expect, test } from 'vitest'
import { compileFiles } from '../../../../test/support/problems.js'

async function posting(parameter, definitions = {}) {
  const document = { swagger: '2.0', paths: { '/a': { post: { parameters: [parameter] } } }, definitions }
  const { ir, endpoints, found } = await compileFiles({ 'a.json': document })
  expect(found).toEqual([])
  return { body: endpoints[0].request_body, schemas: Object.values(ir.schemas) }
}

test('a reference finds a schema whose name has an unescaped slash', async () => {
  const schema = { $ref: '#/definitions/R«入参/出参»' }
  const { schemas } = await posting({ name: 'a', in: 'body', schema }, { 'R«入参/出参»': { type: 'integer' } })
  expect(schemas).toEqual([{ type: 'integer' }])
})

test.each(['__file', 'File', 'MultipartFile'])('the type %s is a file', async (type) => {
  const { body } = await posting({ name: 'a', in: 'formData', type })
  expect(body).toMatchObject({
    content_type: 'multipart/form-data',
    schema: { properties: { a: { format: 'binary' } } },
  })
})

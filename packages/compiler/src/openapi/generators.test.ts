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

test('an object in the place of a word is no crash, whatever its keys', async () => {
  const odd = { toString: 1 }
  const schema = { type: odd, discriminator: { propertyName: 'a', mapping: { a: odd } } }
  const get = {
    parameters: [{ name: 'id', in: 'path', schema: { enum: [odd] } }],
    responses: { 200: { links: { next: { operationRef: odd } }, content: { 'application/json': { schema } } } },
  }
  const servers = [{ url: '/{v}', variables: { v: { default: odd } } }]
  const { endpoints } = await compileFiles({ 'a.json': { openapi: '3.1.0', servers, paths: { '/a/{id}': { get } } } })
  expect(endpoints).toHaveLength(1)
})

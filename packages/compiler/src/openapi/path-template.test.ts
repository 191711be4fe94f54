import { buildRequest } from '@x-cli/wire'
import { expect, test } from 'vitest'
import { documentWith } from '../../../../test/support/compile.js'
import { compileFiles } from '../../../../test/support/problems.js'

const id = (rest = {}) => ({ name: 'id', in: 'path', schema: { type: 'string' }, description: 'Declared', ...rest })

async function read(path, parameters) {
  const { endpoints, found } = await compileFiles({ 'a.json': documentWith({ [path]: { get: { parameters } } }) })
  return { endpoint: endpoints[0], found }
}

test.each([
  ['/a/{id:\\d+}/b', '/a/{id}/b', '/a/x%2Fy/b'],
  ['/a/{id:[a-z]{2,3}}/b', '/a/{id}/b', '/a/x%2Fy/b'],
  ['/a/{id:[^/]+}', '/a/{id}', '/a/x%2Fy'],
  ['/a/{id?}', '/a/{id}', '/a/x%2Fy'],
  ['/a/{id=*}', '/a/{id}', '/a/x%2Fy'],
  ['/a/{{id}}', '/a/{id}', '/a/x%2Fy'],
  ['/a/{ID} ', '/a/{id}', '/a/x%2Fy'],
  ['/a/:id/:undo', '/a/{id}/:undo', '/a/x%2Fy/:undo'],
  ['/a/:id?', '/a/{id}', '/a/x%2Fy'],
  ['/a/{id}/:id', '/a/{id}/:id', '/a/x%2Fy/:id'],
  ['/a/{id}{?page,size}', '/a/{id}', '/a/x%2Fy'],
  ['/a?of={id}', '/a?of={id}', '/a?of=x%2Fy'],
  ['/a/{id:path}', '/a/{id}', '/a/x/y'],
  ['/a/{**id}', '/a/{id}', '/a/x/y'],
  ['/a/{+id}', '/a/{id}', '/a/x/y'],
  ['/a/{id+}', '/a/{id}', '/a/x/y'],
  ['/a/*id', '/a/{id}', '/a/x/y'],
  ['/a/{id=x/*}:undo', '/a/{id}:undo', '/a/x/y:undo'],
])('%s is read as %s', async (written, path, target) => {
  const { endpoint, found } = await read(written, [id()])
  expect(found).toEqual([])
  expect(endpoint).toMatchObject({ path, params: [{ arg: 'id', description: 'Declared' }] })
  expect(buildRequest(endpoint, { path: { id: 'x/y' } }).target).toBe(target)
})

test.each([{ schema: { type: 'string', pattern: 'x/[^/]+' } }, { 'x-ms-skip-url-encoding': true }])(
  'a value keeps its slashes under %j',
  async (rest) => {
    const { endpoint } = await read('/a/{id}', [id(rest)])
    expect(buildRequest(endpoint, { path: { id: 'x/y' } }).target).toBe('/a/x/y')
  },
)

test("a resource name's shape is a pattern, and the id goes by the path as written", async () => {
  const { endpoint } = await read('/v1/{id=a.b/*/books/**}', [id()])
  expect(endpoint.params[0].schema.pattern).toBe('^a\\.b/[^/]+/books/.+$')
  expect(endpoint.id).toBe('v1__get__v1_id=a.b_*_books_**')
})

test('a pattern that lets slashes through must match the whole value', async () => {
  const { endpoint } = await read('/v1/{id}', [id({ schema: { type: 'string', pattern: 'shelves/[^/]+' } })])
  const pattern = new RegExp(endpoint.params[0].schema.pattern)
  expect(['shelves/1', 'shelves/1/secrets'].map((value) => pattern.test(value))).toEqual([true, false])
})

test('a name that is declared with its punctuation stays as it is', async () => {
  const { endpoint, found } = await read('/a/{ns:id}', [id({ name: 'ns:id' })])
  expect([endpoint.path, found]).toEqual(['/a/{ns:id}', []])
})

test('a query parameter that the path repeats is sent once', async () => {
  const { endpoint } = await read('/a?id={id}&all', [id({ in: 'query' })])
  expect(buildRequest(endpoint, { query: { id: 7 } }).target).toBe('/a?all&id=7')
})

import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { compileFiles } from '../../../../test/support/problems.js'

const twice = (operation, other = operation) => documentWith({ '/a': { get: operation }, '/b': { get: other } })
const endpointsOf = async (document) => Object.values((await irOf(document)).endpoints)
const id = (location, schema = { type: 'string' }) => ({ name: 'id', in: location, description: 'Which', schema })

test('equal parameters and failures become one object', async () => {
  const [a, b] = await endpointsOf(twice({ parameters: [id('query')], responses: { 404: { description: 'Gone' } } }))
  expect(a.params[0]).toBe(b.params[0])
  expect(a.input.properties.id).toBe(b.input.properties.id)
  expect(a.responses[0]).toBe(b.responses[0])
})

test('what one operation changes in a parameter does not reach another', async () => {
  const [a, b] = await endpointsOf(twice({ parameters: [id('header')] }, { parameters: [id('query'), id('header')] }))
  expect([a, b].map(({ params }) => params.map(({ arg }) => arg))).toEqual([['id'], ['id', 'id_header']])
})

test('a problem in equal parameters is reported at each', async () => {
  const { found } = await compileFiles({ 'a.json': twice({ parameters: [id('query', { minLength: -1 })] }) })
  expect(found).toHaveLength(2)
})

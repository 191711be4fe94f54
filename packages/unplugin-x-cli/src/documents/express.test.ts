import { expect, test } from 'vitest'
import { scratch } from '../../../../test/support/files.js'
import { checkRoutes, findRoutes } from './express.js'

test.each([
  ["app.get('/a', handler)", ['GET /a']],
  ["const v1 = express.Router()\nv1.route('/a/:id').get(read).delete(guard, drop)", ['DELETE /a/:id', 'GET /a/:id']],
  ["module.exports = express.Router().get('/a', one).post(['/b', '/c'], two)", ['POST /b', 'POST /c', 'GET /a']],
  ['class A { init() { this.router.put(this.path, save) } }', ['PUT this.path']],
  ["app.get('env'); axios.post('/a', body); cache.get(key, fallback)", []],
  ["// x-cli-ignore\r\napp.get('/health', ok)", []],
])('%s has the routes %j', (source, routes) => {
  expect(findRoutes('a.js', source).map(({ label }) => label.replace(/ \(.*/, ''))).toEqual(routes)
})

test('an operation accounts for one route, wherever its router is mounted', () => {
  const root = scratch({
    'orders.js': "router.get('/', list)\nrouter.get('/:orderId', read)",
    'users.js': "/** @openapi\n * /v1/users:\n */\nrouter.get('/', list)\nrouter.delete('/:id', drop)",
  })
  const paths = { '/v1/users': { get: {} }, '/v1/orders/{id}': { get: {} } }
  expect(checkRoutes({ paths }, [`${root}/*.js`])['x-incomplete']).toMatch(
    /tool: GET \/ \(\S*orders.js:1\), DELETE \/:id \(\S*users.js:5\)\. /,
  )
})

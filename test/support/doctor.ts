// A shop with a key, installed on a machine of its own, for `x doctor` to check.
import { backend } from './backend.js'
import { keyedDocument, machine } from './hosts.js'

const responses = { 200: { description: 'ok' } }
const paths = { '/logout': { get: { responses } }, '/shop/orders': { get: { responses }, post: { responses } } }

export const KEY = { X_CLI_SHOP_KEY: 's3cret' }

export async function installed(agents, ...flags) {
  const user = machine({
    'api.json': keyedDocument('shop', paths),
    'x-cli.config.js': "export default { openapi: 'api.json' }",
  })
  await user.run(['emit'])
  await user.install('--agent', agents, ...flags)
  return { ...user, doctor: (env = KEY) => user.run(['doctor'], env) }
}

export const keyedBackend = () =>
  backend(({ url, headers }) => ({ status: url !== '/shop/orders' ? 404 : headers['x-key'] === 's3cret' ? 200 : 401 }))

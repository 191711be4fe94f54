import { openSkill } from '@x-cli/serve/skill-folder/skill'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { scratch } from '../../../../test/support/files.js'

function get(operationId, tag, ...names) {
  const parameters = names.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } }))
  return { get: { operationId, tags: [tag], parameters, responses: { 200: { description: 'ok' } } } }
}
const paths = {
  '/users/{id}': get('user', 'open', 'id'),
  '/files/{+id}': get('file', 'open', 'id'),
  '/users/me': get('me', 'open'),
  '/users/exportAll/': get('export', 'admin'),
  '/users/导出': get('exportInChinese', 'admin'),
  '/users/{id}/keys': get('keys', 'admin', 'id'),
  '/users/{id}:ban': get('ban', 'admin', 'id'),
  '/files/{+id}/acl': get('acl', 'admin', 'id'),
  '/{kind}/{id}': get('anything', 'admin', 'kind', 'id'),
  '/users/purge': { post: get('purge', 'admin').get },
}
const workflow = {
  name: 'look',
  inputs: [{ name: 'id', type: 'string' }],
  steps: [{ name: 'read', endpoint: 'user', inputs: { path_params: { id: '$input.id' } } }],
}
const HIDING = { exclude: ['admin'] }

async function open(options) {
  const source = scratch({ 'openapi.json': documentWith(paths), 'look.json': workflow })
  const ir = await irOf(`${source}/openapi.json`, { workflows: `${source}/look.json` })
  const api = await backend(() => ({ json: {} }))
  const skill = await openSkill(scratch({ '.x-cli/ir.json': ir }), { baseUrl: api.url, ...options })
  onTestFinished(() => skill.close())
  const idOf = (name) => skill.catalogue.tools().find((tool) => tool.operation_id === name).id
  return { api, catalogue: skill.catalogue, idOf }
}

test.each([
  ['user', 'exportAll'],
  ['user', 'EXPORTALL'],
  ['user', '导出'],
  ['user', '7/keys'],
  ['user', '7:ban'],
  ['file', 'a/b/acl'],
])('%s with %j is refused only where the route it spells is hidden', async (tool, id) => {
  const hiding = await open(HIDING)
  expect([(await hiding.catalogue.call(hiding.idOf(tool), { id })).envelope.error.code, hiding.api.seen]).toEqual([
    'NOT_ALLOWED',
    [],
  ])
  const { catalogue, idOf } = await open({})
  expect((await catalogue.call(idOf(tool), { id })).status).toBe(200)
})

test.each([
  ['user', '7'],
  ['user', 'me'],
  ['user', 'purge'],
  ['user', 'exportAll2'],
  ['user', '100%'],
  ['file', 'a/acl/b'],
])('%s with %j is sent', async (tool, id) => {
  const { catalogue, idOf } = await open(HIDING)
  expect((await catalogue.call(idOf(tool), { id })).status).toBe(200)
})

test("a workflow and a raw request are held to a caller's own permissions", async () => {
  const { api, catalogue, idOf } = await open({})
  const context = { permits: (tool) => tool.operation_id !== 'export' }
  const { envelope } = await catalogue.call('look', { id: 'exportAll' }, context)
  expect(envelope.error.message).toContain('spell a route')
  await expect(catalogue.request(idOf('user'), { path: { id: 'exportAll' } }, {}, context)).rejects.toMatchObject({
    code: 'NOT_ALLOWED',
  })
  expect(api.seen).toEqual([])
})

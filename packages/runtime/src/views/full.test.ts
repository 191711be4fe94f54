import { openSkill } from '@x-cli/serve/skill-folder/skill'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { scratch } from '../../../../test/support/files.js'

const get = (operationId) => ({ get: { operationId, responses: { 200: { description: 'ok' } } } })
const paths = { '/task': get('task'), '/tags': get('tags'), '/admin': get('admin') }
const [tags, admin] = ['/tags', '/admin'].map((path) => ({ method: 'GET', path }))
const answer = { data: { id: 7 }, error: null, relates: [tags, admin] }

async function open(workflow = {}) {
  const flow = { name: 'look', steps: [{ name: 'read', endpoint: 'task' }], ...workflow }
  const ir = await irOf(documentWith(paths), { workflows: 'look.json' }, { 'look.json': flow })
  const api = await backend(() => ({ json: answer }))
  const skill = await openSkill(scratch({ '.x-cli/ir.json': ir }), { baseUrl: api.url, exclude: ['path:/admin'] })
  onTestFinished(() => skill.close())
  return skill.catalogue
}

test("a workflow that ends on the backend's own envelope does not wrap it twice", async () => {
  const catalogue = await open()
  const { data, error, relates } = (await catalogue.call('look', {})).envelope
  expect({ data, error, relates }).toEqual({ data: { id: 7 }, error: null, relates: [tags] })
  expect((await catalogue.runWorkflow('look', {})).outputs).toEqual(answer)
})

test('outputs that a workflow names are its data, whatever their form', async () => {
  const catalogue = await open({ outputs: { data: 1, relates: [] } })
  expect((await catalogue.call('look', {})).envelope.data).toEqual({ data: 1, relates: [] })
})

import { createRuntime } from '@x-cli/serve/runtime-node'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'

const [string, integer, boolean] = ['string', 'integer', 'boolean'].map((type) => ({ type }))
const object = (properties) => ({ type: 'object', properties })
const list = (items) => ({ type: 'array', items })
const json = (schema, example) => ({ description: '', content: { 'application/json': { schema, example } } })
const fields = { id: integer, owner: string, title: string, done: boolean, due: string, sort: integer }
const task = object({ ...fields, tags: list(string), project: object({ id: integer }) })
const rows = [
  { id: 1, owner: 'erin', title: 'a,b', done: true, due: '2025-01-01', sort: 1, tags: ['x', 'y'], project: { id: 7 } },
  { id: 2, owner: 'ada', title: 'b', done: false, sort: 2, tags: ['y'], project: { id: 8 } },
  { id: 3 },
]
const parameters = Object.entries({
  ...{ owner: string, title: string, done: boolean, sort: integer, tags: string, project: integer, q: string },
  ...{ project_id: integer, ids: list(integer), owner__in: list(string), 'filter[owner]': string, id__gt: integer },
  ...{ page: integer, per_page: integer, due: { ...string, format: 'date' }, state: { enum: ['open', 'all'] } },
  by_title: { ...string, description: 'Titles that contain this' },
}).map(([name, schema]) => ({ name, in: 'query', schema }))
const responses = { 200: json(list(task), rows) }
const document = documentWith({
  '/tasks': { get: { operationId: 'listTasks', parameters, responses } },
  '/tasks/count': { get: { operationId: 'countTasks', parameters, responses: { 200: json(integer) } } },
  '/todo/list': {
    post: {
      operationId: 'findTasks',
      requestBody: json(object({ pageNum: integer, text: string, filter: object(fields) })),
      responses,
    },
  },
})
let skill: Awaited<ReturnType<typeof irOf>>
async function call(name, args) {
  skill ??= await irOf(document)
  return createRuntime({ skill, mock: true }).call(name, args)
}

test.each([
  [{ owner: 'erin' }, [1]],
  [{ owner: 'all' }, []],
  [{ owner: 'nobody' }, []],
  [{ title: 'a,b' }, [1]],
  [{ done: true }, [1]],
  [{ done: false, owner: 'ada' }, [2]],
  [{ tags: 'y' }, [1, 2]],
  [{ project_id: 8 }, [2]],
  [{ ids: [1, 3] }, [1, 3]],
  [{ owner__in: ['ada', 'erin'] }, [1, 2]],
  [{ filter_owner: 'ada' }, [2]],
  [{ state: 'all', page: 2, per_page: 2 }, [3]],
])('%j is applied', async (args, ids) => {
  const { data, meta } = await call('listTasks', args)
  expect([data.map(({ id }) => id), meta.mock_ignored]).toEqual([ids, undefined])
})

test.each([
  { q: 'a' },
  { sort: 1 },
  { id__gt: 1 },
  { project: 7 },
  { owner: 'ada,erin' },
  { owner: 'e*' },
  { due: '2025-01-01' },
  { state: 'open' },
  { by_title: 'b' },
])('%j is named as ignored', async (args) => {
  const { data, meta } = await call('listTasks', args)
  expect([data.length, meta.mock_ignored]).toEqual([3, [`listTasks: ${Object.keys(args)}`]])
})

test("a listing's body filters too, and a count says that it does not", async () => {
  const found = await call('findTasks', { body: { pageNum: 1, text: 'a', filter: { owner: 'ada' } } })
  expect(found).toMatchObject({ data: [{ id: 2 }], meta: { mock_ignored: ['findTasks: body.text'] } })
  expect((await call('countTasks', { owner: 'ada' })).meta.mock_ignored).toEqual(['countTasks: owner'])
})

// Generated inputs of any size.
import { syntheticDocument } from '../synthetic.mjs'

export const times = (length, make) => Array.from({ length }, (_, n) => make(n))

export const createTask = (n) => ({ id: `t${n}`, title: `Task ${n}`, owner: 'erin', ssn: `078-05-${100_000 + n}` })

const text = { type: 'string' }
const json = (schema) => ({ description: 'OK', content: { 'application/json': { schema } } })
const task = { $ref: '#/components/schemas/Task' }
const tasks = { type: 'array', items: task }

/** An API of tasks, which have these fields besides their own. */
export function tasksDocument(fields = []) {
  const names = [...Object.keys(createTask(0)), ...fields]
  const properties = { ...Object.fromEntries(names.map((name) => [name, text])), parent: task }
  return {
    openapi: '3.1.0',
    info: { title: 'Tasks', version: '1' },
    servers: [{ url: 'http://127.0.0.1' }],
    paths: {
      '/tasks': {
        get: { operationId: 'listTasks', responses: { 200: json(tasks) } },
        post: { operationId: 'createTask', requestBody: json(task), responses: { 201: json(task) } },
        put: { operationId: 'replaceTasks', requestBody: json(tasks), responses: { 200: json(tasks) } },
      },
      '/tasks/{id}': {
        parameters: [{ name: 'id', in: 'path', required: true, schema: text }],
        get: { operationId: 'getTask', responses: { 200: json(task) } },
        patch: { operationId: 'updateTask', requestBody: json(task), responses: { 200: json(task) } },
      },
    },
    components: { schemas: { Task: { type: 'object', properties } } },
  }
}

/** A `fetch` that keeps these tasks. */
export function createBackend(rows) {
  const byPath = new Map(rows.map((each) => [`/tasks/${each.id}`, each]))
  return async (...given) => {
    const request = given[0] instanceof Request ? given[0] : new Request(...given)
    const record = byPath.get(new URL(request.url).pathname)
    if (request.method === 'PATCH') Object.assign(record, await request.json())
    return Response.json(record ?? rows)
  }
}

export const createDocument = (operations) => syntheticDocument(Math.ceil(operations / 5))

/** Types that refer to each other, each with a query, a listing and a mutation. */
export const createGraphql = (types) =>
  times(
    types,
    (n) => `
      type Item${n} { id: ID! title: String parent: Item${n >> 1} next: Item${(n + 1) % types} }
      ${n ? 'extend ' : ''}type Query { item${n}(id: ID!): Item${n} allItem${n}s: [Item${n}!]! }
      ${n ? 'extend ' : ''}type Mutation { renameItem${n}(id: ID!, title: String!): Item${n} }`,
  ).join('\n')

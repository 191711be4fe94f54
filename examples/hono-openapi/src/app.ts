import { createRoute, OpenAPIHono, z } from '@hono/zod-openapi'

const NewTask = z.object({ title: z.string().describe('What is to be done') }).openapi('NewTask')
const Task = NewTask.extend({ id: z.int(), done: z.boolean() }).openapi('Task')
const tasks: z.infer<typeof Task>[] = []

const listTasks = createRoute({
  method: 'get',
  path: '/tasks',
  operationId: 'listTasks',
  summary: 'List the tasks',
  responses: { 200: { description: 'The tasks', content: { 'application/json': { schema: z.array(Task) } } } },
})

const addTask = createRoute({
  method: 'post',
  path: '/tasks',
  operationId: 'addTask',
  summary: 'Add a task',
  request: { body: { required: true, content: { 'application/json': { schema: NewTask } } } },
  responses: { 201: { description: 'The new task', content: { 'application/json': { schema: Task } } } },
})

export const app = new OpenAPIHono()

app.openapi(listTasks, (c) => c.json(tasks, 200))

app.openapi(addTask, (c) => {
  const task = { id: tasks.length + 1, done: false, ...c.req.valid('json') }
  tasks.push(task)
  return c.json(task, 201)
})

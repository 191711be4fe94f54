// The backend itself: the routes of openapi.yaml, over tasks kept in memory.
import type { Task } from '#x-cli/tasks'

export interface Answer {
  status: number
  body?: unknown
}

const tasks = new Map<string, Task>()
let lastId = 0

const refuse = (status: number, message: string): Answer => ({ status, body: { message } })
const isText = (value: unknown): value is string => typeof value === 'string' && value !== ''

export function answer(method: string, url: URL, body: Record<string, unknown>): Answer {
  const [match, id, comments = ''] = /^\/v1\/tasks(?:\/([^/]+)(\/comments)?)?$/.exec(url.pathname) ?? []
  if (!match) return refuse(404, 'There is no such route.')
  const task = id ? tasks.get(id) : undefined
  if (id && !task) return refuse(404, `There is no task ${id}.`)
  const routes: Record<string, () => Answer> = task
    ? {
        GET: () => ({ status: 200, body: task }),
        PATCH: () => update(task, body),
        DELETE: () => remove(task),
        'POST/comments': () => comment(task, body),
      }
    : { GET: () => list(url.searchParams.get('status')), POST: () => create(body) }
  return routes[method + comments]?.() ?? refuse(405, `${method} is not allowed here.`)
}

function list(status: string | null): Answer {
  return { status: 200, body: [...tasks.values()].filter((task) => !status || task.status === status) }
}

function create({ title }: Record<string, unknown>): Answer {
  if (!isText(title)) return refuse(400, 'A task needs a title.')
  const task: Task = { id: `t${++lastId}`, title, status: 'open', comments: [] }
  tasks.set(task.id, task)
  return { status: 201, body: task }
}

function update(task: Task, { title = task.title, status = task.status }: Record<string, unknown>): Answer {
  if (!isText(title)) return refuse(400, 'A task needs a title.')
  if (status !== 'open' && status !== 'done') return refuse(400, 'The status is "open" or "done".')
  return { status: 200, body: Object.assign(task, { title, status }) }
}

function remove(task: Task): Answer {
  tasks.delete(task.id)
  return { status: 204 }
}

function comment(task: Task, { text }: Record<string, unknown>): Answer {
  if (!isText(text)) return refuse(400, 'A comment needs a text.')
  task.comments.push(text)
  return { status: 201, body: task }
}

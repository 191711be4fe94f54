// The backend itself: the routes of openapi.yaml, over tasks kept in memory.
import type { Task } from '#x-cli/tasks'

export interface Answer {
  status: number
  headers?: Record<string, string>
  body?: unknown
}

const PAGE_SIZE = 25
const PEOPLE = ['ada', 'bo', 'erin']

const samples = Array.from({ length: 120 }, (_, index): Task => {
  const [id, assignee] = [`t${index + 1}`, PEOPLE[index % PEOPLE.length]]
  return { id, title: `Review chapter ${index + 1}`, assignee, status: index % 4 ? 'open' : 'done', comments: [] }
})
const tasks = new Map(samples.map((task) => [task.id, task]))
let lastId = tasks.size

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
    : { GET: () => list(url.searchParams), POST: () => create(body) }
  return routes[method + comments]?.() ?? refuse(405, `${method} is not allowed here.`)
}

function list(query: URLSearchParams): Answer {
  const [status, page] = [query.get('status'), Number(query.get('page') ?? 1)]
  if (!Number.isInteger(page) || page < 1) return refuse(400, 'Pages count from 1.')
  const found = [...tasks.values()].filter((task) => !status || task.status === status)
  const body = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
  return { status: 200, headers: { 'x-total-count': String(found.length) }, body }
}

function create({ title }: Record<string, unknown>): Answer {
  if (!isText(title)) return refuse(400, 'A task needs a title.')
  const task: Task = { id: `t${++lastId}`, title, status: 'open', comments: [] }
  tasks.set(task.id, task)
  return { status: 201, body: task }
}

function update(task: Task, changes: Record<string, unknown>): Answer {
  const { title = task.title, assignee = task.assignee, status = task.status } = changes
  if (!isText(title)) return refuse(400, 'A task needs a title.')
  if (assignee !== undefined && !isText(assignee)) return refuse(400, 'The assignee is a name.')
  if (status !== 'open' && status !== 'done') return refuse(400, 'The status is "open" or "done".')
  return { status: 200, body: Object.assign(task, { title, assignee, status }) }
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

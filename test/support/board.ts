// A small API that remembers its tasks, served both in the style of REST and in that of RPC with wrappers.
import { onTestFinished, vi } from 'vitest'
import { backend } from './backend.js'
import { serveCatalogue } from './catalogue.js'
import { documentWith, irOf } from './compile.js'
import { json, operation, param, ref, text } from './desk.js'

const object = (properties) => ({ type: 'object', properties })
const list = (items) => ({ type: 'array', items })
const wrapped = (data) => json(object({ code: { type: 'integer' }, msg: text, data }))
const fields = { title: text, owner: { type: ['string', 'null'] }, pin: text, tags: list(text) }
const [task, id] = [json(ref('Task')), [param('id', 'path')]]

export const PIN = 'pin-73914'

export const boardDocument = (paths = {}) =>
  documentWith(
    {
      '/tasks': {
        get: operation('listTasks', [], undefined, json(list(ref('Task')))),
        post: operation('createTask', [], object(fields), task),
      },
      '/tasks/{id}': {
        get: operation('getTask', id, undefined, task),
        patch: operation('updateTask', id, object(fields), task),
        put: operation('replaceTask', id, ref('Task'), task),
        delete: operation('deleteTask', id, undefined, {}),
      },
      '/tasks/{id}/close': { post: operation('closeTask', id, undefined, task) },
      '/tasks/{id}/reopen': { post: operation('reopenTask', id, undefined, task) },
      '/job/list': { get: operation('listJobs', [], undefined, wrapped(list(ref('Task')))) },
      '/job/get': { get: operation('getJob', [param('id')], undefined, wrapped(ref('Task'))) },
      '/job/add': { post: operation('addJob', [], object(fields), wrapped(text)) },
      '/job/update': {
        post: operation('updateJob', [], object({ id: text, ...fields }), wrapped({ type: 'boolean' })),
      },
      '/job/delete': { post: operation('deleteJob', [], object({ ids: list(text) }), wrapped({ type: 'boolean' })) },
      ...paths,
    },
    {
      components: {
        schemas: {
          Task: object({ id: { ...text, readOnly: true }, ...fields, closed: { type: 'boolean', readOnly: true } }),
        },
      },
    },
  )

/** `intercept(request, answer)` may answer in the backend's place. The owner `ghost` is ignored. */
export async function boardBackend(intercept = (_, answer) => answer()) {
  const blank = { owner: null, tags: [], closed: false }
  const tasks = new Map(
    [1, 2, 3].map((n) => [
      `t${n}`,
      { ...blank, id: `t${n}`, title: `Task ${n}`, owner: 'erin', pin: PIN, tags: ['a'] },
    ]),
  )
  let last = tasks.size
  const put = (key, record) => tasks.set(key, { ...blank, ...record, id: key }).get(key)
  const create = (body) => put(`t${++last}`, body)
  function answer({ method, url, text }) {
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1')
    const [, style, key, action] = pathname.split('/')
    const body = text ? JSON.parse(text) : {}
    if (body.owner === 'ghost') delete body.owner
    if (style === 'job') {
      const data = {
        list: () => [...tasks.values()],
        get: () => tasks.get(searchParams.get('id')) ?? null,
        add: () => create(body).id,
        update: () => Boolean(put(body.id, { ...tasks.get(body.id), ...body })),
        delete: () => tasks.delete(body.ids[0]),
      }[key]()
      return { json: { code: 0, msg: 'ok', data } }
    }
    if (!key) return method === 'GET' ? { json: [...tasks.values()] } : { status: 201, json: create(body) }
    if (!tasks.has(key)) return { status: 404 }
    if (method === 'DELETE') return tasks.delete(key) && { status: 204, body: '' }
    if (action) put(key, { ...tasks.get(key), closed: action === 'close' })
    else if (method !== 'GET') put(key, { ...(method === 'PATCH' && tasks.get(key)), ...body })
    return { json: tasks.get(key) }
  }
  const api = await backend((request) => intercept(request, () => answer(request)))
  const sent = () => api.seen.map(({ method, url, text }) => `${method} ${url} ${text}`.trim())
  return {
    api,
    tasks,
    sent,
    writes: () => sent().filter((line) => !line.startsWith('GET')),
    snapshot: () => structuredClone(Object.fromEntries(tasks)),
  }
}

export async function openBoard({ operations, paths, workflows = [], writes, intercept, ...options } = {}) {
  const files = Object.fromEntries(workflows.map((workflow) => [`${workflow.name}.json`, workflow]))
  const ir = await irOf(boardDocument(paths), { operations, writes, workflows: Object.keys(files) }, files)
  const board = await boardBackend(intercept)
  const catalogue = await serveCatalogue(ir, { baseUrl: board.api.url, retries: 0, ...options })
  const run = async (code, context) => (await catalogue.run(code, false, { whole: true, ...context })).envelope
  return {
    ...board,
    ir,
    catalogue,
    run,
    call: async (name, args) => (await catalogue.call(name, args)).envelope,
    undo: (id, context) => run(`return undo(${JSON.stringify(id)})`, context),
  }
}

/** A run reads a record again once it is two seconds old, so a test that counts reads stops the clock. */
export function stopClock() {
  const clock = { now: performance.now() }
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => clock.now)
  onTestFinished(() => spy.mockRestore())
  return clock
}

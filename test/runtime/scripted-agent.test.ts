// An agent that knows nothing but one URL: it reads llms.txt, and from then on follows relates.
import { createAgenticMiddleware } from '@x-cli/serve/agentic'
import { expect, onTestFinished, test } from 'vitest'
import { backend, listen } from '../support/backend.js'
import { documentWith, irOf } from '../support/compile.js'
import { scratch } from '../support/files.js'

const json = (schema) => ({ content: { 'application/json': { schema } } })
const note = { type: 'object', properties: { id: { type: 'integer', readOnly: true }, title: { type: 'string' } } }
const replies = (status, schema = note) => ({ [status]: { description: 'Done', ...json(schema) } })
const notesApi = documentWith({
  '/notes': {
    get: { summary: 'List notes', responses: replies(200, { type: 'array', items: note }) },
    post: { summary: 'Write a note', requestBody: json(note), responses: replies(201) },
  },
  '/notes/{noteId}': {
    parameters: [{ name: 'noteId', in: 'path', required: true, schema: { type: 'integer' } }],
    get: { summary: 'Read a note', responses: replies(200) },
    put: { summary: 'Change a note', requestBody: json(note), responses: replies(200) },
    delete: { summary: 'Delete a note', responses: { 204: { description: 'Gone' } } },
  },
})

function notesBackend(notes) {
  return backend(({ method, url, text }) => {
    const id = Number(url.split('/')[2] ?? 41)
    if (url === '/notes' && method === 'GET') return { json: [...notes.values()] }
    if (method !== 'POST' && !notes.has(id)) return { status: 404 }
    if (method === 'DELETE') return notes.delete(id) && { status: 204 }
    if (text) notes.set(id, { id, ...JSON.parse(text) })
    return { status: method === 'POST' ? 201 : 200, json: notes.get(id) }
  })
}

test('it creates, reads, updates and deletes a resource', async () => {
  const notes = new Map()
  const api = await notesBackend(notes)
  const middleware = createAgenticMiddleware({
    skill: scratch({ '.x-cli/ir.json': await irOf(notesApi) }),
    baseUrl: api.url,
  })
  onTestFinished(middleware.close)
  const gateway = await listen((req, res) => middleware(req, res, () => res.writeHead(404).end()))

  async function follow({ method, path, args }, body) {
    const target = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(args[name]))
    return (await fetch(gateway + target, { method, body: body && JSON.stringify(body) })).json()
  }
  const next = ({ relates }, method) => relates.find((relate) => relate.method === method && relate.args)

  const entry = await (await fetch(`${gateway}/api/llms.txt`)).text()
  const [, path, schema] = /^### POST (\S+)\n+desc: .*\n+schema: (.*)$/m.exec(entry)
  const [, field] = /(\w+)\??: string/.exec(schema)

  const created = await follow({ method: 'POST', path }, { [field]: 'first' })
  const read = await follow(next(created, 'GET'))
  expect(read.data).toEqual({ id: 41, title: 'first' })
  const updated = await follow(next(read, 'PUT'), { [field]: 'second' })
  expect(notes.get(41).title).toBe('second')
  const deleted = await follow(next(updated, 'DELETE'))
  expect([deleted.error, notes.size]).toEqual([null, 0])

  const missed = await follow(next(created, 'GET'))
  expect([missed.error.code, (await follow(missed.relates[0])).data]).toEqual(['NOT_FOUND', []])
})

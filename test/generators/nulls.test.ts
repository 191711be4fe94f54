// A null for a field that its document does not call nullable.
import { expect, test } from 'vitest'
import { serveCatalogue } from '../support/catalogue.js'
import { documentWith, irOf } from '../support/compile.js'
import { inPath, integer, list, object, operation, query, text } from '../support/relates.js'

const task = object({ title: text, due: text, steps: list(object({ name: text, due: text })) })
const parameters = [inPath('id', integer)]
const document = documentWith({
  '/tasks': {
    get: operation(list(task), { operationId: 'list', parameters: [query('owner', text)] }),
    post: operation(task, { operationId: 'create', body: task }),
    delete: operation(undefined, { operationId: 'purge', parameters: [query('owner', text)] }),
  },
  '/tasks/{id}': {
    patch: operation(task, { operationId: 'change', parameters, body: task }),
    put: operation(task, { operationId: 'replace', parameters, body: task }),
  },
})
const whole = { title: 'a', due: null, steps: [] }

/** What was sent, or the refusal. */
async function call(name, args, { door = 'rpc', strict = false } = {}) {
  let sent: unknown
  async function fetch(request) {
    sent = request.body ? await request.json() : new URL(request.url).search
    return Response.json({})
  }
  const ir = await irOf(document, { openai: { strict } })
  const catalogue = await serveCatalogue(ir, { baseUrl: 'http://127.0.0.1:9', fetch })
  const { error } = (await catalogue.call(name, args, { door })).envelope
  return sent ?? error?.message
}

test.each([
  ['change', { id: 1, body: { due: null } }, {}, /body\.due cannot be null.*_unchecked: true/],
  ['change', { id: 1, body: '{"steps":[{"due":null}]}' }, {}, /body\.steps\[0\]\.due cannot be null/],
  ['change', { id: 1, body: whole }, {}, /body\.due cannot/],
  ['change', { id: 1, body: whole }, { strict: true, door: 'mcp' }, /body\.due cannot/],
  ['change', { id: 1, body: { due: null } }, { strict: true }, /body\.due cannot/],
  ['replace', { id: 1, body: { due: null } }, {}, /body\.due cannot/],
  ['purge', { owner: null }, {}, /owner is null/],
])('%s refuses %j with %j', async (name, args, setting, message) => {
  expect(await call(name, args, setting)).toMatch(message)
})

test.each([
  ['change', { id: 1, body: { due: null }, _unchecked: true }, {}, { due: null }],
  ['replace', { id: 1, body: whole }, {}, whole],
  ['change', { id: 1, body: whole }, { strict: true }, { title: 'a', steps: [] }],
  ['purge', { owner: null }, { strict: true }, ''],
  ['create', { body: { title: 'a', due: null } }, {}, { title: 'a' }],
  ['list', { owner: null }, {}, ''],
])('%s takes %j with %j', async (name, args, setting, sent) => {
  expect(await call(name, args, setting)).toEqual(sent)
})

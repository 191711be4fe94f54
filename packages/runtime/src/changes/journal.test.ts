import { expect, test } from 'vitest'
import { openBoard, PIN, stopClock } from '../../../../test/support/board.js'
import { operation, param, variable } from '../../../../test/support/desk.js'
import { createMemoryStore } from '../store/memory.js'
import { readJournal } from './journal.js'

/** Runs a script, and reads what its journal holds. */
async function record(code, options = {}) {
  const inner = createMemoryStore()
  const keys = []
  const store = { ...inner, create: (key, ...rest) => keys.push(key) && inner.create(key, ...rest), ...options.store }
  const board = await openBoard({ ...options, store: undefined, ownStore: store })
  const envelope = await board.run(code)
  const [, caller, id] = keys.find((key) => key.startsWith('runs/'))?.split('/') ?? []
  const { writes } = (id && (await readJournal(store, caller, id))) ?? {}
  return { ...board, ...envelope, id, journal: writes }
}

test.each([
  [
    "updateTask({ id: 't1', body: { owner: 'ada', title: 'Task 1' } })",
    { before: { owner: 'erin' }, after: { owner: 'ada' }, label: 'Task 1', undoable: true },
  ],
  [
    "updateJob({ body: { id: 't1', owner: 'ada' } })",
    { before: { owner: 'erin' }, after: { owner: 'ada' }, undoable: true },
  ],
  [
    "replaceTask({ id: 't1', body: { title: 'New', pin: 'pin-73914' } })",
    {
      before: { title: 'Task 1', owner: 'erin', tags: ['a'] },
      after: { title: 'New', owner: null, tags: null },
      lost: ['owner', 'tags'],
    },
  ],
  [
    "createTask({ body: { title: 'New' } })",
    { after: { title: 'New' }, created: true, record_id: 't4', undoable: true },
  ],
  ["deleteJob({ body: { ids: ['t2'] } })", { effect: 'delete', label: 'Task 2', undoable: false }],
  ["closeTask({ id: 't2' })", { undoable: false, reason: 'No rule `undo` names its inverse.' }],
])('the journal describes %s', async (call, expected) => {
  const { journal, meta, id } = await record(`await api.${call}`)
  expect(meta.run).toBe(id)
  expect(journal).toHaveLength(1)
  for (const [key, value] of Object.entries({ ...expected, verdict: 'done' })) expect(journal[0][key]).toEqual(value)
})

test("a listing gives each record's old values, until a write may have changed them", async () => {
  stopClock()
  const { sent, journal } = await record(`
    for (const { id } of await api.listTasks({})) await api.updateTask({ id, body: { owner: 'ada' } })
    await api.updateTask({ id: 't1', body: { owner: 'bo' } })`)
  expect(sent().filter((line) => line.startsWith('GET'))).toEqual(['GET /tasks', 'GET /tasks/t1'])
  expect(journal.map(({ before }) => before.owner)).toEqual(['erin', 'erin', 'erin', 'ada'])
})

test('a write by another path to the same kind of record outdates what was listed', async () => {
  const { journal } = await record(`await api.listTasks({})
    await api.updateJob({ body: { id: 't1', owner: 'ada' } })
    await api.updateTask({ id: 't1', body: { owner: 'bo' } })`)
  expect(journal[1].before).toEqual({ owner: 'ada' })
})

test('rows that were listed a while ago are read again, all at once', async () => {
  const clock = stopClock()
  const start = clock.now
  function intercept({ method }, answer) {
    const { json } = answer()
    if (method === 'PATCH') clock.now = start + 2500
    return { json: clock.now > start && method === 'GET' ? json.map((task) => ({ ...task, owner: 'bo' })) : json }
  }
  const code = "for (const { id } of await api.listTasks({})) await api.updateTask({ id, body: { owner: 'ada' } })"
  const { sent, journal } = await record(code, { intercept })
  expect(sent().filter((line) => line.startsWith('GET'))).toEqual(['GET /tasks', 'GET /tasks'])
  expect(journal.map(({ before }) => before.owner)).toEqual(['erin', 'bo', 'bo'])
})

test.each([
  ['first', 't1'],
  ['t1', 'first'],
])('a write to %s outdates what was read of the same record as %s', async (one, other) => {
  const task = { id: 't1', owner: 'erin' }
  const intercept = ({ text }) => ({ json: Object.assign(task, JSON.parse(text || '{}')) })
  const code = `await api.getTask({ id: '${other}' })
    await api.updateTask({ id: '${one}', body: { owner: 'ada' } })
    await api.updateTask({ id: '${other}', body: { owner: 'bo' } })`
  expect((await record(code, { intercept })).journal[1].before).toEqual({ owner: 'ada' })
})

test('the read for the old values is no call of the script, and passes the policy', async () => {
  const code = "await api.updateTask({ id: 't1', body: { owner: 'ada' } })"
  expect((await record(code)).meta.calls).toBe(1)
  const { journal, sent } = await record(code, { exclude: ['getTask'] })
  expect([journal[0].before, journal[0].undoable, sent().length]).toEqual([undefined, false, 1])
})

test('no masked or fixed value is stored, whichever operation masks it', async () => {
  const operations = { getTask: { mask: ['pin'] }, '*': { fixed: { 'body.owner': 'fixed-owner' } } }
  const { journal } = await record(
    `await api.listTasks({})
    await api.updateTask({ id: 't1', body: { pin: 'other-pin', title: 'Has other-pin' } })
    await api.deleteTask({ id: 't2' })`,
    { operations },
  )
  expect(journal[0]).toMatchObject({ before: { pin: '[masked]' }, after: { pin: '[masked]' }, undoable: false })
  expect(JSON.stringify(journal)).not.toMatch(new RegExp(`${PIN}|other-pin|fixed-owner`))
})

test('a value that a rule reads from a variable is not stored under another name either', async () => {
  const paths = {
    '/tasks/{id}': {
      get: operation('getTask', [param('id', 'path')], undefined, {}),
      delete: operation('deleteTask', [param('id', 'path'), param('tenant')], undefined, {}),
    },
  }
  const options = { paths, operations: { deleteTask: { fixed: { tenant: variable('TENANT') } } }, env: { TENANT: PIN } }
  const { journal } = await record("await api.deleteTask({ id: 't2' })", options)
  expect(journal[0].before).toMatchObject({ title: 'Task 2', pin: '[masked]' })
})

test('a write is in the journal before it is sent, and keeps its verdict', async () => {
  const intercept = ({ method, url }, answer) =>
    method === 'PATCH' ? { status: url.endsWith('t1') ? 409 : 504 } : answer()
  const code = "for (const id of ['t1', 't2']) await api.updateTask({ id, body: { owner: 'ada' } }).catch(() => {})"
  const { journal } = await record(code, { intercept })
  expect(journal.map(({ verdict }) => verdict)).toEqual(['failed', 'unknown'])
  const refused = await record(code, { store: { append: () => Promise.reject(new Error('full')) } })
  expect([refused.writes(), refused.meta.run]).toEqual([[], undefined])
})

test('without a journal nothing more is read or kept', async () => {
  const { id, meta, sent } = await record("await api.updateTask({ id: 't1', body: { owner: 'ada' } })", {
    journal: false,
  })
  expect([id, meta.run, sent().length]).toEqual([undefined, undefined, 1])
})

import { expect, test } from 'vitest'
import { openBoard, PIN, stopClock } from '../../../../test/support/board.js'
import { json, operation, param, ref, text } from '../../../../test/support/desk.js'

const assign = (id, owner) => `await api.updateTask({ id: '${id}', body: { owner: '${owner}' } })`
const reasons = ({ data }) => data.skipped.map(({ reason }) => reason)

test.each([
  ['changes to one record', `${assign('t1', 'ada')}; ${assign('t1', 'bo')}`, 2],
  ['a PUT that erased fields', "await api.replaceTask({ id: 't1', body: { title: 'Only' } })", 1],
  ['a create and its change', `await api.createTask({ body: { title: 'New' } }); ${assign('t4', 'ada')}`, 2],
  ['a change in the style of RPC', "await api.updateJob({ body: { id: 't2', title: 'New', tags: [] } })", 1],
  ['a create after a whole listing', "await api.listJobs({}); await api.addJob({ body: { title: 'New' } })", 1],
  ['an action with an inverse', "await api.closeTask({ id: 't1' })", 1],
])('undo takes back %s, and only once', async (_, code, restored) => {
  const board = await openBoard({ operations: { closeTask: { undo: 'reopenTask' } } })
  const before = board.snapshot()
  const { meta } = await board.run(code)
  expect(board.snapshot()).not.toEqual(before)
  expect((await board.undo(meta.run)).data).toEqual({ restored, skipped: [] })
  expect(board.snapshot()).toEqual(before)
  const writes = board.writes()
  expect([(await board.undo(meta.run)).data.restored, board.writes()]).toEqual([0, writes])
})

test('a write whose reply has null for a field that took is undone', async () => {
  const board = await openBoard({
    intercept: ({ method }, answer) => {
      const reply = answer()
      return /POST|PUT/.test(method) ? { ...reply, json: { ...reply.json, owner: null } } : reply
    },
  })
  const before = board.snapshot()
  const body = "body: { title: 'New', owner: 'ada' }"
  const { meta } = await board.run(`await api.createTask({ ${body} }); await api.replaceTask({ id: 't1', ${body} })`)
  expect((await board.undo(meta.run)).data).toEqual({ restored: 2, skipped: [] })
  expect(board.snapshot()).toEqual(before)
})

test("someone else's change stays, also where it is one of the run's earlier values", async () => {
  const { run, undo, tasks } = await openBoard()
  const { meta } = await run(
    `${assign('t1', 'ada')}; ${assign('t1', 'bo')}; ${assign('t2', 'ada')}; await api.createTask({ body: { title: 'New' } })`,
  )
  tasks.get('t1').owner = 'ada'
  tasks.get('t2').title = 'Theirs'
  tasks.get('t4').closed = true
  expect(reasons(await undo(meta.run))).toEqual(
    ['closed', 'owner', 'owner'].map((name) => `Someone has changed ${name} since.`),
  )
  expect([tasks.get('t1').owner, tasks.get('t2'), tasks.size]).toMatchObject([
    'ada',
    { owner: 'erin', title: 'Theirs' },
    4,
  ])
})

test.each([
  ['an existing record with 200', 'createTask', { json: { id: 't1', title: 'Task 1' } }],
  ['an id without a listing', 'addJob', { json: { code: 0, data: 't1' } }],
  ['the parent with 201', 'addNote', { status: 201, json: { id: 't1', owner: 'erin', closed: false } }],
])('a create that answers %s deletes nothing', async (_, tool, reply) => {
  const note = { type: 'object', properties: { id: { type: 'string' }, title: { type: 'string' } } }
  const ids = [param('id', 'path'), param('noteId', 'path')]
  const paths = {
    '/tasks/{id}/notes': { post: operation('addNote', ids.slice(0, 1), note, json(ref('Task'))) },
    '/tasks/{id}/notes/{noteId}': {
      get: operation('getNote', ids, undefined, json(note)),
      delete: operation('deleteNote', ids, undefined, {}),
    },
  }
  const board = await openBoard({ paths, intercept: ({ method }, answer) => (method === 'POST' ? reply : answer()) })
  const { meta } = await board.run(
    `await api.${tool}({ ${tool === 'addNote' ? "id: 't1', " : ''}body: { title: 'Task 1' } })`,
  )
  expect((await board.undo(meta.run)).data).toMatchObject({ restored: 0, skipped: [{ tool }] })
  expect(board.writes()).toHaveLength(1)
})

test('a delete comes back only through its rule, and two undos at once send it once', async () => {
  const plain = await openBoard()
  const code = "await api.deleteTask({ id: 't1' })"
  expect(reasons(await plain.undo((await plain.run(code)).meta.run))).toEqual([
    'It deletes. No rule `undo` names its inverse.',
  ])
  const board = await openBoard({ operations: { deleteTask: { undo: 'createTask' } } })
  const before = board.snapshot()
  const { meta } = await board.run(code)
  await Promise.all([board.undo(meta.run), board.undo(meta.run)])
  expect(board.snapshot()).toEqual({ t2: before.t2, t3: before.t3, t4: { ...before.t1, id: 't4' } })
})

test('an API that only lists its records is undone too', async () => {
  stopClock()
  const body = { type: 'object', properties: { owner: { type: 'string' } } }
  const paths = { '/tasks/{id}': { patch: operation('updateTask', [param('id', 'path')], body, json(ref('Task'))) } }
  const { run, undo, sent, tasks } = await openBoard({ paths })
  const { meta } = await run(`${assign('t1', 'ada')}; ${assign('t2', 'ada')}`)
  expect(sent().filter((line) => line.startsWith('GET'))).toEqual(['GET /tasks'])
  expect([(await undo(meta.run)).data.restored, tasks.get('t1').owner]).toEqual([2, 'erin'])
})

test('a text that a listing cut short is not what is restored', async () => {
  const intercept = ({ url }, answer) => (url === '/tasks' ? { json: [{ id: 't1', title: 'Ta…' }] } : answer())
  const { run, undo, tasks } = await openBoard({ intercept })
  await undo(
    (await run("await api.listTasks({}); await api.updateTask({ id: 't1', body: { title: 'New' } })")).meta.run,
  )
  expect(tasks.get('t1').title).toBe('Task 1')
})

test('a new record stays where someone has changed one that refers to it', async () => {
  const { run, undo, tasks } = await openBoard()
  const { meta } = await run(`const { id } = await api.createTask({ body: { title: 'Parent' } })
    await api.createTask({ body: { title: 'Child', owner: id } })`)
  tasks.get('t5').title = 'Theirs'
  expect([(await undo(meta.run)).data.restored, tasks.size]).toEqual([0, 5])
})

test('a masked field keeps its new value, and the others are restored', async () => {
  const { run, undo, tasks } = await openBoard({ operations: { '*': { mask: ['**.pin'] } } })
  const { meta } = await run("await api.updateTask({ id: 't1', body: { pin: 'other', owner: 'ada' } })")
  expect(reasons(await undo(meta.run))).toEqual(['The old value of pin is masked or cannot be read.'])
  expect(tasks.get('t1')).toMatchObject({ pin: 'other', owner: 'erin' })
})

test('an old value that the backend ignores is not called restored', async () => {
  const { run, undo, tasks } = await openBoard()
  tasks.get('t1').owner = 'ghost'
  const { data } = await undo((await run(assign('t1', 'ada'))).meta.run)
  expect(data).toMatchObject({
    restored: 0,
    skipped: [{ reason: 'The backend did not take back the old value of owner.' }],
  })
})

test("undo is refused to a dry run, a read-only script and another caller, and meets the caller's policy", async () => {
  const { run, undo, catalogue, writes } = await openBoard()
  const { meta } = await run(assign('t1', 'ada'))
  const refusals = [
    await undo(meta.run, { mode: 'preview' }),
    (await catalogue.run(`return undo('${meta.run}')`, true)).envelope,
    await undo(meta.run, { subject: 'lin' }),
  ]
  expect(refusals.map(({ data }) => data.code)).toEqual(['NOT_ALLOWED', 'NOT_ALLOWED', 'INVALID_ARGUMENTS'])
  expect(reasons(await undo(meta.run, { permits: ({ effect }) => effect === 'read' }))).toEqual([
    expect.stringContaining('policy'),
  ])
  expect([writes().length, (await undo(meta.run)).data.restored]).toEqual([1, 1])
})

test.each([
  ['before it takes', false],
  ['after it has taken', true],
])('a restore that gets a 503 %s is made once', async (_, takes) => {
  const busy = new Set()
  const intercept = ({ method }, answer) => (busy.delete(method) ? { ...(takes && answer()), status: 503 } : answer())
  const { run, undo, snapshot, writes } = await openBoard({ intercept })
  const before = snapshot()
  const { meta } = await run(`${assign('t1', 'ada')}; await api.createTask({ body: { title: 'New' } })`)
  busy.add('PATCH').add('DELETE')
  expect((await undo(meta.run)).data).toEqual({ restored: 2, skipped: [] })
  expect([snapshot(), writes().length]).toEqual([before, takes ? 4 : 6])
})

test('what a busy backend leaves is kept with all that it depends on, and a second undo finishes it', async () => {
  let isBusy = false
  const intercept = ({ url }, answer) =>
    isBusy && url.endsWith('t1') ? { status: 503, headers: { 'retry-after': '60' } } : answer()
  const { run, undo, snapshot } = await openBoard({ intercept })
  const before = snapshot()
  const { meta } = await run(
    `await api.createTask({ body: { title: 'New' } }); ${assign('t2', 'bo')}; ${assign('t1', 'bo')}; ${assign('t1', 't4')}`,
  )
  isBusy = true
  expect(reasons(await undo(meta.run))).toEqual(Array(3).fill(expect.stringContaining('again later')))
  isBusy = false
  expect([(await undo(meta.run)).data.restored, snapshot()]).toEqual([3, before])
})

test.each([
  ["the run's own later write", assign('t4', 'ada'), 3],
  ['nothing that the run did', '', 4],
])("a new record's derived time is moved by %s", async (_, later, size) => {
  let second = 10
  function intercept(_, answer) {
    const reply = answer()
    return reply.json ? { ...reply, json: { ...reply.json, touched: `2026-01-01T00:00:${second++}Z` } } : reply
  }
  const { run, undo, tasks } = await openBoard({ intercept })
  await undo((await run(`await api.createTask({ body: { title: 'New' } }); ${later}`)).meta.run)
  expect(tasks.size).toBe(size)
})

const MERGE = "return (await api.replaceTask.merge({ id: 't1', body: { owner: 'ada' } })).owner"

test('merge keeps the other fields, also one that the document lacks, and sends the ETag', async () => {
  const board = await openBoard({ intercept: (_, answer) => ({ ...answer(), headers: { etag: '"7"' } }) })
  board.tasks.get('t1').extra = 1
  const before = board.snapshot()
  expect((await board.run(MERGE)).data).toBe('ada')
  expect(board.tasks.get('t1')).toEqual({ ...before.t1, owner: 'ada' })
  expect(board.api.seen.map(({ method, headers }) => [method, headers['if-match']])).toEqual([
    ['GET', undefined],
    ['PUT', '"7"'],
  ])
  expect((await board.run(MERGE.replace('owner:', 'onwer:'))).data.code).toBe('INVALID_ARGUMENTS')
})

test.each([{ '*': { mask: ['**.pin'] } }, { replaceTask: { hide: ['body.pin'] } }])(
  'merge and its undo keep the field under %j',
  async (operations) => {
    const { run, undo, tasks, snapshot } = await openBoard({ operations })
    const before = snapshot()
    const { meta, error } = await run(MERGE)
    expect([error, tasks.get('t1').pin]).toEqual([null, PIN])
    expect(snapshot()).not.toEqual(before)
    expect((await undo(meta.run)).data).toEqual({ restored: 1, skipped: [] })
    expect(snapshot()).toEqual(before)
  },
)

test('a rule `undo` must name a tool that writes', async () => {
  await expect(openBoard({ operations: { closeTask: { undo: 'reopenTsk' } } })).rejects.toThrow('Did you mean')
  await expect(openBoard({ operations: { closeTask: { undo: 'getTask' } } })).rejects.toThrow('only reads')
})

const object = (properties, more) => ({ type: 'object', properties, ...more })
const own = { ...text, readOnly: true }
const line = object({ id: own, sku: text, price: own })
const base = object(
  { id: own, kind: own, title: text, created: own, lines: { type: 'array', items: line } },
  { required: ['id', 'created'] },
)
const order = { allOf: [base, object({ kind: { enum: ['web'] } })] }
const ORDER = { id: '1', kind: 'web', title: 'Old', created: 'May', lines: [{ id: '5', sku: 'a', price: '9' }] }
const KEPT = { kind: 'web', title: 'Old', lines: [{ id: '5', sku: 'a' }] }

test.each([
  ['put', 'merge', { title: 'New' }, { ...KEPT, title: 'New' }, KEPT],
  ['put', 'merge', { id: '1', title: 'New' }, { ...KEPT, id: '1', title: 'New' }, { ...KEPT, id: '1' }],
  ['put', 'call', { title: 'New' }, { title: 'New' }, KEPT],
  ['patch', 'merge', { title: 'New' }, { ...KEPT, title: 'New' }, { title: 'Old' }],
  ['patch', 'call', { lines: [] }, { lines: [] }, { lines: KEPT.lines }],
])('a %s by %s of %j and its undo add no needless readOnly field', async (method, way, body, sent, restored) => {
  const [id, reply] = [[param('id', 'path')], json(order)]
  const paths = {
    '/orders/{id}': { get: operation('getOrder', id, undefined, reply), [method]: operation('save', id, order, reply) },
  }
  let stored = ORDER
  function intercept({ text }) {
    const given = JSON.parse(text || '{}')
    const lines = (given.lines ?? (text && method === 'put' ? [] : stored.lines)).map((each) => ({
      ...each,
      price: '9',
    }))
    stored = { ...stored, ...given, lines }
    return { json: stored }
  }
  const { run, undo, api } = await openBoard({ paths, intercept })
  const code = `await api.save${way === 'merge' ? '.merge' : ''}(${JSON.stringify({ id: '1', body })})`
  if (way === 'merge') expect((await run(code, { mode: 'plan' })).meta.plan.changes[0].after).toEqual({ title: 'New' })
  expect((await undo((await run(code)).meta.run)).data).toEqual({ restored: 1, skipped: [] })
  expect(api.seen.flatMap(({ text }) => (text ? JSON.parse(text) : []))).toEqual([sent, restored])
  expect(stored).toEqual(ORDER)
})

test('a workflow with a fixed credential still names its run when it fails', async () => {
  const steps = ['t1', 't9'].map((id) => ({ name: id, endpoint: 'closeTask', inputs: { path_params: { id } } }))
  const workflows = [{ name: 'close', inputs: [{ name: 'token', type: 'string' }], steps }]
  const { call } = await openBoard({ workflows, operations: { close: { fixed: { token: 's3cret-value' } } } })
  expect(await call('close', {})).toMatchObject({ error: { code: 'STEP_FAILED' }, meta: { run: expect.any(String) } })
})

test('a merge and its undo send the current version, though it is readOnly', async () => {
  const note = object({ id: own, title: text, version: { type: 'integer', readOnly: true } })
  const [id, reply] = [[param('id', 'path')], json(note)]
  const paths = {
    '/notes/{id}': { get: operation('getNote', id, undefined, reply), put: operation('save', id, note, reply) },
  }
  let stored = { id: '1', title: 'Old', version: 7 }
  function intercept({ text }) {
    if (!text) return { json: stored }
    const { title, version } = JSON.parse(text)
    if (version !== stored.version) return { status: 409, json: {} }
    stored = { id: '1', title, version: version + 1 }
    return { json: stored }
  }
  const { run, undo } = await openBoard({ paths, intercept })
  const { error, meta } = await run("await api.save.merge({ id: '1', body: { title: 'New' } })")
  expect(error).toBeNull()
  expect((await undo(meta.run)).data).toEqual({ restored: 1, skipped: [] })
  expect(stored).toEqual({ id: '1', title: 'Old', version: 9 })
})

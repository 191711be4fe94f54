// For random jobs: an apply writes just what its plan shows, and its undo restores the backend.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openBoard } from '../support/board.js'

const word = fc.constantFrom('ada', 'Ada', 'bo', '张三', '')
const fields = fc.record(
  { title: word, owner: fc.option(word), tags: fc.uniqueArray(word, { maxLength: 2 }) },
  { requiredKeys: ['title'] },
)
const kind = fc.constantFrom('updateTask', 'replaceTask', 'updateJob', 'createTask')
const job = fc.record({
  listsFirst: fc.boolean(),
  steps: fc.array(fc.record({ kind, body: fields, id: fc.constantFrom("'t1'", "'t2'", 'last') }), {
    minLength: 1,
    maxLength: 6,
  }),
})

/** `last` is the record that the job created last, if any. Only RPC reaches t3, since a plan tells records by their path. */
function writeScript({ listsFirst, steps }) {
  const lines = steps.map(({ kind, body, id }) => {
    const fields = JSON.stringify(body)
    if (kind === 'createTask') return `last = (await api.createTask({ body: ${fields} })).id`
    if (kind === 'updateJob') return `await api.updateJob({ body: { id: 't3', ...${fields} } })`
    return `await api.${kind}({ id: ${id}, body: ${fields} })`
  })
  return ["let last = 't1'", ...(listsFirst ? ['await api.listTasks({})'] : []), ...lines].join('\n')
}

const ROUTES = {
  updateTask: 'PATCH /tasks/ID',
  replaceTask: 'PUT /tasks/ID',
  updateJob: 'POST /job/update',
  createTask: 'POST /tasks',
}

test("an apply's writes equal its plan's, and undo restores the backend", async () => {
  const { catalogue, api, run, undo, snapshot, writes, tasks } = await openBoard()
  const start = snapshot()
  const property = fc.asyncProperty(job, async (given) => {
    api.seen.length = 0
    tasks.clear()
    for (const [id, task] of Object.entries(structuredClone(start))) tasks.set(id, task)
    const { plan } = (await run(writeScript(given), { mode: 'plan' })).meta
    expect([plan.complete, plan.changes.length, writes()]).toEqual([true, given.steps.length, []])

    const { error, meta } = (await catalogue.apply(plan.id, { whole: true })).envelope
    expect([error, meta.not_applied]).toEqual([null, undefined])
    // Only the backend knows a new record's id.
    const isNew = (id) => id !== undefined && !(id in start)
    const planned = plan.changes.map(({ tool, arguments: { id, body } }) => {
      const route = ROUTES[tool].replace('ID', isNew(id) ? 'NEW' : id)
      return `${route} ${JSON.stringify(isNew(body.id) ? { ...body, id: 'NEW' } : body)}`
    })
    expect(writes().map((line) => line.replace(/\bt\d+\b/, (id) => (isNew(id) ? 'NEW' : id)))).toEqual(planned)

    // Laid over each other, the values that the plan shows are what the backend now holds.
    const expected = structuredClone(start)
    for (const { arguments: args, before, after } of plan.changes) {
      const record = expected[args.id ?? args.body.id]
      if (!record) continue
      expect(record).toMatchObject(before)
      Object.assign(record, after, after.tags === null && { tags: [] })
      if (record.pin === null) delete record.pin
    }
    expect(snapshot()).toMatchObject(expected)

    expect((await undo(meta.run)).data.skipped).toEqual([])
    expect(snapshot()).toEqual(start)
  })
  await fc.assert(property, { seed: 23, numRuns: 25, endOnFailure: true })
})

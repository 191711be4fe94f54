import path from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { rpcPeer, x } from '../support/commands.js'
import { scratch } from '../support/files.js'
import { startServer } from './server.js'

const server = await startServer('test/backends/servers/postgraphile', '/graphiql')
afterAll(server.stop)

const OPERATIONS = `query Contacts($after: Cursor) {
  allPeople(first: 1, after: $after) { nodes { contact: email } pageInfo { hasNextPage endCursor } }
}`

/** Builds from the live endpoint, and gives a function that sends `script.run`. */
async function connect(operations) {
  const config = { graphql: [`${server.url}/graphql`, 'operations.graphql'], operations }
  const cwd = scratch({
    'x-cli.config.mjs': `export default ${JSON.stringify(config)}`,
    'operations.graphql': OPERATIONS,
  })
  await x(['emit', '--format', 'mcp', '--out', 'skill'], { cwd, reject: true })
  const { request } = rpcPeer(path.join(cwd, 'skill'), ['--store', path.join(cwd, 'store')])
  return async (code, rest) => (await request('script.run', { code, ...rest })).result
}

test('.all gives every row, under a filter, an order and a selection', async () => {
  const run = await connect()
  const { data, error } = await run(`return [
    new Set((await api.allTasks.all({})).map((task) => task.id)).size,
    (await api.allTasks.all({ condition: { ownerId: null }, first: 3 })).length,
    (await api.allTasks.all({ orderBy: ['ID_DESC'], _select: ['title', 'personByOwnerId.name'] }))[0],
  ]`)
  expect({ data, error }).toEqual({
    error: null,
    data: [250, 10, { title: 'Task 250', personByOwnerId: { name: 'Ada' } }],
  })
  expect((await run('return api.allTasks.all({ offset: 5 })')).error.message).toContain('"offset"')
})

test('a plan is applied and undone', async () => {
  const run = await connect()
  const read = async () => (await run('return [await api.taskById({ id: 11 }), await api.allPeople.all({})]')).data
  const before = await read()
  const taskPatch = { title: 'It\'s "new" }', status: 'DONE', details: { a: [1] }, due: '2030-01-02', ownerId: null }
  const code = `await api.updateTaskById({ input: { id: 11, taskPatch: ${JSON.stringify(taskPatch)} } })
    await api.allPeople({})
    await api.createPerson({ input: { person: { name: 'Kim' } } })`
  const { plan } = (await run(code, { plan: true })).meta
  expect(plan.changes).toMatchObject([
    { before: { title: 'Task 11', status: 'OPEN', ownerId: 2 }, after: taskPatch, undoable: true },
    { after: { name: 'Kim' } },
  ])
  expect(await read()).toEqual(before)
  const { meta } = await run(undefined, { apply: plan.id })
  expect(await read()).toMatchObject([taskPatch, [{}, {}, { name: 'Kim' }]])
  expect(meta.not_applied).toBeUndefined()
  expect((await run(`return undo('${meta.run}')`)).data).toEqual({ restored: 2, skipped: [] })
  expect(await read()).toEqual(before)
})

test("a constraint's refusal is a failure, and a missing row is null", async () => {
  const run = await connect()
  const { error } = await run(`await api.updateTaskById({ input: { id: 1, taskPatch: { title: '' } } })`)
  expect(error.message).toContain('tasks_title_check')
  expect(await run('return api.taskById({ id: 999 })')).toMatchObject({ data: null, error: null })
})

test('masks and fixed values hold on every way to a row', async () => {
  const run = await connect({ '*': { mask: ['**.email'] }, 'tag:query': { fixed: { tenant: 'acme' } } })
  const { data } = await run(`return [
    (await api.allTasks.all({})).length,
    await api.taskById({ id: 11, _select: ['personByOwnerId.email'] }),
    await api.Contacts.all({}),
  ]`)
  const contact = { contact: '[masked]' }
  expect(data).toEqual([200, { personByOwnerId: { email: '[masked]' } }, [contact, contact]])
  for (const code of [
    `api.personById({ id: 1, _select: ['tasksByOwnerId'] })`,
    `api.allPeople({ orderBy: ['EMAIL_ASC'] })`,
    `api.personByEmail({ email: 'ada@example.com' })`,
  ])
    expect((await run(`return ${code}.catch((error) => error.code)`)).data, code).toBe('NOT_ALLOWED')
})
